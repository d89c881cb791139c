// The values of a hit's fields, as debuggers, ports and people spell them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "decoders/io/text.h"

namespace acreplay::inline trace {

// The value of a hex digit, or -1.
constexpr int hex_digit(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  const char letter = static_cast<char>(c | 0x20);
  return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

constexpr bool is_name_letter(char c) {
  return is_decimal_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

struct ScannedValue {
  enum class Spelling : std::uint8_t {
    Full,          // Hex with all its digits.
    Overlong,      // Eight digits were read, and more stand after them.
    Short,         // Fewer digits, or a whole decimal number: it could have been cut.
    Point,         // 1.5
    Comma,         // 1,5
    CommaOrGroup,  // 1,500
  };

  std::uint64_t bits = 0;
  std::size_t length = 0;  // Of its text.
  Spelling spelling = Spelling::Full;
};

// Each reads the value at the start of `text`, if there is one that it can be sure of.
std::optional<ScannedValue> scan_integer(std::string_view text);
std::optional<ScannedValue> scan_float(std::string_view text);
std::optional<ScannedValue> scan_tick(std::string_view text);
std::optional<ScannedValue> scan_time(std::string_view text);

// A whole number in a dialect that has both kinds: hex if it says so, has a letter or a leading zero, or has
// exactly eight digits; otherwise decimal.
std::optional<std::uint32_t> logged_number(std::string_view text);

// As far as a blank, the next hit or a literal \n.
std::string_view value_token(std::string_view text);

}  // namespace acreplay::inline trace
