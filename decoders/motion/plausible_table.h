// The stand-in for captures and logs: one invented table that accepts every command of both numberings.
#pragma once

#include <cstdint>
#include <set>

#include "core/motion_data.h"

namespace acreplay::inline motion_data {

// Its speeds are those that the interpreter assumes of a human; its lengths are guesses. Each of its
// animations belongs to one command, and has an id that no real one has.
const MotionTable& plausible_table();
const Animation* plausible_animation(AnimId id);

// The same, less the entries for commands whose wire index is not among these. What an object does
// by itself (standing, walking, turning, falling) always stays.
MotionTable plausible_table_for(std::set<std::uint16_t> indices);

// Has every table: those of `preferred`, which it borrows and which may be null, and else the plausible one.
class PlausibleLibrary final : public MotionLibrary {
 public:
  explicit PlausibleLibrary(const MotionLibrary* preferred) : preferred_(preferred) {}

  const MotionTable* table(TableId id) const override;
  const Animation* animation(AnimId id) const override;
  const Labels* labels(TableId id) const override;
  std::vector<TableId> table_ids() const override;

 private:
  const MotionLibrary* preferred_;
};

}  // namespace acreplay::inline motion_data
