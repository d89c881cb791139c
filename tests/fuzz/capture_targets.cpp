// A capture, one layer at a time, from the archive around it to the checks of its play.
#include "decoders/capture/pcap_writer.h"
#include "decoders/io/byte_writer.h"
#include "decoders/wire/inspection.h"
#include "harness/sources/capture/visit_scenario.h"
#include "harness/tools/capture_cases.h"
#include "harness/tools/excerpt/excerpt.h"
#include "harness/tools/scrub/message_scrubber.h"
#include "harness/tools/scrub/scrub.h"
#include "harness/tools/timeline/timeline.h"
#include "reports/inspect/capture_report.h"
#include "reports/inspect/message_lines.h"
#include "reports/inspect/timeline_report.h"
#include "tests/fuzz/dictionaries.h"
#include "tests/fuzz/promises.h"
#include "tests/fuzz/records.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/made_archive.h"
#include "tests/support/made_play.h"
#include "tests/support/paths.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

// Where every tick of a pause is played, it is kept short.
constexpr double kPlayedPause = 0.5, kAnyPause = 3600;

void read_to_datagrams(const Capture& capture) {
  read_datagrams(capture, ignore_warning, {}, [](const Datagram& datagram) {
    require_that(datagram.payload.size() <= datagram.size, "a datagram is longer than it was sent");
    wire::packet_hash(datagram.payload);  // It touches every byte.
  });
}

void try_archive(std::string_view bytes) {
  for_each_capture(InputFile(scratch_file("fuzz.zip", bytes)), ignore_warning, read_to_datagrams);
}

void try_recording(std::string_view bytes) {
  read_to_datagrams(capture_in_memory("fuzz.pcap", as_bytes(bytes)));
}

// Only here can a packet be cut short, or come over IPv6. The survey is what has to cope with that.
void try_frames(std::string_view bytes) {
  try_recording(bytes);
  wire::survey(capture_in_memory("fuzz.pcap", as_bytes(bytes)));
}

// Where a server's port plays the client too, whose a packet is depends on those before it, and scrub drops
// some.
bool has_swapped_roles(std::string_view pcap) {
  return std::ranges::any_of(datagrams_of(pcap), [](const KeptDatagram& each) {
    const std::optional<wire::Packet> packet = wire::read_packet(as_bytes(each.payload));
    const auto meant = each.to.port < each.from.port ? wire::Direction::ToServer : wire::Direction::ToClient;
    return packet && packet->evident_direction().value_or(meant) != meant;
  });
}

void try_packets(std::string_view records) {
  const std::string pcap = pcap_of_datagrams(records);
  const wire::Inspection inspection =
      wire::inspect_captures(InputFile(scratch_file("fuzz.pcap", pcap)), {}, {});
  require_printable(inspect_report::render_capture_inspection(inspection, {}));
  inspect_report::capture_inspection_json(inspection);

  std::string scrubbed;
  scrubbing::scrub_capture(capture_in_memory("fuzz.pcap", as_bytes(pcap)), {},
                           [&](std::string_view part) { scrubbed += part; });
  const auto copy =
      read_back([&] { return wire::survey(capture_in_memory("scrubbed.pcap", as_bytes(scrubbed))); });
  require_that(copy.traffic.bad_checksums == 0 || has_swapped_roles(pcap),
               "a scrubbed copy has a bad checksum");
}

void try_message(std::string_view bytes) {
  const std::optional<wire::Envelope> envelope = wire::read_envelope(as_bytes(bytes));
  if (!envelope) return;
  wire::Message message{*envelope};
  message.bytes = as_bytes(bytes);
  for (const wire::Direction direction : {wire::Direction::ToServer, wire::Direction::ToClient}) {
    message.direction = direction;
    const wire::Body body = wire::decode(message);
    std::string lines;
    inspect_report::append_message_line(lines, message, body, {});
    inspect_report::append_message_words(lines, message, body, 0, Numbering::Late);
    require_printable(lines);
    require_that(scrubbing::scrub_message(message.bytes, direction).bytes.size() == bytes.size(),
                 "a scrubbed message has another size");
  }
}

void try_capture_check(std::string_view records) {
  const std::string path = scratch_file("fuzz.pcap", pcap_of_messages(records, kAnyPause));
  try_checks({.input = path, .evidence = path});
}

void try_audit(std::string_view records) {
  const std::string pcap = pcap_of_messages(records, kAnyPause);
  try_reports(checks::outcome_of(audit::audit_capture(capture_in_memory("fuzz.pcap", as_bytes(pcap)))));
}

void try_conversion(std::string_view records) {
  const std::string pcap = pcap_of_messages(records, kPlayedPause);
  const Capture capture = capture_in_memory("fuzz.pcap", as_bytes(pcap));
  const wire::CaptureSummary summary = wire::survey(capture);
  if (summary.visits.empty()) return;
  Scenario scenario;
  from_capture::convert_visit({capture, summary.visits.front()}, {}, scenario);
  try_made_scenario(scenario);
}

void try_timeline(std::string_view records) {
  const InputFile file(scratch_file("fuzz.pcap", pcap_of_messages(records, kPlayedPause)));
  const std::vector<timeline::Timeline> timelines = timeline::read_timelines(file, {});
  require_printable(inspect_report::render_timelines(timelines, {}));
  inspect_report::timelines_json(timelines);
}

void try_excerpt(std::string_view records) {
  const InputFile file(scratch_file("fuzz.pcap", pcap_of_messages(records, kPlayedPause)));
  is_accepted([&] {
    for (const tools::CaptureCase& made :
         tools::cases_from(wire::choose_visit(file, {}, {}), ignore_warning).cases)
      read_back([&] { return sources::parse_scenario("case.scn", made.text); });
  });
  Scenario short_one = excerpt::excerpt_of(file, {}, {.from_seconds = 0.2});
  excerpt::make_anonymous(short_one);
  try_made_scenario(short_one);
}

Texts whole_captures() {
  Texts captures{session_pcap(), made_up_tour().pcap()};
  for (const std::string& path : seed_paths("shared/samples/captures", ".pcap")) {
    if (path.find("variants") == std::string::npos) captures.push_back(read_bytes(path));
  }
  return captures;
}

template <Texts (*stretches_of)(std::string_view)>
Texts some_stretches() {
  constexpr std::size_t kOfOneCapture = 40;
  Texts seeds;
  for (const std::string& capture : whole_captures())
    seeds = joined({seeds, some_of(stretches_of(capture), kOfOneCapture)});
  return seeds;
}

// Of each kind, the shortest and the longest that will do.
Texts message_seeds() {
  std::map<wire::Opcode, std::map<std::size_t, std::string>> by_kind;
  for (const std::string& capture : whole_captures()) {
    for (const std::string& bytes : read_capture(capture).messages) {
      const std::optional<wire::Envelope> envelope = wire::read_envelope(as_bytes(bytes));
      if (envelope && bytes.size() < kLongestSeed) by_kind[envelope->opcode].emplace(bytes.size(), bytes);
    }
  }
  Texts seeds;
  for (const auto& [opcode, by_size] : by_kind) {
    seeds.push_back(by_size.begin()->second);
    seeds.push_back(by_size.rbegin()->second);
  }
  return seeds;
}

// Under the label of Ethernet, as pktmon writes them.
std::string with_wifi_frames(const std::string& pcap) {
  ByteWriter file{pcap.substr(0, 24)};
  for (const auto& [time_us, from, to, payload] : datagrams_of(pcap)) {
    const std::string packet = ipv4_packet({0, 0, from, to, as_bytes(payload)});
    const std::string frame = ByteWriter().u8(0x88).zeros(25).u32(0x03AAAA).u32(0x080000).text(packet).bytes;
    file.zeros(8).u32(frame.size()).u32(frame.size()).text(frame);
  }
  return file.bytes.substr(0, kLongestSeed);
}

// One datagram in three fragments, of which the first comes last.
std::string with_ip_fragments(bool is_ipv6) {
  constexpr std::size_t kLinkTypeAt = 20, kRawIp = 101, kUdp = 17, kFragmentHeader = 44, kPiece = 8;
  const std::string udp = ByteWriter().big_u16(50000).big_u16(9000).big_u16(3 * kPiece).zeros(18).bytes;
  ByteWriter file{pcap_file_header().substr(0, kLinkTypeAt)};
  file.u32(kRawIp);
  for (const std::size_t piece : {1U, 2U, 0U}) {
    const std::size_t more_follows = piece < 2 ? 1 : 0;
    ByteWriter ip;
    if (is_ipv6) {
      ip.u32(0x60).big_u16(8 + kPiece).u8(kFragmentHeader).zeros(33);
      ip.u16(kUdp).big_u16(piece * kPiece | more_follows).u32(1);
    } else {
      ip.u16(0x45).big_u16(20 + kPiece).u16(1).big_u16(piece | more_follows << 13).u8(64).u8(kUdp).zeros(10);
    }
    ip.text(udp.substr(piece * kPiece, kPiece));
    file.zeros(8).u32(ip.bytes.size()).u32(ip.bytes.size()).text(ip.bytes);
  }
  return file.bytes;
}

Texts frame_seeds() {
  Texts seeds{with_wifi_frames(made_up_tour().pcap()), with_ip_fragments(false), with_ip_fragments(true)};
  for (const char* folder : {"tests/data/captures", "shared/samples/captures", "shared/samples/faults"})
    seeds = joined({seeds, beginnings_of(folder, ".pcap"), beginnings_of(folder, ".pcapng")});
  return seeds;
}

Texts archive_seeds() {
  const std::string pcap = session_pcap().substr(0, 400);
  const Members members{{"a.pcap", pcap}, {"notes.txt", "text"}, {"day/b.pcap.gz", gzipped(pcap)}};
  Texts seeds{packed("zip", members, "secret"), packed("zip", {{"inner.zip", packed("zip", members)}})};
  for (const char* format : {"zip", "7zip", "pax"}) seeds.push_back(packed(format, members));
  for (const char* filter : {"gzip", "xz", "zstd", "bzip2"}) {
    seeds.push_back(compressed(filter, pcap));
    seeds.push_back(compressed(filter, packed("pax", members)));
  }
  return seeds;
}

Texts dereth_seeds() {
  return joined(
      {{beginning_of(as_dereth_datagrams(session_pcap())), beginning_of(as_dereth_messages(session_pcap()))},
       beginnings_of("shared/samples/captures", ".jsonl")});
}

Texts holtburger_seeds() {
  return joined(
      {{beginning_of(as_holtburger(session_pcap()))}, beginnings_of("shared/samples/captures", ".cap")});
}

// The numbers that name link layers and protocols are learnt from the comparisons that the readers make.
Texts container_words() { return joined({literals_in({"decoders/io/magic"}), edge_bytes()}); }
Texts recording_words() {
  return joined({literals_in({"decoders/capture/dereth", "decoders/capture/holtburger"}), edge_numbers()});
}
Texts wire_words() { return joined({opcode_bytes(), motion_bytes()}); }

}  // namespace

FuzzTargets capture_targets() {
  constexpr auto kPlay = some_stretches<stretches_of_messages>;
  return {
      {"archives", Pieces::None, try_archive, archive_seeds, container_words},
      {"frames", Pieces::None, try_frames, frame_seeds, container_words},
      {"dereth", Pieces::Lines, try_recording, dereth_seeds, recording_words},
      {"holtburger", Pieces::None, try_recording, holtburger_seeds, recording_words},
      {"packets", Pieces::Records, try_packets, some_stretches<stretches_of_datagrams>, wire_words},
      {"messages", Pieces::None, try_message, message_seeds, wire_words},
      {"capture-check", Pieces::Records, try_capture_check, kPlay, wire_words},
      {"capture-audit", Pieces::Records, try_audit, kPlay, wire_words},
      {"capture-replay", Pieces::Records, try_conversion, kPlay, wire_words},
      {"capture-timeline", Pieces::Records, try_timeline, kPlay, wire_words},
      {"capture-excerpt", Pieces::Records, try_excerpt, kPlay, wire_words},
  };
}

}  // namespace acreplay::test
