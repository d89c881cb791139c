#pragma once

#include <optional>

#include "decoders/wire/messages.h"
#include "harness/tools/timeline/timeline.h"

namespace acreplay::timeline {

// Sums up what the player's client sends within a filter's times.
class ClientWatch {
 public:
  explicit ClientWatch(const TimelineFilter& filter) : filter_(filter) {}

  void see(const wire::Body& body, const Moment& at);
  void see_echo(const Moment& at) { report_.echoes += filter_.has_time(at.seconds) ? 1U : 0U; }
  ClientReport finish();

 private:
  void see_keys(const wire::MoveToState& message, const Moment& at);
  void see_position(const Moment& at);

  const TimelineFilter& filter_;
  ClientReport report_;
  std::optional<std::string> last_keys_;
  bool moving_ = false;
  std::optional<double> last_report_;  // None while the keys are up.
};

}  // namespace acreplay::timeline
