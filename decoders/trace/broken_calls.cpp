#include "decoders/trace/broken_calls.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::inline trace {
namespace {

constexpr std::size_t kLongestSearched = 1000;

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF.+-") == text.npos;
}

// Whether what follows a field's name gives it a value: `=5`, `: 5`, `": 5` or ` 5`.
bool gives_a_value(std::string_view rest) {
  const std::size_t end = rest.find_first_not_of(" \t=:\"'");
  if (rest.substr(0, end).find('=') != std::string_view::npos) return true;
  return end != 0 && end != std::string_view::npos && (is_decimal_digit(rest[end]) || rest[end] == '-');
}

}  // namespace

PlainLine plain_line(std::string_view line) {
  PlainLine plain;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\0') {
      plain.cause = "zero bytes, as UTF-16 has";
      plain.cure = "save the whole file in one encoding";
    } else if (line[at] == '\x1B') {
      plain.cause = "colour codes";
      plain.cure = "print it without colour";
      at = std::min(line.find_first_not_of("0123456789;", at + 2), line.size());
    } else {
      plain.text += line[at];
    }
  }
  return plain;
}

bool is_mojibake(std::string_view line, bool has_line_end) {
  const std::size_t least = has_line_end ? 300 : 24;
  return line.size() >= least &&
         std::ranges::all_of(line.substr(0, least), [](char c) { return (c & 0x80) != 0; });
}

std::optional<Function> call_within(std::string_view text) {
  text = text.substr(0, kLongestSearched);
  if (text.find('=') == std::string_view::npos) return std::nullopt;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_name_letter(text[at]) || (at > 0 && is_name_letter(text[at - 1]))) continue;
    const std::optional<ScannedName> name = scan_name(text.substr(at));
    const std::optional<Function> function =
        name && name->has_colon ? find_function(name->plain) : std::nullopt;
    if (!function) continue;
    const std::string_view rest = trim(text.substr(at + name->length));
    if (find_field(*function, rest.substr(0, rest.find('=')))) return function;
  }
  return std::nullopt;
}

std::optional<std::string_view> lacking_field_in(std::string_view text, const LoggedCall& call) {
  const std::string plain = lowered(plain_line(text.substr(0, kLongestSearched)).text);
  const std::string_view own = std::string_view(plain).substr(0, plain.find('['));
  for (const std::string_view name :
       field_names(call.function, all_fields(call.function) & ~call.known_fields())) {
    for (std::size_t at = own.find(name); at != std::string_view::npos; at = own.find(name, at + 1)) {
      if ((at == 0 || !is_name_letter(own[at - 1])) && gives_a_value(own.substr(at + name.size())))
        return name;
    }
  }
  return std::nullopt;
}

bool continues_value(std::string_view after) {
  const std::string plain = plain_line(after.substr(0, kLongestSearched)).text;
  if (plain.empty() || plain.front() == '[' || plain.front() == '\\') return false;
  const std::string_view digits = trim(std::string_view(plain).substr(is_name_letter(plain.front()) ? 0 : 1));
  return is_number(digits) && std::ranges::any_of(digits, is_decimal_digit);
}

std::optional<std::string_view> field_meant_by(std::string_view key, Function function, FieldMask among) {
  const std::string plain = lowered(key);
  const std::vector<std::string_view> names = field_names(function, among);
  if (const auto near = nearest_word(plain, names)) return near;
  const auto part = std::ranges::find_if(
      names, [&](std::string_view name) { return name.size() > 2 && plain.find(name) != std::string::npos; });
  return part == names.end() ? std::nullopt : std::optional(*part);
}

bool continues_call(const LoggedCall& call, std::string_view tail, bool fills_the_width,
                    std::string_view next) {
  next = trim(next.substr(0, kLongestSearched));
  std::string_view rest = next;
  take_word(rest);  // It may be the end of a value or of a key.
  for (std::string_view word = take_word(rest); !word.empty() && !rest.empty(); word = take_word(rest)) {
    if (word.find('=') == std::string_view::npos) return false;
  }
  const std::string joined = std::string(tail).append(next);
  const bool has_key = next.find('=') != std::string_view::npos;
  if (has_key && (lacking_field_in(next, call) || lacking_field_in(joined, call))) return true;
  return fills_the_width && (is_number(next) || lacking_field_in(joined, call));
}

}  // namespace acreplay::inline trace
