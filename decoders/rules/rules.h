// A rules file: differences that a comparison passes over. docs/reference/comparison.md gives the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/io/input_file.h"
#include "decoders/trace/trace.h"

namespace acreplay::inline rules {

// A function, and values that some of its fields must have.
struct CallPattern {
  LoggedCall call;
  bool repeats = false;  // `...` after it: any number of such calls, or none.
};

// A field that may differ. A value that is not given may be any.
struct FieldExcuse {
  std::size_t field = 0;
  std::optional<FieldValue> expected, actual;
};

struct UserRule {
  enum class Difference : std::uint8_t { Extra, Missing, Changed };

  std::string name, reason;
  bool is_known_bug = false;  // `known`, not `accept`.
  Difference difference{};
  std::vector<CallPattern> calls;   // In a row. A changed call is one.
  std::vector<FieldExcuse> fields;  // Of a changed call.
  // What stands just before and just after them, in the order of the trace.
  std::vector<CallPattern> after, before;
};

struct UserRules {
  static constexpr std::size_t kMostRules = 1000;
  static constexpr std::size_t kMostLinesOfARule = 64;
  static constexpr std::uint64_t kMostBytes = 1 << 20;

  std::vector<UserRule> rules;
};

// Each throws InputError at the first thing that is wrong.
UserRules read_rules(const InputFile& file);
UserRules parse_rules(const std::string& name, std::string_view bytes);

// What parse_rules() reads back.
std::string rule_text(const UserRule& rule);

}  // namespace acreplay::inline rules
