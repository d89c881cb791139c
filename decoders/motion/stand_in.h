// The motion data that is compiled in. None of it comes from the game's files.
#pragma once

#include "core/motion_data.h"

namespace acreplay::inline motion_data {

// What plain scenarios run on. The reference traces depend on its first three tables, holes and all:
// the humanoid 0x09000001, the monster 0x09000002 and the door 0x09000202.
const MotionSet& fixed_stand_in();

// What `standin measured` runs on: table 0x09000001 with a run, a turn, and the two links between standing
// and running. The run and the turn are published figures. The links' steps were measured from a capture.
const MotionSet& measured_stand_in();

// When the visit of that capture begins, in Unix time. What is checked against it only repeats the
// measurement.
inline constexpr std::int64_t kMeasuredVisitStartUs = 1485296136109999;

}  // namespace acreplay::inline motion_data
