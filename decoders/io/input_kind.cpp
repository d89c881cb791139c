#include "decoders/io/input_kind.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "decoders/io/input_error.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/magic.h"
#include "decoders/io/text.h"

namespace acreplay::inline io {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = std::size_t{1} << 16;

bool is_binary(std::string_view line) {
  const auto odd =
      std::ranges::count_if(line, [](char c) { return c >= 0 && c < ' ' && c != '\t' && c != 0x1B; });
  return odd > 2 && static_cast<std::size_t>(odd) * 20 > line.size();
}

// Judged by shape, so that a mistyped verb is still reported as one: a plain word, then an object or a count.
bool looks_like_verb(std::string_view line) {
  line = line.substr(0, line.find('#'));
  const std::string word = lowered(take_word(line));
  if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) return false;
  constexpr std::array kBare{"tick"sv, "spawn"sv,  "numbering"sv, "standin"sv,
                             "land"sv, "expect"sv, "forbid"sv};
  const std::string_view next = take_word(line);
  return std::ranges::find(kBare, word) != kBare.end() ||
         (parse_hex32(next) && next.front() >= '0' && next.front() <= '9');
}

bool looks_like_call(std::string_view line) {
  return line.find("::") != std::string_view::npos || line.starts_with('[') ||
         line.find(": ") != std::string_view::npos;
}

// Two names are enough, so that the reader can say which others are missing.
bool names_columns_of_transitions(std::string_view line) {
  const std::string names = lowered(line.substr(0, kHeadBytes));
  const auto has = [&](std::string_view name) { return names.find(name) != std::string::npos; };
  return names.find_first_of("={:") == std::string::npos &&
         std::ranges::count_if(std::array{"to_heading", "plane_cell", "out_cell", "slide_x"}, has) >= 2;
}

InputKind kind_of_text(const InputFile& file) {
  constexpr int kLinesToJudge = 50, kMostTitleLines = 3;
  LineReader lines(file);
  int judged = 0;
  bool any_text = false;
  for (auto next = lines.next(); next && judged < kLinesToJudge; next = lines.next()) {
    const std::string_view line = trim(*next);
    if (is_binary(line.substr(0, kHeadBytes))) {
      throw InputError(file.name(), "not a capture, log, trace, scenario or data file",
                       "check that it is the right file");
    }
    any_text = any_text || !line.empty();
    if (line.empty() || line.starts_with('#')) continue;
    if (judged <= kMostTitleLines && names_columns_of_transitions(line)) return InputKind::Transitions;
    if (judged++ == 0 && line.starts_with('{')) return InputKind::MotionJson;
    if (looks_like_verb(line)) return InputKind::Scenario;
    if (looks_like_call(line)) return InputKind::Log;
  }
  if (!any_text) throw InputError(file.name(), "the file is empty", "check the step that wrote it");
  return judged == 0 && lowered(file.name()).ends_with(".scn") ? InputKind::Scenario : InputKind::Log;
}

}  // namespace

InputKind kind_of(const InputFile& file) {
  if (file.is_folder()) return InputKind::Capture;
  const Magic magic = magic_of(file.head(kMagicBytes));
  if (may_hold_capture(magic)) return InputKind::Capture;
  if (magic == Magic::Dat) return InputKind::Dat;
  if (magic == Magic::Database) {
    throw InputError(file.name(), "this is a database", "read it with 'acreplay report list --db FILE'");
  }
  if (is_named_as_etl(file.name())) throw InputError(file.name(), kEtlProblem, kEtlCure);
  return kind_of_text(file);
}

std::string_view describe(InputKind kind) {
  switch (kind) {
    case InputKind::Capture: return "a capture";
    case InputKind::Dat: return "a dat file";
    case InputKind::MotionJson: return "a JSON file";
    case InputKind::Scenario: return "a scenario";
    case InputKind::Transitions: return "a table of transitions";
    case InputKind::Log: return "a log or other text";
  }
  return {};
}

void require_kind(const InputFile& file, InputKind wanted) {
  const InputKind kind = kind_of(file);
  if (kind == wanted) return;
  throw InputError(
      file.name(), fmt::format("this is {}", describe(kind)),
      fmt::format("give {} here", wanted == InputKind::Log ? "a log or trace" : describe(wanted)));
}

}  // namespace acreplay::inline io
