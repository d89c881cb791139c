// The player's run rate is an input that shows only now and then, and changes often.
#pragma once

#include <algorithm>

#include "harness/checks/capture/pairing.h"

namespace acreplay::capture_check {

class RunRates {
 public:
  struct Rate {
    float value = 1;
    bool confirmed = false;  // It was seen both before and after, so nothing is judged by its own word.
  };

  RunRates(const PlayerLog& log, const EchoPairing& pairing) {
    for (std::uint32_t index = 0; index < log.events.size(); ++index) {
      const auto* answer = std::get_if<Answer>(&log.events[index].what);
      if (answer != nullptr && answer->run_rate && !pairing.roles[index].left_out)
        sightings_.push_back({index, log.events[index].frame, *answer->run_rate});
    }
  }

  Rate at(std::uint32_t event) const { return rate_by(&Sighting::event, event); }
  Rate at_frame(std::uint32_t frame) const { return rate_by(&Sighting::frame, frame); }

 private:
  struct Sighting {
    std::uint32_t event, frame;
    float rate;
  };

  Rate rate_by(std::uint32_t Sighting::* place, std::uint32_t at) const {
    if (sightings_.empty()) return {};
    const auto next = std::ranges::lower_bound(sightings_, at, {}, place);
    if (next == sightings_.end()) return {sightings_.back().rate};
    return {next->rate, next != sightings_.begin() && std::prev(next)->rate == next->rate};
  }

  std::vector<Sighting> sightings_;
};

}  // namespace acreplay::capture_check
