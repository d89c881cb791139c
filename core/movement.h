// What a caller says when it asks for a movement, and what it is answered.
#pragma once

#include <cstdint>
#include <limits>

#include "motion.h"

namespace acreplay {

enum class HoldKey : std::uint8_t { Invalid = 0, None = 1, Run = 2 };  // Invalid: use the current one.

enum class MovementType : std::uint8_t {
  None = 0,
  InterpretedCommand = 2,
  StopInterpretedCommand = 4,
  StopCompletely = 5,
  MoveToObject = 6,
  MoveToPosition = 7,
  TurnToObject = 8,
  TurnToHeading = 9,
};

// Retail's result codes.
enum class Code : std::uint8_t {
  Ok = 0,
  NoMotionTable = 7,
  NotOnGround = 0x24,
  CrouchInCombat = 0x3F,
  SitInCombat = 0x40,
  SleepInCombat = 0x41,
  ChatEmoteInCombat = 0x42,
  NoSuchMotion = 0x43,
  TooManyActions = 0x45,
  GeneralFailure = 0x47,
  CannotJumpFromHere = 0x48,
  TooLoadedToJump = 0x49,
};

enum class MoveFlag : std::uint32_t {
  CanWalk = 0x1,
  CanRun = 0x2,
  CanCharge = 0x10,
  UseFinalHeading = 0x40,
  Sticky = 0x80,
  MoveAway = 0x100,
  MoveTowards = 0x200,
  UseSpheres = 0x400,
  SetHoldKey = 0x800,
  Autonomous = 0x1000,
  ModifyRawState = 0x2000,
  ModifyInterpretedState = 0x4000,
  CancelMoveTo = 0x8000,
  StopCompletely = 0x10000,
  DisableJumpDuringLink = 0x20000,
};

struct MoveFlags {
  std::uint32_t bits = 0x1EE0F;

  constexpr bool has(MoveFlag flag) const { return (bits & raw(flag)) != 0; }
  constexpr void set(MoveFlag flag, bool on) { bits = on ? bits | raw(flag) : bits & ~raw(flag); }
  friend constexpr bool operator==(MoveFlags, MoveFlags) = default;
};

struct MovementParameters {
  MoveFlags flags;
  float speed = 1;
  float distance_to_object = 0.6F;
  float min_distance = 0;
  float fail_distance = std::numeric_limits<float>::max();
  float desired_heading = 0;
  float walk_run_threshold = 15;
  std::uint32_t context_id = 0;
  HoldKey hold_key_to_apply = HoldKey::Invalid;
  std::uint16_t action_stamp = 0;

  friend bool operator==(const MovementParameters&, const MovementParameters&) = default;
};

// A one-off motion in a motion state's list. Stamps have 15 bits.
struct Action {
  Motion motion{};
  std::uint16_t stamp = 0;
  float speed = 1;
  bool autonomous = false;

  friend bool operator==(const Action&, const Action&) = default;
};

// Whether action stamp `a` is later than `b`, allowing for the wrap.
constexpr bool action_stamp_is_newer(std::uint16_t a, std::uint16_t b) {
  const int apart = a > b ? a - b : b - a;
  return apart <= 0x3FFF ? a > b : a < b;
}

// One of the three things that an object does at once: go forward, step sideways, turn.
struct Axis {
  Motion command = Motion::None;
  float speed = 1;

  friend bool operator==(const Axis&, const Axis&) = default;
};

// The part that the raw and the interpreted state, and an UpdateMotion, have in common.
struct Movement {
  Motion style = Motion::NonCombat;
  Axis forward{Motion::Ready};
  Axis sidestep;
  Axis turn;

  friend bool operator==(const Movement&, const Movement&) = default;
};

}  // namespace acreplay
