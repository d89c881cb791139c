// The ground of the game itself: terrain, rooms and collision. Give it to a world before anything is spawned:
//
//     world.scene().ground = &land_ground;
#pragma once

#include "../flat_world.h"
#include "body_on_land.h"

namespace acreplay::collision {

// An object that has never been given a position stays on a level ground of its own.
class LandGround final : public FlatGround {
 public:
  explicit LandGround(const land::Land& land) : land_(land) {}  // Borrows it.

  const land::Land& land() const { return land_; }

  void begin_step(CPhysicsObj obj) const override;
  void transition(CPhysicsObj obj, const Frame& proposed, double seconds) const override;
  bool place(CPhysicsObj obj, const Frame& wanted) const override;
  void take_report(CPhysicsObj obj, double z) const override;
  void take_own_report(CPhysicsObj obj, bool has_contact) const override;
  void leave(Scene& scene, Object& object) const override;
  bool is_overlapped(Scene& scene, Object& object) const override;
  bool put(Scene& scene, ObjectId id, const verb::Obstacle& obstacle) const override;
  bool make(Scene& scene, ObjectId id, const verb::Transition& asked) const override;

  // What the verb does, among the scene's objects. The land must have the setup.
  TransitionEnd end_of(Scene& scene, ObjectId id, const verb::Transition& asked,
                       Instruments instruments = {}) const;

 private:
  CellPosition in_likely_cell(const Object& object, const Frame& frame) const;
  void list(Scene& scene, Object& object, std::vector<CellId> cells = {}) const;
  void settle(CPhysicsObj obj, TransitionEnd end) const;
  void put_exactly(CPhysicsObj obj, const CellPosition& position) const;

  const land::Land& land_;
};

}  // namespace acreplay::collision
