// The inputs of the diff benchmarks: long loops of about 40 distinct calls, with counters and fields.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <vector>

namespace acreplay::bench {

// Each number is one of the 40 calls: eight motions, each handed down through five functions.
using Calls = std::vector<std::uint8_t>;
inline constexpr std::uint32_t kChainLength = 5;
inline constexpr std::uint32_t kMotionCount = 8;

// A few chains, over and over; then a few others.
inline Calls looping_calls(std::size_t count, std::uint32_t seed) {
  std::mt19937 random(seed);
  Calls calls;
  while (calls.size() < count) {
    Calls loop;
    for (auto chains = 2 + random() % 7; chains > 0; --chains) {
      const auto first = random() % kMotionCount * kChainLength;
      for (std::uint32_t i = 0; i < kChainLength; ++i) loop.push_back(static_cast<std::uint8_t>(first + i));
    }
    for (auto times = 1 + random() % 50; times > 0; --times)
      calls.insert(calls.end(), loop.begin(), loop.end());
  }
  calls.resize(count);
  return calls;
}

// Drops, adds or changes a call in each of `edits` places.
inline Calls edited(const Calls& calls, std::size_t edits) {
  std::mt19937 random(7);
  std::vector<bool> chosen(calls.size());
  for (; edits > 0; --edits) chosen[random() % calls.size()] = true;
  Calls result;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const auto how = chosen[i] ? random() % 3 : 3;
    if (how == 1 || how == 2)
      result.push_back(static_cast<std::uint8_t>(random() % (kChainLength * kMotionCount)));
    if (how >= 2) result.push_back(calls[i]);
  }
  return result;
}

// Lacks a twentieth of the calls, in ten pieces.
inline Calls with_cuts(Calls calls) {
  const auto tenth = static_cast<std::ptrdiff_t>(calls.size() / 10);
  for (std::ptrdiff_t piece = 9; piece >= 0; --piece) {
    const auto start = calls.begin() + piece * tenth + tenth / 2;
    calls.erase(start, start + tenth / 20);
  }
  return calls;
}

// Every call is in tick 0, so that the ticks give the alignment no help.
inline std::string trace_text(const Calls& calls, bool counters = true) {
  constexpr std::uint32_t kMotions[kMotionCount]{0x8000003D, 0x41000003, 0x45000005, 0x44000007,
                                                 0x6500000D, 0x6500000F, 0x40000015, 0x13000087};
  constexpr const char* kNames[kChainLength]{
      "CMotionInterp::DoInterpretedMotion", "CPhysicsObj::DoInterpretedMotion",
      "CPartArray::DoInterpretedMotion", "CMotionTable::DoObjectMotion", "MotionTableManager::add_to_queue"};
  std::string text;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const std::uint32_t link = calls[i] % kChainLength;
    if (counters) fmt::format_to(std::back_inserter(text), "[{}] ", i + 1);
    fmt::format_to(std::back_inserter(text), "{}: obj=50000001 tick=0 motion={:08x} {}\n", kNames[link],
                   kMotions[calls[i] / kChainLength],
                   link + 1 == kChainLength ? "num_anims=00000001" : "speed=1.5");
  }
  return text;
}

}  // namespace acreplay::bench
