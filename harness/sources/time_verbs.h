#pragma once

#include <set>

#include "decoders/scenario/scenario.h"

namespace acreplay::sources {

// The tick of `sample`: shorter than any frame of an animation, and in step with none.
inline constexpr double kSampleSeconds = 0.0047;

// Passes a scenario on, with these two spelt out as ticks and probes:
// - `sample COUNT`: so many times, a short tick and then a probe of every object that has been probed before;
// - `frames COUNT dt=SECONDS`: so many of a client's display frames, which pass through retail's gate.
class TimeVerbs final : public ScenarioSink {
 public:
  static constexpr std::uint64_t kMostSteps = 1'000'000;

  explicit TimeVerbs(ScenarioSink& next) : next_(next) {}

  void begin(const ScenarioHeader& header) override { next_.begin(header); }
  void step(const Step& step) override;  // Throws BadLine.
  void end() override { next_.end(); }

 private:
  void sample(std::string_view words, std::uint32_t line);
  void pass_frames(std::string_view words, std::uint32_t line);
  void count_steps(std::uint64_t more);

  ScenarioSink& next_;
  std::set<ObjectId> probed_;
  double seconds_at_gate_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace acreplay::sources
