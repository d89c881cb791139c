// The rules that one message keeps or breaks by itself.
#pragma once

#include "harness/checks/sender/sender_rules.h"

namespace acreplay::sender {

struct DecodedMessage {
  explicit DecodedMessage(const wire::Message& sent) : message(sent), body(wire::decode(sent, left_over)) {}

  wire::Message message;
  std::size_t left_over = 0;
  wire::Body body;
};

// Keys (a MoveToState), a report (an AutonomousPosition) or a Jump.
bool is_motion_of_client(wire::Opcode opcode);

// What the rules about several messages need to know of one.
enum class MessageValidity : std::uint8_t {
  LeftOut,    // It breaks `length` or `position-valid`, so no other rule sees it.
  BadValues,  // Keys that break `raw-command`, `raw-hold-key` or `raw-speed`; a Jump that breaks
              // `jump-range`.
  Valid,
};

// Of one for which is_motion_of_client() holds.
MessageValidity judge_from_client(const DecodedMessage& sent, Tallies& client);
// Of any but a game event.
MessageValidity judge_from_server(const DecodedMessage& sent, Tallies& server);

// A command may be of either numbering.
bool is_action_index(std::uint16_t index);

}  // namespace acreplay::sender
