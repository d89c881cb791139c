// Judges a replay by the `expect` and `forbid` lines of its scenario, as docs/reference/scenarios.md
// describes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/diff/note.h"
#include "harness/diff/verdict.h"
#include "harness/engine/engine.h"

namespace acreplay::expect {

struct UnmetExpectation {
  enum class Fault : std::uint8_t {
    NoAnswer,
    NoCall,
    Forbidden,
    WrongCount,
    WrongOrder,
    WrongField,
    OffPath,
    WrongPace
  };

  Fault fault{};
  LoggedCall described;  // As much of a call as the line gives, unless it is of a path.
  std::uint32_t line = 0;
  std::string text;                // The line as written: "expect Result code=0x48".
  std::string found;               // What there was instead: "code=0".
  std::optional<LoggedCall> call;  // The call that shows it, or that came nearest.
  FieldMask fields = 0;            // Those of `call` that fail the line.
  FieldMask tested_fields = 0;
  std::uint32_t input_line = 0;  // Of the verb that the line speaks of.
  std::string input;
  std::size_t first_step = 0, step = 0;  // It speaks of what happened between these two.

  // The same wherever the line stands in its file.
  std::string signature() const { return "unmet: " + text; }
};

struct ExpectationReport {
  ScenarioSource source;
  std::string tested;
  Numbering numbering = Numbering::Of2013;
  bool expects_retail = false;
  std::size_t held = 0;
  std::size_t skipped = 0;     // They need a verb, function or field that the port lacks.
  std::size_t unanswered = 0;  // They would hold only because the port said nothing.
  std::vector<UnmetExpectation> unmet;
  std::optional<PortFailure> failure;
  std::vector<Note> notes;
};

bool has_expectations(const Scenario& scenario);

// `replay` is what `engine` made of `scenario`. A port may be run again: see step_counter.h. Throws
// InputError for a line that forbids something of an object which was never spawned.
ExpectationReport check_expectations(const Scenario& scenario, const Replay& replay, Engine& engine,
                                     const GameData& data);

}  // namespace acreplay::expect
