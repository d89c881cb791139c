// What a binary file is, by its first bytes.
#pragma once

#include <cstdint>
#include <string_view>

namespace acreplay::inline io {

enum class Magic : std::uint8_t { None, Pcap, Pcapng, Gzip, Compressed, Archive, Dat, Database };

inline constexpr std::size_t kMagicBytes = 0x144;

// `head` is a file's first kMagicBytes, or all of a shorter one.
Magic magic_of(std::string_view head);

// A capture, or what may hold one.
constexpr bool may_hold_capture(Magic magic) { return magic >= Magic::Pcap && magic <= Magic::Archive; }

// The ending by which a file's name promises that, as ".pcap.gz"; or nothing.
std::string_view capture_ending_of(std::string_view name);

}  // namespace acreplay::inline io
