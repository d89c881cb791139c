// What runs a scenario: the built-in core, or somebody's port.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/entries.h"
#include "decoders/scenario/scenario.h"
#include "decoders/trace/trace.h"
#include "harness/engine/game_data.h"

namespace acreplay::inline engine {

inline constexpr const char* kNeverStartedCause = "the port could not start";
inline constexpr const char* kNoTraceCause = "no trace was recorded";

// A port that did not finish its scenario. That fails the scenario, whatever it printed before.
struct PortFailure {
  enum class Kind : std::uint8_t {
    Crashed,
    Hung,
    Flooded,
    Garbled,
    NoTrace,       // It was to have written one earlier.
    NeverStarted,  // It fails in the same way on an empty scenario.
  };

  Kind kind{};
  std::string what;       // "the port was killed by signal 11 (Segmentation fault)".
  std::string errors;     // The end of its standard error, as it came.
  std::string line;       // Of its output, that could not be read.
  std::size_t calls = 0;  // That it printed first.

  // The same for all failures of a kind, as Divergence::signature() is for divergences.
  std::string signature() const;
  // `what` and `errors` in a few printable lines.
  std::string text() const;
};

// What a port that is entered below the world handed back up to it, beside what the built-in core did.
struct Answers {
  Trace expected, actual;
  std::map<Function, std::uint64_t>
      not_printed;                    // How many the core gave, of each that the port does not declare.
  std::uint64_t frames_forgiven = 0;  // That rounding moved into a neighbouring step.
};

struct Replay {
  Trace trace;
  // For each step, how many calls came before it. Only the built-in core can tell.
  std::vector<std::uint32_t> calls_before;
  bool stand_in_data = false;
  std::optional<std::string> stand_in_note;
  std::vector<std::string> warnings;

  std::optional<PortFailure> failure;
  std::uint32_t attempts = 1;  // A port that crashes is tried again, to see why.
  Selection unsupported;       // The functions and fields that the port says it lacks.
  // Verbs of the scenario that the port says it lacks. If there are any, the scenario is skipped: the trace
  // is empty.
  std::vector<std::string> unsupported_verbs;
  bool is_beyond_entry = false;  // It is the entry, and not the port, that lacks those.

  Entry entry = Entry::World;
  std::shared_ptr<const Answers> answers;  // Null at World.
  std::map<std::size_t, std::size_t>
      marked_calls;  // As `calls_before`, for the steps that expect lines need.

  // The index of the step that made a call.
  std::optional<std::size_t> step_of_call(std::size_t call) const;
  // "the port does not support the verb jump"; or nothing.
  std::optional<std::string> skip_reason() const;
};

// Not for several threads at once: give each its own.
class Engine {
 public:
  virtual ~Engine() = default;

  // Throws InputError for a scenario that is wrong, or a port that cannot be started at all.
  virtual Replay run(const Scenario& scenario, const GameData& data) = 0;
  // "the built-in core", or the port's command.
  virtual std::string name() const = 0;
  // Known once it has run a scenario.
  virtual Entry entry() const { return Entry::World; }
  // False if all its scenarios are written out before any is answered.
  virtual bool answers_at_once() const { return true; }
};

inline constexpr const char* kCoreName = "the built-in core";

Replay run_on_core(const Scenario& scenario, const GameData& data = {});

}  // namespace acreplay::inline engine
