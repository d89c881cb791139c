#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace acreplay::inline trace {

// Numbers the distinct sequences of words that it is given, from 0, and keeps one copy of each.
class Interner {
 public:
  std::uint32_t intern(std::span<const std::uint32_t> words);

  std::size_t size() const { return hashes_.size(); }
  std::span<const std::uint32_t> operator[](std::uint32_t id) const {
    return std::span(words_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
  }

 private:
  void grow();

  std::vector<std::uint32_t> words_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> hashes_;
  std::vector<std::uint32_t> slots_;  // Open addressing: an id plus 1, or 0.
};

}  // namespace acreplay::inline trace
