#include "viewer/playback/traced_states.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "harness/diff/tolerance.h"

namespace acreplay::viewer::inline playback {
namespace {

consteval FieldMask state_fields(std::initializer_list<std::string_view> names) {
  FieldMask mask = 0;
  for (const std::string_view name : names) mask |= field_bit(*info(Function::State).find_field(name));
  return mask;
}
constexpr FieldMask kAnimationFields = state_fields({"anim", "frame"}),
                    kPlaceFields = state_fields({"x", "y", "z", "heading"}),
                    kQueueField = state_fields({"pending_anims"}),
                    kModifierFields = state_fields({"modifiers", "mod1", "mod1_speed", "mod2", "mod2_speed"}),
                    kMotionFields = kAnimationFields | kModifierFields |
                                    state_fields({"style", "substate", "speed", "framerate", "nodes"});

float float_field(const LoggedCall& call, std::string_view name, float otherwise) {
  return call.field(name).value_or(FieldValue::of(otherwise)).as_float();
}

template <class Id>
Id id_field(const LoggedCall& call, std::string_view name, Id otherwise) {
  return Id{call.field(name).value_or(FieldValue::of(otherwise)).bits};
}

// An object cannot be drawn at a place that is no number.
FieldMask usable_fields(const LoggedCall& line) {
  static const std::vector<std::size_t> kOfPlace = fields_in(kPlaceFields);
  FieldMask usable = line.present;
  for (const std::size_t field : kOfPlace) {
    if (!std::isfinite(line.values[field].as_float())) usable &= ~field_bit(field);
  }
  return usable;
}

// By object and tick, the index of the last one.
std::map<std::pair<ObjectId, Tick>, std::size_t> state_lines_of(const Trace& trace) {
  std::map<std::pair<ObjectId, Tick>, std::size_t> lines;
  for (std::size_t index = 0; index < trace.size(); ++index) {
    const Trace::Entry& entry = trace.entries()[index];
    if (trace.function(index) == Function::State) lines[{ObjectId{entry.object}, entry.tick}] = index;
  }
  return lines;
}

std::optional<CellId> cell_after(const Trace& trace, std::size_t state_line) {
  if (state_line + 1 == trace.size() || trace.function(state_line + 1) != Function::Land_Position)
    return std::nullopt;
  return id_field(trace[state_line + 1], "cell", CellId::None);
}

}  // namespace

StatedPose::StatedPose(const LoggedCall& line, const std::optional<LoggedCall>& of_core,
                       std::optional<CellId> cell)
    : tick(line.tick.value_or(0)),
      present_(usable_fields(line)),
      differing_fields_((of_core ? differing_fields(*of_core, line) : present_) & present_ &
                        (kMotionFields | kPlaceFields | kQueueField)) {
  if (differing_fields_ != 0) differing_ = std::make_unique<const Differing>(Differing{line, of_core, cell});
}

bool StatedPose::has_animation() const { return (present_ & kAnimationFields) == kAnimationFields; }
FieldMask StatedPose::lacking_place() const { return kPlaceFields & ~present_; }
bool StatedPose::moves_otherwise() const { return (differing_fields_ & kMotionFields) != 0; }

Playing StatedPose::playing() const {
  const LoggedCall& line = differing_->line;
  return {id_field(line, "anim", AnimId::None), float_field(line, "frame", 0),
          float_field(line, "framerate", 1), id_field(line, "nodes", 1U) > 1};
}

bool StatedPose::plays(const Playing& other) const {
  return differing_ && has_animation() && playing().is_same_animation(other);
}

void StatedPose::give_motion(ObjectState& object) const {
  if (!moves_otherwise()) return;
  const LoggedCall& line = differing_->line;
  const Motion substate = id_field(line, "substate", object.substate);
  // A State line has no queue or range of frames, which tell apart the entries that share an animation.
  // Those of the object hold while it is on the same one.
  const bool is_on_same_entry = !has_animation() || plays(object.playing);
  if (!is_on_same_entry || substate != object.substate) {
    object.queue.clear();
    object.queue_length = id_field(line, "pending_anims", 0U);
  }
  if (has_animation()) {
    const std::optional<FrameRange> range = is_on_same_entry ? object.playing.range : std::nullopt;
    object.playing = playing();
    object.playing.range = range;
  }
  object.style = id_field(line, "style", object.style);
  object.substate = substate;
  object.speed = float_field(line, "speed", object.speed);
  if ((present_ & kModifierFields) == 0) return;
  object.modifiers.clear();
  for (const std::string name : {"mod2", "mod1"}) {
    if (const Motion motion = id_field(line, name, Motion::None); motion != Motion::None)
      object.modifiers.push_back({motion, float_field(line, name + "_speed", 1)});
  }
}

void StatedPose::give_queue_length(ObjectState& object) const {
  if ((differing_fields_ & kQueueField) != 0)
    object.queue_length = id_field(differing_->line, "pending_anims", 0U);
}

void StatedPose::give_place(ObjectState& object) const {
  if ((differing_fields_ & kPlaceFields) == 0) return;
  const auto moved = [this](std::string_view name, double now) {
    if ((differing_fields_ & field_bit(*info(Function::State).find_field(name))) == 0) return now;
    const double own = float_field(differing_->line, name, 0);
    return differing_->of_core ? now + own - float_field(*differing_->of_core, name, 0) : own;
  };
  Vec3& origin = object.frame.origin;
  origin = {moved("x", origin.x), moved("y", origin.y), moved("z", origin.z)};
  const double heading = object.frame.get_heading();
  if (const double own = moved("heading", heading); own != heading) object.frame.set_heading(own);
  if (object.cell == CellId::None) return;
  object.cell = differing_->cell.value_or(object.cell);
  object.ground_z = origin.z;
}

TracedStates::TracedStates(const Trace& trace, const Trace& core, const std::vector<Input>& inputs)
    : shown_fields_(trace.fields_shown().of(Function::State)) {
  const auto of_core = state_lines_of(core);
  for (const auto& [key, index] : state_lines_of(trace)) {
    const LoggedCall line = trace[index];
    if (!line.object || !line.tick) continue;
    const auto partner = of_core.find(key);
    poses_[key.first].emplace_back(
        line, partner != of_core.end() ? std::optional(core[partner->second]) : std::nullopt,
        cell_after(trace, index));
  }
  follow(inputs);
}

void TracedStates::follow(const std::vector<Input>& inputs) {
  Tick now = 0;
  for (const Input& input : inputs) {
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) now += tick->count;
    if (std::holds_alternative<verb::Spawn>(input.verb)) spawns_[input.object].push_back(now);
    const auto poses = poses_.find(input.object);
    if (poses == poses_.end() || std::holds_alternative<verb::ProbeInterp>(input.verb) ||
        std::holds_alternative<verb::ProbeBody>(input.verb))
      continue;
    const auto pose = std::ranges::lower_bound(poses->second, now, {}, &StatedPose::tick);
    if (pose != poses->second.end() && pose->tick == now)
      pose->ends_its_tick = std::holds_alternative<verb::Probe>(input.verb);
  }
}

const StatedPose* TracedStates::latest(ObjectId object, Tick tick) const {
  const std::vector<StatedPose>* poses = find_in(poses_, object);
  const std::vector<Tick>* spawns = find_in(spawns_, object);
  if (poses == nullptr || spawns == nullptr) return nullptr;
  const auto after = std::ranges::upper_bound(*poses, tick, {}, &StatedPose::tick);
  if (after == poses->begin()) return nullptr;
  const auto next_spawn = std::ranges::upper_bound(*spawns, std::prev(after)->tick);
  return next_spawn != spawns->end() && *next_spawn <= tick ? nullptr : &*std::prev(after);
}

bool TracedStates::show_animations() const {
  return !poses_.empty() && (shown_fields_ & kAnimationFields) == kAnimationFields;
}

std::vector<std::string_view> TracedStates::lacking_fields() const {
  return field_names(Function::State, (kMotionFields | kPlaceFields) & ~shown_fields_);
}

}  // namespace acreplay::viewer::inline playback
