// Writes a plain pcap: little-endian, microseconds, Ethernet and IPv4.
#pragma once

#include <string>

#include "decoders/capture/datagram_reader.h"

namespace acreplay::inline capture {

std::string pcap_file_header();

// One record. Both ends must be IPv4. The hardware addresses and the UDP checksum are zero.
std::string pcap_record(const Datagram& datagram);

}  // namespace acreplay::inline capture
