#include "harness/sources/state_probes.h"

#include <algorithm>
#include <set>

#include "decoders/scenario/expectation.h"
#include "decoders/scenario/path_expectation.h"
#include "decoders/scenario/verbs.h"

namespace acreplay::sources {

void StateProbes::begin(const ScenarioHeader& header) {
  numbering_ = header.numbering;
  next_.begin(header);
}

void StateProbes::step(const Step& step) {
  if (const auto* input = std::get_if<Input>(&step.statement)) {
    if (!is_probe(input->verb)) fresh_probes_.clear();
    if (is_probe(input->verb)) fresh_probes_.emplace(input->object, input->verb.index());
  } else if (const auto* directive = std::get_if<Directive>(&step.statement)) {
    probe_for(*directive, step.line);
  }
  next_.step(step);
}

void StateProbes::probe_for(const Directive& directive, std::uint32_t line) {
  if (read_path_expectation(directive)) return;
  const Expectation expectation = read_expectation(directive, numbering_);
  if (!expectation.is_about_state()) return;
  const Input probe{*expectation.object, *expectation.probe()};
  if (!fresh_probes_.contains({probe.object, probe.verb.index()})) step({probe, line});
}

Scenario with_probes(const Scenario& scenario, std::uint64_t stride, std::optional<ObjectId> followed) {
  Scenario probed;
  probed.source = scenario.source;
  probed.header = scenario.header;
  std::set<ObjectId> moving;
  std::uint64_t now = 0;
  const auto follows = [&] { return followed && moving.contains(*followed); };
  const auto probe = [&](std::uint32_t line) {
    if (now % stride == 0) {
      for (const ObjectId id : moving) probed.steps.push_back({Input{id, verb::Probe{}}, line});
    } else if (follows()) {
      probed.steps.push_back({Input{*followed, verb::Probe{}}, line});
    }
  };
  for (const Step& step : scenario.steps) {
    const Input* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) continue;
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) {
      for (const std::uint64_t end = now + tick->count; now < end;) {
        probe(step.line);
        const std::uint64_t count =
            moving.empty() ? end - now : std::min(end - now, follows() ? 1 : stride - now % stride);
        probed.steps.push_back(
            {Input{.verb = verb::Tick{static_cast<std::uint32_t>(count), tick->dt}}, step.line});
        now += count;
      }
      continue;
    }
    const auto* spawn = std::get_if<verb::Spawn>(&input->verb);
    if (spawn != nullptr && spawn->table != TableId::None) moving.insert(input->object);
    if (std::holds_alternative<verb::Despawn>(input->verb)) moving.erase(input->object);
    probed.steps.push_back(step);
  }
  now = 0;
  probe(scenario.steps.empty() ? 0 : scenario.steps.back().line);
  return probed;
}

std::optional<Scenario> with_probes_for_behaviour(const Scenario& scenario) {
  constexpr std::uint64_t kLeastStride = 5, kMostProbes = 50'000;
  std::uint64_t objects = 0, object_ticks = 0;
  for (const Step& step : scenario.steps) {
    const Input* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) continue;
    if (is_probe(input->verb)) return std::nullopt;
    if (std::holds_alternative<verb::Spawn>(input->verb)) ++objects;
    if (std::holds_alternative<verb::Despawn>(input->verb) && objects > 0) --objects;
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) object_ticks += objects * tick->count;
  }
  return with_probes(scenario, std::max(kLeastStride, object_ticks / kMostProbes));
}

}  // namespace acreplay::sources
