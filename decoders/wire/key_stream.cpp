#include "decoders/wire/key_stream.h"

namespace acreplay::wire {
namespace {

// Negative is to the right.
constexpr std::uint32_t shifted(std::uint32_t value, int left) {
  return left > 0 ? value << left : value >> -left;
}

constexpr void stir(std::array<std::uint32_t, 8>& v) {
  constexpr std::array kShifts{11, -2, 8, -16, 10, -4, 8, -9};
  for (std::size_t i = 0; i < 8; ++i) {
    v[i] ^= shifted(v[(i + 1) % 8], kShifts[i]);
    v[(i + 3) % 8] += v[i];
    v[(i + 1) % 8] += v[(i + 2) % 8];
  }
}

// The key plays no part in it.
constexpr std::array<std::uint32_t, 256> kFirstTable = [] {
  std::array<std::uint32_t, 8> v{};
  v.fill(0x9E3779B9);
  for (int i = 0; i < 4; ++i) stir(v);
  std::array<std::uint32_t, 256> table{};
  for (std::size_t at = 0; at < 2 * table.size(); at += 8) {
    for (std::size_t i = 0; i < 8; ++i) v[i] += table[at % 256 + i];
    stir(v);
    for (std::size_t i = 0; i < 8; ++i) table[at % 256 + i] = v[i];
  }
  return table;
}();

}  // namespace

void KeyStream::State::make_block() {
  constexpr std::array kShifts{13, -6, 2, -16};
  Block& block = last[blocks_made++ % 2];
  b += ++c;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 256; ++i) {
    const std::uint32_t old = table[i];
    a = (a ^ shifted(a, kShifts[i % 4])) + table[(i + 128) % 256];
    table[i] = table[(old >> 2) % 256] + a + b;
    b = table[(table[i] >> 10) % 256] + old;
    block[255 - i] = b;
  }
}

bool KeyStream::make_blocks_up_to(std::uint32_t block, KeyBudget& budget) {
  const bool restart = !state_ || block < state_->blocks_made;
  const std::uint32_t cost = block + 1 - (restart ? 0 : state_->blocks_made);
  if (cost > budget.blocks) return false;
  budget.blocks -= cost;
  if (restart) state_ = std::make_unique<State>(State{kFirstTable, key_, key_, key_});
  while (state_->blocks_made <= block) state_->make_block();
  return true;
}

}  // namespace acreplay::wire
