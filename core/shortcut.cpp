#include "core/shortcut.h"

#include <bit>

#include "core/flat_world.h"

namespace acreplay {
namespace {

// Looking at the bits takes a third of the instructions that comparing doubles does.
template <class... Doubles>
bool are_zero(Doubles... values) {
  return (std::bit_cast<std::uint64_t>(values) | ...) << 1 == 0;
}

// Then physics, the hooks' effects and every manager would do nothing.
[[gnu::always_inline]] inline bool is_left_alone(const Object& object) {
  const Body& body = object.body;
  const auto& queue = object.queue.pending_animations;
  return are_zero(body.velocity.x, body.velocity.y, body.velocity.z, body.omega.x, body.omega.y, body.omega.z,
                  body.carried_seconds) &&
         body.on_ground() && !body.hidden && !body.land_z && !object.scale_change &&
         !object.watch.makes_checks && object.move_to.pending_actions.empty() && object.glide.nodes.empty() &&
         object.glide.failures == 0 && !object.stick && !object.constraint &&
         (queue.empty() || queue.front().num_anims > 0);
}

// The frames that a step leaves behind: `count` of them, from `lowest` up.
struct PassedFrames {
  std::int32_t lowest = 0, count = 0;

  std::int32_t in_turn(std::int32_t i, const AnimSequenceNode& node) const {
    return lowest + (node.framerate > 0 ? i : count - 1 - i);
  }
  bool has(std::int32_t frame) const {
    return static_cast<std::uint32_t>(frame - lowest) < static_cast<std::uint32_t>(count);
  }
};

bool passes_an_acting_hook(const Animation& animation, PassedFrames passed) {
  for (const Hook& hook : animation.hooks) {
    if (passed.has(hook.frame) && hook.effect.index() != 0) return true;
  }
  return false;
}

void write_hooks(const AnimSequenceNode& node, PassedFrames passed, Tracer trace) {
  const HookDirection played = node.framerate > 0 ? HookDirection::Forward : HookDirection::Backward;
  for (std::int32_t i = 0; i < passed.count; ++i) {
    for (const Hook& hook : node.animation->hooks) {
      if (hook.frame == passed.in_turn(i, node) && hook.type != HookType::AnimationDone &&
          (hook.direction == played || hook.direction == HookDirection::Both)) {
        trace.enter<Function::Hook>(node.animation->id, hook.frame, hook.type, hook.direction);
      }
    }
  }
}

bool stands_still(const CSequence& sequence, const AnimSequenceNode& node) {
  const Vec3 &v = sequence.velocity, &w = sequence.omega;
  return are_zero(v.x, v.y, v.z, w.x, w.y, w.z) && node.animation->root.empty();
}

// False, with nothing done, if the body is tilted or would come to no number.
bool move_along_ground(Object& object, const Frame& offset, double seconds) {
  Body& body = object.body;
  const Quat& facing = body.frame.rotation;
  // Quat::rotate(), less its terms of zero.
  const Vec3 step = offset.origin * object.traits.scale;
  const double tx = -2 * (facing.z * step.y), ty = 2 * (facing.z * step.x);
  Vec3 origin = body.frame.origin +
                Vec3{step.x + tx * facing.w - facing.z * ty, step.y + ty * facing.w + facing.z * tx, step.z};
  if (!are_zero(facing.x, facing.y) || !origin.is_finite()) return false;

  if (offset.rotation.turns()) body.frame.set_rotation(facing * offset.rotation);
  if ((origin - body.frame.origin).is_tiny()) {
    body.measured_velocity = {};
  } else {
    origin.z = body.ground_z;
    body.measured_velocity = (origin - body.frame.origin) * (1 / seconds);
    body.frame.origin = origin;
  }
  return true;
}

Frame offset_of(const CSequence& sequence, PassedFrames passed, Shortcut::KnownTurns& turns) {
  const AnimSequenceNode& node = sequence.nodes.front();
  const auto by_the_rule = [&] {
    Frame offset;
    for (std::int32_t i = 0; i < passed.count; ++i)
      sequence.apply_frame(node, passed.in_turn(i, node), offset);
    return offset;
  };
  if (!node.animation->root.empty()) return by_the_rule();

  Frame offset;
  const Vec3 each = sequence.velocity * (1 / double{std::abs(node.framerate)});
  for (std::int32_t i = 0; i < passed.count; ++i) offset.origin += each;
  const Vec3& omega = sequence.omega;
  if (are_zero(omega.x, omega.y, omega.z)) return offset;
  Shortcut::KnownTurn& known = turns[passed.count % 2 == 0 ? 0 : 1];
  if (known.omega != omega || known.framerate != node.framerate || known.frames != passed.count)
    known = {omega, node.framerate, passed.count, by_the_rule().rotation};
  return {offset.origin, known.rotation};
}

bool is_within(const AnimSequenceNode& node, double frame) {
  return frame - node.low_frame >= 0 && frame - node.high_frame - 1 < 0;
}

[[gnu::always_inline]] inline bool is_plainly_playing(const Object& object) {
  return object.sequence.has_anims() && object.sequence.current == 0 && is_left_alone(object);
}

// False, with nothing done, unless the step stays within one node and passes no hook that acts.
bool try_step(Object& object, double seconds, Shortcut::KnownTurns& turns, Journal& journal) {
  CSequence& sequence = object.sequence;
  if (!is_plainly_playing(object)) return false;
  const AnimSequenceNode& node = sequence.nodes.front();
  const double reached = sequence.frame_number + node.framerate * seconds;
  if (!is_within(node, reached)) return false;
  const bool is_still = stands_still(sequence, node);
  if (is_still && node.animation->hooks.empty()) {
    object.body.measured_velocity = {};
  } else {
    const auto from = static_cast<std::int32_t>(sequence.frame_number),
               to = static_cast<std::int32_t>(reached);
    const PassedFrames passed = to >= from ? PassedFrames{from, to - from} : PassedFrames{to + 1, from - to};
    if (passes_an_acting_hook(*node.animation, passed)) return false;
    if (is_still) {
      object.body.measured_velocity = {};
    } else if (std::abs(node.framerate) <= kEpsilon ||
               !move_along_ground(object, offset_of(sequence, passed, turns), seconds)) {
      return false;
    }
    if (journal.sink != nullptr) write_hooks(node, passed, {journal, object.id});
  }
  sequence.frame_number = reached;
  return true;
}

bool may_take_shortcut(const Scene& scene, double seconds) {
  return scene.shortcut.is_on && scene.watcher == nullptr && scene.ground == &kFlatGround &&
         seconds > kEpsilon && seconds <= kLongestStep;
}

}  // namespace

std::uint32_t let_idle(Scene& scene, double seconds, std::uint32_t count) {
  if (scene.objects().size() != 1 || !may_take_shortcut(scene, seconds)) return 0;
  Object& object = scene.objects().front();
  CSequence& sequence = object.sequence;
  if (!is_active(scene, object) || !is_plainly_playing(object)) return 0;
  const AnimSequenceNode& node = sequence.nodes.front();
  if (!stands_still(sequence, node) || !node.animation->hooks.empty()) return 0;
  const double frames = node.framerate * double{static_cast<float>(seconds)};
  std::uint32_t taken = 0;
  double frame = sequence.frame_number, clock = scene.clock;
  for (; taken < count && is_within(node, frame + frames); ++taken) {
    frame += frames;
    clock += seconds;
  }
  sequence.frame_number = frame;
  scene.clock = clock;
  if (taken > 0) object.body.measured_velocity = {};
  scene.journal.tick += taken;
  return taken;
}

std::size_t take_shortcut(Scene& scene, std::size_t place, double seconds) {
  if (!may_take_shortcut(scene, seconds)) return place;
  const std::span<Object> objects = scene.objects();
  if (scene.shortcut.turns.size() < objects.size()) scene.shortcut.turns.resize(objects.size());
  const double step = static_cast<float>(seconds);
  Shortcut::KnownTurns* turns = scene.shortcut.turns.data();
  for (; place < objects.size(); ++place) {
    if (is_active(scene, objects[place]) && !try_step(objects[place], step, turns[place], scene.journal))
      break;
  }
  return place;
}

}  // namespace acreplay
