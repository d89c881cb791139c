#include "harness/sources/gameplay/rehearsal.h"

#include <algorithm>
#include <cmath>

namespace acreplay::gameplay {
namespace {

// Infinite for a node of framerate 0, which never ends.
double seconds_of(const AnimSequenceNode& node) {
  return (node.high_frame - node.low_frame + 1.0) / std::abs(node.framerate);
}

// A hook fires when its frame is left, and the frame on which a node ends is never left.
std::optional<double> firing_time(const AnimSequenceNode& node, const Hook& hook) {
  const bool forwards = node.framerate > 0;
  const bool fits = hook.direction == HookDirection::Both ||
                    hook.direction == (forwards ? HookDirection::Forward : HookDirection::Backward);
  const bool is_left = hook.frame >= node.low_frame && hook.frame <= node.high_frame &&
                       hook.frame != (forwards ? node.high_frame : node.low_frame);
  if (!fits || !is_left) return std::nullopt;
  return (forwards ? hook.frame + 1.0 - node.low_frame : node.high_frame + 1.0 - hook.frame) /
         std::abs(node.framerate);
}

}  // namespace

double PlayedLinks::seconds() const {
  double total = 0;
  for (const AnimSequenceNode& node : nodes) total += seconds_of(node);
  return total;
}

std::vector<SwingHit> PlayedLinks::hits() const {
  std::vector<SwingHit> found;
  double start = 0;
  for (const AnimSequenceNode& node : nodes) {
    if (node.framerate == 0) break;
    for (const Hook& hook : node.animation->hooks) {
      const std::optional<double> time =
          hook.type == HookType::Attack ? firing_time(node, hook) : std::nullopt;
      if (time) found.push_back({node.animation->id, hook.frame, start + *time});
    }
    start += seconds_of(node);
  }
  std::ranges::stable_sort(found, {}, &SwingHit::seconds);
  return found;
}

Rehearsal::Rehearsal(const MotionTable* table, const MotionLibrary& library, Motion style, Motion substate)
    : table_(table), library_(&library) {
  if (table == nullptr) return;
  state_.style = style == Motion::None ? table->default_style : style;
  state_.substate = substate == Motion::None ? default_substate(*table, state_.style) : substate;
}

std::optional<PlayedLinks> Rehearsal::play(Motion motion, float speed) {
  if (table_ == nullptr) return std::nullopt;
  Journal untraced;
  CSequence sequence;
  CMotionTable table(*table_, *library_, state_, sequence, {untraced, {}});
  if (!table.perform({MovementType::InterpretedCommand, motion, speed})) return std::nullopt;

  const MotionEntry* cycle = find_cycle(*table_, state_.style, state_.substate);
  if (cycle == nullptr) cycle = find_cycle(*table_, table_->default_style, state_.substate);
  for (std::size_t i = 0; cycle != nullptr && i < cycle->anims.size() && sequence.has_anims(); ++i) {
    if (library_->animation(cycle->anims[i].id) != nullptr) sequence.nodes.pop_back();
  }
  return PlayedLinks{std::move(sequence.nodes)};
}

bool Rehearsal::knows(Motion motion) const {
  return Rehearsal(table_, *library_, state_.style).play(motion).has_value();
}

}  // namespace acreplay::gameplay
