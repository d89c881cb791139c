// The bits of retail's CPhysicsObj that collision reads and writes. They count only on the land.
#pragma once

#include <cstdint>

#include "geometry.h"
#include "ids.h"

namespace acreplay {

template <class Flag>
struct Flags {
  std::uint32_t bits = 0;

  constexpr bool has(Flag flag) const { return (bits & raw(flag)) != 0; }
  constexpr void set(Flag flag, bool on) { bits = (bits & ~raw(flag)) | (on ? raw(flag) : 0); }
  friend constexpr bool operator==(Flags, Flags) = default;
};

// What the server says of an object.
enum class PhysicsFlag : std::uint32_t {
  Static = 0x1,
  Ethereal = 0x4,
  IgnoresCollisions = 0x10,
  Missile = 0x40,
  AlignsToPath = 0x100,
  PathClipped = 0x200,
  Gravity = 0x400,
  HasPhysicsTree = 0x10000,
  Inelastic = 0x20000,
  EdgeSlide = 0x400000,  // It stops at edges.
  Sledding = 0x800000,
};
using PhysicsState = Flags<PhysicsFlag>;

// What its last transition left.
enum class TransientFlag : std::uint32_t {
  Contact = 0x1,
  OnWalkable = 0x2,
  Sliding = 0x4,
  Water = 0x8,
  StalledOnce = 0x10,
  StalledTwice = 0x20,
  StalledThrice = 0x40,
};
using TransientState = Flags<TransientFlag>;

// What an object stands on and slides along.
struct Contacts {
  TransientState flags;
  Plane plane;  // With Contact. It is measured from the landblock of `plane_cell`.
  CellId plane_cell{};
  Vec3 sliding_normal;  // With Sliding. It is level.
};

// Two players pass through each other, unless both are killers of one kind, or either is impenetrable.
enum class PlayerStatus : std::uint8_t { NoPlayer, Peaceful, Killer, LiteKiller, Impenetrable };

inline constexpr float kUsualFriction = 0.95F, kUsualElasticity = 0.05F;

}  // namespace acreplay
