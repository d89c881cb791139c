// The ground when there is no terrain. None of this is retail's: each object has a level ground of its own,
// at the height of its last report, and nothing collides.
#pragma once

#include "ground.h"
#include "object_update.h"

namespace acreplay {

class FlatGround : public Ground {
 public:
  void begin_step(CPhysicsObj obj) const override;
  void transition(CPhysicsObj obj, const Frame& proposed, double seconds) const override;
  bool place(CPhysicsObj obj, const Frame& wanted) const override;
  void take_report(CPhysicsObj obj, double z) const override;
  void take_own_report(CPhysicsObj obj, bool has_contact) const override;
};

inline const FlatGround kFlatGround;

}  // namespace acreplay
