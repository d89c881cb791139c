#include "harness/tools/scrub/message_scrubber.h"

#include "decoders/io/byte_writer.h"
#include "decoders/wire/encode.h"

namespace acreplay::scrubbing {
namespace {

bool is_known_harmless(wire::Opcode opcode, wire::Direction direction) {
  using namespace wire::op;
  // The table knows of no text in these, but they carry the game's own files or the player's set-up.
  if (opcode == DDD_DataMessage || opcode == Character_SetPlayerVisualDesc ||
      opcode == event::Admin_QueryPlugin || opcode == event::Admin_QueryPluginResponse2) {
    return false;
  }
  const wire::OpcodeInfo* info = find_opcode(opcode);
  return info != nullptr && !info->may_hold_text && info->direction.value_or(direction) == direction;
}

ScrubbedMessage scrub_unpadded(Bytes bytes, wire::Direction direction) {
  const std::optional<wire::Envelope> envelope = wire::read_envelope(bytes);
  if (!envelope) return {"", MessageFate::Erased};
  wire::Body body = wire::decode({*envelope, 0, 0, direction, 0, bytes});
  const bool harmless = is_known_harmless(envelope->opcode, direction);
  if (std::holds_alternative<wire::Malformed>(body)) {
    // A body of zeros might decode, and so change the replay. An action's order still counts.
    wire::Envelope nameless = *envelope;
    nameless.opcode = opcode_in(space_of(envelope->opcode), 0);
    return {encode(nameless, wire::Undecoded{}), MessageFate::Erased, envelope->opcode};
  }
  const bool decoded = !std::holds_alternative<wire::Undecoded>(body);
  if (harmless && !decoded) return {std::string(as_text(bytes)), MessageFate::Kept, envelope->opcode};
  const MessageFate fate = harmless  ? MessageFate::Kept
                           : decoded ? MessageFate::TextFilled
                                     : MessageFate::BodyBlanked;
  return {encode(*envelope, std::move(body), wire::TextPolicy::Fill), fate, envelope->opcode};
}

}  // namespace

ScrubbedMessage scrub_message(Bytes message, wire::Direction direction) {
  ScrubbedMessage scrubbed = scrub_unpadded(message, direction);
  scrubbed.bytes.resize(message.size());
  return scrubbed;
}

}  // namespace acreplay::scrubbing
