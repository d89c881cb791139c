// Writes a plain pcap: little-endian, microseconds, Ethernet and IPv4.
#pragma once

#include <string>

#include "decoders/capture/datagram_reader.h"

namespace acreplay::inline capture {

std::string pcap_file_header();

inline constexpr std::size_t kLargestOverIpv4 = 65'507;  // Of a datagram's payload.

// Both ends must be IPv4. The UDP checksum is zero.
std::string ipv4_packet(const Datagram& datagram);

// One record, of that packet. The hardware addresses are zero.
std::string pcap_record(const Datagram& datagram);

}  // namespace acreplay::inline capture
