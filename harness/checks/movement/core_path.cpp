#include "harness/checks/movement/core_path.h"

#include "core/probes.h"
#include "harness/engine/replayer.h"
#include "harness/sources/time_verbs.h"

namespace acreplay::movement {
namespace {

consteval std::size_t of_state(std::string_view name) { return *info(Function::State).find_field(name); }

class StatePose final : public TraceSink {
 public:
  // As its State line has it.
  paths::Pose of(const Object& object) {
    write_state(object, {journal_, object.id});
    return pose_;
  }

 private:
  void on_call(const Call& call) override {
    if (call.function != Function::State) return;
    const auto value = [&](std::size_t place) { return call.fields[place].as_float(); };
    pose_ = {{value(of_state("x")), value(of_state("y")), value(of_state("z"))}, value(of_state("heading"))};
  }

  Journal journal_{this};
  paths::Pose pose_;
};

// Nothing is left that could move it: it plays a cycle that goes nowhere.
bool is_at_rest(const Object& object) {
  const CSequence& sequence = object.sequence;
  if (object.move_to.movement_type != MovementType::None || sequence.nodes.size() != 1 ||
      sequence.velocity != Vec3() || sequence.omega != Vec3())
    return false;
  const Animation& cycle = *sequence.nodes.front().animation;
  const Body& body = object.body;
  return cycle.root.empty() && cycle.hooks.empty() && object.queue.pending_animations.empty() &&
         body.on_ground() && body.velocity == Vec3() && body.omega == Vec3() && !object.stick &&
         !object.land.is_in_use();
}

}  // namespace

paths::Path path_on_core(const Question& question, const GameData& data) {
  const QuestionScript script = script_of(question);
  Replayer replayer(data, {kQuestionName});
  replayer.begin({.stand_in = StandIn::Measured});
  World& world = replayer.world();
  paths::PathMaker path;
  StatePose pose;
  double now = 0;
  for (const auto& step : script.steps) {
    const auto* input = std::get_if<Input>(&step);
    if (input == nullptr) continue;
    replayer.step({*input});
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) now += tick->count * tick->dt;
    if (std::holds_alternative<verb::Probe>(input->verb)) path.add(pose.of(*world.find(kMover)), now);
  }

  const Object& mover = *world.find(kMover);
  const Input sample{.verb = verb::Tick{1, sources::kSampleSeconds}};
  std::optional<Frame> last;
  std::uint32_t left = script.samples;
  for (; left > 0 && !(last && is_at_rest(mover)); --left) {
    static_cast<void>(world.apply(sample));
    now += sources::kSampleSeconds;
    if (last == mover.body.frame) {
      path.repeat(1);
    } else {
      last = mover.body.frame;
      path.add(pose.of(mover), now);
    }
  }
  path.repeat(left);
  return std::move(path).finish(catalogue_fields(Function::State));
}

}  // namespace acreplay::movement
