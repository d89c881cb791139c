// Turns a capture's timestamps into ticks of 1/30 s.
//
// Timestamps jitter, step back when a clock is set, and leap when a machine sleeps or a file is damaged.
// This clock never goes back, and its ticks grow no faster than the number of messages.
#pragma once

#include <cstdint>
#include <optional>

namespace acreplay::from_capture {

inline constexpr std::int64_t kTicksPerSecond = 30;

class ReplayClock {
 public:
  // A silence this long is always played in full. Of a longer one at most a minute more is played,
  // and at most half an hour more of all of them together.
  static constexpr std::int64_t kOrdinarySilenceUs = 10'000'000;
  // After 90 hours time stands still, since a scenario may not be longer.
  static constexpr std::int64_t kLongestPlayUs = std::int64_t{90} * 3'600'000'000;

  // Microseconds of play since the first call.
  std::int64_t advance_to(std::int64_t time_us);

  std::uint64_t silences_cut() const { return silences_cut_; }
  std::uint64_t steps_back() const { return steps_back_; }  // Of more than a second.

 private:
  std::optional<std::int64_t> latest_us_;
  std::int64_t played_us_ = 0;
  std::int64_t reserve_us_ = 1'800'000'000;
  std::uint64_t silences_cut_ = 0;
  std::uint64_t steps_back_ = 0;
};

// The ticks completed by then.
constexpr std::int64_t ticks_in(std::int64_t played_us) { return played_us * kTicksPerSecond / 1'000'000; }

}  // namespace acreplay::from_capture
