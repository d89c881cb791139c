#include "viewer/playback/traced_poses.h"

#include <algorithm>
#include <map>
#include <utility>

#include "harness/diff/cycles.h"

namespace acreplay::viewer::inline playback {
namespace {

std::optional<float> float_field(const LoggedCall& call, std::string_view name) {
  const std::optional<FieldValue> value = call.field(name);
  return value ? std::optional(value->as_float()) : std::nullopt;
}

template <class Id>
std::optional<Id> id_field(const LoggedCall& call, std::string_view name) {
  const std::optional<FieldValue> value = call.field(name);
  return value ? std::optional(Id{value->bits}) : std::nullopt;
}

std::multimap<Tick, Input> cycle_inputs(const Trace& cycles) {
  std::multimap<Tick, Input> inputs;
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    const LoggedCall call = cycles[i];
    const std::optional<Motion> motion = id_field<Motion>(call, "motion");
    if (!motion || !call.object || !call.tick) continue;
    const float speed = float_field(call, "speed").value_or(1);
    Input input{*call.object, verb::PlayAction{*motion, speed}};
    if (call.function == Function::AnimationSequencer_SetCycle) {
      input.verb = verb::SetCycle{id_field<Motion>(call, "style").value_or(Motion::None), *motion, speed};
    }
    inputs.emplace(*call.tick, std::move(input));
  }
  return inputs;
}

// The replay's own objects and ticks, with the trace's cycles in place of all other inputs.
std::vector<Input> driven_by_cycles(const std::vector<Input>& original, std::multimap<Tick, Input> cycles) {
  std::vector<Input> driven, entrances;
  Tick now = 0;
  const auto finish_tick = [&] {
    for (; !cycles.empty() && cycles.begin()->first <= now; cycles.erase(cycles.begin())) {
      driven.push_back(std::move(cycles.begin()->second));
    }
    // Entering the world drops the links that led to an object's first state, so it comes last.
    driven.insert(driven.end(), entrances.begin(), entrances.end());
    entrances.clear();
  };
  for (const Input& input : original) {
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) {
      for (const Tick end = now + tick->count; now < end;) {
        finish_tick();
        const Tick stop = cycles.empty() ? end : std::min(end, cycles.begin()->first);
        driven.push_back({.verb = verb::Tick{stop - std::exchange(now, stop), tick->dt}});
      }
    } else if (const auto* spawn = std::get_if<verb::Spawn>(&input.verb)) {
      verb::Spawn awake = *spawn;
      awake.sleeps = false;
      driven.push_back({input.object, awake});
    } else if (std::holds_alternative<verb::EnterWorld>(input.verb)) {
      entrances.push_back(input);
    } else if (std::holds_alternative<verb::Despawn>(input.verb)) {
      driven.push_back(input);
    }
  }
  finish_tick();
  return driven;
}

void take_motion(ObjectState& object, const ObjectState& from) {
  object.style = from.style;
  object.substate = from.substate;
  object.speed = from.speed;
  object.playing = from.playing;
  object.modifiers = from.modifiers;
  object.queue = from.queue;
}

bool same_animation(const Playing& a, const Playing& b) {
  return a.anim == b.anim && a.is_link == b.is_link && (a.framerate < 0) == (b.framerate < 0);
}

}  // namespace

TracedPoses::Stated TracedPoses::read_state(const LoggedCall& call) {
  Stated state{call.tick.value_or(0), id_field<Motion>(call, "style"), id_field<Motion>(call, "substate")};
  const auto anim = id_field<AnimId>(call, "anim");
  if (const auto frame = float_field(call, "frame"); anim && frame) {
    state.playing = Playing{*anim, *frame, float_field(call, "framerate").value_or(1),
                            id_field<std::uint32_t>(call, "nodes").value_or(1) > 1};
  }
  const auto x = float_field(call, "x"), y = float_field(call, "y"), z = float_field(call, "z");
  if (x && y && z && Vec3{*x, *y, *z}.is_finite()) state.position = Vec3{*x, *y, *z};
  if (const auto heading = float_field(call, "heading"); heading && std::isfinite(*heading))
    state.heading = heading;
  return state;
}

TracedPoses::TracedPoses(std::shared_ptr<SeekableReplay> replay, const Trace& trace, TickRange covered,
                         std::optional<ObjectId> subject)
    : replay_(std::move(replay)), covered_(covered), subject_(subject) {
  bool states_pose = false;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    if (trace.function(i) != Function::State) continue;
    const LoggedCall call = trace[i];
    if (!call.object || !call.tick) continue;
    states_pose = states_[*call.object].emplace_back(read_state(call)).playing || states_pose;
  }
  for (auto& [object, states] : states_) std::ranges::stable_sort(states, {}, &Stated::tick);
  if (std::multimap<Tick, Input> inputs = cycle_inputs(cycles_of(trace)); !inputs.empty()) {
    const Scene& scene = replay_->at(0).scene();
    by_cycles_.emplace(World(*scene.library, scene.numbering),
                       driven_by_cycles(replay_->inputs(), std::move(inputs)));
  }
  if (by_cycles_) {
    basis_ = states_pose ? "is posed from its State lines, and between them from its cycles"
                         : "is posed from its cycles, and placed where the replay is";
  } else {
    basis_ = states_pose
                 ? "is posed from its State lines, and says nothing of the ticks between them"
                 : "cannot be posed: it has no cycles, and no State line with an animation and a frame";
  }
}

const TracedPoses::Stated* TracedPoses::latest_state(ObjectId object, Tick tick) const {
  const std::vector<Stated>* states = find_in(states_, object);
  if (states == nullptr) return nullptr;
  const auto after = std::ranges::upper_bound(*states, tick, {}, &Stated::tick);
  return after == states->begin() ? nullptr : &*std::prev(after);
}

void TracedPoses::pose(ObjectState& object, Tick tick) {
  object.source = PosedFrom::Nothing;
  if (!covered_.contains(tick) || (subject_ && subject_ != object.id)) return;
  const Stated* stated = latest_state(object.id, tick);
  const bool is_fresh = stated != nullptr && stated->tick == tick;
  const Object* driven = by_cycles_ ? by_cycles_->at(tick).find(object.id) : nullptr;
  const bool uses_state = stated != nullptr && stated->playing && (is_fresh || driven == nullptr);
  // A State line has no queue or frame range, which tell apart entries that share an animation. They are
  // borrowed from a run that is on the same one.
  if (driven != nullptr && !(uses_state && same_animation(object.playing, *stated->playing))) {
    take_motion(object, state_of(*driven));
    object.source = PosedFrom::Cycles;
  }
  if (uses_state) {
    const bool agrees = same_animation(object.playing, *stated->playing);
    const std::optional<FrameRange> range = agrees ? object.playing.range : std::nullopt;
    if (!agrees) object.queue.clear();
    object.playing = *stated->playing;
    object.playing.range = range;
    object.style = stated->style.value_or(object.style);
    object.substate = stated->substate.value_or(object.substate);
    object.source = is_fresh ? PosedFrom::StateLine : PosedFrom::EarlierState;
  }
  if (!is_fresh && !uses_state) return;
  object.frame.origin = stated->position.value_or(object.frame.origin);
  if (stated->heading) object.frame.rotation = level_rotation(*stated->heading);
}

Moment TracedPoses::moment_at(Tick tick) {
  Moment moment = replay_->moment_at(tick);
  for (ObjectState& object : moment.objects) {
    if (object.table != TableId::None) pose(object, moment.tick);
  }
  return moment;
}

}  // namespace acreplay::viewer::inline playback
