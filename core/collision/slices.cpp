// A move is cut into slices. Each is bent by what the last one met, inserted, and then settled.
#include "core/collision/transition.h"

namespace acreplay::collision {
namespace {

bool is_same_rotation(const Quat& a, const Quat& b) {
  return std::abs(a.w - b.w) < kEpsilon && Vec3{a.x - b.x, a.y - b.y, a.z - b.z}.is_tiny();
}

Vec3 without_part_along(Vec3 v, Vec3 unit) { return v - unit * dot(v, unit); }

}  // namespace

void CTransition::take_contacts() {
  using enum TransientFlag;
  const Contacts& own = mover_.contacts;
  if (own.flags.has(Contact)) {
    met_.last_contact = {own.plane, own.plane_cell, true, own.flags.has(Water)};
    is_touching_ = dot(mover_.velocity, own.plane.normal) <= kEpsilon;
    is_standing_ = is_touching_ && own.flags.has(OnWalkable);
    if (is_touching_) met_.contact = met_.last_contact;
    note(Rule::JumpLeavesContact, !is_touching_);
  }
  if (own.flags.has(Sliding)) set_sliding_normal(own.sliding_normal);
  if (own.flags.has(StalledOnce)) met_.stalls = 1;
  if (own.flags.has(StalledTwice)) met_.stalls = 2;
  if (own.flags.has(StalledThrice)) met_.stalls = 3;
}

bool CTransition::find_transitional_position(const CellPosition& from, const Frame& wanted) {
  committed_ = trial_ = placed_at(from, land_.cell(from.cell));
  if (committed_.cell == nullptr || mover_.model == nullptr || mover_.model->spheres.empty()) return false;
  stops_at_edges_ = mover_.state.has(PhysicsFlag::EdgeSlide);
  is_missile_ = mover_.state.has(PhysicsFlag::Missile);
  take_contacts();

  const Vec3 offset = wanted.origin - from.frame.origin;
  const double slices = std::ceil(offset.length() / radius());
  if (!(slices <= kMostSlices)) trace_.hazard(Hazard::EndlessTransition);
  if (!(slices <= kMostSlices && slices >= 1)) return false;
  const auto count = static_cast<std::size_t>(slices);
  if (story_ != nullptr) story_->planned_slices = count;
  note(Rule::Slices, count > 1);
  const bool turns_by_slices = !mover_.model->turns_at_once && wanted.rotation != from.frame.rotation;
  if (mover_.model->turns_at_once) {
    committed_.position.frame.rotation = wanted.rotation;
    committed_.has_turned = true;
    return_to(committed_);
  }

  for (std::size_t done = 0; done < count; ++done) {
    const Vec3 slice = adjust_offset(offset * (1 / slices));
    if (slice.length_squared() < kEpsilon * kEpsilon) {
      note(Rule::FirstSliceFails, done == 0);
      return done > 0;
    }
    // Sic, in CTransition::find_transitional_position: turning the trial does not move the centres of its
    // spheres.
    if (turns_by_slices)
      trial_.position.frame.rotation =
          slerp(from.frame.rotation, wanted.rotation, static_cast<double>(done + 1) / slices);
    trial_.has_turned = turns_by_slices;
    met_.sliding_normal.reset();
    met_.contact.make_void();
    shift(slice);
    if (story_ != nullptr) story_->slices.push_back({trial_.position});
    note(Rule::TurnBySlices, turns_by_slices);
    validate_transition(transitional_insert(3));
    if (met_.stalls != 0 || (is_missile_ && met_.hit_normal)) break;
  }
  return true;
}

Vec3 CTransition::adjust_offset(Vec3 slice) {
  const bool is_blocked = met_.sliding_normal && is_negative(dot(slice, *met_.sliding_normal));
  if (!is_blocked) met_.sliding_normal.reset();
  note(Rule::BendAlongWall, is_blocked);
  const CollisionInfo::Contact& contact = met_.contact;
  if (!contact.is_held) return is_blocked ? without_part_along(slice, *met_.sliding_normal) : slice;

  const Vec3 normal = contact.plane.normal;
  const double rise = dot(slice, normal);
  note(Rule::BendAlongGround, std::abs(rise) > kEpsilon);
  if (is_blocked) {
    const Vec3 crease = normalised(cross(normal, *met_.sliding_normal)).value_or(Vec3{});
    slice = crease * dot(slice, crease);
  } else if (rise <= 0) {
    slice = without_part_along(slice, normal);
  } else if (std::abs(normal.z) > kEpsilon) {
    slice.z -= rise / normal.z;
  }

  // On sloping terrain this lifts the sphere clear in every slice, and the insertion lowers it again.
  if (contact.is_water || contact.cell == CellId::None) return slice;
  const double height =
      contact.plane.height_of(remeasured(trial_.centres[0], trial_.position.cell, contact.cell));
  const double lift = (radius() - height) / normal.z;
  if (height < radius() - kEpsilon && std::abs(lift) < radius()) shift(kUp * lift);
  return slice;
}

// True if it counts as progress all the same.
bool CTransition::take_refusal() {
  note(Rule::RefusedSlice);
  const CollisionInfo::Contact& last = met_.last_contact;
  met_.kills_velocity |= last.is_held;
  const bool keeps_contact =
      last.is_held && std::abs(last.plane.height_of(committed_.centres[0])) < radius() + kEpsilon;
  if (keeps_contact) set_contact_plane(last.plane, last.cell, last.is_water);
  if (!met_.hit_normal) set_collision_normal(kUp);
  return_to(committed_);
  build_cell_array();
  return keeps_contact && is_standing_;
}

// An object that is wedged is given a floor.
void CTransition::count_stall(bool made_progress) {
  constexpr int kWedged = 3;
  met_.stalls = made_progress ? 0 : std::min(met_.stalls + 1, kWedged);
  if (met_.stalls < kWedged) return;
  note(Rule::Wedged);
  set_contact_plane({kUp, radius() - trial_.centres[0].z}, trial_.position.cell, false);
  if (is_touching_) return;
  set_collision_normal(kUp);
  met_.hit_environment = true;
}

void CTransition::validate_transition(Answer answer) {
  trace_.enter<Function::CTransition_validate_transition>(answer);
  bool made_progress = false;
  if (answer == Answer::Ok) {
    const CellPosition &before = committed_.position, &now = trial_.position;
    const bool has_moved = now.cell != before.cell || !(now.frame.origin - before.frame.origin).is_tiny();
    made_progress = has_moved || !is_same_rotation(now.frame.rotation, before.frame.rotation);
    note(Rule::TurningIsProgress, made_progress && !has_moved);
    commit();
  } else {
    made_progress = take_refusal();
  }
  if (met_.hit_normal) set_sliding_normal(*met_.hit_normal);
  if (mover_.state.has(PhysicsFlag::Gravity)) count_stall(made_progress);

  is_touching_ = met_.contact.is_held;
  is_standing_ = is_touching_ && met_.contact.plane.normal.z >= kFloorZ;
  if (is_touching_) met_.last_contact = met_.contact;
  if (!is_touching_) met_.last_contact.make_void();
  if (story_ != nullptr)
    story_->slices.back() = {story_->slices.back().tried, committed_.position, answer != Answer::Ok};
}

}  // namespace acreplay::collision
