// Checksums, connections, order and fragments.
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "decoders/io/byte_writer.h"
#include "decoders/wire/connection.h"
#include "tests/support/made_capture.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using enum wire::Direction;

std::uint32_t word_of(std::uint32_t key, std::uint32_t index) {
  wire::KeyBudget budget;
  return *wire::KeyStream(key).word(index, budget);
}

TEST(PacketHash, WeighsTheBytesLeftOver) {
  EXPECT_EQ(wire::packet_hash(as_bytes("\1\2\3\4\5\6\7")), 0x09100901U);
}

TEST(KeyStream, GivesTheKnownWordsInAnyOrder) {
  wire::KeyBudget budget;
  wire::KeyStream keys(0x12345678);
  EXPECT_EQ(keys.word(256, budget), 0xA608787A);
  EXPECT_EQ(keys.word(255, budget), 0xDF7CA7E9);
  EXPECT_TRUE(keys.word(5000, budget));
  EXPECT_EQ(keys.word(0, budget), 0xFDD4AFEB);
  EXPECT_EQ(word_of(0, 2), 0x301B6622U);
  EXPECT_EQ(keys.word(0xFFFFFFF0, budget), std::nullopt);
}

TEST(SequenceSet, AgreesWithAPlainSet) {
  std::mt19937 random(1);
  for (const std::uint32_t base : {0U, 0xFFFFFF00U}) {
    wire::SequenceSet runs;
    std::set<std::uint32_t> plain;
    for (int i = 0; i < 1500; ++i) {
      const auto number = static_cast<std::uint32_t>(base + random() % 256);
      ASSERT_EQ(runs.insert(number), plain.insert(number).second);
      ASSERT_EQ(runs.missing(), *plain.rbegin() - *plain.begin() + 1 - plain.size());
    }
  }
}

class Traffic : public testing::Test {
 protected:
  static constexpr std::uint32_t kKey = 0x5EED;

  void handshake(std::uint64_t cookie, std::uint32_t key = kKey) {
    made.send_datagram(
        ToClient, made_packet(0, 0x40000,
                              ByteWriter().zeros(8).number(cookie).u32(1).u32(key).u32(~key).zeros(4).bytes));
  }
  void from_server(std::uint32_t sequence, std::string_view message, std::uint32_t key_word) {
    made.send_datagram(ToClient, made_packet(sequence, 0x6, made_fragment(sequence, message, 10), key_word));
  }
  void from_server(std::uint32_t sequence, std::string_view message) {
    from_server(sequence, message, word_of(kKey, sequence - 2));
  }
  void piece(std::uint32_t sequence, std::uint64_t blob_id, std::string_view data, std::uint16_t index) {
    made.send_datagram(ToClient, made_packet(sequence, 0x6, made_fragment(blob_id, data, 10, index, 2)));
  }
  void ack(wire::Direction direction) { made.send_datagram(direction, made_packet(2, 0x4000, "\2\2\2\2")); }
  wire::TrafficCounts counts() const { return read_capture(made.pcap()).summary.traffic; }

  MadeCapture made;
};

TEST_F(Traffic, ABadChecksumIsSkippedAndASoundCopyIsUsed) {
  handshake(1);
  from_server(2, "evil", 99);
  from_server(2, "good");
  const CaptureContents read = read_capture(made.pcap());
  EXPECT_THAT(read.messages, ElementsAre("good"));
  EXPECT_EQ(read.summary.traffic.bad_checksums, 1U);
  EXPECT_THAT(read.warnings, HasSubstr("made.pcap: frame 2: a packet has a bad checksum"));
}

TEST_F(Traffic, DuplicatesAreDroppedByPacketAndLatePacketsAreUsedOnArrival) {
  for (const std::uint32_t sequence : {2U, 4U, 4U, 3U, 7U})
    from_server(sequence, "msg" + std::to_string(sequence));
  EXPECT_THAT(read_capture(made.pcap()).messages, ElementsAre("msg2", "msg4", "msg3", "msg7"));
  EXPECT_EQ(counts().duplicate, 1U);
  EXPECT_EQ(counts().missing, 2U);
  EXPECT_EQ(counts().keyed_unverifiable, 5U);
}

TEST_F(Traffic, EachOfAcesBareRejectsShiftsTheKeys) {
  handshake(1);
  for (std::uint32_t i = 0; i < 40; ++i) from_server(2 + 2 * i, "data", word_of(kKey, i));
  from_server(2 + 2 * 37, "data", word_of(kKey, 37));
  EXPECT_EQ(counts().keyed_ok, 41U);
}

TEST_F(Traffic, AHugeSequenceNumberIsBadAndHarmsNothing) {
  handshake(1);
  from_server(0xFFFFFFF0, "huge", 1);
  from_server(2, "next");
  EXPECT_EQ(counts().bad_checksums, 1U);
  EXPECT_EQ(counts().keyed_ok, 1U);
  EXPECT_EQ(counts().missing, 0U);
}

TEST_F(Traffic, OnlyANewCookieStartsANewConnection) {
  handshake(1);
  from_server(2, "one!");
  handshake(1);
  EXPECT_EQ(counts().connections, 1U);
  handshake(2, 77);
  from_server(2, "two!", word_of(77, 0));
  EXPECT_EQ(counts().connections, 2U);
  EXPECT_THAT(read_capture(made.pcap()).messages, ElementsAre("one!", "two!"));
}

TEST_F(Traffic, AHandshakeAfterMidPlayIsNewUnlessItsKeysExplainThePackets) {
  from_server(2, "data");
  MadeCapture before = made;
  handshake(1);
  EXPECT_EQ(counts().connections, 1U);
  made = before;
  handshake(1, 77);
  EXPECT_EQ(counts().connections, 2U);
}

TEST_F(Traffic, NeighbouringPortPairsAreKeptApart) {
  for (const int port : {9003, 9001}) {
    made.server.port = static_cast<std::uint16_t>(port);
    from_server(5, "data");
    made.send_datagram(ToServer, made_packet(0, 0x400000, std::string(8, '\1')));
  }
  for (const int port : {9000, 9002}) {
    made.server.port = static_cast<std::uint16_t>(port);
    ack(ToServer);
  }
  EXPECT_EQ(counts().connections, 2U);
  EXPECT_EQ(counts().duplicate, 0U);
}

TEST_F(Traffic, ADamagedHandshakeDoesNotTakeTheSecondPortFromItsConnection) {
  handshake(1);
  ++made.server.port;
  made.send_datagram(ToClient, made_packet(0, 0x40000, std::string(32, '\1'), 99));
  from_server(2, "data");
  EXPECT_EQ(counts().bad_checksums, 1U);
  EXPECT_EQ(counts().connections, 1U);
  EXPECT_EQ(counts().keyed_ok, 1U);
}

TEST_F(Traffic, UndecidedPacketsWaitForEvidenceWhateverThePorts) {
  made.client.port = 9000;
  made.server.port = 61001;
  ack(ToServer);
  ack(ToServer);
  ack(ToClient);
  from_server(2, "data");
  EXPECT_THAT(counts().packets, ElementsAre(2, 2));
}

TEST_F(Traffic, TheUsualPortsAreTheLastResort) {
  made.client.port = 2000;
  for (int i = 0; i < 1100; ++i) ack(ToServer);
  EXPECT_THAT(counts().packets, ElementsAre(1100, 0));
}

TEST_F(Traffic, RubbishIsDamageOnlyOnAFlowOfTheGame) {
  made.send_datagram(ToClient, "rubbish");
  from_server(2, "data");
  made.send_datagram(ToClient, "rubbish");
  made.send_datagram(ToClient, made_packet(3, 0x6, made_fragment(1, "data", 10, 1, 1)));
  EXPECT_EQ(counts().malformed_packets, 2U);
  EXPECT_EQ(read_capture(made.pcap()).summary.foreign_frames, 1U);
}

TEST_F(Traffic, FragmentsJoinByAllBitsOfTheirIdInAnyOrder) {
  constexpr std::uint64_t kFirst = 0x8300000100000007, kSecond = 0x8300000200000007;
  piece(2, kFirst, "tail", 1);
  piece(3, kSecond, "HEAD", 0);
  piece(4, kFirst, "head", 0);
  piece(5, kFirst, "head", 0);
  piece(6, kFirst, "tail", 1);
  EXPECT_THAT(read_capture(made.pcap()).messages, ElementsAre("headtail", "headtail"));
  EXPECT_EQ(counts().incomplete, 1U);
  EXPECT_EQ(counts().repeated_id, 1U);
}

TEST_F(Traffic, FragmentsOfTwoClientsAreKeptApart) {
  const Endpoint first = made.client;
  piece(2, 7, "head", 0);
  made.client = ipv4_endpoint(3, 50000);
  piece(2, 7, "TAIL", 1);
  made.client = first;
  piece(3, 7, "tail", 1);
  EXPECT_THAT(read_capture(made.pcap()).messages, ElementsAre("headtail"));
}

TEST_F(Traffic, AConnectionThatWasPutToRestStillVerifies) {
  handshake(1);
  from_server(2, "data");
  const Endpoint first = std::exchange(made.client, ipv4_endpoint(3, 50000));
  made.wait(7200);
  for (int i = 0; i < 33'000; ++i) ack(ToServer);
  made.client = first;
  from_server(3, "data");
  EXPECT_EQ(counts().keyed_ok, 2U);
}

}  // namespace
}  // namespace acreplay::test
