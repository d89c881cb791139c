// Random play on a land, as single transitions: each begins where the built-in core ended the one before.
#pragma once

#include "harness/checks/transitions/testbed.h"

namespace acreplay::fuzzing {

class WalkGenerator {
 public:
  // Borrows the testbed. The seed chooses some landblocks. Throws InputError if the land has none.
  WalkGenerator(transitions::Testbed& testbed, std::uint64_t seed);

  // A placing and some moves, with the core's ends. The same seed and index give the same walk.
  std::vector<tables::TransitionRow> make(std::uint64_t index) const;

 private:
  void add_spots(CellId landblock);

  transitions::Testbed& testbed_;
  std::uint64_t seed_;
  std::vector<CellPosition> landmarks_;  // Objects, buildings and rooms.
  std::vector<CellId> landblocks_;
  std::vector<SetupId> movers_;
};

// The start of the next transition. Its numbers have few enough digits for a table to hold them exactly.
verb::Transition going_on_from(verb::Transition before, const collision::TransitionEnd& end);
Vec3 rounded_to(Vec3 exact, double steps_in_a_metre);

}  // namespace acreplay::fuzzing
