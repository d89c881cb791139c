// An object as others run into it: a static one of the land's, a building, or one from the server.
#pragma once

#include "../physics_state.h"
#include "land_source.h"

namespace acreplay::land {

struct Obstacle {
  struct Part {
    const CollisionMesh* mesh;
    Frame frame;  // In the object's landblock.
    double scale;
  };

  // `pose` has a frame for each of the model's parts, and is borrowed.
  Obstacle(const Model& shape, const CellPosition& at, double size, std::span<const Frame> part_frames);
  Obstacle(const StaticObject& object, CellId cell);

  const Model* model;
  CellPosition position;
  double scale;
  std::span<const Frame> pose;
  double reach = 0;  // No shape of it reaches further from its origin.

  ObjectId id{};  // None for one of the land's.
  PhysicsState state;
  bool is_creature = false;
  PlayerStatus status = PlayerStatus::NoPlayer;

  Part part(std::size_t index) const { return index == 0 ? first_part_ : make_part(index); }

 private:
  Part make_part(std::size_t index) const;

  Part first_part_{};  // Most have no other.
};

}  // namespace acreplay::land
