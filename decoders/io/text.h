// Small jobs on text that every reader and report needs. Letter case is ASCII's.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace acreplay::inline io {

constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (lower(a[i]) != lower(b[i])) return false;
  }
  return true;
}

constexpr bool starts_ignoring_case(std::string_view text, std::string_view start) {
  return equal_ignoring_case(text.substr(0, start.size()), start);
}

std::string lowered(std::string_view text);
std::string_view trim(std::string_view text);

// Removes and returns the first blank-separated word of `text`; empty if there is none.
std::string_view take_word(std::string_view& text);

// Keeps empty parts: "a,,b" has three.
std::vector<std::string_view> split(std::string_view text, char separator);

// Each takes the whole text or nothing. An integer is decimal unless it starts with 0x.
std::optional<std::uint32_t> parse_u32(std::string_view text);
std::optional<std::uint32_t> parse_hex32(std::string_view text);  // With or without 0x.
std::optional<double> parse_double(std::string_view text);        // Also "nan" and "inf".
std::optional<float> parse_float(std::string_view text);          // Too large a value is infinite.

// The candidate that `word` most likely misspells, if any is near.
std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> candidates);

// A cure for an unknown word: "did you mean 'X'?" if one is near, else "use A, B or C".
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

// "a, b and c", with `last` as the last separator's word.
std::string join_words(std::span<const std::string_view> words, std::string_view last = "and");

// "1,071 echoes", "1 echo". The plural defaults to the singular with an s.
std::string with_commas(std::uint64_t number);
std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = {});

void append_utf8(std::string& text, char32_t code_point);
std::string from_windows_1252(std::string_view bytes);

// Valid UTF-8 that cannot steer a terminal: control characters and stray bytes become \xNN.
std::string printable(std::string_view text);
// The same, but line ends stay.
std::string printable_lines(std::string_view text);

// Somebody's word for a message: printable, cut to a fair length, and in single quotes.
std::string in_quotes(std::string_view text);

}  // namespace acreplay::inline io
