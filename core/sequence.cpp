#include "core/sequence.h"

#include <algorithm>

namespace acreplay {
namespace {

// No animation of the game comes near this; a speed such as 1e38 would never get through its step.
constexpr int kMostLoopsInOneUpdate = 1000;

AnimSequenceNode make_node(const Animation& animation, const AnimData& data) {
  const std::int32_t last = animation.frames - 1;
  const auto repaired = [last](std::int32_t frame) { return frame < 0 || frame > last ? last : frame; };
  const std::int32_t low = repaired(data.low);
  return {&animation, low, std::max(low, repaired(data.high)), data.framerate};
}

// Most frames have no hook and no root motion. What is `noinline` here stays out of the code for those.
[[gnu::noinline]] void queue_hook(AnimId anim, const Hook& hook, HookDirection played, SequenceOutput& out) {
  if (hook.type == HookType::AnimationDone) return;
  if (hook.direction == played || hook.direction == HookDirection::Both) out.hooks.push_back({anim, hook});
}

// Reverse play undoes the step.
[[gnu::noinline]] void apply_root_motion(const AnimSequenceNode& node, std::int32_t frame,
                                         SequenceOutput& out) {
  const std::vector<Frame>& root = node.animation->root;
  const auto index = static_cast<std::size_t>(frame);
  if (index >= root.size()) return;
  out.moves = true;
  if (node.framerate < 0) {
    out.offset.subtract1(root[index]);
  } else {
    out.offset.combine(root[index]);
  }
}

}  // namespace

void CSequence::append_animation(const AnimData& data, const MotionLibrary& library, Tracer trace) {
  trace.enter<Function::CSequence_append_animation>(data.id, data.low, data.high, data.framerate);
  const Animation* animation = library.animation(data.id);
  if (animation == nullptr || animation->frames < 1) return;
  nodes.push_back(make_node(*animation, data));
  if (nodes.size() == 1) frame_number = nodes.front().starting_frame();
}

void CSequence::remove_cyclic_anims(Tracer trace) {
  trace.enter<Function::CSequence_remove_cyclic_anims>();
  if (nodes.empty()) return;
  nodes.pop_back();
  if (current < nodes.size()) return;
  current = nodes.empty() ? 0 : nodes.size() - 1;
  frame_number = nodes.empty() ? 0 : nodes.back().ending_frame();
}

void CSequence::remove_link_animations(std::uint32_t count, Tracer trace) {
  trace.enter<Function::CSequence_remove_link_animations>(count);
  if (nodes.empty() && count > 0) trace.hazard(Hazard::NoSequenceToTruncate);
  drop_links(count);
}

void CSequence::remove_all_link_animations(Tracer trace) {
  trace.enter<Function::CSequence_remove_all_link_animations>();
  drop_links(nodes.size());
}

// The newest links go first.
void CSequence::drop_links(std::size_t count) {
  if (nodes.size() < 2) return;
  const std::size_t cycle = nodes.size() - 1;
  const std::size_t kept = cycle - std::min(count, cycle);
  nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(kept), nodes.end() - 1);
  if (current < kept) return;
  if (current != cycle) frame_number = nodes.back().starting_frame();
  current = kept;
}

void CSequence::multiply_cyclic_animation_fr(float multiplier, Tracer trace) {
  trace.enter<Function::CSequence_multiply_cyclic_animation_fr>(multiplier);
  // Retail also swaps low and high for a negative multiplier, which no caller passes.
  if (has_anims()) nodes.back().framerate *= multiplier;
}

void CSequence::clear_animations(Tracer trace) {
  trace.enter<Function::CSequence_clear_animations>();
  nodes.clear();
  current = 0;
  frame_number = 0;
}

// This runs for every moving object in every tick, so the functions below are compiled into it.
[[gnu::flatten]] void CSequence::play(double seconds, SequenceOutput& out, Tracer trace) {
  if (nodes.empty()) return apply_physics(seconds, out);
  if (play_current(seconds, out)) play_following(seconds, out, trace);
}

// Few steps come to the end of a node, so this is kept out of the code for the others.
[[gnu::noinline]] void CSequence::play_following(double seconds, SequenceOutput& out, Tracer trace) {
  int loops = 0;
  do {
    // Finished links are still in the list here, so a cycle that wraps just after one reports an end too.
    if (nodes.size() > 1) out.hooks.push_back({.hook = {.type = HookType::AnimationDone}});
    if (current + 1 == nodes.size()) ++loops;
    advance_to_next_animation(out);
    if (loops > kMostLoopsInOneUpdate || std::isnan(seconds)) {  // An infinite framerate leaves NaN over.
      trace.hazard(Hazard::EndlessAnimation);
      break;
    }
  } while (play_current(seconds, out));
  nodes.erase(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(current));  // Retail's `apricot`.
  current = 0;
}

// True if the node ended, and then `seconds` becomes the time left over.
bool CSequence::play_current(double& seconds, SequenceOutput& out) {
  const AnimSequenceNode& node = nodes[current];
  const double frames = node.framerate * seconds;
  const double reached = frame_number + frames;
  auto frame = static_cast<std::int32_t>(frame_number);
  const auto leave_frame = [&](HookDirection direction) {
    apply_frame(node, frame, out);
    for (const Hook& hook : node.animation->hooks) {
      if (hook.frame == frame) queue_hook(node.animation->id, hook, direction, out);
      if (hook.frame > frame) break;
    }
  };

  double overshoot = 0;
  if (frames > 0) {
    overshoot = reached - node.high_frame - 1;
    frame_number = overshoot >= 0 ? node.high_frame : reached;
    for (; frame < static_cast<std::int32_t>(frame_number); ++frame) leave_frame(HookDirection::Forward);
    if (overshoot < 0) return false;
  } else if (frames < 0) {
    overshoot = reached - node.low_frame;
    frame_number = overshoot < 0 ? node.low_frame : reached;
    for (; frame > static_cast<std::int32_t>(frame_number); --frame) leave_frame(HookDirection::Backward);
    if (overshoot >= 0) return false;
  } else {
    if (seconds > kEpsilon) apply_physics(seconds, out);
    return false;
  }
  seconds = std::abs(node.framerate) > kEpsilon ? overshoot / node.framerate : 0;
  return true;
}

void CSequence::advance_to_next_animation(SequenceOutput& out) {
  if (nodes[current].framerate < 0) apply_frame(nodes[current], nodes[current].low_frame, out);
  if (current + 1 < nodes.size()) ++current;
  const AnimSequenceNode& next = nodes[current];
  frame_number = next.starting_frame();
  if (next.framerate > 0) apply_frame(next, next.low_frame, out);
}

// The physics are the same in reverse play: the velocity has the speed's sign already.
void CSequence::apply_frame(const AnimSequenceNode& node, std::int32_t frame, SequenceOutput& out) {
  if (!node.animation->root.empty()) apply_root_motion(node, frame, out);
  if (velocity.is_zero() && omega.is_zero()) return;
  const double rate = std::abs(node.framerate);
  if (rate > kEpsilon) apply_physics(1 / rate, out);
}

void CSequence::apply_physics(double seconds, SequenceOutput& out) {
  out.moves = true;
  out.offset.origin += velocity * seconds;
  if (!omega.is_zero()) turn.rotate(out.offset, omega * seconds);
}

}  // namespace acreplay
