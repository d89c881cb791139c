#include "reports/text/style.h"

#include <fmt/core.h>

#include <array>

#include "core/ids.h"
#include "decoders/io/text.h"

namespace acreplay {

std::string TerminalStyle::paint(Tone tone, std::string_view text) const {
  constexpr std::array kAnsiCodes{"32", "31", "33", "1", "2"};
  return colour ? fmt::format("\x1B[{}m{}\x1B[0m", kAnsiCodes[raw(tone)], text) : std::string(text);
}

std::string TerminalStyle::headline(Verdict verdict) const {
  switch (verdict) {
    case Verdict::Match: return paint(Tone::Good, "MATCH");
    case Verdict::Diverged: return paint(Tone::Bad, "DIVERGED");
    case Verdict::Inconclusive: return paint(Tone::Doubtful, "INCONCLUSIVE");
  }
  return {};
}

std::string labelled_row(std::string_view label, std::string_view text) {
  std::string row;
  for (const std::string_view line : split(text, '\n')) {
    row += fmt::format("  {:<9} {}\n", row.empty() ? label : "", line);
  }
  return row;
}

}  // namespace acreplay
