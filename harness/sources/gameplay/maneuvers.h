// Weapons, and which swing an attack plays.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "decoders/dat/records.h"

namespace acreplay::gameplay {

// The bits of a combat table's rows.
enum class AttackType : std::uint32_t {
  None = 0,
  Punch = 0x1,
  Thrust = 0x2,
  Slash = 0x4,
  Kick = 0x8,
  OffhandPunch = 0x10,
  DoubleSlash = 0x20,
  TripleSlash = 0x40,
  DoubleThrust = 0x80,
  TripleThrust = 0x100,
  OffhandThrust = 0x200,
  OffhandSlash = 0x400,
  OffhandDoubleSlash = 0x800,
  OffhandTripleSlash = 0x1000,
  OffhandDoubleThrust = 0x2000,
  OffhandTripleThrust = 0x4000,
};

struct Weapon {
  std::string_view word;
  std::string_view style;                     // By name, as two of them differ between the numberings.
  AttackType type = AttackType::None;         // None for a missile weapon.
  AttackType gentle_type = AttackType::None;  // In its place at low power, if it has one.
  bool loads = false;                         // It takes ammunition.

  bool is_melee() const { return type != AttackType::None; }
};

std::span<const Weapon> all_weapons();

struct SwingChoice {
  Motion style{};
  ManeuverHeight height{};
  float power = 0;
  const Weapon* weapon = nullptr;
  bool off_hand = false;
};

// The swings that fit, best first: the choice of `own`, if that is not null and has one, and of the
// built-in table; then the built-in table's others of that style and height.
std::vector<Motion> swings_for(const SwingChoice& choice, const CombatTable* own, Numbering numbering);

float attack_speed(float quickness, float weapon_speed, bool two_weapons);

}  // namespace acreplay::gameplay
