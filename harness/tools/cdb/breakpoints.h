// What one breakpoint is on, and what it prints.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/tools/cdb/client_layout.h"

namespace acreplay::cdb {

// Where a value is at a function's first instruction.
struct Place {
  std::uint32_t argument = 0;          // From 1; 0 is `this`.
  std::vector<std::uint32_t> offsets;  // Each step reads four bytes, at that offset from the value so far.
};

inline constexpr std::size_t kMostValues = 16;  // That can be read into cdb's twenty variables.

struct Breakpoint {
  struct Field {
    std::string name;
    Place place;
    std::uint32_t mask = 0;  // 0 for all bits.
  };
  enum class Address : std::uint8_t { Known, Predicted, Unchecked };

  std::string function;
  std::uint32_t address = 0;
  Address trust = Address::Known;
  std::optional<Place> guid;
  bool guid_is_guessed = false;  // From its class alone: a static function has no `this`.
  std::vector<Field> fields;
};

// Throws InputError for a function that the client does not have.
Breakpoint breakpoint_of(Function function, const ClientBuild& build);

// From what --add takes: "NAME", "0xADDRESS" or "NAME@0xADDRESS", then ",FIELD=PLACE" for each value. Throws
// InputError.
Breakpoint parse_breakpoint(std::string_view text, const ClientBuild& build);

}  // namespace acreplay::cdb
