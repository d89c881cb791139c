// What the client's own player is asked about itself: retail's CACQualities, EncumbranceSystem and
// MovementSystem. A player who has been given no skills answers with the rates of its spawn.
#pragma once

#include <cstdint>

#include "object.h"

namespace acreplay {

float InqRunRate(const Object& player);
// Upwards, in metres a second.
float InqJumpVelocity(const Object& player, float extent);
bool CanJump(const Object& player);
std::uint32_t JumpStaminaCost(const Object& player, float extent);

}  // namespace acreplay
