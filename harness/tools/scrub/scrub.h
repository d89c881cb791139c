// Makes a copy of a capture that is safe to publish, and replays as the original does.
//
// The copy is written afresh, from what is known to be harmless: nothing of the container, the link
// layer or the IP headers is carried over but ports and times. Sizes and sequence numbers stay.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string_view>

#include "decoders/wire/reader.h"

namespace acreplay::scrubbing {

struct ScrubReport {
  std::uint64_t frames_read = 0, packets_written = 0;
  std::uint64_t foreign_frames = 0, damaged_packets = 0, other_clients_packets = 0;  // All left out.
  std::uint64_t logins = 0;                                                          // Blanked.
  std::uint64_t handshakes = 0;  // Packets whose cookie, keys or server address were replaced.
  std::uint64_t addresses = 0;
  std::uint64_t kept_messages = 0, erased_messages = 0;
  std::uint64_t stray_pieces = 0;  // Of messages that are never whole; blanked.
  std::map<wire::Opcode, std::uint64_t> text_filled, body_blanked;
};

// Reads the capture twice, and hands `write` a pcap. Of a selection, only the client counts.
// Throws InputError if the capture has no packet of the game.
ScrubReport scrub_capture(const Capture& capture, const wire::ReadOptions& options,
                          const std::function<void(std::string_view)>& write);

}  // namespace acreplay::scrubbing
