#include "decoders/wire/blob_id_set.h"

#include <algorithm>
#include <bit>
#include <random>
#include <utility>

namespace acreplay::wire {

bool BlobIdSet::insert(std::uint64_t id) {
  if (id == 0) return !std::exchange(has_zero_, true);
  if (count_ * 4 >= slots_.size() * 3) {
    const std::vector<std::uint64_t> old =
        std::exchange(slots_, std::vector<std::uint64_t>(std::max<std::size_t>(16, slots_.size() * 2)));
    for (const std::uint64_t kept : old) {
      if (kept != 0) slot_of(kept) = kept;
    }
  }
  if (std::exchange(slot_of(id), id) == id) return false;
  ++count_;
  return true;
}

std::uint64_t& BlobIdSet::slot_of(std::uint64_t id) {
  // Unforeseeable, so that no file can be made whose ids all collide. It changes no result.
  static const std::uint64_t salt = std::random_device()();
  constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
  const std::uint64_t mixed = (id + salt) * kGolden;
  std::size_t at = ((mixed ^ mixed >> 32) * kGolden) >> (64 - std::countr_zero(slots_.size()));
  while (slots_[at] != 0 && slots_[at] != id) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

}  // namespace acreplay::wire
