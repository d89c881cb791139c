#include "decoders/trace/interner.h"

#include <algorithm>
#include <bit>

namespace acreplay::inline trace {
namespace {

std::uint32_t hash_words(std::span<const std::uint32_t> words) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = words.size();
  for (const std::uint32_t word : words) hash = (std::rotl(hash, 29) ^ word) * kGoldenRatio;
  return static_cast<std::uint32_t>(hash >> 32);
}

}  // namespace

std::uint32_t Interner::intern(std::span<const std::uint32_t> words) {
  if (size() * 2 >= slots_.size()) grow();
  const std::uint32_t hash = hash_words(words);
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash & mask;
  for (; slots_[slot] != 0; slot = (slot + 1) & mask) {
    const std::uint32_t id = slots_[slot] - 1;
    if (hashes_[id] == hash && std::ranges::equal((*this)[id], words)) return id;
  }
  words_.insert(words_.end(), words.begin(), words.end());
  starts_.push_back(static_cast<std::uint32_t>(words_.size()));
  hashes_.push_back(hash);
  slots_[slot] = static_cast<std::uint32_t>(size());
  return slots_[slot] - 1;
}

void Interner::grow() {
  slots_.assign(std::max<std::size_t>(256, slots_.size() * 2), 0);
  const std::size_t mask = slots_.size() - 1;
  for (std::uint32_t id = 0; id < size(); ++id) {
    std::size_t slot = hashes_[id] & mask;
    while (slots_[slot] != 0) slot = (slot + 1) & mask;
    slots_[slot] = id + 1;
  }
}

}  // namespace acreplay::inline trace
