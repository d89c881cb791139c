#include "harness/sources/time_verbs.h"

#include <utility>

#include "decoders/io/text.h"
#include "decoders/scenario/keys.h"

namespace acreplay::sources {

void TimeVerbs::step(const Step& step) {
  if (const auto* directive = std::get_if<Directive>(&step.statement)) {
    if (directive->verb == "sample") return sample(directive->rest, step.line);
    if (directive->verb == "frames") return pass_frames(directive->rest, step.line);
  } else if (const auto* input = std::get_if<Input>(&step.statement)) {
    if (std::holds_alternative<verb::Probe>(input->verb)) probed_.insert(input->object);
    if (std::holds_alternative<verb::Despawn>(input->verb)) probed_.erase(input->object);
  }
  next_.step(step);
}

void TimeVerbs::count_steps(std::uint64_t more) {
  steps_ += more;
  if (steps_ > kMostSteps)
    throw BadLine("the scenario has more than " + with_commas(kMostSteps) + " samples and frames",
                  "take fewer, or split it");
}

void TimeVerbs::sample(std::string_view words, std::uint32_t line) {
  std::uint32_t count = 0;
  read_keys("sample", words, std::array{Key{"count", &count, KeyRole::Positional}}, {});
  if (probed_.empty())
    throw BadLine("there is nothing to sample", "first probe the object where its path begins");
  count_steps(std::uint64_t{count} * probed_.size());
  for (; count > 0; --count) {
    next_.step({Input{.verb = verb::Tick{1, kSampleSeconds}}, line});
    for (const ObjectId object : probed_) next_.step({Input{object, verb::Probe{}}, line});
  }
}

// Rule: gate
void TimeVerbs::pass_frames(std::string_view words, std::uint32_t line) {
  constexpr double kGateSeconds = 1.0 / 30;
  std::uint32_t count = 1;
  double dt = 0;
  read_keys("frames", words,
            std::array{Key{"count", &count, KeyRole::OptionalPositional}, Key{"dt", &dt, KeyRole::Required}},
            {});
  if (dt < 0) throw BadLine("dt cannot be negative", "time only goes forward");
  count_steps(count);
  for (; count > 0; --count) {
    seconds_at_gate_ += dt;
    if (seconds_at_gate_ >= kGateSeconds)
      next_.step({Input{.verb = verb::Tick{1, std::exchange(seconds_at_gate_, 0)}}, line});
  }
}

}  // namespace acreplay::sources
