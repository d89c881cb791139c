#include "decoders/io/magic.h"

#include <array>

#include "decoders/io/text.h"

namespace acreplay::inline io {

Magic magic_of(std::string_view head) {
  using namespace std::string_view_literals;
  struct Row {
    Magic magic;
    std::string_view bytes;
    std::size_t offset = 0;
  };
  static constexpr auto kRows = std::to_array<Row>({
      {Magic::Pcap, "\xD4\xC3\xB2\xA1"sv},
      {Magic::Pcap, "\xA1\xB2\xC3\xD4"sv},
      {Magic::Pcap, "\x4D\x3C\xB2\xA1"sv},  // With nanoseconds.
      {Magic::Pcap, "\xA1\xB2\x3C\x4D"sv},
      {Magic::Pcap, "\x34\xCD\xB2\xA1"sv},  // The "modified" form.
      {Magic::Pcap, "\xA1\xB2\xCD\x34"sv},
      {Magic::Pcapng, "\x0A\x0D\x0D\x0A"sv},
      {Magic::Gzip, "\x1F\x8B"sv},
      {Magic::Compressed, "\x28\xB5\x2F\xFD"sv},      // zstd
      {Magic::Compressed, "\xFD\x37\x7A\x58\x5A"sv},  // xz
      {Magic::Compressed, "1AY&SY"sv, 4},             // bzip2
      {Magic::Archive, "PK\x03\x04"sv},
      {Magic::Archive, "PK\x05\x06"sv},
      {Magic::Archive, "7z\xBC\xAF\x27\x1C"sv},
      {Magic::Archive, "ustar\0"sv, 257},
      {Magic::Archive, "ustar  \0"sv, 257},
      {Magic::Database, "SQLite format 3\0"sv},
      {Magic::Dat, "BT\0\0"sv, 0x140},
      {Magic::Dat, "BT\0\0"sv, 0x12C},  // The older format, so that the dat reader can say what it is.
  });
  for (const Row& row : kRows) {
    if (head.size() > row.offset && head.substr(row.offset).starts_with(row.bytes)) return row.magic;
  }
  return Magic::None;
}

std::string_view capture_ending_of(std::string_view name) {
  const std::string plain = lowered(name);
  std::string_view rest = plain;
  for (const std::string_view packed : {".gz", ".zst", ".xz", ".bz2"}) {
    if (rest.ends_with(packed)) rest.remove_suffix(packed.size());
  }
  for (const std::string_view ending : {".pcap", ".pcapng", ".cap", ".zip", ".7z"}) {
    if (rest.ends_with(ending)) return name.substr(rest.size() - ending.size());
  }
  return name.substr(rest.size());
}

}  // namespace acreplay::inline io
