#include "core/target_manager.h"

#include <algorithm>
#include <utility>

#include "core/move_to_manager.h"
#include "core/position_managers.h"

namespace acreplay {
namespace {

constexpr double kSecondsBetweenChecks = 0.5;
constexpr double kStaleMetres = 0.5;
constexpr std::size_t kMostWatchersShifted = 64;

using Watchers = std::vector<WatchState::Watcher>;

Watchers::iterator place_of(const Object& watcher, Watchers& among) {
  const std::size_t likely = watcher.watch.likely_place;
  if (likely < among.size() && among[likely].id == watcher.id)
    return among.begin() + static_cast<std::ptrdiff_t>(likely);
  return std::ranges::find(among, watcher.id, &WatchState::Watcher::id);
}

}  // namespace

void TargetManager::set_target(ObjectId target, double look_ahead_seconds) {
  clear_target();
  Object* watched = obj_.scene.find(target);
  if (watched == nullptr) return;
  state_.target = target;
  state_.look_ahead = look_ahead_seconds;
  state_.makes_checks = watched->watch.makes_checks = true;
  const Vec3 position = watched->body.frame.origin;
  state_.likely_place = watched->watch.watchers.size();
  watched->watch.watchers.push_back({obj_.state.id, look_ahead_seconds, position, watched->watch.arrivals++});
  TargetManager({obj_.scene, *watched}).send_position(obj_.state.id, position);
}

void TargetManager::set_look_ahead(double seconds) {
  state_.look_ahead = seconds;
  Object* watched = obj_.scene.find(state_.target);
  if (watched == nullptr) return;
  Watchers& watchers = watched->watch.watchers;
  if (const auto own = place_of(obj_.state, watchers); own != watchers.end()) own->look_ahead = seconds;
}

void TargetManager::clear_target() {
  Object* watched = obj_.scene.find(std::exchange(state_.target, ObjectId::None));
  if (watched == nullptr) return;
  Watchers& watchers = watched->watch.watchers;
  const auto own = place_of(obj_.state, watchers);
  if (own == watchers.end()) return;
  if (watchers.size() <= kMostWatchersShifted) return void(watchers.erase(own));
  *own = watchers.back();
  obj_.scene.find(own->id)->watch.likely_place = static_cast<std::size_t>(own - watchers.begin());
  watchers.pop_back();
}

void TargetManager::put_watchers_in_order() {
  Watchers& watchers = state_.watchers;
  if (watchers.size() < 2 || std::ranges::is_sorted(watchers, {}, &WatchState::Watcher::arrival)) return;
  std::ranges::sort(watchers, {}, &WatchState::Watcher::arrival);
  for (std::size_t place = 0; place < watchers.size(); ++place)
    obj_.scene.find(watchers[place].id)->watch.likely_place = place;
}

// Rule: target-updates
void TargetManager::HandleTargetting(double now) {
  if (!state_.makes_checks || now - state_.last_check < kSecondsBetweenChecks) return;
  state_.last_check = now;
  put_watchers_in_order();
  const Body& body = obj_.state.body;
  // A watcher has had its first answer already, so later news cannot make it leave this list.
  for (WatchState::Watcher& watcher : state_.watchers) {
    const Vec3 predicted = body.frame.origin + body.measured_velocity * watcher.look_ahead;
    if (distance(predicted, watcher.last_sent) <= kStaleMetres) continue;
    watcher.last_sent = predicted;
    send_position(watcher.id, predicted);
  }
}

void TargetManager::send_position(ObjectId watcher, Vec3 predicted) {
  const CPhysicsObj listener(obj_.scene, *obj_.scene.find(watcher));
  const Vec3 position = obj_.state.body.frame.origin;
  MoveToManager(listener).HandleUpdateTarget(obj_.state.id, position, predicted);
  StickyManager(listener).HandleUpdateTarget(obj_.state.id, position);
}

void TargetManager::dismiss_watchers() {
  put_watchers_in_order();
  for (const WatchState::Watcher& watcher : std::exchange(state_.watchers, {})) {
    const CPhysicsObj listener(obj_.scene, *obj_.scene.find(watcher.id));
    listener.state.watch.target = ObjectId::None;
    MoveToManager(listener).HandleLostTarget(obj_.state.id);
    StickyManager(listener).HandleLostTarget(obj_.state.id);
  }
}

}  // namespace acreplay
