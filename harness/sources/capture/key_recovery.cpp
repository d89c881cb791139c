#include "harness/sources/capture/key_recovery.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/messages.h"

namespace acreplay::from_capture {

void KeyRecovery::start(Stamp server_control) {
  *this = KeyRecovery(numbering_, std::move(out_));
  server_control_ = server_control;
}

void KeyRecovery::obey(const Verb& message, std::optional<std::uint16_t> server_control) {
  if (server_control) server_control_.pass(*server_control);
  server_has_control_ = true;
  long_jump_ = false;
  std::visit(
      [this]<class Kind>(const Kind& obeyed) {
        if constexpr (std::is_same_v<Kind, verb::UpdateMotion>) {
          if (obeyed.movement.style != raw_.style) raw_.axes[kForwardAxis] = {};
          raw_.style = obeyed.movement.style;
          dead_ = obeyed.movement.forward.command == Motion::Dead;
        } else if constexpr (std::is_base_of_v<verb::MoveToMessage, Kind>) {
          // A move-to stops completely, when it begins or at the latest when it ends.
          raw_.axes = {};
          if (obeyed.style != Motion{raw(MotionClass::Style)}) raw_.style = obeyed.style;
          dead_ = false;
        }
      },
      message);
}

void KeyRecovery::assume_style(Motion style) {
  out_(press({style}));
  raw_.style = style;
  raw_.axes[kForwardAxis] = {};
}

bool KeyRecovery::is_new(const wire::Action& action) const {
  return !action_stamp_ || action_stamp_is_newer(action.stamp, *action_stamp_);
}

bool KeyRecovery::has_new_action(const wire::RawState& state) const {
  return std::ranges::any_of(state.actions, [this](const wire::Action& action) { return is_new(action); });
}

void KeyRecovery::take(const wire::MoveToState& message, NextFromClient next) {
  const Keys keys = keys_of(message.state);
  if (is_stale(message)) {
    shown_ = keys.axes;
    return;
  }
  if (server_control_.rises_to(message.server_control_seq)) server_has_control_ = true;
  // The jump was refused, or is not in the capture.
  if (long_jump_ && !message.long_jump) out_(verb::CancelLongJump{});

  bool changed = std::exchange(raw_.run, keys.run) != keys.run;
  if (changed) out_(verb::HoldRun{keys.run});
  if (!dead_) {
    changed = take_keys(keys, has_new_action(message.state), next) || changed;
    changed = play_new_actions(message.state) || changed;
  }
  if ((message.long_jump && !long_jump_) || (!changed && next == NextFromClient::Jump)) {
    out_(verb::ChargeJump{});
  }
  long_jump_ = message.long_jump;
  shown_ = keys.axes;
}

// True if that took any verb.
bool KeyRecovery::take_keys(const Keys& keys, bool adds_action, NextFromClient next) {
  const bool stops_first = next == NextFromClient::Cast || next == NextFromClient::Action;
  // An action's first message shows only the stop, but control was taken before it.
  const bool takes_control =
      server_has_control_ && (keys.shows_command() || adds_action || next == NextFromClient::Action);
  if (takes_control) take_control(keys);

  bool changed = takes_control;
  if (axes_gone_idle(raw_.axes, keys.axes) >= 2 || (stops_first && !keys.shows_command())) {
    out_(verb::StopCompletely{});
    raw_.axes = {};
    changed = true;
  }
  for (std::size_t axis = 0; axis < keys.axes.size(); ++axis) {
    if (raw_.axes[axis] == keys.axes[axis]) continue;
    out_(change_key(raw_.axes[axis], keys.axes[axis]));
    raw_.axes[axis] = keys.axes[axis];
    changed = true;
  }
  return changed;
}

// Rule: held-keys-resume
// A release under the server's control sends nothing, so the reason for the next message must tell.
Keys KeyRecovery::held_until(const wire::MoveToState& next) const {
  Keys held{.run = raw_.run};
  if (is_stale(next)) return held;
  const AxisKeys after = keys_of(next.state).axes;
  bool adds = has_new_action(next.state);
  for (std::size_t axis = 0; axis < after.size(); ++axis)
    adds = adds || (after[axis].active() && after[axis] != shown_[axis]);
  for (std::size_t axis = 0; axis < after.size(); ++axis) {
    const AxisKey& key = shown_[axis];
    if (!key.active() || key.is_pose() || key.hold_key != HoldKey::Invalid) continue;
    const bool kept_through_a_change = after[axis] == key && after != shown_;
    const bool let_go_only_now = !after[axis].active() && !adds;
    if (kept_through_a_change || let_go_only_now) held.axes[axis] = key;
  }
  return held;
}

// Retail stops the player, and applies the keys that were down before the one just pressed.
void KeyRecovery::take_control(const Keys& keys) {
  server_has_control_ = false;
  out_(verb::StopCompletely{.take_control = true});
  out_(verb::HoldRun{keys.run});

  AxisKeys& held = raw_.axes;
  for (std::size_t axis = 0; axis < held.size(); ++axis) {
    held[axis] = keys.axes[axis].active() && !shown_[axis].is_pose() ? shown_[axis] : AxisKey{};
  }
  const auto stop = [this](Motion motion) { out_(verb::StopMotion{{motion}}); };
  out_(press(held[kForwardAxis].active() ? held[kForwardAxis] : AxisKey{Motion::Ready}));
  if (held[kTurnAxis].active()) {
    out_(press(held[kTurnAxis]));
  } else {
    stop(Motion::SideStepRight);
    stop(Motion::TurnRight);
  }
  if (held[kSidestepAxis].active()) {
    out_(press(held[kSidestepAxis]));
  } else {
    stop(Motion::SideStepRight);
  }
}

// An action is repeated in every message until it has played out.
bool KeyRecovery::play_new_actions(const wire::RawState& state) {
  bool played = false;
  for (const wire::Action& action : state.actions) {
    if (!is_new(action)) continue;
    action_stamp_ = action.stamp;
    out_(verb::DoMotion{{resolve(action.command, numbering_), std::isfinite(action.speed) ? action.speed : 1},
                        action.stamp});
    played = true;
  }
  return played;
}

void KeyRecovery::jump(const verb::Jump& jump) {
  if (std::exchange(long_jump_, false)) out_(verb::CancelLongJump{});
  out_(jump);
}

}  // namespace acreplay::from_capture
