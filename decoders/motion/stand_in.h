// The invented motion data that is compiled in. None of it is the game's.
#pragma once

#include "core/motion_data.h"

namespace acreplay::inline motion_data {

// What plain scenarios run on. The reference traces depend on its first three tables, holes and all:
// the humanoid 0x09000001, the monster 0x09000002 and the door 0x09000202.
const MotionSet& fixed_stand_in();

}  // namespace acreplay::inline motion_data
