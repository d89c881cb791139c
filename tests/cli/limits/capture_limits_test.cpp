// The limits of archives and captures.
#include "decoders/capture/pcap_writer.h"
#include "decoders/io/byte_writer.h"
#include "decoders/wire/key_stream.h"
#include "tests/cli/limits/limit_fixture.h"
#include "tests/support/made_archive.h"
#include "tests/support/made_play.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class CaptureLimits : public Limits {
 protected:
  static constexpr std::size_t kPcapHeader = 24, kLinkAt = 16, kIpAt = kLinkAt + 14, kIpHeader = 20;
  static constexpr std::uint32_t kKeyedWithFragments = 0x6;
  static constexpr ObjectId kMonster{0x80000002};

  Outcome inspect(std::string_view bytes) const { return acreplay({"inspect", write("input", bytes)}); }

  // A count of `inspect --json`.
  long count_of(const std::string& key, std::string_view bytes) const {
    const std::string json = acreplay({"inspect", write("input", bytes), "--json"}).out;
    return std::stol(json.substr(json.find('"' + key + "\":") + key.size() + 3));
  }

  void expect_damage_past(const std::string& whole, const std::string& more, const std::string& words) const {
    EXPECT_THAT(inspect(whole).err, testing::Not(HasSubstr(" before it")));
    const Outcome outcome = inspect(whole + more);
    EXPECT_EQ(outcome.exit, 0) << outcome;
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("input: frame "), HasSubstr(words), HasSubstr(" before it")));
  }

  static std::string record_of(const std::string& packet) {
    return MadeCapture().send_datagram(wire::Direction::ToServer, packet).pcap().substr(kPcapHeader);
  }
  static std::string small_packet(std::uint32_t sequence = 2, std::uint32_t key_word = 0) {
    return made_packet(sequence, kKeyedWithFragments, made_fragment(sequence, "abcd", 3), key_word);
  }

  // From so many addresses. Each gets its own checksum, or they would be taken for copies of one packet.
  static std::string from_many_clients(std::string record, std::uint32_t count) {
    std::string pcap = pcap_file_header();
    for (std::uint32_t client = 0; client < count; ++client) {
      const std::string own = ByteWriter().u32(client << 8 | 11).bytes;
      pcap += record.replace(kIpAt + 12, 4, own).replace(kIpAt + kIpHeader + 8 + wire::kChecksumAt, 4, own);
    }
    return pcap;
  }

  // The records of a datagram that IP has cut into fragments of eight bytes.
  static std::vector<std::string> ip_fragments(std::size_t count, std::uint16_t id) {
    const std::string whole = record_of(std::string(count * 8 - 8, 'x'));
    std::vector<std::string> fragments;
    for (std::size_t fragment = 0; fragment < count; ++fragment) {
      constexpr std::size_t kFrame = kIpAt - kLinkAt + kIpHeader + 8, kMoreFollows = 0x2000;
      ByteWriter record{whole.substr(0, 8)};
      record.u32(kFrame).u32(kFrame).text(whole.substr(kLinkAt, 16)).big_u16(kIpHeader + 8).big_u16(id);
      record.big_u16(fragment | (fragment + 1 < count ? kMoreFollows : 0)).text(whole.substr(kIpAt + 8, 12));
      fragments.push_back(record.text(whole.substr(kIpAt + kIpHeader + fragment * 8, 8)).bytes);
    }
    return fragments;
  }

  static std::string pcapng_block(std::uint32_t type, const std::string& body) {
    return ByteWriter().u32(type).u32(body.size() + 12).text(body).u32(body.size() + 12).bytes;
  }

  // A handshake with keys of 0, and then a rightly keyed packet at each of those numbers.
  static std::string keyed_packets(const std::vector<std::uint32_t>& sequences) {
    MadeCapture capture;
    capture.send_datagram(wire::Direction::ToClient,
                          made_packet(0, raw(wire::PacketFlag::ConnectRequest), std::string(32, '\0')));
    wire::KeyStream keys(0);
    wire::KeyBudget budget{UINT64_MAX};
    for (const std::uint32_t sequence : sequences)
      capture.send_datagram(wire::Direction::ToServer,
                            small_packet(sequence, *keys.word(sequence - 2, budget)));
    return capture.pcap();
  }

  // Each of the objects is moved so many times before it is created.
  std::string scenario_of_early_motions(std::uint32_t objects, int motions) const {
    MadePlay play;
    play.log_in();
    for (std::uint32_t object = 0; object < objects; ++object) {
      for (int motion = 0; motion < motions; ++motion)
        play.move(ObjectId{raw(kMonster) + object}, Movement{});
    }
    play.stamps.clear();
    for (std::uint32_t object = 0; object < objects; ++object) play.create(ObjectId{raw(kMonster) + object});
    write("input", play.pcap());
    return shell(
               "acreplay convert input --to scenario | grep -A1 '^#.*UpdateMotion' | tr -d '#\\n' | tr -s ' "
               "'")
        .out;
  }
};

// Limit: an unpacked size of 64 MiB plus 200 times the archive's own
TEST_F(CaptureLimits, TheUnpackedSize) {
  const std::string frame = gzipped(ByteWriter().zeros(8).u32(65'520).u32(65'520).zeros(65'520).bytes);
  const auto of_mebibytes = [&](std::size_t count) {
    return gzipped(gzipped(pcap_file_header()) + repeated(frame, count * 16));
  };
  expect_taken(inspect(of_mebibytes(63)));
  expect_refusal(inspect(of_mebibytes(65)),
                 "input: it unpacks to more than the limit of 64 MiB plus 200 times");
}

// Limit: archives inside archives, 4 deep
TEST_F(CaptureLimits, NestedArchives) {
  std::string bytes = session_pcap();
  for (int depth = 0; depth < 4; ++depth) bytes = packed("zip", {{"again.zip", bytes}});
  expect_taken(inspect(bytes));
  expect_refusal(inspect(packed("zip", {{"again.zip", bytes}})),
                 "again.zip: archives are nested past the limit of 4");
}

// Limit: 100,000 files in an archive
TEST_F(CaptureLimits, FilesInAnArchive) {
  SKIP_UNLESS_CAPPED();
  const std::string member = packed("ustar", {{"empty", ""}}).substr(0, 512);
  expect_refusal(inspect(repeated(gzipped(repeated(member, 1000)), 100) + gzipped(member)),
                 "input: it holds more than the limit of 100,000 files");
}

// Limit: 100,000 connections in a capture
TEST_F(CaptureLimits, Connections) {
  SKIP_UNLESS_CAPPED();
  expect_refusal(inspect(from_many_clients(record_of(small_packet()), 100'001)),
                 "input: frame 100001: more than the limit of 100,000 connections");
}

// Limit: 256 MiB of messages that still lack a fragment
TEST_F(CaptureLimits, UnfinishedMessages) {
  SKIP_UNLESS_CAPPED();
  // Each counts as 256 bytes more than it has, so a packet of these is half a mebibyte.
  std::string fragments;
  for (std::uint64_t blob = 0; blob < 2048; ++blob) fragments += made_fragment(blob, "", 3, 0, 2);
  expect_refusal(inspect(from_many_clients(record_of(made_packet(2, kKeyedWithFragments, fragments)), 513)),
                 "input: frame 513: unfinished messages take more than the limit of 256 MiB");
}

// Limit: a pcapng block of 16 MiB
// Limit: 65,536 interfaces in a pcapng
TEST_F(CaptureLimits, APcapng) {
  const std::string section = pcapng_block(0x0A0D0D0A, ByteWriter().u32(0x1A2B3C4D).u32(1).zeros(8).bytes);
  const std::string card = pcapng_block(1, ByteWriter().u32(1).u32(0).bytes);
  expect_damage_past(section + pcapng_block(99, std::string((16 << 20) - 12, '\0')),
                     ByteWriter().u32(99).u32((16 << 20) + 4).u32(0).bytes, "a block claims 16777220 bytes");
  expect_damage_past(section + repeated(card, 65'536), card, "too many interfaces");
}

// Limit: a datagram of 65,507 bytes in a recording by dereth or holtburger
// Limit: a line of 1 MiB in a recording by dereth
// Limit: 250 servers in a recording by holtburger
TEST_F(CaptureLimits, OtherProjectsRecordings) {
  const auto line = [](std::size_t bytes) {
    return R"({"t": 1, "dir": "c2s", "pair": 0, "data": ")" + std::string(2 * bytes, '0') + "\"}\n";
  };
  const std::string lines = as_dereth_datagrams(session_pcap());
  expect_damage_past(lines + line(65'507), line(65'508), "the limit of 65,507 bytes");
  expect_damage_past(lines + std::string((1 << 20) - 100, ' ') + line(1), std::string(2 << 20, ' ') + line(1),
                     "a line of over 1 MiB");

  const auto record = [](int server, std::size_t bytes) {
    const std::string address = "10.1.0." + std::to_string(server) + ":9000";
    return ByteWriter().u8(1).zeros(8).u16(address.size()).text(address).u32(bytes).zeros(bytes).bytes;
  };
  std::string records = as_holtburger(session_pcap());
  expect_damage_past(records + record(1, 65'507), record(1, 65'508), "a datagram of 65,508 bytes");
  for (int server = 1; server < 250; ++server) records += record(server, 1);
  expect_damage_past(records, record(250, 1), "the limit of 250 servers");
}

// Limit: 256 IP datagrams at once that still lack a fragment
TEST_F(CaptureLimits, UnfinishedIpDatagrams) {
  // The first one's second fragment comes last.
  const auto incomplete_of = [&](std::uint16_t count) {
    std::string pcap = pcap_file_header();
    for (std::uint16_t id = 0; id < count; ++id) pcap += ip_fragments(2, id)[0];
    return count_of("incomplete_datagrams", pcap + ip_fragments(2, 0)[1]);
  };
  EXPECT_EQ(incomplete_of(256), 255);
  EXPECT_EQ(incomplete_of(257), 258) << "each half of the first counts";
}

// Limit: 256 fragments of one IP datagram, within 30 seconds
TEST_F(CaptureLimits, FragmentsOfAnIpDatagram) {
  const auto is_joined = [&](std::size_t count, std::uint32_t seconds) {
    std::vector<std::string> fragments = ip_fragments(count, 1);
    fragments.back().replace(0, 4,
                             ByteWriter().u32(Cursor(as_bytes(fragments[0])).u32("time") + seconds).bytes);
    std::string pcap = pcap_file_header();
    for (const std::string& fragment : fragments) pcap += fragment;
    return count_of("incomplete_datagrams", pcap) == 0;
  };
  EXPECT_TRUE(is_joined(256, 29));
  EXPECT_FALSE(is_joined(257, 29));
  EXPECT_FALSE(is_joined(256, 31));
}

// Limit: a packet numbered 2,097,152 above all before it
TEST_F(CaptureLimits, ALeapOfSequenceNumbers) {
  EXPECT_EQ(count_of("bad", keyed_packets({2, 2 + 2'097'152})), 0);
  EXPECT_EQ(count_of("bad", keyed_packets({2, 2 + 2'097'153})), 1);
}

// Limit: 16,777,216 checksum keys, and 256 more for each packet
TEST_F(CaptureLimits, ChecksumKeys) {
  SKIP_UNLESS_CAPPED();
  std::vector<std::uint32_t> sequences;
  for (std::uint32_t leaps = 1; leaps <= 8; ++leaps) sequences.push_back(leaps * 2'097'152);
  sequences.push_back(sequences.back() + 10 * 256);
  sequences.push_back(sequences.back() + 2 * 256);
  const std::string pcap = keyed_packets(sequences);
  EXPECT_EQ(count_of("keyed_ok", pcap), 9);
  EXPECT_EQ(count_of("keyed_unverifiable", pcap), 1);
}

// Limit: 1,000 messages that wait for one object to be created
TEST_F(CaptureLimits, MessagesThatWaitForOneObject) {
  EXPECT_THAT(scenario_of_early_motions(1, 1001), HoldsPattern(" 1,000 applied, .* 1 for no known object"));
}

// Limit: 50,000 messages that wait for all such objects together
TEST_F(CaptureLimits, MessagesThatWaitForAllObjects) {
  SKIP_UNLESS_CAPPED();
  EXPECT_THAT(scenario_of_early_motions(501, 100),
              HoldsPattern(" 50,000 applied, .* 100 for no known object"));
}

// Limit: the last 1,024 messages of one kind for one object
TEST_F(CaptureLimits, StampsThatAnAuditRemembers) {
  const auto sees_reuse_after = [&](int messages) {
    MadePlay play;
    play.log_in().create(kMonster);
    for (int message = 0; message < messages; ++message) play.place(kMonster, {1, 1, 0});
    play.stamps[kMonster].position = 0;
    play.place(kMonster, {2, 1, 0});
    return acreplay({"audit", write("input", play.pcap())}).out.find("had the stamp 1 already") !=
           std::string::npos;
  };
  EXPECT_TRUE(sees_reuse_after(1023));
  EXPECT_FALSE(sees_reuse_after(1024));
}

}  // namespace
}  // namespace acreplay::test
