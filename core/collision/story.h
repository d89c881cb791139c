// What happened in one transition, for a report or a picture. The transition does not depend on it.
#pragma once

#include <bitset>
#include <vector>

#include "../land/obstacle.h"

namespace acreplay::collision {

// Retail's rules of collision, as the catalogue names and orders them. Each is noted where it makes a
// difference.
enum class Rule : std::uint8_t {
  JumpLeavesContact,
  Slices,
  FirstSliceFails,
  TurnBySlices,
  BendAlongGround,
  BendAlongWall,
  UnitSlidingNormal,
  UnitHitNormal,
  RefusedSlice,
  TurningIsProgress,
  Wedged,
  StepDown,
  TwoAttemptsDown,
  EdgeProbe,
  OverACorner,
  StepUp,
  WalkOffEdge,
  CliffSlide,
  PrecipiceSlide,
  Alighting,
  WallSlide,
  Pinched,
  Graze,
  CellList,
  HomeCell,
  LostObject,
  ObjectsInOrder,
  ListedAcrossLandblocks,
  ListedInOwnRoom,
  Doorway,
  FootOnTerrain,
  SteepTerrain,
  WaterDepth,
  Sea,
  ScaledMesh,
  EtherealObstacles,
  Skid,
  UpperSphereNormal,
  CylinderTop,
  SphereTop,
  AlightOnCylinder,
  AlightOnSphere,
  AlightNeedsOverlap,
  MissileStops,
  PlacingFindsCell,
  PushOut,
  PushOutSide,
  Rings,
  FailedTryForgets,
  PlacingWithoutSlide,
  Bounce,
};
inline constexpr std::size_t kRuleCount = raw(Rule::Bounce) + 1;
using RuleSet = std::bitset<kRuleCount>;

// Something that a transition ran into, or stood on.
struct Surface {
  enum class Owner : std::uint8_t { None, Terrain, Room, Building, StaticObject, Object };
  enum class Shape : std::uint8_t { Whole, Polygon, Cylinder, Sphere };

  Owner owner = Owner::None;
  CellPosition position;  // The owner's.
  land::ModelId model{};
  ObjectId object{};
  Shape shape = Shape::Whole;
  std::size_t part = 0, number = 0;  // The number is the shape's place in its list.
  std::vector<Vec3> outline;         // A polygon's or a triangle's corners, in the world.
  land::Cylinder round;              // A cylinder, in the world; or a sphere, which has no height.
};

inline Surface::Owner owner_of(const land::Obstacle& obstacle) {
  return obstacle.id == ObjectId::None ? Surface::Owner::StaticObject : Surface::Owner::Object;
}

struct Story {
  struct Event {
    Rule rule;
    std::size_t slice;  // From 1; 0 before the first, and in a placing.
    CellPosition trial;
    Surface against;  // The latest that was met.
  };
  struct Slice {
    CellPosition tried, reached;
    bool is_refused = false;
  };

  std::vector<land::Sphere> spheres;  // The mover's, scaled.
  std::size_t planned_slices = 0;
  std::vector<Slice> slices;
  std::vector<Event> events;  // Each rule's first.
  RuleSet rules;
  Surface met;  // The latest.
};

}  // namespace acreplay::collision
