#include <nlohmann/json.hpp>

#include "decoders/io/byte_writer.h"
#include "decoders/wire/key_stream.h"
#include "tests/support/made_capture.h"
#include "tests/support/program.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using enum wire::Direction;

// Of text that has nothing beyond Latin-1.
std::string as_on_the_wire(const std::string& utf8) {
  std::string bytes;
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    const bool wide = (utf8[i] & 0x80) != 0;
    bytes += wide ? static_cast<char>(utf8[i] << 6 | (utf8[i + 1] & 0x3F)) : utf8[i];
    i += wide ? 1 : 0;
  }
  return bytes;
}

// The file, and then each joined message.
std::string all_that_can_be_read(const std::string& file) {
  std::string text = file;
  for (const std::string& message : read_capture(file).messages) text += message;
  return text;
}

class Scrub : public ProgramTest {
 protected:
  std::string scrubbed(const std::string& bytes) const {
    const Outcome outcome = acreplay({"scrub", write("in.pcap", bytes), "-o", "out.pcap"});
    EXPECT_EQ(outcome.exit, 0) << outcome;
    return read("out.pcap");
  }

  void expect_gone(const std::string& secret, const std::string& capture) const {
    ASSERT_NE(all_that_can_be_read(capture).find(secret), std::string::npos) << secret;
    EXPECT_EQ(all_that_can_be_read(scrubbed(capture)).find(secret), std::string::npos) << secret;
  }

  void expect_same_play(const std::string& capture) const {
    scrubbed(capture);
    const json before = json::parse(acreplay({"inspect", "--json", "in.pcap"}).out);
    const json after = json::parse(acreplay({"inspect", "--json", "out.pcap"}).out);
    for (const char* key : {"connections", "packets", "checksums", "messages", "opcodes"})
      EXPECT_EQ(after[key], before[key]);
    EXPECT_EQ(after["checksums"]["bad"], 0);
    EXPECT_EQ(after["skipped"]["foreign_frames"], 0);
    const std::string trace = acreplay({"replay", "in.pcap"}).out;
    EXPECT_GT(trace.size(), 10'000U);
    EXPECT_TRUE(acreplay({"replay", "out.pcap"}).out == trace);
  }
};

TEST_F(Scrub, OtherProjectsFormatsLoseTheirTextToo) {
  for (const auto convert : {as_dereth_datagrams, as_dereth_messages, as_holtburger}) {
    const std::string recording = convert(session_pcap());
    expect_gone("Thumika", recording);
    EXPECT_EQ(read_capture(read("out.pcap")).messages, read_capture(scrubbed(session_pcap())).messages);
  }
}

TEST_F(Scrub, NoPrivateStringSurvives) {
  const json expected = json::parse(read_bytes(data_path("captures/session.expected.json")));
  for (const char* name : {"session.pcap", "variants/mixed.pcap", "variants/pcapng.pcapng"}) {
    const std::string original = read_bytes(data_path(std::string("captures/") + name));
    const std::string before = all_that_can_be_read(original),
                      after = all_that_can_be_read(scrubbed(original));
    int present = 0;
    for (const json& secret : expected["private"].flatten()) {
      const std::string bytes = as_on_the_wire(secret);
      present += before.find(bytes) != std::string::npos ? 1 : 0;
      for (std::size_t at = 0; at + 8 <= bytes.size(); at += 4)
        EXPECT_EQ(after.find(bytes.substr(at, 8)), std::string::npos) << secret;
    }
    EXPECT_GE(present, 10);
  }
}

TEST_F(Scrub, AddressesAndKeysGo) {
  expect_gone(std::string("\xC0\0\2\x0A", 4), session_pcap());
  expect_gone(ByteWriter().u32(0x5F2B2F0A).bytes, session_pcap());
}

TEST_F(Scrub, TheCopyReplaysToTheSameTrace) {
  expect_same_play(read_bytes(data_path("captures/variants/mixed.pcap")));
}

TEST_F(Scrub, SoDoesThatOfARetailCapture) {
  SKIP_WITHOUT_SHARED();
  expect_same_play(read_bytes(shared_path("samples/captures/retail-2017-academy.pcap")));
  expect_gone("Denreth", read("in.pcap"));
}

TEST_F(Scrub, WhatIsNotKnownToBeHarmlessGoes) {
  const std::string secret = "my secret";
  const std::string motion = wire::encode({wire::op::UpdateMotion}, wire::UpdateMotion{});
  const std::string created = wire::encode({wire::op::CreateObject}, wire::CreateObject{});
  for (const std::string& start :
       {ByteWriter().u32(0xABCD).bytes, ByteWriter().u32(0xF7DE).bytes, ByteWriter().u32(0xF745).bytes,
        ByteWriter().u32(0xF7B0).zeros(8).u32(0x9999).bytes, motion, created}) {
    expect_gone(secret, MadeCapture().send_bytes(ToClient, start + secret).pcap());
  }
}

TEST_F(Scrub, SoDoStrayPiecesAndDamagedPackets) {
  MadeCapture made;
  made.send(wire::op::CreatePlayer, wire::CreatePlayer{made.player});
  made.send_datagram(ToClient, made_packet(9, 0x6, made_fragment(50, "a stray piece", 10, 1, 3)));
  made.send_datagram(ToClient, "a malformed packet");
  made.send_datagram(ToServer, made_packet(0, 0x10000, "a login with a bad sum", 5));
  made.send_datagram(ToClient, made_packet(10, 0x802, "a cookie, and then an address..."));
  for (const char* secret : {"stray piece", "malformed", "bad sum", "cookie", "address"})
    expect_gone(secret, made.pcap());
}

TEST_F(Scrub, ARepeatedHandshakeStaysOneThoughItsIdIsAnEarlierConnections) {
  constexpr std::uint32_t kKey = 7, kKeyedWithFragments = 0x6, kConnectRequest = 0x40000;
  constexpr std::size_t kIdAt = 12;
  const auto with_id = [](std::uint16_t id, std::string packet, std::uint32_t key_word) {
    packet.replace(kIdAt, 2, ByteWriter().u16(id).bytes);
    const std::uint32_t checksum = wire::read_packet(as_bytes(packet))->checksum_with(key_word);
    return packet.replace(wire::kChecksumAt, 4, ByteWriter().u32(checksum).bytes);
  };
  const auto data = [](std::uint32_t sequence) {
    return made_packet(sequence, kKeyedWithFragments, made_fragment(sequence, "data", 10));
  };
  const std::string request = with_id(
      11, made_packet(0, kConnectRequest, ByteWriter().zeros(16).u32(1).u32(kKey).u32(kKey).zeros(4).bytes),
      0);
  wire::KeyBudget budget{64};
  wire::KeyStream keys(kKey);
  MadeCapture made;
  made.send_datagram(ToClient, with_id(11, data(2), 99)).send_datagram(ToClient, request);
  made.send_datagram(ToClient, with_id(12, data(2), *keys.word(0, budget))).send_datagram(ToClient, request);
  made.send_datagram(ToClient, with_id(12, data(3), *keys.word(1, budget)));
  const wire::TrafficCounts copy = read_capture(scrubbed(made.pcap())).summary.traffic;
  EXPECT_EQ(copy.connections, 2U);
  EXPECT_EQ(copy.bad_checksums, 0U);
}

TEST_F(Scrub, EqualPacketsOfTwoConnectionsStayApart) {
  MadeCapture made;
  for (const std::uint8_t host : {std::uint8_t{1}, std::uint8_t{3}}) {
    made.server = ipv4_endpoint(host, 9000);
    made.send_datagram(ToClient, made_packet(2, 0x6, made_fragment(2, "data", 10), host));
  }
  ASSERT_EQ(read_capture(made.pcap()).summary.traffic.connections, 2U);
  EXPECT_EQ(read_capture(scrubbed(made.pcap())).summary.traffic.connections, 2U);
}

TEST_F(Scrub, ReportsWhatItRemoved) {
  const Outcome outcome = acreplay({"scrub", data_path("captures/variants/mixed.pcap"), "-o", "out.pcap"});
  EXPECT_THAT(outcome.out, HasSubstr("out.pcap: 465 packets, from 605 frames"));
  EXPECT_THAT(outcome.out, HasSubstr("left out  140 frames of other traffic"));
  const json report = json::parse(acreplay({"scrub", session_path(), "-o", "out.pcap", "--json"}).out);
  EXPECT_EQ(report["messages"]["text_filled"]["CreateObject"], 27);
  EXPECT_EQ(report["messages"]["stray_pieces"], 2);
  EXPECT_TRUE(acreplay({"scrub", session_path(), "-o", "-"}).out == read("out.pcap"));
}

TEST_F(Scrub, KeepsOneClientIfAsked) {
  MadeCapture made;
  for (const std::uint8_t host : {std::uint8_t{2}, std::uint8_t{3}}) {
    made.client = ipv4_endpoint(host, 50000);
    made.send(wire::op::CreatePlayer, wire::CreatePlayer{ObjectId{host}});
  }
  acreplay({"scrub", write("two.pcap", made.pcap()), "--client", "2", "-o", "out.pcap"});
  const std::vector<wire::Visit> visits = read_capture(read("out.pcap")).summary.visits;
  ASSERT_EQ(visits.size(), 1U);
  EXPECT_EQ(visits[0].player, ObjectId{3});
}

TEST_F(Scrub, NeverOverwritesItsInput) {
  write("logs/in.pcap", session_pcap());
  shell("ln -s logs/in.pcap link.pcap");
  EXPECT_EQ(acreplay({"scrub", "logs/in.pcap", "-o", "./logs/in.pcap"}).exit, 2);
  EXPECT_EQ(acreplay({"scrub", "logs/in.pcap", "-o", "link.pcap"}).exit, 2);
  EXPECT_EQ(acreplay({"scrub", "logs", "-o", "logs/in.pcap"}).exit, 2);
  EXPECT_TRUE(read("logs/in.pcap") == session_pcap());
}

TEST_F(Scrub, WritesNothingForACaptureWithoutTheGame) {
  EXPECT_EQ(acreplay({"scrub", write("none.pcap", MadeCapture().pcap()), "-o", "out.pcap"}).exit, 2);
  EXPECT_FALSE(exists("out.pcap"));
}

}  // namespace
}  // namespace acreplay::test
