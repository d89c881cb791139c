#include "decoders/io/magic.h"

#include <array>

#include "decoders/io/byte_writer.h"
#include "decoders/io/input_error.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"

namespace acreplay::inline io {
namespace {

// It has no header, but a record begins with a direction, a time, and an address as text.
bool starts_as_holtburger(std::string_view head) try {
  Cursor record(as_bytes(head));
  if (record.u8("direction") > 1 || record.u64("milliseconds") >> 43 != 0) return false;
  const std::string_view address = as_text(record.take(record.u16("length"), "address"));
  return address.find(':') != std::string_view::npos &&
         address.find_first_not_of("0123456789abcdef.:[]%") == std::string_view::npos;
} catch (const ShortRead&) {
  return false;
}

Magic magic_of_json_lines(std::string_view head) try {
  if (head.find('{') == std::string_view::npos) return Magic::None;
  LineReader lines("", head);
  std::optional<std::string_view> line = next_json_line(lines);
  // An array of the records is known too, so that its reader can say what is wrong.
  std::string record(line ? *line : "");
  while (record.starts_with('[') && (line = next_json_line(lines))) record += *line;
  if (!record.starts_with('{') && !record.starts_with("[{")) return Magic::None;
  const auto has = [&](std::string_view key) { return record.find(key) != std::string_view::npos; };
  if (has(R"("payload_hex")")) return Magic::DerethMessages;
  return has(R"("dir")") && has(R"("data")") ? Magic::DerethDatagrams : Magic::None;
} catch (const InputError&) {
  return Magic::None;
}

}  // namespace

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
  return starts_as_holtburger(head) ? Magic::Holtburger : magic_of_json_lines(head);
}

bool is_named_as_etl(std::string_view name) { return lowered(name).ends_with(".etl"); }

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
