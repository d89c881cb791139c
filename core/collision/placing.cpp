// Placing: an object is put at a position with no path, as when it is created or teleported.
#include <numbers>

#include "core/collision/transition.h"

namespace acreplay::collision {

// False if the land has no cell there.
bool CTransition::AdjustPosition(const CellPosition& wanted) {
  set_trial(wanted, nullptr);
  const land::Cell* named = land_.cell(wanted.cell);
  if (named != nullptr && named->room) {
    const auto take_if_in = [&](CellId id) {
      const land::Cell* room = land_.cell(id);
      if (trial_.cell == nullptr && room != nullptr && room->room && room->contains(trial_.centres[0]))
        set_trial({id, wanted.frame}, room);
    };
    take_if_in(wanted.cell);
    for (const CellId id : named->room->visible) take_if_in(id);
  }
  const bool may_be_outside =
      !is_room(wanted.cell) || (named != nullptr && named->room->is_seen_from_outside);
  if (trial_.cell == nullptr && may_be_outside) {
    if (const std::optional<CellPosition> outside = adjust_to_outside(wanted))
      set_trial(*outside, land_.cell(outside->cell));
  }
  note(Rule::PlacingFindsCell, trial_.position.cell != wanted.cell || trial_.cell == nullptr);
  commit();
  return trial_.cell != nullptr;
}

// Out of rooms' walls, buildings and the terrain. No object counts yet.
bool CTransition::push_out() {
  const auto insert = [this] {
    const Answer answer = insert_into_cell(3);
    return answer == Answer::Ok ? check_other_cells() : answer;
  };
  fit_ = Fit::First;
  Answer answer = insert();
  if (answer == Answer::Adjusted || answer == Answer::Slid) answer = insert();
  return answer == Answer::Ok && trial_.cell != nullptr;
}

bool CTransition::try_placement(Vec3 offset) {
  shift(offset);
  met_.contact.make_void();
  met_.sliding_normal.reset();
  const bool is_clear = transitional_insert(3) == Answer::Ok;
  if (trial_.cell == nullptr) return false;
  if (is_clear) return true;
  note(Rule::FailedTryForgets, met_.contact.is_held || met_.hit_normal || met_.hit_environment);
  met_ = {};
  return false;
}

// The committed position, or else the first that is clear in rings around it.
bool CTransition::find_placement_pos(bool may_slide) {
  fit_ = Fit::On;
  if (try_placement({})) return true;
  note(may_slide ? Rule::Rings : Rule::PlacingWithoutSlide);
  const bool is_small = radius() < 0.125;
  const double spacing = is_small ? radius() : std::max(radius(), double{0.48F}), reach = is_small ? 2 : 4;
  const double rings = std::ceil(reach / spacing);
  if (!may_slide || spacing >= reach) return false;
  if (!(rings <= kMostRings)) {
    trace_.hazard(Hazard::EndlessTransition);
    return false;
  }
  for (int ring = 1; ring <= rings; ++ring) {
    const double metres = ring * reach / rings, points = 2 * std::ceil(3.1416F * metres / spacing);
    for (int point = 0; point < points; ++point) {
      const double radians = 2 * std::numbers::pi * point / points;
      set_trial(committed_.position, committed_.cell);
      const Vec3 offset = adjust_offset(Vec3{std::sin(radians), std::cos(radians), 0} * metres);
      if (offset.length() >= kEpsilon && try_placement(offset)) return true;
    }
  }
  return false;
}

bool CTransition::find_placement_position(const CellPosition& wanted, bool may_slide) {
  if (!AdjustPosition(wanted)) return true;
  const CellPosition start = committed_.position;
  if (!push_out()) return false;
  commit();
  if (!find_placement_pos(may_slide)) return false;
  commit();

  if (!mover_.state.has(PhysicsFlag::Missile)) {
    fit_ = Fit::Off;
    if (!lower(limited({step_down_height_, kLandingZ}))) {
      restore_trial();
      met_.contact.make_void();
    }
    if (trial_.cell == nullptr) return false;
    commit();
  }
  // Sic, in CPhysicsObj::CheckPositionInternal: only a move to the east or the north counts.
  constexpr double kMostMetres = 0.05F;
  const Vec3 moved = committed_.position.frame.origin - start.frame.origin;
  const bool has_stayed =
      committed_.position.cell == start.cell && moved.x < kMostMetres && moved.y < kMostMetres;
  note(Rule::PlacingWithoutSlide, !may_slide && !has_stayed);
  return may_slide || has_stayed;
}

}  // namespace acreplay::collision
