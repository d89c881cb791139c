// The positions of a transition, and what it records of the surfaces that it meets.
#include <algorithm>

#include "core/collision/transition.h"

namespace acreplay::collision {

CTransition::CTransition(const land::Land& land, Bystanders& bystanders, const Mover& mover, Tracer trace,
                         Instruments instruments)
    : land_(land),
      bystanders_(bystanders),
      mover_(mover),
      trace_(trace),
      story_(instruments.story),
      bias_(instruments.bias),
      drift_(instruments.drift),
      cells_(land) {
  spheres_[0] = {{0, 0, 0.1F}, 0.1F};  // For placing an object that has none.
  if (mover.model != nullptr) {
    const std::vector<land::Sphere>& own = mover.model->spheres;
    sphere_count_ = std::clamp<std::size_t>(own.size(), 1, spheres_.size());
    for (std::size_t i = 0; i < std::min(own.size(), sphere_count_); ++i)
      spheres_[i] = {own[i].centre * mover.scale, own[i].radius * mover.scale};
    step_up_height_ = mover.model->step_up * mover.scale;
    step_down_height_ = mover.model->step_down * mover.scale;
  }
  for (const land::Sphere& sphere : spheres_) own_reach_ = std::max(own_reach_, sphere.centre.length());
  own_reach_ += std::max(spheres_[0].radius, spheres_[1].radius);
  if (story_ != nullptr) story_->spheres.assign(spheres_.data(), spheres_.data() + sphere_count_);
}

CTransition::Placed CTransition::placed_at(const CellPosition& position, const land::Cell* cell) const {
  Placed placed{position, cell};
  for (std::size_t i = 0; i < sphere_count_; ++i)
    placed.centres[i] = position.frame.point_to_world(spheres_[i].centre);
  return placed;
}

void CTransition::return_to(const Placed& earlier) {
  trial_ = earlier.has_turned ? placed_at(earlier.position, earlier.cell) : earlier;
}

void CTransition::commit() {
  if (trial_.has_turned) set_trial(trial_.position, trial_.cell);
  committed_ = trial_;
}

void CTransition::shift(Vec3 offset) {
  Vec3& origin = trial_.position.frame.origin;
  if (drift_ != 0)
    offset.z += drift_ * std::max({std::abs(origin.x), std::abs(origin.y), std::abs(origin.z)});
  origin += offset;
  for (Vec3& centre : trial_.centres) centre += offset;
}

Vec3 CTransition::travel(std::size_t sphere) const {
  return remeasured(trial_.centres[sphere], trial_.position.cell, committed_.position.cell) -
         committed_.centres[sphere];
}

// What is left of a lowering once that share of it is taken back. None if that is refused.
std::optional<double> CTransition::left_after(double share, double limit) const {
  const double left = (1 - share) * left_;
  return left < left_ && left >= limit ? std::optional(left) : std::nullopt;
}

void CTransition::set_contact_plane(const Plane& plane, CellId cell, bool is_water) {
  trace_.enter<Function::COLLISIONINFO_set_contact_plane>(plane.normal.x, plane.normal.y, plane.normal.z,
                                                          is_water);
  met_.contact = {plane, cell, true, is_water};
}

void CTransition::set_collision_normal(Vec3 normal) {
  met_.hit_normal = normalised(normal).value_or(Vec3{});
  note(Rule::UnitHitNormal, !(normal - *met_.hit_normal).is_tiny());
}

void CTransition::set_sliding_normal(Vec3 normal) {
  const Vec3 level{normal.x, normal.y, 0};
  met_.sliding_normal = normalised(level).value_or(Vec3{});
  note(Rule::UnitSlidingNormal, !(level - *met_.sliding_normal).is_tiny());
}

void CTransition::add_event(Rule rule) const {
  if (story_->rules[raw(rule)]) return;
  story_->rules.set(raw(rule));
  story_->events.push_back({rule, story_->slices.size(), trial_.position, story_->met});
}

}  // namespace acreplay::collision
