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
  std::uint32_t spellings = 0;  // A bit for each ScannedValue::Spelling met.
  std::vector<std::string_view> unknown_keys;
  std::string_view dropped_argument;  // An `argN` that is no field.
  std::string_view unreadable;        // The first `key=value` whose value could not be read.
  std::string_view repeated;          // The first that gives a field a second value.

  bool met(ScannedValue::Spelling spelling) const { return (spellings >> raw(spelling) & 1) != 0; }
};

// Reads the fields that follow a name's colon into `call`, whose function is set.
ScannedFields scan_fields(std::string_view text, LoggedCall& call);

// For a function that the catalogue lacks: appends each " key=value" to `fields`, and returns their length.
std::size_t scan_foreign_fields(std::string_view text, std::string& fields);

}  // namespace acreplay::inline trace
