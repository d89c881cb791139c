// A capture without its checksums. A changed byte in a real one only makes a bad packet, which is dropped at
// the door. So the search changes these records, and each run wraps them in sound packets afresh.
#pragma once

#include "tests/fuzz/targets.h"

namespace acreplay::test {

// One datagram, or one message.
struct Record {
  enum class Flag : std::uint8_t {
    ToServer = 1,
    OtherClient = 2,
    SecondPort = 4,  // Of a datagram, as are the next two.
    OtherServer = 8,
    Unsealed = 16,
    LikeAce = 32,  // Of a message.
    LongPause = 64,
  };

  std::uint8_t pause_ticks = 0, flags = 0;
  std::string bytes;

  bool has(Flag flag) const { return (flags & static_cast<std::uint8_t>(flag)) != 0; }
  std::string framed() const;
};

// Any bytes are some records.
std::vector<Record> records_in(std::string_view bytes);

// Each datagram gets the size and the checksum that it should have, keyed by the handshake before it.
std::string pcap_of_datagrams(std::string_view records);
std::string pcap_of_messages(std::string_view records, double longest_pause_seconds);

// Each of these seeds is the capture's login, and then one stretch of it.
Texts stretches_of_datagrams(std::string_view pcap);
Texts stretches_of_messages(std::string_view pcap);

}  // namespace acreplay::test
