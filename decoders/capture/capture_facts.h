#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace acreplay::inline capture {

// As numbered in a capture file. Any other value may occur.
enum class LinkType : std::uint32_t {
  Null = 0,
  Ethernet = 1,
  RawIpOfLinux = 12,
  RawIpOfOpenBsd = 14,
  RawIp = 101,
  Wifi = 105,
  Loop = 108,
  LinuxCooked = 113,
  WifiWithRadiotap = 127,
  RawIpv4 = 228,
  RawIpv6 = 229,
  LinuxCooked2 = 276,
};

std::string link_type_name(LinkType link);

// What reading a capture's frames found, before anything is known of the game.
struct CaptureFacts {
  std::string format;        // "pcap", "pcapng", "holtburger", ...
  std::set<LinkType> links;  // None for a format that has no link layer.
  std::uint64_t frames = 0;
  std::uint64_t unknown_link_frames = 0;
  std::uint64_t joined_frames = 0;         // Fragments of IP datagrams that a later frame completed.
  std::uint64_t incomplete_datagrams = 0;  // Split by IP, with a fragment missing.
  bool truncated = false;                  // The file ends, or cannot be read, from some record on.
};

}  // namespace acreplay::inline capture
