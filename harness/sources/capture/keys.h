// The player's keys as a MoveToState shows them, and the verbs that press and release one.
#pragma once

#include <array>

#include "core/inputs.h"
#include "decoders/wire/messages.h"

namespace acreplay::from_capture {

// What one axis is doing. An idle one has no command, and none of the speed and hold key that are left
// over on the wire.
struct AxisKey {
  Motion command = Motion::None;
  float speed = 1;
  HoldKey hold_key = HoldKey::Invalid;  // Its own, which only autorun and the mouse give.

  bool active() const { return command != Motion::None; }
  // A posture or an emote state: it stays when the key is let go.
  bool is_pose() const { return active() && !has_class(command, MotionClass::Toggle); }
  friend bool operator==(const AxisKey&, const AxisKey&) = default;
};

// In the order in which retail applies a whole state.
enum KeyAxis : std::uint8_t { kForwardAxis, kSidestepAxis, kTurnAxis };
using AxisKeys = std::array<AxisKey, 3>;

struct Keys {
  bool run = false;
  Motion style = Motion::NonCombat;
  AxisKeys axes;

  bool shows_command() const;
  bool runs(const AxisKey& key) const {
    return key.hold_key == HoldKey::Invalid ? run : key.hold_key == HoldKey::Run;
  }
};

// A speed that is not a number becomes 1.
Keys keys_of(const wire::RawState& state);

int axes_gone_idle(const AxisKeys& before, const AxisKeys& after);

verb::DoMotion press(const AxisKey& key);
// What takes an axis from `before` to `after`: a press, a release, or Ready to end a pose.
Verb change_key(const AxisKey& before, const AxisKey& after);

}  // namespace acreplay::from_capture
