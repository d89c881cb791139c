#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace acreplay::fuzzing {

// Seeded chance that is the same everywhere. The standard's distributions differ between libraries.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t stream) : bits_(seed * 0x9E3779B97F4A7C15 + stream) {}

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(bits_() % bound); }
  bool one_in(std::uint32_t times) { return below(times) == 0; }

  // A multiple of 1/`steps_in_one`, so that it prints short.
  double between(double least, double most, int steps_in_one = 100) {
    const auto steps = static_cast<std::size_t>((most - least) * steps_in_one);
    return (std::round(least * steps_in_one) + below(steps + 1)) / steps_in_one;
  }
  float float_between(double least, double most) { return static_cast<float>(between(least, most)); }

  template <class Range>
  auto pick(const Range& range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }
  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }

 private:
  std::mt19937_64 bits_;
};

}  // namespace acreplay::fuzzing
