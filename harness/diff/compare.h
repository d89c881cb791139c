// Compares two logs or traces, as docs/reference/comparison.md describes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/rules/rules.h"
#include "decoders/trace/trace.h"
#include "harness/diff/note.h"
#include "harness/diff/verdict.h"
#include "harness/engine/engine.h"

namespace acreplay::inline diff {

struct Alignment;  // harness/diff/alignment.h

enum class Level : std::uint8_t {
  Calls,
  Behaviour,  // Only State, Hook, Result and Interp.
  Cycles,     // What each object visibly did.
};

inline constexpr std::array<std::string_view, 3> kLevelNames{"calls", "behaviour", "cycles"};

std::string_view name_of(Level level);
std::optional<Level> find_level(std::string_view name);

enum class Extent : std::uint8_t { Automatic, Whole, Window };

struct CompareOptions {
  Level level = Level::Calls;
  Extent extent = Extent::Automatic;
  std::optional<FunctionSet> only;
  Selection ignored;
  std::optional<ObjectId> object;
  std::optional<FunctionSet> traced;  // What a debugger log traced.
  std::shared_ptr<const UserRules> rules;

  // What the port that wrote `actual` says that it does not support. It is reported as skipped.
  Selection unsupported;
  // `actual` ran on the built-in data, so fields that depend on the real tables are not compared with retail.
  bool stand_in_data = false;
  // Stop at the first divergence: no alignment and no second level. `edits` is then only 0 or 1.
  bool first_only = false;
};

// A call, and its index in the trace that was given. At the level of cycles, that of the call which caused
// it.
struct PlacedCall {
  std::size_t index = 0;
  LoggedCall call;
};

// The first place at which the two sides differ, reading in order. It borrows nothing.
struct Divergence {
  // Judged from the next few calls, so it is the same with and without `first_only`.
  enum class Kind : std::uint8_t {
    Changed,   // The same function, with other fields.
    Missing,   // The actual side lacks the expected call.
    Extra,     // The actual side has a call too many.
    Replaced,  // Each side has a call that the other lacks.
    Gap,       // The call is there, but not as far on as the log's counter says.
  };

  Kind kind = Kind::Changed;
  std::optional<PlacedCall> expected, actual;  // None for a side that has ended.
  FieldMask fields = 0;                        // Those that differ, if the functions are the same.
  std::size_t agreed = 0;                      // Calls that matched before it.
  std::optional<PlacedCall> last_agreed;       // On the actual side.
  std::size_t run = 1;                         // How many calls in a row are missing or extra.
  std::int64_t gap_excess = 0;                 // For Gap: how many more calls the actual side has there.

  // The call that the divergence is about: the actual one if it is extra, else the expected one.
  const LoggedCall& subject() const;
  std::vector<std::string_view> field_names() const;

  // Names the likely cause in one line, without lines, ticks, objects or values, so that it is the same in
  // other scenarios, after shrinking and in later releases: "missing MoveToManager::BeginNextNode",
  // "changed CMotionInterp::add_to_queue: jump_error".
  std::string signature() const;

  // "MotionTableManager::add_to_queue: motion expected RunForward, got WalkForward".
  std::string in_words(Numbering numbering = Numbering::Of2013) const;
  // Of one field of a changed call: "expected RunForward, got WalkForward".
  std::string change_of(std::size_t field, Numbering numbering) const;
};

// What led to a divergence, and what may have caused it.
// Each text is printable, and empty where it cannot be told.
struct Explanation {
  struct Step {
    std::string place;  // "walk.scn:5".
    std::string text;   // "hold_run 0x50000001 on=1".
    std::uint32_t line = 0;
  };

  Numbering numbering = Numbering::Of2013;
  std::vector<Step>
      inputs;         // The last is the one that was running. Before a `tick` stands the object's last verb.
  std::string state;  // Of the object in the built-in core, just before.
  std::string queue;
  std::string table_entry;
  std::string hint;
};

// What one side was taken to be.
struct SideSummary {
  std::string name;
  Origin origin = Origin::Unstated;
  bool is_program_output = false;
  bool is_debugger_log = false;
  bool is_retail = false;
  bool is_client_log = false;
  bool is_window = false;
  Traced traced;
  std::size_t calls = 0;     // In all.
  std::size_t selected = 0;  // Left after rules and filters.

  // "a retail recording", "the reference", "a blessed run", "a debugger log", "a trace" or "a replay".
  std::string_view description() const;
};

struct RuleUse {
  std::string name, reason;
  bool is_known_bug = false;  // `known`, not `accept`.
  bool in_view = true;        // False if the comparison left out what the rule is about.
  std::uint64_t fired = 0;
};

// How the sides go on after the first divergence.
struct AfterDivergence {
  std::size_t changed = 0, missing = 0, extra = 0;  // Calls, in the whole comparison.
  std::size_t differences = 0;                      // Separate places, the first included.
  std::optional<PlacedCall> back_in_step;           // The expected side's next call that has a partner.
  bool is_minimal = true;                           // False past the alignment's budget.
};

// The verdict of `behaviour` beside that of `calls`, or the other way round.
struct OtherLevel {
  Level level = Level::Behaviour;
  Verdict verdict = Verdict::Inconclusive;
  std::size_t compared = 0;
  std::optional<Divergence> first;
};

struct Comparison {
  Verdict verdict = Verdict::Inconclusive;
  Level level = Level::Calls;
  SideSummary expected, actual;
  std::size_t compared = 0;  // The calls of the window, or else of the expected side.
  std::size_t matched = 0;
  std::size_t edits = 0;  // Calls of either side that have no equal partner.
  std::optional<Divergence> first;
  AfterDivergence after;
  std::optional<OtherLevel> other_level;  // Only beside a divergence.
  std::vector<Note> notes;                // What was left out, assumed or skipped.
  std::vector<RuleUse> rules;             // In the file's order.
  std::string why_inconclusive;           // With what to do about it.
  std::string offered_rule;               // The text of a rule that would accept `first`, if one can.
  bool is_skipped = false;  // It is inconclusive only because of the level, or of what the port lacks.
  // For the unified and side-by-side views; null under `first_only`. It alone borrows the two traces.
  std::shared_ptr<const Alignment> alignment;

  bool matches() const { return verdict == Verdict::Match; }
};

Comparison compare(const Trace& expected, const Trace& actual, const CompareOptions& options = {});

// With a replay, as far as its port supports it and its data can show it. A port's failure is not looked at.
Comparison compare(const Trace& expected, const Replay& actual, const CompareOptions& options = {});
CompareOptions options_for(const Replay& actual, CompareOptions options);

// Adds one comparison's counts to those of others.
void add_rule_uses(std::vector<RuleUse>& total, const std::vector<RuleUse>& uses);

}  // namespace acreplay::inline diff
