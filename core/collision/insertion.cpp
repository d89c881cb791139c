// Inserting the trial: it is tested, and moved by what it meets, until it is clear or the tries run out.
#include <utility>

#include "core/collision/transition.h"

namespace acreplay::collision {

Answer CTransition::transitional_insert(int tries) {
  trace_.enter<Function::CTransition_transitional_insert>(tries);
  Answer answer = Answer::Ok;
  if (trial_.cell == nullptr) return answer;
  for (int tried = 0; tried < tries; ++tried) {
    answer = insert_into_cell(tries);
    if (answer == Answer::Ok) answer = check_other_cells();
    if (answer != Answer::Ok) {
      graze_.reset();
      if (answer == Answer::Collided) return answer;
      continue;
    }
    if (std::exchange(is_alighting_, false)) return finish_alighting(tries);
    if (graze_ && !is_lowering_ && !is_climbing_) {
      const Graze graze = *std::exchange(graze_, std::nullopt);
      note(Rule::Graze);
      answer = graze.is_of_lower_sphere ? step_up(graze.normal) : slide_sphere(graze.normal);
      continue;
    }
    if (met_.contact.is_held || !is_touching_ || is_lowering_ || trial_.cell == nullptr || is_missile_)
      return answer;

    // The ground has been lost.
    const Lowering lowering = limited(is_standing_ ? Lowering{step_down_height_, kFloorZ} : kWithoutFooting);
    if (lower(lowering)) {
      note(Rule::StepDown);
      footing_.reset();
      return answer;
    }
    if (edge_slide(answer, lowering)) return answer;
  }
  return answer;
}

// An object in the air has touched something. The next tests will try to back it onto a surface.
Answer CTransition::set_collide(Vec3 normal) {
  is_alighting_ = true;
  save_trial();
  obstacle_normal_ = normal;
  left_ = 1;
  allowance_ = kLandingZ;
  note(Rule::Alighting);
  return Answer::Adjusted;
}

Answer CTransition::finish_alighting(int tries) {
  const bool has_landed = met_.contact.is_held && check_walkable(kLandingZ) && fits(tries);
  footing_.reset();
  if (has_landed) return Answer::Ok;
  restore_trial();
  met_.contact.make_void();
  if (met_.last_contact.is_held) {
    met_.last_contact.make_void();
    met_.kills_velocity = true;
  } else {
    set_collision_normal(obstacle_normal_);
  }
  return Answer::Collided;
}

Vec3 CTransition::ground_normal() const {
  return (met_.contact.is_held ? met_.contact : met_.last_contact).plane.normal;
}

// Leaves only the part of the move that runs along both the obstacle and the ground. None if those two are
// parallel.
std::optional<Answer> CTransition::slide_along_crease(Vec3 normal, Vec3 moved) {
  const Vec3 crease = cross(normal, ground_normal());
  if (crease.length_squared() < kEpsilon) return std::nullopt;
  const Vec3 kept = crease * (dot(moved, crease) / crease.length_squared());
  // A square is compared with epsilon, so a slide of under 1.4 cm is a dead stop.
  if (kept.length_squared() < kEpsilon) return Answer::Collided;
  shift(kept - moved);
  return Answer::Slid;
}

Answer CTransition::slide_sphere(Vec3 normal, std::size_t sphere) {
  trace_.enter<Function::CSphere_slide_sphere>(normal.x, normal.y, normal.z);
  if (normal.is_zero()) {
    shift((committed_.centres[sphere] - trial_.centres[sphere]) * 0.5);
    return Answer::Adjusted;
  }
  note(Rule::WallSlide);
  set_collision_normal(normal);
  const Vec3 moved = travel(sphere);
  if (const std::optional<Answer> answer = slide_along_crease(normal, moved)) return *answer;
  if (dot(normal, ground_normal()) >= 0) {
    shift(normal * -dot(normal, moved));
    return Answer::Slid;
  }
  note(Rule::Pinched);
  if (const std::optional<Vec3> back = normalised(-moved)) set_collision_normal(*back);
  return Answer::Collided;
}

}  // namespace acreplay::collision
