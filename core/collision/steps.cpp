// Following the ground down, climbing onto it, and what happens at its edge.
#include <utility>

#include "core/collision/transition.h"

namespace acreplay::collision {

// No lowering is so deep that the first sphere could pass through a floor.
CTransition::Lowering CTransition::limited(Lowering lowering) const {
  if (sphere_count_ == 1 && lowering.drop > 2 * radius()) lowering.drop = radius() / 2;
  lowering.allows_second_attempt = lowering.drop > 2 * radius();
  if (lowering.allows_second_attempt) lowering.drop /= 2;
  return lowering;
}

// A second attempt goes on from wherever the first left the trial.
bool CTransition::lower(const Lowering& lowering) {
  allowance_ = lowering.least_z;
  save_trial();
  if (step_down(lowering.drop, lowering.least_z)) return true;
  if (!lowering.allows_second_attempt) return false;
  if (step_down(lowering.drop, lowering.least_z)) return true;
  note(Rule::TwoAttemptsDown);
  return false;
}

bool CTransition::fits(int tries) {
  const Fit before = std::exchange(fit_, Fit::On);
  const Answer answer = transitional_insert(tries);
  fit_ = before;
  return answer == Answer::Ok;
}

// The tests lift the trial onto whatever it has sunk into. A climb counts as having come down already.
bool CTransition::step_down(double drop, double least_z) {
  trace_.enter<Function::CTransition_step_down>(drop, least_z);
  graze_.reset();
  drop_ = drop;
  left_ = 1;
  if (!is_climbing_) shift(kUp * -drop);
  is_lowering_ = true;
  const Answer answer = transitional_insert(5);
  is_lowering_ = false;
  if (answer != Answer::Ok || !met_.contact.is_held || met_.contact.plane.normal.z < least_z) return false;
  if (stops_at_edges_ && !is_climbing_ && !check_walkable(least_z)) return false;
  return fits(1);
}

// Whether enough of the object is over the ground.
bool CTransition::check_walkable(double least_z) {
  using Overlap = land::CPolygon::Overlap;
  trace_.enter<Function::CTransition_check_walkable>(least_z);
  if (!is_standing_ || !footing_) return true;
  footing_->sphere.radius /= 2;
  const Overlap overlap = footing_->polygon->overlap_with(footing_->sphere, footing_->up);
  note(Rule::OverACorner, overlap == Overlap::AtACorner);
  if (overlap != Overlap::None) return true;

  note(Rule::EdgeProbe);
  const Placed before = trial_;
  allowance_ = least_z;
  shift(kUp * -limited({step_down_height_}).drop);
  is_probing_ = true;
  const Answer answer = transitional_insert(1);
  is_probing_ = false;
  return_to(before);
  return answer != Answer::Ok;
}

Answer CTransition::step_up(Vec3 normal) {
  trace_.enter<Function::CTransition_step_up>(normal.x, normal.y, normal.z);
  met_.contact.make_void();
  obstacle_normal_ = normal;
  const std::optional<Surface> obstacle = story_ != nullptr ? std::optional(story_->met) : std::nullopt;
  is_climbing_ = true;
  const bool has_climbed = lower(is_standing_ ? Lowering{step_up_height_, kFloorZ} : kWithoutFooting);
  is_climbing_ = false;
  footing_.reset();
  note(Rule::StepUp, has_climbed);
  if (has_climbed) return Answer::Ok;
  if (obstacle) story_->met = *obstacle;
  restore_trial();
  met_.contact.make_void();
  return slide_sphere(obstacle_normal_);
}

// Lowers the object where it was, to find the polygon that it stood on.
void CTransition::find_footing(const Lowering& lowering) {
  shift(committed_.centres[0] - trial_.centres[0]);
  step_down(lowering.drop, lowering.least_z);
  restore_trial();
  if (!footing_) return;
  const PlacedTree& tree = footing_->tree;
  const Vec3 centre = trial_.position.frame.point_to_world(spheres_[0].centre);
  footing_->sphere = {tree.own(centre, trial_.position.cell), radius() / tree.scale};
}

bool CTransition::edge_slide(Answer& answer, const Lowering& lowering) {
  trace_.enter<Function::CTransition_edge_slide>(lowering.drop, lowering.least_z);
  const CollisionInfo::Contact found = met_.contact;
  const bool is_too_steep = found.is_held && found.plane.normal.z < lowering.least_z;
  const bool is_careful = is_standing_ && stops_at_edges_;
  bool is_over = true;
  (is_careful && !found.is_held && !footing_) ? find_footing(lowering) : restore_trial();
  met_.contact.make_void();
  if (!is_careful || (found.is_held && !is_too_steep && !footing_)) {
    note(Rule::WalkOffEdge);
    answer = Answer::Ok;
  } else if (is_too_steep) {
    answer = cliff_slide(found.plane.normal);
    is_over = false;
  } else {
    answer = footing_ ? precipice_slide() : Answer::Collided;
    is_over = answer == Answer::Collided;
  }
  footing_.reset();
  return is_over;
}

Answer CTransition::cliff_slide(Vec3 normal) {
  trace_.enter<Function::CTransition_cliff_slide>(normal.x, normal.y, normal.z);
  const Vec3 brink = cross(normal, met_.last_contact.plane.normal);
  const std::optional<Vec3> across = normalised({-brink.y, brink.x, 0});
  if (!across) return Answer::Ok;
  note(Rule::CliffSlide);
  // Sic, in CTransition::cliff_slide: going up into a steep face, this doubles the travel, and so the tries
  // run out.
  const double crossed = dot(travel(), *across);
  shift(*across * -std::abs(crossed));
  set_collision_normal(is_negative(-crossed) ? -*across : *across);
  return Answer::Adjusted;
}

Answer CTransition::precipice_slide() {
  trace_.enter<Function::SPHEREPATH_precipice_slide>();
  const land::CPolygon::Edge* edge =
      footing_->polygon->find_crossed_edge(footing_->sphere.centre, footing_->up);
  if (edge == nullptr) return Answer::Collided;
  note(Rule::PrecipiceSlide);
  const Vec3 inward = footing_->tree.position.frame.rotation.rotate(edge->inward);
  is_climbing_ = false;
  return slide_sphere(is_negative(-dot(inward, travel())) ? -inward : inward);
}

}  // namespace acreplay::collision
