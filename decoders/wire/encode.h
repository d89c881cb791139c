// The way back from fields to bytes.
#pragma once

#include <string>

#include "decoders/wire/message.h"

namespace acreplay::wire {

enum class TextPolicy : std::uint8_t {
  Keep,  // Characters beyond ASCII become '?'.
  Fill,  // Every character becomes 'x'.
};

// The flags of `body` say which of its fields are written. Padding is zero.
std::string encode(const Envelope& envelope, Body body, TextPolicy text = TextPolicy::Keep);

}  // namespace acreplay::wire
