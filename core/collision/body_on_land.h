// The part of retail's CPhysicsObj that starts a transition, and takes its result. It is a handle, as
// CPhysicsObj is.
#pragma once

#include "../physics_obj.h"
#include "transition.h"
#include "transition_end.h"

namespace acreplay::collision {

// One or two stalls set their bit, and leave the others. None, or three, clear them all.
void take_stalls(int stalls, TransientState& flags);

// Neither function lists the object in its new cells. The ends that they return lack the heading.
class BodyOnLand {
 public:
  BodyOnLand(CPhysicsObj obj, const land::Land& land, Instruments instruments = {});

  // From where the object is. `wanted` is measured from the same landblock. With `seconds`, its velocity is
  // measured.
  TransitionEnd transition(const Frame& wanted, double seconds = 0);
  TransitionEnd SetPosition(const CellPosition& wanted, bool may_slide);

  // What the object would stand on there. It changes nothing, and traces nothing.
  std::optional<Contacts> ground_at(const CellPosition& position);
  bool overlaps(const land::Obstacle& obstacle);

 private:
  Mover mover() const;
  TransitionEnd SetPositionInternal(const CTransition& made);
  void handle_all_collisions(const CTransition& made, bool had_contact, bool was_walkable);

  CPhysicsObj obj_;
  const land::Land& land_;
  Instruments instruments_;
  const land::Model* model_;
  Bystanders bystanders_;
};

}  // namespace acreplay::collision
