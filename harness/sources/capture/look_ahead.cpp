#include "harness/sources/capture/look_ahead.h"

#include "harness/sources/capture/wire_values.h"

namespace acreplay::from_capture {
namespace {

std::optional<double> height_of(const wire::Position& position) {
  const std::optional<Place> place = place_of(position);
  return place ? std::optional(place->pos.z) : std::nullopt;
}

}  // namespace

ClientAction ClientAction::of(const wire::Message& message, const wire::Body& body) {
  if (const auto* keys = std::get_if<wire::MoveToState>(&body)) return {message.frame, *keys};
  if (const auto* jump = std::get_if<wire::Jump>(&body)) return {message.frame, *jump};
  if (const auto* report = std::get_if<wire::AutonomousPosition>(&body)) return {message.frame, *report};
  const bool casts = std::holds_alternative<wire::CastTargetedSpell>(body) ||
                     std::holds_alternative<wire::CastUntargetedSpell>(body);
  if (casts) return {message.frame, Cast{}};
  return {message.frame, Other{}};
}

const wire::StampedPosition* ClientAction::position() const {
  if (const auto* keys = std::get_if<wire::MoveToState>(&what)) return keys;
  if (const auto* jump = std::get_if<wire::Jump>(&what)) return jump;
  return std::get_if<wire::AutonomousPosition>(&what);
}

bool ClientAction::has_contact() const {
  if (const auto* keys = std::get_if<wire::MoveToState>(&what)) return keys->contact;
  if (const auto* report = std::get_if<wire::AutonomousPosition>(&what)) return report->contact != 0;
  return std::holds_alternative<wire::Jump>(what);  // It tells where the player took off.
}

void LookAhead::push(std::int64_t played_us, ObjectEvent event) {
  queue_.push_back({played_us, std::move(event)});
}

void LookAhead::push(std::int64_t played_us, std::uint32_t order, ClientAction action) {
  queue_.push_back({played_us, std::nullopt});
  actions_.emplace(order, std::move(action));
}

bool LookAhead::is_full() const {
  return !empty() &&
         (queue_.size() > kMostWaiting || queue_.back().played_us - queue_.front().played_us > kReachUs);
}

LookAhead::Due LookAhead::pop() {
  Entry entry = std::move(queue_.front());
  queue_.pop_front();
  if (entry.event) return {entry.played_us, std::move(*entry.event)};
  return {entry.played_us, std::move(actions_.extract(actions_.begin()).mapped())};
}

const ClientAction* LookAhead::next_input() const {
  for (const auto& [order, action] : actions_) {
    if (!std::holds_alternative<wire::AutonomousPosition>(action.what)) return &action;
  }
  return nullptr;
}

const wire::MoveToState* LookAhead::next_keys() const {
  for (const auto& [order, action] : actions_) {
    if (const auto* keys = std::get_if<wire::MoveToState>(&action.what)) return keys;
  }
  return nullptr;
}

std::optional<double> LookAhead::landing_of(ObjectId remote) const {
  for (const Entry& entry : queue_) {
    if (!entry.event || entry.event->object != remote) continue;
    const auto& what = entry.event->what;
    if (std::holds_alternative<gated::Deleted>(what) || std::holds_alternative<gated::LeftWorld>(what)) break;
    const auto* report = std::get_if<gated::Positioned>(&what);
    if (report != nullptr && report->teleport) break;
    if (report != nullptr && report->contact) return height_of(report->position);
  }
  return std::nullopt;
}

std::optional<double> LookAhead::landing_of_player(std::uint16_t teleport_seq) const {
  for (const auto& [order, action] : actions_) {
    const wire::StampedPosition* report = action.position();
    if (report != nullptr && report->teleport_seq != teleport_seq) break;
    if (report != nullptr && action.has_contact()) return height_of(report->position);
  }
  return std::nullopt;
}

}  // namespace acreplay::from_capture
