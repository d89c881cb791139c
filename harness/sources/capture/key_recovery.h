// Rebuilds the calls that the player's keys made. The server's echo is ignored by retail, so they are
// in no message: each MoveToState shows only the state after one input.
//
// This follows the raw state by itself and never asks a port, so that every port gets the same verbs.
// It is a reconstruction: docs/reference/capture-replay.md says what it cannot see.
#pragma once

#include <functional>
#include <optional>

#include "harness/sources/capture/keys.h"
#include "harness/sources/capture/stamp.h"

namespace acreplay::from_capture {

// What the client sent next, which tells some inputs apart.
enum class NextFromClient : std::uint8_t { Other, Cast, Action, Jump };

class KeyRecovery {
 public:
  KeyRecovery(Numbering numbering, std::function<void(Verb)> out)
      : numbering_(numbering), out_(std::move(out)) {}

  // A new player object, which the server controls.
  void start(Stamp server_control);

  // An UpdateMotion that the player obeys, as the verb that it became.
  void obey(const Verb& message, std::optional<std::uint16_t> server_control);

  // Made before an UpdateMotion that overrides it, wherever it stands in the file.
  bool is_stale(const wire::MoveToState& message) const {
    return server_control_.is_ahead_of(message.server_control_seq);
  }
  bool has_new_action(const wire::RawState& state) const;
  // The style that the player was last given. The keys show another if that message is not in the capture.
  Motion style() const { return raw_.style; }
  void assume_style(Motion style);

  void take(const wire::MoveToState& message, NextFromClient next);
  void jump(const verb::Jump& jump);

  // Whether the server has control, while a key that was down before may still be.
  bool may_hold_keys() const { return server_has_control_ && !dead_ && Keys{.axes = shown_}.shows_command(); }
  // Those of them that the next MoveToState shows to be held all the while.
  Keys held_until(const wire::MoveToState& next) const;
  // Takes control back, as retail does with no message once the server's motion is over.
  void resume(const Keys& held) { take_control(held); }

 private:
  bool take_keys(const Keys& keys, bool adds_action, NextFromClient next);
  void take_control(const Keys& keys);
  bool play_new_actions(const wire::RawState& state);
  bool is_new(const wire::Action& action) const;

  Numbering numbering_;
  std::function<void(Verb)> out_;
  Keys raw_;        // What the verbs so far have made of the raw state.
  AxisKeys shown_;  // By the last message.
  Stamp server_control_;
  std::optional<std::uint16_t> action_stamp_;
  bool server_has_control_ = true;
  bool long_jump_ = false;
  bool dead_ = false;
};

}  // namespace acreplay::from_capture
