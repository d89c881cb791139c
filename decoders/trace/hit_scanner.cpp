#include "decoders/trace/hit_scanner.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay::inline trace {
namespace {

std::size_t after_blanks(std::string_view text, std::size_t at) {
  while (at < text.size() && is_blank(text[at])) ++at;
  return at;
}

std::size_t after_name_letters(std::string_view text, std::size_t at) {
  while (at < text.size() && is_name_letter(text[at])) ++at;
  return at;
}

std::size_t after_spelling(std::string_view text, std::size_t at) {
  constexpr std::string_view kDecorations = "!?@$~";
  for (at = after_name_letters(text, at); at < text.size(); at = after_name_letters(text, at)) {
    if (text.substr(at).starts_with("::")) {
      at += 2;
    } else if (kDecorations.find(text[at]) != std::string_view::npos) {
      ++at;
    } else {
      break;
    }
  }
  return at;
}

// Past the " (00523e90)" that %y prints.
std::size_t after_address(std::string_view text, std::size_t at) {
  std::size_t end = after_blanks(text, at);
  if (!text.substr(end).starts_with('(')) return at;
  do {
    ++end;
  } while (end < text.size() && (is_name_letter(text[end]) || text[end] == '`'));
  return text.substr(end).starts_with(')') ? end + 1 : at;
}

// Eight digits that are not the start of a longer number.
bool is_full_integer(const std::optional<ScannedValue>& value, std::string_view text) {
  if (!value || value->spelling != ScannedValue::Spelling::Full) return false;
  const std::string_view rest = text.substr(value->length);
  return rest.size() < 2 || (rest[0] != '.' && rest[0] != ',' && rest[0] != '`') || hex_digit(rest[1]) < 0;
}

// Where the next hit or a literal \n begins.
std::size_t end_of_hit(std::string_view text) {
  for (std::size_t at = text.find_first_of("[\\"); at != text.npos; at = text.find_first_of("[\\", at + 1)) {
    const std::optional<ScannedCounter> counter = scan_counter(text.substr(at));
    const std::optional<ScannedName> name =
        counter ? scan_name(text.substr(at + counter->length)) : std::nullopt;
    if (starts_ignoring_case(text.substr(at), "\\n") || (name && name->has_colon)) return at;
  }
  return text.size();
}

struct HitKey {
  enum class Kind : std::uint8_t { Field, Time, Table, Style, Substate, Speed, Argument, Unknown };
  Kind kind;
  std::size_t field = 0;
};

HitKey classify_key(Function function, std::string_view key) {
  if (const auto field = find_field(function, key)) return {HitKey::Kind::Field, *field};
  if (const auto field = find_field(function, without_bits_ending(key));
      field && is_float_field(function, *field))
    return {HitKey::Kind::Field, *field};
  if (equal_ignoring_case(key, "time")) return {HitKey::Kind::Time};
  if (equal_ignoring_case(key, "table")) return {HitKey::Kind::Table};
  if (equal_ignoring_case(key, "in_style")) return {HitKey::Kind::Style};
  if (equal_ignoring_case(key, "in_substate")) return {HitKey::Kind::Substate};
  if (equal_ignoring_case(key, "in_speed")) return {HitKey::Kind::Speed};
  const std::span<const FieldInfo> fields = info(function).fields;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (equal_ignoring_case(fields[field].place, key)) return {HitKey::Kind::Field, field};
  }
  const bool is_argument = starts_ignoring_case(key, "arg") && parse_u32(key.substr(3));
  return {is_argument ? HitKey::Kind::Argument : HitKey::Kind::Unknown};
}

bool is_decimal_key(Function function, HitKey key) {
  return key.kind == HitKey::Kind::Speed ||
         (key.kind == HitKey::Kind::Field &&
          (key.field == kTickField || is_float_field(function, key.field)));
}

std::optional<ScannedValue> scan_value(Function function, HitKey key, std::string_view text) {
  if (key.kind == HitKey::Kind::Time) return scan_time(text);
  if (key.kind == HitKey::Kind::Field && key.field == kTickField) return scan_tick(text);
  if (is_decimal_key(function, key)) return scan_float(text);
  std::optional<ScannedValue> value = scan_integer(text);
  const bool is_unused = key.kind == HitKey::Kind::Argument || key.kind == HitKey::Kind::Unknown;
  if (is_unused && !is_full_integer(value, text)) {
    return ScannedValue{0, value_token(text).size(), ScannedValue::Spelling::Short};
  }
  return value;
}

// False if the field already has another value.
bool store_value(LoggedCall& call, HitKey key, std::uint64_t bits) {
  const FieldValue value{static_cast<std::uint32_t>(bits)};
  switch (key.kind) {
    case HitKey::Kind::Field:
      if (const auto earlier = call.field(key.field)) return *earlier == value;
      call.set(key.field, value);
      break;
    case HitKey::Kind::Time: call.time = bits; break;
    case HitKey::Kind::Table: call.before.table = value.bits; break;
    case HitKey::Kind::Style: call.before.style = value.bits; break;
    case HitKey::Kind::Substate: call.before.substate = value.bits; break;
    case HitKey::Kind::Speed: call.before.speed = value.as_float(); break;
    case HitKey::Kind::Argument:
    case HitKey::Kind::Unknown: break;
  }
  return true;
}

}  // namespace

std::string_view key_at(std::string_view text, std::size_t at) {
  const std::size_t end = after_name_letters(text, at);
  const bool is_key = end > at && !is_decimal_digit(text[at]) && text.substr(end).starts_with('=');
  return is_key ? text.substr(at, end - at) : std::string_view();
}

std::string_view without_bits_ending(std::string_view key) {
  const std::size_t stem = key.size() - std::min(key.size(), kBitsEnding.size());
  return stem > 0 && equal_ignoring_case(key.substr(stem), kBitsEnding) ? key.substr(0, stem) : key;
}

std::optional<ScannedCounter> scan_counter(std::string_view text) {
  constexpr std::uint64_t kLargest = 0xFFFFFFFF;
  if (!text.starts_with('[')) return std::nullopt;
  bool is_hex = text.size() > 2 && text[1] == '0' && lower(text[2]) == 'x';
  const std::size_t start = is_hex ? 3 : 1;
  std::uint64_t decimal = 0;
  std::uint64_t hex = 0;
  std::size_t at = start;
  for (; at < text.size() && hex_digit(text[at]) >= 0; ++at) {
    const auto digit = static_cast<std::uint64_t>(hex_digit(text[at]));
    is_hex = is_hex || digit > 9;
    decimal = std::min(decimal * 10 + digit, kLargest);
    hex = std::min(hex * 16 + digit, kLargest);
  }
  if (at == start || at == text.size() || text[at] != ']') return std::nullopt;
  return ScannedCounter{static_cast<std::uint32_t>(decimal), static_cast<std::uint32_t>(hex), is_hex, at + 1};
}

std::string plain_name(std::string_view spelling) {
  spelling.remove_prefix(spelling.find('!') + 1);
  if (spelling.starts_with('?')) {
    const std::vector<std::string_view> parts = split(spelling.substr(1), '@');
    if (parts.size() > 1 && !parts[1].empty()) return std::string(parts[1]).append("::").append(parts[0]);
  }
  std::string name(spelling);
  const std::size_t bars = name.find("__", 1);
  if (bars != std::string::npos && name.find("::") == std::string::npos) name.replace(bars, 2, "::");
  return name;
}

std::optional<ScannedName> scan_name(std::string_view text) {
  const std::size_t start = after_blanks(text, 0);
  const std::string_view spelling = text.substr(start, after_spelling(text, start) - start);
  if (spelling.empty() || is_decimal_digit(spelling[0])) return std::nullopt;
  const std::size_t end = after_address(text, start + spelling.size());
  const bool has_colon = text.substr(end).starts_with(':');
  return ScannedName{plain_name(spelling), spelling.find('!') != std::string_view::npos, has_colon,
                     has_colon ? end + 1 : end};
}

ScannedFields scan_fields(std::string_view text, LoggedCall& call) {
  ScannedFields fields;
  for (;;) {
    const std::size_t start = after_blanks(text, fields.length);
    const std::string_view name = key_at(text, start);
    if (name.empty()) return fields;
    const HitKey key = classify_key(call.function, name);
    // Text glued to the colon or to a value is noise, unless it is plainly the first field.
    if (start == fields.length && (fields.count > 0 || key.kind != HitKey::Kind::Field)) return fields;
    const std::string_view rest = text.substr(start + name.size() + 1);
    const std::optional<ScannedValue> value = scan_value(call.function, key, rest);
    fields.length = start + name.size() + 1 + (value ? value->length : value_token(rest).size());
    const std::string_view whole = text.substr(start, fields.length - start);
    ++fields.count;
    fields.last_is_full = value && value->spelling <= ScannedValue::Spelling::Overlong;
    fields.last_is_decimal = value && is_decimal_key(call.function, key);
    if (key.kind == HitKey::Kind::Unknown) fields.unknown_fields.push_back(whole);
    if (key.kind == HitKey::Kind::Argument) fields.dropped_argument = name;
    if (!value && fields.unreadable.empty()) fields.unreadable = whole;
    if (!value) continue;
    fields.has_decimal_float |= fields.last_is_decimal && !fields.last_is_full;
    fields.spellings |= 1U << raw(value->spelling);
    if (!store_value(call, key, value->bits) && fields.repeated.empty()) fields.repeated = whole;
  }
}

ForeignFields scan_foreign_fields(std::string_view text) {
  ForeignFields fields{.length = end_of_hit(text)};
  text = text.substr(0, fields.length);
  for (;; ++fields.count) {
    text = trim(text);
    const std::string_view key = key_at(text, 0);
    if (key.empty()) break;
    text.remove_prefix(key.size() + 1);
    const std::optional<ScannedValue> integer = scan_integer(text);
    fields.last_is_full = is_full_integer(integer, text);
    const std::string_view value =
        text.substr(0, fields.last_is_full ? integer->length : text.find_first_of(" \t"));
    fields.text.append(" ").append(key).append("=");
    fields.text += fields.last_is_full
                       ? value_text(Function::State, kObjectField, FieldValue::of(integer->bits))
                       : printable(value);
    text.remove_prefix(value.size());
  }
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text))
    fields.text.append(" ").append(printable(word));
  return fields;
}

}  // namespace acreplay::inline trace
