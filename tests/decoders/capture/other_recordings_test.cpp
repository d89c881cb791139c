// Recordings that are no plain pcap of one client. Each must give the messages of a clean one, or name the
// cause.
#include "decoders/io/byte_writer.h"
#include "tests/support/made_play.h"
#include "tests/support/program.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;
using Recordings = ProgramTest;

const std::vector<std::string>& session_messages() {
  static const std::vector<std::string> messages = read_capture(session_pcap()).messages;
  return messages;
}

TEST_F(Recordings, OtherProjectsFormatsGiveTheSameMessagesAndVerdict) {
  const std::string tour = made_up_tour().pcap();
  const auto verdict = [&](const std::string& bytes) {
    return acreplay({"check", write("play", bytes)}).out;
  };
  for (const auto convert : {as_dereth_datagrams, as_dereth_messages, as_holtburger}) {
    const CaptureContents read = read_capture(convert(session_pcap()));
    EXPECT_EQ(read.warnings, "");
    EXPECT_TRUE(read.messages == session_messages());
    EXPECT_EQ(read.summary.visits.at(0).server, wire::ServerKind::Ace);
    EXPECT_EQ(verdict(convert(tour)), verdict(tour));
  }
}

TEST_F(Recordings, DamageCostsOnlyWhatFollowsItAndIsNamed) {
  const std::string lines = as_dereth_datagrams(session_pcap());
  const std::string start = lines.substr(0, lines.find('\n', lines.size() / 2) + 1);
  for (const auto& [line, problem] : std::vector<std::pair<std::string, std::string>>{
           {R"({"t": 1, "dir": "c2s", "pair": 0, "da)", "is cut short"},
           {R"({"t": 1, "dir": "up", "pair": 0, "data": "00"})", "not c2s or s2c"},
           {R"({"t": 1, "dir": "c2s", "pair": 0, "data": "0g"})", "not in hex"},
           {R"({"t": 1, "dir": "c2s", "pair": 0, "len": 2, "data": "00"})", "'len'"},
           {R"({"t": 1, "dir": "c2s", "pair": 0, "data": ")" + std::string(140'000, '0') + "\"}",
            "limit of 65,507"},
           {std::string(2 << 20, '{'), "over 1 MiB"}}) {
    const CaptureContents read = read_capture(start + line);
    EXPECT_THAT(read.warnings, HasSubstr(problem));
    EXPECT_TRUE(read.summary.file.truncated && read.messages == read_capture(start).messages);
  }
  const std::string records = as_holtburger(session_pcap());
  EXPECT_THAT(read_capture(records.substr(0, records.size() - 3)).warnings,
              HasSubstr("frame 465: the file is truncated"));
}

TEST_F(Recordings, JsonLinesMayBePastedButNotMadeAnArray) {
  const std::string lines = as_dereth_datagrams(session_pcap());
  EXPECT_TRUE(read_capture("\xEF\xBB\xBF# From my login\r\n```json\n\n" + lines + "```\n").messages ==
              session_messages());
  const Outcome array = acreplay({"check", write("array.json", "[\n" + lines + "]\n")});
  EXPECT_EQ(array.exit, 2);
  EXPECT_THAT(array.err, HasSubstr("line 1 begins an array"));
}

TEST_F(Recordings, AnEventLogOfPktmonGetsItsCure) {
  const Outcome outcome = acreplay({"audit", write("PktMon.etl", std::string(600, '\0'))});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, HasSubstr("pktmon etl2pcap"));
}

TEST_F(Recordings, ASnapLengthIsNamedAndLeavesNoMatch) {
  const std::string whole = made_up_tour().pcap();
  ByteWriter cut{whole.substr(0, 24)};
  for (Cursor records(as_bytes(whole).subspan(24)); !records.at_end();) {
    const Bytes time = records.take(8, "time");
    const std::uint32_t size = records.u32("size"), kept = std::min(size, 140U);
    cut.append(time).u32(kept).u32(size).append(records.take(4 + size, "frame").subspan(4, kept));
  }
  for (const char* command : {"check", "audit"}) {
    const Outcome outcome = acreplay({command, write("cut.pcap", cut.bytes)});
    EXPECT_EQ(outcome.exit, 3);
    EXPECT_THAT(outcome.out, HasSubstr("snap length"));
  }
}

TEST_F(Recordings, BothSidesOfANatAreOneVisit) {
  const std::vector<KeptDatagram> inside = datagrams_of(session_pcap());
  const Endpoint client = inside.front().from;
  for (const std::size_t start : {0U, 100U}) {
    std::vector<KeptDatagram> both;
    for (const KeptDatagram& datagram : std::span(inside).subspan(start)) {
      KeptDatagram outside = datagram;
      const bool goes_out = datagram.from == client;
      (goes_out ? outside.from : outside.to) = ipv4_endpoint(99, 61000);
      both.insert(both.end(), {goes_out ? datagram : outside, goes_out ? outside : datagram});
    }
    const CaptureContents read = read_capture(pcap_of(both));
    EXPECT_EQ(read.summary.visits.size(), 1U);
    EXPECT_TRUE(
        read.messages ==
        read_capture(pcap_of({inside.begin() + static_cast<std::ptrdiff_t>(start), inside.end()})).messages);
  }
}

TEST_F(Recordings, ACopyMayComeBeforeItsOriginal) {
  const std::vector<KeptDatagram> inside =
      datagrams_of(MadePlay().log_in().keys({}).keys({}).keys({}).pcap());
  std::vector<KeptDatagram> both(inside.begin(), inside.begin() + 3);
  for (const KeptDatagram& datagram : std::span(inside).subspan(3))
    both.push_back({datagram.time_us, ipv4_endpoint(99, 61000), datagram.to, datagram.payload});
  both.insert(both.end(), inside.begin() + 3, inside.end());
  EXPECT_EQ(read_capture(pcap_of(both)).summary.clients.size(), 1U);
}

TEST_F(Recordings, InMidPlayThePlayerIsWhoeverAnswersTheClient) {
  const auto player_in = [](const MadePlay& play) {
    return read_capture(play.pcap()).summary.visits.at(0).player;
  };
  constexpr ObjectId kOther{0x50000002};
  MadePlay play;
  play.keys({}).place(kOther, {11, 10, 0}).move(kOther, Movement());
  EXPECT_EQ(player_in(play), ObjectId::None);
  play.echo({});
  EXPECT_EQ(player_in(play), kMadePlayer);
  play.place(kOther, play.player_at);
  EXPECT_EQ(player_in(play), ObjectId::None) << "it takes twice the votes of the next";
  play.place(kMadePlayer, play.player_at).wait(3).place(kOther, play.player_at);
  EXPECT_EQ(player_in(play), kMadePlayer);
}

TEST_F(Recordings, GdleIsKnownByItsCookieAndItsSecondLoginByItsKeys) {
  std::string file;
  for (const std::uint32_t key : {1U, 2U}) {
    MadePlay login;
    login.like_ace = true;
    const std::string request =
        ByteWriter().number(0.0).number(wire::kCookieOfGdle).u32(1).u32(key).u32(key).u32(0).bytes;
    login.wait(100 * key).send_datagram(wire::Direction::ToClient,
                                        made_packet(0, raw(wire::PacketFlag::ConnectRequest), request));
    const std::string create =
        made_fragment(1ULL << 63, encode({wire::op::CreatePlayer}, wire::CreatePlayer{kMadePlayer}), 10);
    login.send_datagram(wire::Direction::ToClient, made_packet(2, raw(wire::PacketFlag::Fragments), create));
    file += login.pcap().substr(file.empty() ? 0 : 24);
  }
  const wire::CaptureSummary summary = read_capture(file).summary;
  EXPECT_EQ(summary.traffic.connections, 2U);
  ASSERT_EQ(summary.visits.size(), 2U);
  EXPECT_EQ(summary.visits[1].server, wire::ServerKind::Gdle);
}

TEST_F(Recordings, AnEchoRequestDoesNotMakeTheServerAClient) {
  MadePlay play;
  play.send_datagram(wire::Direction::ToClient, made_packet(1, raw(wire::PacketFlag::EchoRequest), "time"));
  EXPECT_THAT(read_capture(play.log_in().keys({}).pcap()).summary.clients, testing::ElementsAre(play.client));
}

TEST_F(Recordings, TheRetailClientOnAceDiffersNowhere) {
  SKIP_WITHOUT_SHARED();
  const std::string folder = shared_path("samples/captures/dereth");
  EXPECT_THAT(acreplay({"check", folder}).out, testing::StartsWith("MATCH"));
  EXPECT_THAT(acreplay({"check", folder + "/walk-jump-10s.jsonl"}).out,
              HasSubstr("9 echoes and 1 jump matched"));
  EXPECT_EQ(acreplay({"audit", folder, "--side", "client", "--strict"}).exit, 0);
}

}  // namespace
}  // namespace acreplay::test
