#include "harness/checks/capture/echo_fit.h"

#include <cmath>

namespace acreplay::capture_check {
namespace {

// What a key comes to in an echo.
struct EchoedAxis {
  Motion command = Motion::None;
  float speed = 1;
  bool has_run_rate = false;  // Then only the speed's sign is known.

  bool is_shown_by(const Axis& axis) const {
    const bool is_idle = axis.command == Motion::None || axis.command == Motion::Ready;
    if (command == Motion::None) return is_idle;
    return wire_index(axis.command) == wire_index(command) &&
           (has_run_rate ? axis.speed * speed > 0 : std::abs(axis.speed - speed) <= 0.001F);
  }
};

EchoedAxis echo_of(const from_capture::AxisKey& key, bool runs) {
  constexpr float kBackwards = -0.65F, kSidestep = 1.248F;
  const float turn = key.speed * (runs ? 1.5F : 1);
  switch (key.command) {
    case Motion::WalkForward: return {runs ? Motion::RunForward : Motion::WalkForward, key.speed, runs};
    case Motion::WalkBackwards: return {Motion::WalkForward, kBackwards * key.speed, runs};
    case Motion::SideStepRight: return {Motion::SideStepRight, kSidestep * key.speed, runs};
    case Motion::SideStepLeft: return {Motion::SideStepRight, -kSidestep * key.speed, runs};
    case Motion::TurnRight: return {Motion::TurnRight, turn};
    case Motion::TurnLeft: return {Motion::TurnRight, -turn};
    default: return {key.command, key.speed};
  }
}

}  // namespace

std::string_view misfit_of(const Answer& echo, const KeysSent& sent) {
  if (wire_index(echo.state.style) != wire_index(sent.keys.style)) return "style";
  if (echo.long_jump != sent.long_jump) return "long-jump bit";
  constexpr std::array<std::string_view, 3> kNames{"forward motion", "sidestep", "turn"};
  const std::array echoed{echo.state.forward, echo.state.sidestep, echo.state.turn};
  for (std::size_t axis = 0; axis < echoed.size(); ++axis) {
    const from_capture::AxisKey& key = sent.keys.axes[axis];
    if (!echo_of(key, sent.keys.runs(key)).is_shown_by(echoed[axis])) return kNames[axis];
  }
  return {};
}

}  // namespace acreplay::capture_check
