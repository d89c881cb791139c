#include "harness/sources/capture/keys.h"

#include <algorithm>
#include <cmath>

namespace acreplay::from_capture {
namespace {

AxisKey axis_key(std::optional<std::uint32_t> command, std::optional<float> speed,
                 std::optional<std::uint32_t> hold_key) {
  const Motion motion{command.value_or(0)};
  if (motion == Motion::None || motion == Motion::Ready) return {};
  const bool has_own_key = hold_key && *hold_key <= raw(HoldKey::Run);
  return {motion, speed && std::isfinite(*speed) ? *speed : 1,
          has_own_key ? static_cast<HoldKey>(*hold_key) : HoldKey::Invalid};
}

verb::RawCommand command_of(const AxisKey& key, float speed) {
  return {key.command, speed, key.hold_key, key.hold_key == HoldKey::Invalid};
}

}  // namespace

bool Keys::shows_command() const { return std::ranges::any_of(axes, &AxisKey::active); }

Keys keys_of(const wire::RawState& state) {
  return {.run = state.hold_key == raw(HoldKey::Run),
          .style = Motion{state.style.value_or(raw(Motion::NonCombat))},
          .axes = {axis_key(state.forward_command, state.forward_speed, state.forward_hold_key),
                   axis_key(state.sidestep_command, state.sidestep_speed, state.sidestep_hold_key),
                   axis_key(state.turn_command, state.turn_speed, state.turn_hold_key)}};
}

int axes_gone_idle(const AxisKeys& before, const AxisKeys& after) {
  int count = 0;
  for (std::size_t axis = 0; axis < before.size(); ++axis) {
    if (before[axis].active() && !after[axis].active()) ++count;
  }
  return count;
}

verb::DoMotion press(const AxisKey& key) { return {command_of(key, key.speed)}; }

Verb change_key(const AxisKey& before, const AxisKey& after) {
  if (after.active()) return press(after);
  if (before.is_pose()) return press({Motion::Ready});
  return verb::StopMotion{command_of(before, 1)};
}

}  // namespace acreplay::from_capture
