// A whole message as the capture holds it, and how to get at its fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "decoders/io/cursor.h"
#include "decoders/wire/messages.h"
#include "decoders/wire/opcodes.h"

namespace acreplay::wire {

// What the first bytes of a message say.
struct Envelope {
  Opcode opcode{};          // Of a game action or event: its own, not the envelope's.
  std::uint32_t order = 0;  // Of every game action and event, decoded or not.
  ObjectId recipient{};     // Of a game event: the player.
  std::uint8_t body_at = 4;

  bool is_action() const { return space_of(opcode) == OpcodeSpace::Action; }
  bool is_event() const { return space_of(opcode) == OpcodeSpace::Event; }
};

// None if the bytes end before the body would begin.
BOOST_FORCEINLINE std::optional<Envelope> read_envelope(Bytes message) {
  Cursor cursor(message);
  if (cursor.remaining() < 4) return std::nullopt;
  const Opcode outer = opcode_in(OpcodeSpace::Message, cursor.u32("opcode"));
  const bool is_event = outer == op::Ordered_GameEvent;
  if (!is_event && outer != op::Ordered_GameAction) return Envelope{outer};
  const std::uint8_t body_at = is_event ? 16 : 12;
  if (message.size() < body_at) return std::nullopt;
  const ObjectId recipient = is_event ? cursor.read<ObjectId>("recipient") : ObjectId::None;
  const std::uint32_t order = cursor.u32("order");
  return Envelope{opcode_in(is_event ? OpcodeSpace::Event : OpcodeSpace::Action, cursor.u32("number")), order,
                  recipient, body_at};
}

struct Message : Envelope {
  std::uint32_t frame = 0;   // Of the packet that completed it, from 1.
  std::int64_t time_us = 0;  // Likewise; Unix time. It can step backwards.
  Direction direction{};
  std::uint64_t blob_id = 0;
  Bytes bytes;               // From the opcode on. Borrowed.
  bool overtaken = false;    // A packet that was sent after its own stands before it in the file.
  bool repeated_id = false;  // Its blob id was used before; set only if the reader is asked to count these.
};

// Reads the fields, which own their data. Bytes left over are ignored. Never throws on bad bytes.
Body decode(const Message& message);
// The same, and how many bytes follow the fields and their padding.
Body decode(const Message& message, std::size_t& left_over);

// "play.pcap: frame 12: UpdateMotion ends inside 'style', at byte 18; it is skipped".
std::string describe_malformed(const std::string& capture, const Message& message, const Malformed& fault);

}  // namespace acreplay::wire
