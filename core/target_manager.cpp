#include "core/target_manager.h"

#include <utility>

#include "core/move_to_manager.h"
#include "core/position_managers.h"

namespace acreplay {
namespace {

constexpr double kSecondsBetweenChecks = 0.5;
constexpr double kStaleMetres = 0.5;

}  // namespace

void TargetManager::set_target(ObjectId target, double look_ahead_seconds) {
  clear_target();
  Object* watched = obj_.scene.find(target);
  if (watched == nullptr) return;
  state_.target = target;
  state_.look_ahead = look_ahead_seconds;
  state_.makes_checks = watched->watch.makes_checks = true;
  const Vec3 position = watched->body.frame.origin;
  watched->watch.watchers.push_back({obj_.state.id, look_ahead_seconds, position});
  TargetManager({obj_.scene, *watched}).send_position(obj_.state.id, position);
}

void TargetManager::set_look_ahead(double seconds) {
  state_.look_ahead = seconds;
  Object* watched = obj_.scene.find(state_.target);
  if (watched == nullptr) return;
  for (WatchState::Watcher& watcher : watched->watch.watchers) {
    if (watcher.id == obj_.state.id) watcher.look_ahead = seconds;
  }
}

void TargetManager::clear_target() {
  Object* watched = obj_.scene.find(std::exchange(state_.target, ObjectId::None));
  if (watched == nullptr) return;
  std::erase_if(watched->watch.watchers,
                [&](const WatchState::Watcher& watcher) { return watcher.id == obj_.state.id; });
}

// Rule: target-updates
void TargetManager::HandleTargetting(double now) {
  if (!state_.makes_checks || now - state_.last_check < kSecondsBetweenChecks) return;
  state_.last_check = now;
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
  for (const WatchState::Watcher& watcher : std::exchange(state_.watchers, {})) {
    const CPhysicsObj listener(obj_.scene, *obj_.scene.find(watcher.id));
    listener.state.watch.target = ObjectId::None;
    MoveToManager(listener).HandleLostTarget(obj_.state.id);
    StickyManager(listener).HandleLostTarget(obj_.state.id);
  }
}

}  // namespace acreplay
