#include "core/sequence.h"

#include <algorithm>

namespace acreplay {
namespace {

// No animation of the game comes near this; a speed such as 1e38 would never get through its step.
constexpr int kMostLoopsInOneUpdate = 1000;

AnimSequenceNode make_node(const Animation& animation, const AnimData& data) {
  const std::int32_t last = animation.frames - 1;
  // Rule: frame-range
  const auto repaired = [last](std::int32_t frame) { return frame < 0 || frame > last ? last : frame; };
  const std::int32_t low = repaired(data.low);
  return {&animation, low, std::max(low, repaired(data.high)), data.framerate};
}

void execute_hooks(const Animation& animation, std::int32_t frame, HookDirection played,
                   SequenceOutput& out) {
  for (const Hook& hook : animation.hooks) {
    if (hook.frame > frame) break;
    if (hook.frame < frame || hook.type == HookType::AnimationDone) continue;
    // Rule: hook-direction
    if (hook.direction == played || hook.direction == HookDirection::Both)
      out.hooks.push_back({animation.id, hook});
  }
}

void apply_root_motion(const AnimSequenceNode& node, std::int32_t frame, Frame& offset) {
  const std::vector<Frame>& root = node.animation->root;
  const auto index = static_cast<std::size_t>(frame);
  if (index >= root.size()) return;
  // Rule: reverse-undoes-steps
  if (node.framerate < 0) {
    offset.subtract1(root[index]);
  } else {
    offset.combine(root[index]);
  }
}

}  // namespace

void CSequence::append_animation(const AnimData& data, const MotionLibrary& library, Tracer trace) {
  trace.enter<Function::CSequence_append_animation>(data.id, data.low, data.high, data.framerate);
  const Animation* animation = library.animation(data.id);
  // Rule: missing-animation
  if (animation == nullptr || animation->frames < 1) return;
  nodes.push_back(make_node(*animation, data));
  if (nodes.size() == 1) frame_number = nodes.front().starting_frame();
}

void CSequence::remove_cyclic_anims(Tracer trace) {
  trace.enter<Function::CSequence_remove_cyclic_anims>();
  if (nodes.empty()) return;
  // Rule: cycle-is-cut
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
// Rule: newest-links-go-first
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

void CSequence::update(double seconds, SequenceOutput& out, Tracer trace) {
  if (nodes.empty()) return apply_physics(seconds, out.offset);
  update_internal(seconds, out, trace);
  apricot();
}

void CSequence::update_internal(double seconds, SequenceOutput& out, Tracer trace) {
  int loops = 0;
  while (play_current_node(seconds, out)) {
    // Rule: done-unless-alone
    if (nodes.size() > 1) out.hooks.push_back({.hook = {.type = HookType::AnimationDone}});
    if (current + 1 == nodes.size()) ++loops;
    advance_to_next_animation(out.offset);
    // An infinite framerate leaves NaN over.
    if (loops > kMostLoopsInOneUpdate || std::isnan(seconds)) return trace.hazard(Hazard::EndlessAnimation);
  }
}

// True if the node ended, and then `seconds` becomes the time left over.
bool CSequence::play_current_node(double& seconds, SequenceOutput& out) {
  const AnimSequenceNode& node = nodes[current];
  const double frames = node.framerate * seconds;
  const double reached = frame_number + frames;
  auto frame = static_cast<std::int32_t>(frame_number);
  // Rule: whole-frames
  const auto leave_frame = [&](HookDirection direction) {
    apply_frame(node, frame, out.offset);
    // Rule: hooks-on-leaving
    execute_hooks(*node.animation, frame, direction, out);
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
    // Rule: still-node-moves
    if (seconds > kEpsilon) apply_physics(seconds, out.offset);
    return false;
  }
  // Rule: time-left-over
  seconds = std::abs(node.framerate) > kEpsilon ? overshoot / node.framerate : 0;
  return true;
}

void CSequence::advance_to_next_animation(Frame& offset) {
  if (nodes[current].framerate < 0) apply_frame(nodes[current], nodes[current].low_frame, offset);
  // Rule: last-node-loops
  if (current + 1 < nodes.size()) ++current;
  const AnimSequenceNode& next = nodes[current];
  // Rule: next-node-at-once
  frame_number = next.starting_frame();
  // Rule: first-frame-twice
  if (next.framerate > 0) apply_frame(next, next.low_frame, offset);
}

// The physics are the same in reverse play: the velocity has the speed's sign already.
void CSequence::apply_frame(const AnimSequenceNode& node, std::int32_t frame, Frame& offset) const {
  // Rule: step-then-turn
  apply_root_motion(node, frame, offset);
  const double rate = std::abs(node.framerate);
  // Rule: frame-time
  if (rate > kEpsilon) apply_physics(1 / rate, offset);
}

void CSequence::apply_physics(double seconds, Frame& offset) const {
  // Rule: links-move-too
  offset.origin += velocity * seconds;
  // Rule: tiny-turn-is-lost
  offset.rotate(omega * seconds);
}

// Deletes the links that have played.
void CSequence::apricot() {
  nodes.erase(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(current));
  current = 0;
}

}  // namespace acreplay
