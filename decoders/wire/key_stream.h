// The words that key one direction's checksums: Bob Jenkins's ISAAC, as the game starts it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

namespace acreplay::wire {

// Sequence numbers in a damaged file can be huge, so the streams of a capture share a bound on their
// work. Sound traffic needs one block for 256 packets.
struct KeyBudget {
  std::uint64_t blocks = 1 << 16;

  void count_packet() { ++blocks; }
};

// Keeps only its last two blocks, and starts again if it is asked for an earlier word.
class KeyStream {
 public:
  explicit KeyStream(std::uint32_t key) : key_(key) {}

  // None if the budget does not reach that far.
  std::optional<std::uint32_t> word(std::uint32_t index, KeyBudget& budget) {
    const std::uint32_t block = index / 256;
    const bool is_kept = state_ && block < state_->blocks_made && block + 2 >= state_->blocks_made;
    if (!is_kept && !make_blocks_up_to(block, budget)) return std::nullopt;
    return state_->last[block % 2][index % 256];
  }

  // Gives back its memory until it is next used.
  void rest() { state_.reset(); }

 private:
  using Block = std::array<std::uint32_t, 256>;
  struct State {
    Block table;
    std::uint32_t a, b, c;
    std::uint32_t blocks_made = 0;
    std::array<Block, 2> last{};  // Block n is at n % 2.

    void make_block();
  };

  bool make_blocks_up_to(std::uint32_t block, KeyBudget& budget);

  std::uint32_t key_;
  std::unique_ptr<State> state_;
};

}  // namespace acreplay::wire
