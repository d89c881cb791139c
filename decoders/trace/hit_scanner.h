// The parts of one hit: `[COUNTER] NAME: key=value ...`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/hit_values.h"
#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

// Whether it is decimal or hex is known only at the end of the file.
struct ScannedCounter {
  std::uint32_t as_decimal = 0, as_hex = 0;
  bool is_surely_hex = false;
  std::size_t length = 0;  // With its brackets.
};

// Reads `[83]` at the start of `text`.
std::optional<ScannedCounter> scan_counter(std::string_view text);

// `Class::function` from any spelling of it, with or without `module!`.
std::string plain_name(std::string_view spelling);

struct ScannedName {
  std::string plain;
  bool has_module = false;
  bool has_colon = false;
  std::size_t length = 0;  // With its colon.
};

// Reads the name, after any blanks, at the start of `text`.
std::optional<ScannedName> scan_name(std::string_view text);

struct ScannedFields {
  std::size_t length = 0;
  std::size_t count = 0;
  bool last_is_full = false;     // The last value has all its digits.
  bool last_is_decimal = false;  // It is a tick or a float, and so may be whole without them.
  bool has_decimal_float = false;
  std::uint32_t spellings = 0;                   // A bit for each ScannedValue::Spelling met.
  std::vector<std::string_view> unknown_fields;  // Each as `key=value`.
  std::string_view dropped_argument;             // An `argN` that is no field.
  std::string_view unreadable;                   // The first `key=value` whose value could not be read.
  std::string_view repeated;                     // The first that gives a field a second value.

  bool met(ScannedValue::Spelling spelling) const { return (spellings >> raw(spelling) & 1) != 0; }
};

// Reads the fields that follow a name's colon into `call`, whose function is set.
ScannedFields scan_fields(std::string_view text, LoggedCall& call);

// The key of the `key=` at `at`, or nothing.
std::string_view key_at(std::string_view text, std::size_t at);

// Ends the name of a field whose value is a float's bits.
inline constexpr std::string_view kBitsEnding = "_h";
std::string_view without_bits_ending(std::string_view key);

struct ForeignFields {
  std::string text;  // As a ForeignHit keeps it.
  std::size_t length = 0, count = 0;
  bool last_is_full = false;
};

// For a function that the catalogue lacks. Nobody can tell a note from a value there, so all is kept up to
// the next hit.
ForeignFields scan_foreign_fields(std::string_view text);

}  // namespace acreplay::inline trace
