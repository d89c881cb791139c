#include "reports/text/style.h"

#include <fmt/format.h>

#include <array>

#include "core/ids.h"
#include "decoders/io/text.h"

namespace acreplay::inline text {
namespace {

// Breaks a paragraph at blanks. Its further lines are indented a little.
std::string wrapped(std::string_view text, std::size_t columns) {
  std::string result;
  for (std::size_t end = text.rfind(' ', columns); text.size() > columns && end != std::string_view::npos;
       end = text.rfind(' ', columns - 2)) {
    result.append(text.substr(0, end)).append("\n  ");
    text.remove_prefix(end + 1);
    if (text.size() <= columns - 2) break;
  }
  return result.append(text);
}

}  // namespace

std::string TerminalStyle::paint(Tone tone, std::string_view text) const {
  constexpr std::array kAnsiCodes{"32", "31", "33", "1", "2"};
  return colour ? fmt::format("\x1B[{}m{}\x1B[0m", kAnsiCodes[raw(tone)], text) : std::string(text);
}

std::string TerminalStyle::headline(Verdict verdict) const {
  switch (verdict) {
    case Verdict::Match: return paint(Tone::Good, "MATCH");
    case Verdict::Diverged: return paint(Tone::Bad, "DIVERGED");
    case Verdict::Inconclusive: return paint(Tone::Warning, "INCONCLUSIVE");
  }
  return {};
}

std::string TerminalStyle::prose_row(std::string_view label, std::string_view text) const {
  return text.empty() ? "" : labelled_row(label, wrapped(text, text_columns()));
}

std::string labelled_row(std::string_view label, std::string_view text) {
  if (label.size() > kLabelColumns - 3) return "  " + std::string(label) + '\n' + labelled_row("", text);
  std::string row;
  for (const std::string_view line : split(text, '\n')) {
    row += fmt::format("  {:<{}} {}\n", row.empty() ? label : "", kLabelColumns - 3, line);
  }
  return row;
}

}  // namespace acreplay::inline text
