// Runs one scenario on the core and on a port, and says how they part.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/diff/compare.h"
#include "harness/engine/engine.h"

namespace acreplay::fuzzing {

// A divergence from the core, or else a port that did not finish.
struct PortFinding {
  std::optional<Divergence> divergence;
  std::optional<PortFailure> failure;
  std::optional<std::size_t> step;  // The scenario's step at which the core was when it showed.

  std::string signature() const;
  // Stricter than the signature about the motion, and laxer about how many fields a fault has spread to.
  bool is_same_as(const PortFinding& other) const;
};

struct TrialResult {
  std::optional<PortFinding> finding;
  std::size_t compared = 0;
  bool met_hazard = false;  // Retail would have crashed or hung, so a port may too.
  std::vector<std::string> unsupported_verbs;
  std::vector<Note> notes;
};

enum class Repeatability : std::uint8_t {
  Repeats,
  OnlyRounding,  // It comes with these very numbers, and goes with a nudge: no fault of the port.
  Erratic,       // The same scenario gives another answer when it is run again.
};

class PortTrial {
 public:
  // Borrows the port.
  PortTrial(Engine& port, GameData data, CompareOptions options);

  // Throws InputError for a scenario that cannot be run.
  TrialResult run(const Scenario& scenario);

  // Whether the finding stays when times, speeds and positions are nudged in their last digits.
  bool survives_nudging(const Scenario& scenario, const PortFinding& finding);
  Repeatability repeatability_of(const Scenario& scenario, const PortFinding& finding);

  const GameData& data() const { return data_; }

  // Runs so far, with each that hung counted as a hundred.
  std::uint64_t cost() const { return cost_; }

  std::function<void()> after_each_run;

 private:
  Engine& port_;
  GameData data_;
  CompareOptions options_;
  std::uint64_t cost_ = 0;
};

}  // namespace acreplay::fuzzing
