#include <gtest/gtest.h>

#include <random>
#include <set>

#include "decoders/io/byte_writer.h"
#include "decoders/wire/encode.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

wire::Body body_of(const std::string& bytes) {
  return wire::decode({*wire::read_envelope(as_bytes(bytes)), 1, 0, {}, 0, as_bytes(bytes)});
}

std::string encoded_again(const std::string& bytes) {
  return wire::encode(*wire::read_envelope(as_bytes(bytes)), body_of(bytes));
}

TEST(Messages, EncodingUndoesDecoding) {
  std::set<std::size_t> kinds;
  for (const std::string& bytes : read_capture(session_pcap()).messages) {
    const std::string again = encoded_again(bytes);
    EXPECT_EQ(again, bytes.substr(0, again.size()));
    kinds.insert(body_of(bytes).index());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<wire::Body> - 4);  // All but Malformed and the three below.
}

TEST(Messages, TheThreeThatRenewStamps) {
  const auto parent = std::get<wire::ParentEvent>(
      body_of(ByteWriter().u32(0xF749).u32(1).u32(2).u32(3).u32(4).u16(5).u16(6).bytes));
  EXPECT_EQ(parent.child, ObjectId{2});
  EXPECT_EQ(parent.parent_instance_seq, 5);
  EXPECT_EQ(parent.child_position_seq, 6);
  EXPECT_EQ(
      std::get<wire::PickupEvent>(body_of(ByteWriter().u32(0xF74A).u32(1).u16(2).u16(3).bytes)).position_seq,
      3);
  EXPECT_EQ(
      std::get<wire::ObjDescEvent>(body_of(ByteWriter().u32(0xF625).u32(1).u32(0x11).u16(2).u16(3).bytes))
          .appearance_seq,
      3);
}

TEST(Messages, TextIsWindows1252AndMayHaveALongLength) {
  const std::string bytes =
      ByteWriter().u32(0xF7B1).u32(1).u32(0x1DF).u16(0xFFFF).u32(5).text("caf\xE9\x80").bytes;
  EXPECT_EQ(std::get<wire::Emote>(body_of(bytes)).text, "café€");
}

TEST(Messages, AnEmptyMovementHasNoAutonomousWord) {
  wire::CreateObject created{.physics = {.flags = 0x10002, .motion_table = TableId{9}}};
  const std::string bytes = wire::encode({wire::op::CreateObject}, created);
  created = std::get<wire::CreateObject>(body_of(bytes));
  EXPECT_FALSE(created.physics.autonomous);
  EXPECT_EQ(created.physics.motion_table, TableId{9});
}

TEST(Messages, ACountThatLiesIsMalformed) {
  const std::string bytes =
      ByteWriter().u32(0xF745).u32(1).u32(0x11).u32(0x40).u32(0).u32(0xFFFFFFFF).zeros(40).bytes;
  EXPECT_EQ(std::get<wire::Malformed>(body_of(bytes)).field, "children");
}

TEST(Messages, AMessageCutBeforeItsLastFieldIsMalformed) {
  std::set<std::size_t> kinds;
  for (const std::string& bytes : read_capture(session_pcap()).messages) {
    if (!kinds.insert(body_of(bytes).index()).second) continue;
    const std::size_t padded = encoded_again(bytes).size();
    for (std::size_t size = wire::read_envelope(as_bytes(bytes))->body_at; size + 3 < padded; ++size) {
      EXPECT_TRUE(std::holds_alternative<wire::Malformed>(body_of(bytes.substr(0, size))))
          << size << " of " << padded;
    }
  }
}

TEST(Messages, DamageAnywhereInACaptureLosesOnlyWhatItTouches) {
  std::mt19937 random(7);
  for (int round = 0; round < 150; ++round) {
    std::string bytes = session_pcap();
    const std::size_t first = 24 + random() % (bytes.size() - 24);
    for (int i = 0; i < 20; ++i)
      bytes[first + random() % (bytes.size() - first)] = static_cast<char>(random());
    const std::vector<std::string> before = read_capture(session_pcap().substr(0, first)).messages;
    const std::vector<std::string> all = read_capture(bytes).messages;
    ASSERT_GE(all.size(), before.size());
    EXPECT_TRUE(std::equal(before.begin(), before.end(), all.begin()));
  }
}

}  // namespace
}  // namespace acreplay::test
