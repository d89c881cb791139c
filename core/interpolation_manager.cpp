#include <utility>

#include "core/motion_interp.h"
#include "core/position_managers.h"

namespace acreplay {
namespace {

constexpr double kArrivedMetres = 0.05;
constexpr double kCloseEnoughMetres = 0.2;
constexpr std::size_t kMostGlideNodes = 20;
constexpr int kStepsInWindow = 5;
constexpr int kFailuresBeforeSnap = 4;

double snap_distance(const Object& object) {
  if (!object.body.indoors) return 100;
  return object.is_player() ? 25 : 20;
}

double glide_speed_of(CPhysicsObj obj) {
  const double speed = obj.state.table ? 2 * CMotionInterp(obj).get_adjusted_max_speed() : 0;
  return speed >= kEpsilon ? speed : 7.5;
}

}  // namespace

void InterpolationManager::InterpolateTo(Frame reported, bool keep_heading) {
  Frame& own = obj_.state.body.frame;
  auto& nodes = state_.nodes;
  if (distance(reported.origin, (nodes.empty() ? own : nodes.back()).origin) > snap_distance(obj_.state)) {
    state_.failures = kFailuresBeforeSnap;
  } else if (distance(reported.origin, own.origin) <= kArrivedMetres) {
    if (!keep_heading) own.set_heading(reported.get_heading());
    return stop();
  } else {
    // Rule: glide-drops-near-reports
    while (!nodes.empty() && distance(nodes.back().origin, reported.origin) < kArrivedMetres)
      nodes.pop_back();
    while (nodes.size() >= kMostGlideNodes) nodes.erase(nodes.begin());
    state_.keep_heading = keep_heading;
  }
  if (state_.keep_heading) reported.set_heading(own.get_heading());
  nodes.push_back(reported);
}

void InterpolationManager::adjust_offset(Frame& offset, double seconds) {
  const Body& body = obj_.state.body;
  if (state_.nodes.empty() || !body.contact) return;
  const Frame node = state_.nodes.front();
  const double left = distance(node.origin, body.frame.origin);
  if (left < kArrivedMetres) return finish_node(true);

  const double speed = glide_speed_of(obj_);
  state_.window_seconds += seconds;
  if (++state_.window_steps >= kStepsInWindow) {
    if (!made_progress(left, speed)) return finish_node(left < kCloseEnoughMetres);
    state_.window_steps = 0;
    state_.window_seconds = 0;
    state_.baseline = left;
  }
  if (left == kArrivedMetres) finish_node(true);
  // Rule: glide
  const double share = left > speed * seconds ? speed * seconds / left : 1;
  offset.origin = body.frame.to_local(node.origin - body.frame.origin) * share;
  // Rule: glide-keeps-heading
  offset.rotation = state_.keep_heading ? Quat{} : body.frame.rotation.conjugate() * node.rotation;
}

bool InterpolationManager::made_progress(double distance_left, double glide_speed) const {
  const double gain = state_.baseline - distance_left;
  return obj_.state.stick || (gain >= kEpsilon && gain >= 0.3 * glide_speed * state_.window_seconds);
}

void InterpolationManager::finish_node(bool success) {
  const Frame node = state_.nodes.front();
  state_.nodes.erase(state_.nodes.begin());
  state_.window_steps = 0;
  state_.window_seconds = 0;
  if (!success) ++state_.failures;
  if (!state_.nodes.empty()) {
    state_.baseline = distance(state_.nodes.front().origin, obj_.state.body.frame.origin);
  } else if (success) {
    stop();
  } else {
    state_.baseline = GlideState::kNoBaseline;
    state_.last_failed = node;
  }
}

// Rule: glide-snaps
void InterpolationManager::UseTime() {
  if (state_.failures < (state_.nodes.empty() ? 1 : kFailuresBeforeSnap)) return;
  if (obj_.place(state_.nodes.empty() ? state_.last_failed : state_.nodes.back())) stop();
}

void InterpolationManager::stop() {
  state_.nodes.clear();
  state_ = {.nodes = std::move(state_.nodes), .keep_heading = state_.keep_heading};
}

}  // namespace acreplay
