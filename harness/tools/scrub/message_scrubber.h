#pragma once

#include <cstdint>
#include <string>

#include "decoders/wire/message.h"

namespace acreplay::scrubbing {

enum class MessageFate : std::uint8_t {
  Kept,         // Its kind is known to hold no text.
  TextFilled,   // Its fields are kept, each letter is an x, and what is not decoded is zero.
  BodyBlanked,  // Only its opcode or envelope is kept.
  Erased,       // It cannot be read, so nothing in it can be trusted.
};

struct ScrubbedMessage {
  std::string bytes;  // As many as there were.
  MessageFate fate{};
  wire::Opcode opcode{};
};

ScrubbedMessage scrub_message(Bytes message, wire::Direction direction);

}  // namespace acreplay::scrubbing
