#include "harness/suite/shown_poses.h"

#include <fmt/format.h>

#include "decoders/io/hash.h"
#include "decoders/trace/call_hash.h"
#include "harness/engine/replayer.h"
#include "harness/sources/state_probes.h"

namespace acreplay::suite {
namespace {

Scenario probed_for_the_viewer(const Scenario& scenario, std::optional<ObjectId> followed) {
  std::uint64_t ticks = 0, object_ticks = 0, objects = 0;
  for (const Step& step : scenario.steps) {
    const Input* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) continue;
    if (const auto* spawn = std::get_if<verb::Spawn>(&input->verb)) {
      ++objects;
      if (!followed && spawn->kind == ObjectKind::Player) followed = input->object;
    } else if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) {
      ticks += tick->count;
      object_ticks += objects * tick->count;
    } else if (std::holds_alternative<verb::Despawn>(input->verb) && objects > 0) {
      --objects;
    }
  }
  return sources::with_probes(scenario, object_ticks / kMostProbes + 1,
                              ticks <= kMostProbes ? followed : std::nullopt);
}

// What no State line tells: which model an object has, whether it is seen, and where a still one stands.
std::string looks_of(const Object& object) {
  const verb::Spawn& traits = object.traits;
  std::string text =
      fmt::format("{} {} {} {:.3f} {} {}", raw(traits.kind), raw(traits.table), raw(traits.setup),
                  traits.scale, object.body.has_cell() && !object.body.hidden, raw(object.deck.deck));
  if (traits.table != TableId::None) return text;
  const Frame& frame = object.body.frame;
  return text + fmt::format(" {:.2f} {:.2f} {:.2f} {:.1f}", frame.origin.x, frame.origin.y, frame.origin.z,
                            frame.get_heading());
}

// Each change in an object's looks, with its time. Only an input that names the object makes one.
std::string history_of_looks(const Scenario& scenario, const GameData& data) {
  Replayer replayer(data, scenario.source);
  replayer.begin(scenario.header);
  std::map<ObjectId, std::string> latest;
  std::string history;
  for (const Step& step : scenario.steps) {
    replayer.step(step);
    const Input* input = std::get_if<Input>(&step.statement);
    if (input == nullptr || input->object == ObjectId::None) continue;
    if (std::holds_alternative<verb::Probe>(input->verb)) continue;
    const Object* object = replayer.world().find(input->object);
    const std::string looks = object != nullptr ? looks_of(*object) : "";
    if (std::exchange(latest[input->object], looks) != looks)
      history += fmt::format("{} {} {}\n", replayer.world().ticks(), raw(input->object), looks);
  }
  return history + fmt::format("{} {:.3f}", replayer.world().ticks(), replayer.world().scene().clock);
}

}  // namespace

ProbedReplay replay_with_probes(const Scenario& scenario, const GameData& data, Engine* port,
                                std::optional<ObjectId> followed) {
  ProbedReplay probed{probed_for_the_viewer(scenario, followed)};
  probed.replay = port != nullptr ? port->run(probed.scenario, data) : run_on_core(probed.scenario, data);
  if (port == nullptr || std::ranges::count(probed.replay.unsupported_verbs, "probe") == 0) return probed;
  return {scenario, port->run(scenario, data)};
}

ShownPoses shown_poses_of(const ProbedReplay& probed, const CasePlan& plan) {
  const GameData& data = plan.check.data;
  const Comparison with_core = compare(run_on_core(probed.scenario, data).trace, probed.replay,
                                       {.only = FunctionSet{Function::State}, .first_only = true});
  return {hash_of(hash_of_calls(probed.replay.trace) + history_of_looks(probed.scenario, data) +
                  (data.dat() != nullptr ? plan.data_hash : "")),
          !with_core.first};
}

}  // namespace acreplay::suite
