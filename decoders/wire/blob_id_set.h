#pragma once

#include <cstdint>
#include <vector>

namespace acreplay::wire {

// The blob ids used so far. It sees every message, so it is one flat table with no node for each.
class BlobIdSet {
 public:
  bool insert(std::uint64_t id);  // False if it was there.

 private:
  std::uint64_t& slot_of(std::uint64_t id);

  std::vector<std::uint64_t> slots_;  // 0 is a free one.
  std::size_t count_ = 0;
  bool has_zero_ = false;
};

}  // namespace acreplay::wire
