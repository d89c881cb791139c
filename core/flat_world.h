// The ground when there is no terrain. None of this is retail's: each object has a level ground of its own,
// at the height of its last report, and nothing collides.
#pragma once

#include "ground.h"
#include "object_update.h"

namespace acreplay {

class FlatGround final : public Ground {
 public:
  void begin_step(Object& object) const override;
  Footing transition(const Object& object, Vec3 proposed) const override;
  Footing place(Object& object, Vec3 wanted) const override;
  void take_report(Object& object, double z) const override;
};

inline const FlatGround kFlatGround;

}  // namespace acreplay
