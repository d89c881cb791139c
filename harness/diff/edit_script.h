// A longest common subsequence of two strings of symbols, in linear space.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace acreplay::inline diff {

// Calls with different symbols differ. Calls with the same symbol are equal, unless it has kNeedsConfirming.
using Symbol = std::uint32_t;
inline constexpr Symbol kNeedsConfirming = 0x80000000;

struct SymbolStrings {
  std::span<const Symbol> a, b;
  // Whether a[i] and b[j], which are the same symbol with that bit, are equal. It need not be transitive.
  std::function<bool(std::uint32_t i, std::uint32_t j)> confirm;

  bool equal(std::uint32_t i, std::uint32_t j) const {
    return a[i] == b[j] && ((a[i] & kNeedsConfirming) == 0 || confirm(i, j));
  }
  // The same, with b for a. It borrows this.
  SymbolStrings swapped() const;
};

// a[a, a_end) and b[b, b_end).
struct Region {
  std::uint32_t a = 0, a_end = 0, b = 0, b_end = 0;

  std::uint32_t a_size() const { return a_end - a; }
  std::uint32_t b_size() const { return b_end - b; }
};

struct MatchRun {
  std::uint32_t a = 0, b = 0, length = 0;

  friend bool operator==(const MatchRun&, const MatchRun&) = default;
};

// How many pairs are equal, one after another, from the start of the region.
std::uint32_t common_start(const SymbolStrings& strings, Region region);

// Wu, Manber, Myers and Miller's O(NP) search, which is quick however much longer one side is. Ties always
// fall the same way, and equal symbols at the start of a region are always paired.
class Aligner {
 public:
  // A step is one diagonal tried, or about 16 symbols passed.
  static constexpr std::uint64_t kStepBudget = 250'000'000;

  // Borrows `strings`. Once its regions have used up the budget, they are aligned a block at a time.
  explicit Aligner(const SymbolStrings& strings, std::uint64_t budget = kStepBudget)
      : strings_(strings), steps_left_(static_cast<std::int64_t>(budget)) {}

  // Appends the region's runs, in order.
  void align(Region region, std::vector<MatchRun>& runs);
  bool is_minimal() const { return is_minimal_; }

 private:
  struct Point {
    std::uint32_t a, b;
  };

  void align_trimmed(Region region, std::vector<MatchRun>& runs);
  void align_by_blocks(Region region, std::vector<MatchRun>& runs);
  std::optional<std::vector<Point>> waypoints(Region region);

  const SymbolStrings& strings_;
  std::int64_t steps_left_;
  bool is_minimal_ = true;
};

// Where in b the cheapest alignment of all of the region's a ends, if it needs at most `most_edits`.
std::optional<std::uint32_t> cheapest_end(const SymbolStrings& strings, Region region,
                                          std::uint32_t most_edits);

}  // namespace acreplay::inline diff
