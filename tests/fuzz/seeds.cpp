#include "tests/fuzz/seeds.h"

#include <random>

#include "decoders/capture/pcap_writer.h"
#include "decoders/dat/archive.h"
#include "decoders/io/byte_writer.h"
#include "decoders/motion/motion_json.h"
#include "decoders/motion/stand_in.h"
#include "harness/port/declarations.h"
#include "tests/fuzz/targets.h"
#include "tests/support/made_land.h"
#include "tests/support/made_play.h"
#include "tests/support/paths.h"
#include "tests/support/read_capture.h"
#include "tests/support/small_dat.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test::seeds {
namespace {

constexpr std::size_t kLongestSeed = 6000;  // Short inputs are tried many times as often.

Seeds beginnings_of(const std::string& folder, std::string_view ending) {
  Seeds seeds;
  for (const std::string& path : files_under(source_path(folder), ending)) {
    std::string bytes = read_bytes(path);
    if (bytes.size() > kLongestSeed)
      bytes.resize(std::max(bytes.rfind('\n', kLongestSeed), kLongestSeed / 2));
    seeds.push_back(std::move(bytes));
  }
  return seeds;
}

Seeds joined(std::initializer_list<Seeds> parts) {
  Seeds all;
  for (const Seeds& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

// The start of the play, then each later stretch of it.
Seeds stretches_of(const std::string& pcap) {
  struct Framer final : wire::MessageSink {
    Seeds seeds{""};
    std::string login;

    void message(const wire::Message& message, const wire::Visit* /*visit*/) override {
      if (seeds.back().size() > kLongestSeed / 2) seeds.push_back(login);
      seeds.back() +=
          framed_message(as_text(message.bytes), message.direction == wire::Direction::ToServer, 3);
      if (seeds.size() == 1 && login.size() < kLongestSeed / 6) login = seeds.back();
    }
  } framer;
  read_messages(capture_in_memory("seed.pcap", as_bytes(pcap)), {}, framer);
  return framer.seeds;
}

Seeds converted_by(std::string (*convert)(std::string_view)) {
  return {convert(session_pcap()).substr(0, kLongestSeed),
          convert(made_up_tour().pcap()).substr(0, kLongestSeed)};
}

// Under the label of Ethernet, as pktmon writes them.
std::string with_wifi_frames(const std::string& pcap) {
  ByteWriter file{pcap.substr(0, 24)};
  for (const auto& [time_us, from, to, payload] : datagrams_of(pcap)) {
    const std::string frame = ByteWriter()
                                  .u8(0x88)
                                  .zeros(25)
                                  .u32(0x03AAAA)
                                  .u32(0x080000)
                                  .text(ipv4_packet({0, 0, from, to, as_bytes(payload)}))
                                  .bytes;
    file.zeros(8).u32(frame.size()).u32(frame.size()).text(frame);
  }
  return file.bytes.substr(0, kLongestSeed);
}

}  // namespace

Seeds packets() {
  return joined({beginnings_of("tests/data/captures", ".pcap"),
                 beginnings_of("tests/data/captures", ".pcapng"),
                 {made_up_tour().pcap().substr(0, kLongestSeed), with_wifi_frames(made_up_tour().pcap())}});
}

Seeds dereth() { return joined({converted_by(as_dereth_datagrams), converted_by(as_dereth_messages)}); }
Seeds holtburger() { return converted_by(as_holtburger); }

Seeds messages() { return joined({stretches_of(session_pcap()), stretches_of(made_up_tour().pcap())}); }

Seeds logs() {
  return joined({beginnings_of("tests/data/cdb", ".log"), beginnings_of("examples", ".log"),
                 beginnings_of("expected/own-movement", ".trace"), beginnings_of("expected/door", ".trace")});
}

Seeds scenarios() { return beginnings_of("traces", ".scn"); }

Seeds rules() {
  return joined({beginnings_of("examples", ".rules"), beginnings_of("examples", ".patterns"),
                 beginnings_of("traces", ".case"), beginnings_of("harness/suite/starter", ".ini")});
}

// One for each kind of file, and one of a table with its first animations.
Seeds dats() {
  const DatArchive archive{InputFile(standin_dat_path())};
  std::map<DatType, int> taken;
  Seeds seeds, together;
  for (const DatEntry& entry : archive.list(std::nullopt, ignore_warning).entries) {
    const bool is_wanted =
        entry.size < 4 * kLongestSeed && !entry.compressed && ++taken[type_of(entry.id)] <= 8;
    if (!is_wanted) continue;
    const std::string file(as_text(archive.read(entry)));
    seeds.push_back(small_dat({file}));
    if (entry.size < kLongestSeed / 2) together.push_back(file);
  }
  together.resize(std::min<std::size_t>(together.size(), 40));
  seeds.push_back(small_dat(together));
  return seeds;
}

Seeds motion_json() {
  Seeds seeds;
  for (const TableId id : {TableId{0x09000002}, TableId{0x09000004}, TableId{0x09000202}}) {
    MotionSet one_table = fixed_stand_in();
    std::erase_if(one_table.tables, [id](const auto& table) { return table.first != id; });
    std::erase_if(one_table.table_labels, [id](const auto& labels) { return labels.first != id; });
    seeds.push_back(motion_json_text(one_table, Numbering::Of2013));
  }
  return seeds;
}

Seeds port_output() {
  Seeds seeds = beginnings_of("tests/data/ace", ".trace");
  seeds.push_back(port::own_declarations() + seeds.front() + "\nend\n");
  seeds.emplace_back(
      "# verbs: spawn tick\n# traced: State\n# fields: State.x\r\nState: obj=1 tick=0 x=0,5\r\nend\r\n");
  return seeds;
}

// Each file of the invented land, which begins with its id.
Seeds land() {
  Seeds seeds;
  const MadeLand made;
  for (const DatFiles* files : {&made.cells, &made.portal}) {
    for (const auto& [id, file] : *files) seeds.push_back(file);
  }
  seeds.emplace_back(invented::cell_dat());
  return seeds;
}

Seeds transitions() {
  return joined({beginnings_of("traces/collision", ".tsv"), {std::string(invented::objects())}});
}

Seeds core() {
  std::mt19937 random(1);
  Seeds seeds(50, std::string(600, '\0'));
  for (std::string& seed : seeds) std::ranges::generate(seed, [&] { return static_cast<char>(random()); });
  return seeds;
}

}  // namespace acreplay::test::seeds
