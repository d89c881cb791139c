#include "harness/tools/timeline/client_watch.h"

#include <algorithm>
#include <cmath>

#include "decoders/wire/encode.h"

namespace acreplay::timeline {
namespace {

// Without the position and the stamps, which change by themselves.
std::string keys_of(const wire::MoveToState& message) {
  wire::MoveToState keys;
  keys.state = message.state;
  keys.long_jump = message.long_jump;
  return wire::encode({wire::op::action::MoveToState}, keys);
}

// Turning on the spot is not reported.
bool holds_movement_key(const wire::RawState& state) {
  const Motion forward{state.forward_command.value_or(0)};
  return forward == Motion::WalkForward || forward == Motion::WalkBackwards ||
         forward == Motion::RunForward || state.sidestep_command.value_or(0) != 0;
}

}  // namespace

double ClientReport::gap_at(double share) const {
  const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(moving_gaps.size())));
  return moving_gaps.at(std::max<std::size_t>(rank, 1) - 1);
}

void ClientWatch::see(const wire::Body& body, const Moment& at) {
  if (const auto* keys = std::get_if<wire::MoveToState>(&body)) see_keys(*keys, at);
  if (std::holds_alternative<wire::AutonomousPosition>(body)) see_position(at);
  if (std::holds_alternative<wire::Jump>(body) && filter_.has_time(at.seconds)) ++report_.jumps;
}

void ClientWatch::see_keys(const wire::MoveToState& message, const Moment& at) {
  const std::string keys = keys_of(message);
  if (filter_.has_time(at.seconds)) {
    ++report_.move_to_states;
    if (last_keys_ == keys) ++report_.repeated_states;
  }
  last_keys_ = keys;
  moving_ = holds_movement_key(message.state);
  // It carries a position too, and retail counts its second from there.
  last_report_ = moving_ ? std::optional(at.seconds) : std::nullopt;
}

void ClientWatch::see_position(const Moment& at) {
  if (filter_.has_time(at.seconds)) {
    ++report_.position_reports;
    if (last_report_) report_.moving_gaps.push_back(std::max(0.0, at.seconds - *last_report_));
  }
  if (moving_) last_report_ = at.seconds;
}

ClientReport ClientWatch::finish() {
  std::ranges::sort(report_.moving_gaps);
  return std::move(report_);
}

}  // namespace acreplay::timeline
