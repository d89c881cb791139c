#include "decoders/trace/hit_values.h"

#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include "core/trace.h"
#include "decoders/io/text.h"

namespace acreplay::inline trace {
namespace {

using Spelling = ScannedValue::Spelling;

struct HexRun {
  std::uint64_t value = 0;
  std::size_t digits = 0;
};

HexRun hex_run(std::string_view text, std::size_t most) {
  HexRun run;
  for (; run.digits < std::min(most, text.size()) && hex_digit(text[run.digits]) >= 0; ++run.digits) {
    run.value = run.value << 4 | static_cast<std::uint64_t>(hex_digit(text[run.digits]));
  }
  return run;
}

std::size_t hex_prefix_length(std::string_view text) { return starts_ignoring_case(text, "0x") ? 2 : 0; }

// A value with no fixed length must end plainly, or `False` would be 0xFA and `1.5` would be 1.
bool ends_a_value(std::string_view rest) {
  if (rest.empty() || starts_ignoring_case(rest, "ModLoad")) return true;
  if (rest[0] == '.' || rest[0] == ',' || rest[0] == ':' || rest[0] == '`') {
    return rest.size() == 1 || !is_name_letter(rest[1]);
  }
  return !is_name_letter(rest[0]) && rest[0] != '?';
}

std::optional<ScannedValue> widened_value(std::string_view text, HexRun high, std::size_t end) {
  if (high.value != 0 && high.value != 0xFFFFFFFF) return std::nullopt;
  const std::size_t start = text.substr(end).starts_with('`') ? end + 1 : end;
  const HexRun low = hex_run(text.substr(start), 8);
  if (low.digits != 8) return std::nullopt;
  return ScannedValue{low.value, start + 8};
}

// As .NET, JavaScript and Microsoft's C library print them.
std::optional<float> special_float(std::string_view word) {
  constexpr std::array<std::string_view, 4> kInfinities{"inf", "infinity", "\xE2\x88\x9E", "1.#inf"};
  constexpr std::array<std::string_view, 4> kNotNumbers{"nan", "1.#ind", "1.#qnan", "1.#snan"};
  word = word.substr(0, std::min(word.find('('), word.find_last_not_of('0') + 1));
  const auto is_word = [&](std::string_view name) { return equal_ignoring_case(word, name); };
  if (std::ranges::any_of(kInfinities, is_word)) return std::numeric_limits<float>::infinity();
  if (std::ranges::any_of(kNotNumbers, is_word)) return std::numeric_limits<float>::quiet_NaN();
  return std::nullopt;
}

// Reads a decimal number, and respells it for parse_float().
class DecimalScanner {
 public:
  explicit DecimalScanner(std::string_view text) : text_(text) {}

  std::optional<ScannedValue> scan() {
    sign();
    const std::string_view word = value_token(text_.substr(at_));
    if (const auto special = special_float(word)) {
      at_ += word.size();
      return result(plain_.empty() ? *special : -*special);
    }
    if (!mantissa()) return std::nullopt;
    exponent();
    if (lower(peek(0)) == 'f' && !is_name_letter(peek(1))) ++at_;
    const std::optional<float> value = parse_float(plain_);
    return value && ends_a_value(text_.substr(at_)) ? result(*value) : std::nullopt;
  }

 private:
  char peek(std::size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : ' '; }

  std::optional<ScannedValue> result(float value) const {
    return ScannedValue{FieldValue::of(value).bits, at_, spelling_};
  }

  void sign() {
    const bool typographic = text_.substr(at_).starts_with("\xE2\x88\x92");  // Swedish and Norwegian .NET.
    if (typographic || peek(0) == '-') plain_ += '-';
    if (typographic || peek(0) == '-' || peek(0) == '+') at_ += typographic ? 3 : 1;
  }

  std::size_t digits() {
    const std::size_t start = at_;
    while (is_decimal_digit(peek(0))) ++at_;
    plain_ += text_.substr(start, at_ - start);
    return at_ - start;
  }

  bool mantissa() {
    const bool leading_zero = peek(0) == '0';
    const std::size_t whole = digits();
    const bool comma = peek(0) == ',' && is_decimal_digit(peek(1));
    if (!comma && peek(0) != '.') return whole > 0;
    ++at_;
    plain_ += '.';
    const std::size_t fraction = digits();
    const bool could_group = fraction == 3 && whole >= 1 && whole <= 3 && !leading_zero;
    spelling_ = !comma ? Spelling::Point : could_group ? Spelling::CommaOrGroup : Spelling::Comma;
    return whole + fraction > 0;
  }

  void exponent() {
    if (lower(peek(0)) != 'e') return;
    ++at_;
    plain_ += 'e';
    sign();
    digits();
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string plain_;
  Spelling spelling_ = Spelling::Short;
};

}  // namespace

std::string_view value_token(std::string_view text) {
  const auto ends = [](char c) { return is_blank(c) || c == '[' || c == '\\'; };
  return text.substr(0, static_cast<std::size_t>(std::ranges::find_if(text, ends) - text.begin()));
}

std::optional<std::uint32_t> logged_number(std::string_view text) {
  if (text.starts_with('-')) {
    const std::optional<std::uint32_t> size = parse_u32(text.substr(1));
    return size ? std::optional(0 - *size) : std::nullopt;
  }
  const bool is_decimal =
      text.size() != 8 && !text.starts_with('0') && text.find_first_not_of("0123456789") == text.npos;
  return is_decimal ? parse_u32(text) : parse_hex32(text);
}

std::optional<ScannedValue> scan_integer(std::string_view text) {
  const std::size_t start = hex_prefix_length(text);
  const HexRun run = hex_run(text.substr(start), 8);
  const std::size_t end = start + run.digits;
  if (run.digits < 8) {
    if (run.digits == 0 || !ends_a_value(text.substr(end))) return std::nullopt;
    return ScannedValue{run.value, end, Spelling::Short};
  }
  if (const auto widened = widened_value(text, run, end)) return widened;
  const std::string_view rest = value_token(text.substr(end));
  const bool overlong = !rest.empty() && hex_run(rest, rest.size()).digits == rest.size();
  return ScannedValue{run.value, end, overlong ? Spelling::Overlong : Spelling::Full};
}

std::optional<ScannedValue> scan_float(std::string_view text) {
  const std::optional<ScannedValue> bits = scan_integer(text);
  const bool has_eight_digits = bits && bits->spelling != Spelling::Short;
  if (hex_prefix_length(text) != 0)
    return has_eight_digits || (bits && bits->bits == 0) ? bits : std::nullopt;
  const std::optional<ScannedValue> decimal = DecimalScanner(text).scan();
  return has_eight_digits && (!decimal || decimal->length <= bits->length) ? bits : decimal;
}

std::optional<ScannedValue> scan_tick(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  const std::optional<std::uint32_t> tick = parse_u32(digits);
  if (!tick || !ends_a_value(text.substr(digits.size()))) return std::nullopt;
  return ScannedValue{*tick, digits.size(), Spelling::Short};
}

std::optional<ScannedValue> scan_time(std::string_view text) {
  constexpr std::size_t kDigitsOfAnyRecentTime = 15;
  std::size_t end = hex_prefix_length(text);
  HexRun run = hex_run(text.substr(end), 16);
  if (run.digits == 0) return std::nullopt;
  end += run.digits;
  if (run.digits <= 8 && text.substr(end).starts_with('`')) {
    const HexRun low = hex_run(text.substr(end + 1), 8);
    if (low.digits != 8) return std::nullopt;
    run = {run.value << 32 | low.value, run.digits + 8};
    end += 9;
  }
  return ScannedValue{run.value, end,
                      run.digits >= kDigitsOfAnyRecentTime ? Spelling::Full : Spelling::Short};
}

}  // namespace acreplay::inline trace
