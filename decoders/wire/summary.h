// What a capture turned out to hold. docs/reference/json.md defines each count.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "decoders/capture/capture_facts.h"
#include "decoders/wire/visit.h"

namespace acreplay::wire {

using EachWay = std::array<std::uint64_t, 2>;  // Indexed by Direction.

struct TrafficCounts {
  std::uint64_t connections = 0;
  EachWay packets{};
  std::uint64_t retransmit_flagged = 0, duplicate = 0, missing = 0;
  std::uint64_t plain_ok = 0, keyed_ok = 0, keyed_unverifiable = 0, bad_checksums = 0;
  EachWay messages{};
  std::uint64_t multi_fragment = 0, repeated_id = 0, incomplete = 0;
  std::uint64_t cut_packets = 0;        // By the snap length.
  std::uint64_t malformed_packets = 0;  // On one of the game's flows, but not laid out as a packet.
  std::uint64_t short_messages = 0;     // Too short for an opcode or an envelope.

  std::uint64_t all_packets() const { return packets[0] + packets[1]; }
  TrafficCounts& operator+=(const TrafficCounts& other);
};

struct CaptureSummary {
  std::string name;
  CaptureFacts file;                 // Of the whole file, whatever was selected.
  std::uint64_t foreign_frames = 0;  // Likewise.
  TrafficCounts traffic;
  std::int64_t first_packet_us = 0, last_packet_us = 0;  // Of the game's.
  std::vector<Endpoint> clients;
  std::vector<Visit> visits;
};

}  // namespace acreplay::wire
