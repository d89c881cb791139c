#pragma once

#include <set>

#include "decoders/scenario/scenario.h"

namespace acreplay::sources {

// Passes a scenario on, with a probe before each expectation about a state that has not just been probed.
// It reads every expectation, so that a bad one is a BadLine while its place is known.
class StateProbes final : public ScenarioSink {
 public:
  explicit StateProbes(ScenarioSink& next) : next_(next) {}

  void begin(const ScenarioHeader& header) override;
  void step(const Step& step) override;
  void end() override { next_.end(); }

 private:
  void probe_for(const Directive& directive, std::uint32_t line);

  ScenarioSink& next_;
  Numbering numbering_{};
  std::set<std::pair<ObjectId, std::size_t>> fresh_probes_;  // Their verbs, since anything last happened.
};

// The scenario's inputs, with each object probed after those of every `stride`th tick, and at the end.
// The `followed` object is probed at every tick.
Scenario with_probes(const Scenario& scenario, std::uint64_t stride,
                     std::optional<ObjectId> followed = std::nullopt);

// Behaviour is seen by probing, so a scenario with no probe gets some. None for one that has its own.
std::optional<Scenario> with_probes_for_behaviour(const Scenario& scenario);

}  // namespace acreplay::sources
