// `expect` and `forbid` lines: VERB FUNCTION [OBJECT] FIELD=VALUE ... [times=N]
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/trace.h"
#include "decoders/scenario/scenario.h"

namespace acreplay::inline scenario {

struct Condition {
  enum class Test : std::uint8_t { Equal, NotEqual, Less, Greater };

  std::size_t field = 0;  // In the catalogue's order, or kTickField.
  Test test = Test::Equal;
  FieldValue value;
};

struct Expectation {
  bool forbids = false;
  Function function{};
  std::optional<ObjectId> object;
  std::vector<Condition> conditions;
  std::optional<std::uint32_t> times;

  // State, Interp and BodyState are not calls that happen, but views that a probe can ask for at any time.
  std::optional<Verb> probe() const;
  bool is_about_state() const { return probe().has_value(); }
};

bool is_expectation(const Directive& directive);

// Throws BadLine.
Expectation read_expectation(const Directive& directive, Numbering numbering);

}  // namespace acreplay::inline scenario
