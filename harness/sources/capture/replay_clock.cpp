#include "harness/sources/capture/replay_clock.h"

#include <algorithm>

namespace acreplay::from_capture {

std::int64_t ReplayClock::advance_to(std::int64_t time_us) {
  constexpr std::int64_t kJitterUs = 1'000'000;
  constexpr std::int64_t kMostExtraUs = 60'000'000;
  constexpr std::int64_t kFurthestUs = std::int64_t{1} << 61;  // So that no difference overflows.
  time_us = std::clamp(time_us, -kFurthestUs, kFurthestUs);

  std::int64_t step = time_us - latest_us_.value_or(time_us);
  if (step < 0 && step >= -kJitterUs) return played_us_;
  latest_us_ = time_us;
  if (step < 0) {
    ++steps_back_;
    return played_us_;
  }
  if (const std::int64_t extra = step - kOrdinarySilenceUs; extra > 0) {
    const std::int64_t granted = std::min({extra, kMostExtraUs, reserve_us_});
    if (granted < extra) ++silences_cut_;
    reserve_us_ -= granted;
    step = kOrdinarySilenceUs + granted;
  }
  if (step > kLongestPlayUs - played_us_) {
    ++silences_cut_;
    return played_us_;
  }
  return played_us_ += step;
}

}  // namespace acreplay::from_capture
