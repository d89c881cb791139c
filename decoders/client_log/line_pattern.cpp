#include "decoders/client_log/line_pattern.h"

#include <algorithm>
#include <utility>

#include "decoders/io/input_error.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::inline client_log {
namespace {

constexpr std::size_t kMostPatterns = 100;
constexpr std::size_t kLongestSlotText = 64;

// In the order of LineMeaning.
constexpr auto kMeaningWords = std::to_array<std::string_view>(
    {"SetCycle", "PlayAction", "Route", "Stop", "Object", "Playing", "Skip", "Call"});
constexpr auto kSlotWords =
    std::to_array<std::string_view>({"{obj}", "{style}", "{motion}", "{speed}", "{*}"});

std::size_t place_among(std::span<const std::string_view> words, std::string_view word,
                        const std::string& what, const std::string& where) {
  const auto found =
      std::ranges::find_if(words, [&](std::string_view each) { return equal_ignoring_case(each, word); });
  if (found == words.end())
    throw InputError(where, "unknown " + what + ' ' + in_quotes(word), suggest(word, words));
  return static_cast<std::size_t>(found - words.begin());
}

bool is_word_character(char c) {
  return is_decimal_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z') || c == '_';
}

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

// A blank in the literal stands for any number of blanks, or none.
bool take_literal(std::string_view literal, std::string_view& text) {
  for (const char wanted : literal) {
    if (is_blank(wanted)) {
      skip_blanks(text);
    } else if (!text.empty() && lower(text.front()) == lower(wanted)) {
      text.remove_prefix(1);
    } else {
      return false;
    }
  }
  return true;
}

// `marks` may stand before a digit.
std::size_t length_of_value(std::string_view text, std::string_view marks) {
  const auto belongs = [&](std::size_t at) {
    const bool digit_follows = at + 1 < text.size() && is_decimal_digit(text[at + 1]);
    return is_word_character(text[at]) || (digit_follows && marks.find(text[at]) != marks.npos);
  };
  std::size_t length = 0;
  while (length < std::min(text.size(), kLongestSlotText) && belongs(length)) ++length;
  return length;
}

std::size_t length_of_function(std::string_view text) {
  std::size_t length = length_of_value(text, "");
  for (const std::string_view joint : {"!", "::"}) {
    if (length > 0 && text.substr(length).starts_with(joint))
      length += joint.size() + length_of_value(text.substr(length + joint.size()), "");
  }
  return length;
}

DialectHit hit_of(const LinePattern& pattern, const SlotTexts& slots) {
  DialectHit hit{.name = pattern.function().empty() ? plain_name(slots["function"]) : pattern.function(),
                 .number = parse_u32(slots["hit"])};
  hit.tag = hit.name;
  for (const auto& [slot, text] : slots.texts) {
    if (slot != "function" && slot != "hit" && slot != "fields")
      hit.fields.append(" ").append(slot).append("=").append(text);
  }
  hit.fields.append(" ").append(slots["fields"]);
  return hit;
}

LinePatterns patterns_in(LineReader& lines) {
  LinePatterns patterns;
  while (const auto next = lines.next()) {
    const std::string_view line = trim(*next);
    if (line.empty() || line.starts_with('#')) continue;
    if (patterns.size() == kMostPatterns) {
      throw InputError(lines.where(), "more than " + counted(kMostPatterns, "pattern"),
                       "use {*} to merge some");
    }
    patterns.emplace_back(line, lines.where());
  }
  if (patterns.empty())
    throw InputError(lines.name(), "it holds no pattern", "write one such as: SetCycle now playing {motion}");
  return patterns;
}

}  // namespace

std::string_view SlotTexts::operator[](std::string_view slot) const {
  const auto found = std::ranges::find_if(texts, [&](const auto& each) { return each.first == slot; });
  return found == texts.end() ? std::string_view() : found->second;
}

LinePattern::LinePattern(std::string_view text, const std::string& where) {
  if (text.size() > kLongest) {
    throw InputError(where, "the pattern is longer than " + counted(kLongest, "character"),
                     "use {*} for what does not matter");
  }
  std::string_view word = take_word(text);
  if (word.ends_with(':')) word.remove_suffix(1);
  meaning_ = static_cast<LineMeaning>(place_among(kMeaningWords, word, "meaning", where));
  // The function's name comes first, unless the lines give it.
  if (meaning_ == LineMeaning::Call && lowered(text).find("{function}") == std::string::npos) {
    const std::string_view name = take_word(text);
    if (name.empty() || is_decimal_digit(name[0]) ||
        length_of_function(name) + name.ends_with(':') != name.size()) {
      throw InputError(where, "a Call names no function",
                       "write 'Call Class::function PATTERN', or put {function} in the pattern");
    }
    function_ = plain_name(name.substr(0, length_of_function(name)));
  }
  read_pieces(trim(text), where);
  if (stretches_.empty())
    throw InputError(where, "the pattern is empty", "write it after " + std::string(word));
  const std::string needed = meaning_ == LineMeaning::Object ? "obj" : "motion";
  if (meaning_ != LineMeaning::Skip && meaning_ != LineMeaning::Call && !has(needed))
    throw InputError(where, "the pattern has no {" + needed + '}',
                     "put {" + needed + "} where the line shows it");
}

void LinePattern::read_pieces(std::string_view text, const std::string& where) {
  bool after_gap = true;
  while (!text.empty()) {
    if (std::exchange(after_gap, false)) stretches_.emplace_back();
    Piece& piece = stretches_.back().emplace_back();
    // A brace opens a slot only before a word and its closing brace, so a line of JSON needs no escapes.
    std::size_t length = 0;
    while (!text.empty()) {
      length = text.starts_with('{') ? text.find('}') + 1 : 0;
      if (length > 2 &&
          (text.starts_with("{*}") || std::ranges::all_of(text.substr(1, length - 2), is_word_character)))
        break;
      piece.literal += text.front();
      text.remove_prefix(1);
    }
    if (text.empty()) return;
    const std::string slot = lowered(text.substr(1, length - 2));
    if (meaning_ != LineMeaning::Call || is_decimal_digit(slot[0]))
      place_among(kSlotWords, text.substr(0, length), "slot", where);
    after_gap = slot == "*";
    if (!after_gap && has(slot)) throw InputError(where, '{' + slot + "} is given twice", "use {*} for one");
    if (!after_gap) piece.slot = slot;
    text.remove_prefix(length);
  }
}

bool LinePattern::has(std::string_view slot) const {
  return std::ranges::any_of(stretches_, [slot](const Stretch& stretch) {
    return std::ranges::find(stretch, slot, &Piece::slot) != stretch.end();
  });
}

bool LinePattern::match_at(const Stretch& stretch, std::string_view& rest, SlotTexts& slots) const {
  std::string_view text = rest;
  const std::size_t before = slots.texts.size();
  for (std::size_t at = 0; at < stretch.size(); ++at) {
    const auto& [literal, slot] = stretch[at];
    const bool comma_separates = at + 1 < stretch.size() && stretch[at + 1].literal == ",";
    const bool may_be_float = meaning_ == LineMeaning::Call || slot == "speed";
    const bool fits = take_literal(literal, text);
    const std::size_t length = !fits || slot.empty() ? 0
                               : slot == "fields"    ? text.size()
                               : slot == "function"  ? length_of_function(text)
                                                     : length_of_value(text, !may_be_float     ? ""
                                                                             : comma_separates ? "-+."
                                                                                               : "-+.,");
    if (!fits || (length == 0 && !slot.empty() && slot != "fields")) {
      slots.texts.resize(before);
      return false;
    }
    if (!slot.empty()) slots.texts.emplace_back(slot, text.substr(0, length));
    text.remove_prefix(length);
  }
  rest = text;
  return true;
}

// Each stretch takes the first place at which it fits, so nothing is ever tried twice.
std::optional<SlotTexts> LinePattern::match(std::string_view line) const {
  SlotTexts slots;
  for (const Stretch& stretch : stretches_) {
    while (!match_at(stretch, line, slots)) {
      if (line.empty()) return std::nullopt;
      is_blank(line.front()) ? skip_blanks(line) : line.remove_prefix(1);
    }
  }
  return slots;
}

bool LinePattern::begins_in(std::string_view line) const {
  constexpr std::size_t kTellingLetters = 12;
  const Piece& first = stretches_.front().front();
  if (stretches_.size() > 1 || first.literal.size() < kTellingLetters) return false;
  SlotTexts slots;
  for (const Stretch opening{first}; !line.empty(); line.remove_prefix(1)) {
    if (match_at(opening, line, slots)) return true;
  }
  return false;
}

LinePatterns read_line_patterns(const InputFile& file) {
  LineReader lines(file);
  return patterns_in(lines);
}

LinePatterns parse_line_patterns(const std::string& name, std::string_view bytes) {
  LineReader lines(name, bytes);
  return patterns_in(lines);
}

Dialect dialect_of(const LinePatterns& patterns) {
  if (patterns.empty()) return {};
  return [&patterns](std::string_view line) -> std::optional<DialectHit> {
    for (const LinePattern& pattern : patterns) {
      const std::optional<SlotTexts> slots = pattern.match(line);
      if (!slots) continue;
      if (pattern.meaning() == LineMeaning::Call) return hit_of(pattern, *slots);
      return pattern.meaning() == LineMeaning::Skip ? std::optional(DialectHit()) : std::nullopt;
    }
    return std::nullopt;
  };
}

}  // namespace acreplay::inline client_log
