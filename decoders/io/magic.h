// What a recording or a binary file is, by its first bytes.
#pragma once

#include <cstdint>
#include <string_view>

namespace acreplay::inline io {

enum class Magic : std::uint8_t {
  None,
  Pcap,
  Pcapng,
  DerethDatagrams,  // This and the next two are other projects' own recordings.
  DerethMessages,
  Holtburger,
  Gzip,
  Compressed,
  Archive,
  Dat,
  Database
};

inline constexpr std::size_t kMagicBytes = 4096;

// `head` is a file's first kMagicBytes, or all of a shorter one.
Magic magic_of(std::string_view head);

constexpr bool is_capture(Magic magic) { return magic >= Magic::Pcap && magic <= Magic::Holtburger; }
// A capture, or what may hold one.
constexpr bool may_hold_capture(Magic magic) { return magic >= Magic::Pcap && magic <= Magic::Archive; }

// pktmon's own log, which has to be converted. Its name is the only sign of it that is known here.
bool is_named_as_etl(std::string_view name);
inline constexpr const char* kEtlProblem = "this is a Windows event log, as pktmon writes";
inline constexpr const char* kEtlCure = "make a capture of it with 'pktmon etl2pcap FILE.etl'";

// The ending by which a file's name promises a capture, as ".pcap.gz"; or nothing.
std::string_view capture_ending_of(std::string_view name);

}  // namespace acreplay::inline io
