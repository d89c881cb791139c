#pragma once

#include <vector>

#include "decoders/scenario/scenario.h"

namespace acreplay {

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
  std::vector<Input> fresh_probes_;  // Since anything last happened.
};

bool is_probe(const Input& input);

}  // namespace acreplay
