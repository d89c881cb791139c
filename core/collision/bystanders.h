// A scene's objects, as one transition meets them.
#pragma once

#include "../land/land.h"
#include "../scene.h"

namespace acreplay::collision {

// Its state bits, those that the body keeps included. If the server gave none, a creature stops at edges.
PhysicsState physics_state_of(const Object& object, const land::Model* model);
// A creature whose setup is not known has a human's shape. Null for anything else that is not.
const land::Model* model_of(const Object& object, const land::Land& land);
PlayerStatus status_of(const Object& object);
CellPosition position_of(const Object& object);
// None if it has no shape.
std::optional<land::Obstacle> obstacle_of(const Object& object, const land::Land& land);

class Bystanders {
 public:
  // Borrows all three.
  Bystanders(const Scene& scene, const land::Land& land, const Object& mover)
      : scene_(scene), land_(land), mover_(mover) {}

  // In the order of their listing, but for the mover. They stay for as long as this does.
  std::span<const land::Obstacle> in(CellId cell) {
    return cell == last_empty_ ? std::span<const land::Obstacle>() : gather(cell);
  }
  const Object* find(ObjectId id) const { return scene_.find(id); }

 private:
  std::span<const land::Obstacle> gather(CellId cell);

  const Scene& scene_;
  const land::Land& land_;
  const Object& mover_;
  std::vector<std::pair<CellId, std::vector<land::Obstacle>>> known_;
  CellId last_empty_{};
};

}  // namespace acreplay::collision
