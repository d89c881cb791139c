// Pairing and the reasons for not judging, on made-up captures.
#include <gmock/gmock.h>

#include <limits>

#include "decoders/io/byte_writer.h"
#include "harness/checks/capture/check_capture.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

const MadeKeys kWalkKey{.forward = {Motion::WalkForward}};
const MadeKeys kRunKey{.run = true, .forward = {Motion::WalkForward}};
const Movement kWalks{.forward = {Motion::WalkForward}};
Movement runs_at(float rate) { return {.forward = {Motion::RunForward, rate}}; }

class MadeEvidence : public testing::Test {
 protected:
  MadeEvidence() { play.log_in(); }

  capture_check::Findings check() const {
    const std::string bytes = play.pcap();
    return capture_check::check_capture(capture_in_memory("made-up.pcap", as_bytes(bytes))).total;
  }

  // "2 matched, 1 unpaired".
  static std::string told(const capture_check::Tally& tally) {
    std::string text = std::to_string(tally.matched) + " matched";
    if (tally.differ > 0) text += ", " + std::to_string(tally.differ) + " differ";
    for (std::uint8_t reason = 0; reason < capture_check::kCannotTellCount; ++reason) {
      const std::size_t count = tally.cannot_tell_frames[reason].size();
      if (count > 0)
        text += ", " + std::to_string(count) + " " + std::string(name_of(capture_check::CannotTell{reason}));
    }
    return text;
  }
  std::string echoes() const { return told(check()[capture_check::EvidenceKind::Echo]); }
  std::string jumps() const { return told(check()[capture_check::EvidenceKind::Jump]); }
  MadePlay::Stamps& stamps() { return play.stamps[kMadePlayer]; }

  MadePlay play;
};

TEST_F(MadeEvidence, AWrongEchoDiffersAndIsNotPairedWithKeysThatWouldSuitIt) {
  play.keys(kWalkKey).keys({}).echo({}).echo(kWalks);
  EXPECT_EQ(echoes(), "0 matched, 2 differ");
}

TEST_F(MadeEvidence, TheStampsOfEchoesLeftOutAreStillSpent) {
  play.keys(kWalkKey).keys({}).keys(kWalkKey);
  stamps().movement += 2;
  play.echo(kWalks);
  EXPECT_EQ(echoes(), "1 matched");
  EXPECT_EQ(check().keys_sent, 3U);
}

TEST_F(MadeEvidence, TwoLostEchoesDoNotMakeACountRight) {
  play.keys({});
  ++stamps().movement;
  play.wait(4).keys(kWalkKey).keys({}).echo(kWalks);
  EXPECT_EQ(echoes(), "0 matched, 1 unpaired");
}

TEST_F(MadeEvidence, KeysThatWereHeldUpLeaveTheirEchoesInDoubt) {
  play.play(kWalkKey, kWalks)
      .keys(kWalkKey)
      .keys(kWalkKey)
      .echo(kWalks)
      .echo(kWalks)
      .wait(1)
      .play(kWalkKey, kWalks);
  std::vector<KeptDatagram> late = datagrams_of(play.pcap());
  std::swap(late[4].payload, late[5].payload);
  const std::string bytes = pcap_of(late);
  EXPECT_EQ(
      told(capture_check::check_capture(capture_in_memory("late.pcap", as_bytes(bytes))).total.tallies[0]),
      "2 matched, 2 unpaired");
}

TEST_F(MadeEvidence, KeysBehindTheirOwnEchoAreNotGivenTheNextOne) {
  play.echo(kWalks).keys(kWalkKey).keys({}).echo({}).echo({});  // The last is unasked.
  EXPECT_EQ(echoes(), "0 matched, 3 unpaired");
}

TEST_F(MadeEvidence, AceSpendsAStampOnAJumpAndTakesKeysByTheirOrder) {
  play = {};
  play.like_ace = true;
  play.log_in().keys(kWalkKey).echo(kWalks).jump({0, 3.12F, 4}).echo({});
  play.next_action_order = 4;
  play.keys(kWalkKey);
  play.next_action_order = 3;
  play.keys({}).echo({}).echo(kWalks);
  EXPECT_EQ(echoes(), "3 matched");
}

TEST_F(MadeEvidence, StampsCountInTheOrderOfArrivalAndKeysInTheOrderMade) {
  play.next_action_order = 2;
  play.keys({});
  play.next_action_order = 1;
  play.keys(kWalkKey).echo({}).echo(kWalks);
  EXPECT_EQ(echoes(), "2 matched");
}

TEST_F(MadeEvidence, StampsWrap) {
  play = {};
  stamps() = {.movement = 0xFFFE, .server_control = 0xFFFF};
  play.log_in().play(kWalkKey, kWalks, 0).play({}, {}, 0).play(kWalkKey, kWalks, 0);
  play.move(kMadePlayer, Movement{}).wait(1).play(kWalkKey, kWalks);
  EXPECT_EQ(echoes(), "4 matched");
}

TEST_F(MadeEvidence, AStampSpentUnaskedSpoilsOnlyItsSpan) {
  play.play(kWalkKey, kWalks).keys({}).echo({}).echo({}).wait(1).play(kWalkKey, kWalks);
  EXPECT_EQ(echoes(), "2 matched, 2 unpaired");
}

TEST_F(MadeEvidence, AMissingOrderSpoilsTheSpansOnBothSides) {
  play.play(kWalkKey, kWalks).play({}, {});
  ++play.next_action_order;
  play.play(kWalkKey, kWalks).play({}, {});
  EXPECT_EQ(echoes(), "2 matched, 2 unpaired");
}

TEST_F(MadeEvidence, ARepeatedOrderIsNoFalseAlarm) {
  play.play(kWalkKey, kWalks).play({}, {});
  --play.next_action_order;
  play.play(kWalkKey, kWalks).play({}, {}).play(kWalkKey, kWalks);
  EXPECT_EQ(echoes(), "1 matched, 4 unpaired");
}

TEST_F(MadeEvidence, KeysMayCrossAServerMessageOnlyIfTheyAreRecent) {
  play.play(kWalkKey, kWalks, 0.1).keys({}).wait(0.1).move(kMadePlayer, Movement{}).wait(1);
  EXPECT_EQ(echoes(), "1 matched");
  play.play(kWalkKey, kWalks, 0.1).keys({}).wait(0.6).move(kMadePlayer, Movement{});
  EXPECT_EQ(echoes(), "1 matched, 1 unpaired");
}

TEST_F(MadeEvidence, StaleKeysAndRepeatedEchoesAreLeftOut) {
  play.move(kMadePlayer, Movement{});
  --stamps().server_control;
  play.keys({.turn = {Motion::TurnLeft}});
  ++stamps().server_control;
  play.play(kWalkKey, kWalks);
  --stamps().movement;
  play.echo({});
  EXPECT_EQ(echoes(), "1 matched");
  EXPECT_EQ(check().keys_stale, 1U);
}

TEST_F(MadeEvidence, AMissedServerMessageSpoilsTheOpenSpanAndTheNext) {
  play.play(kWalkKey, kWalks);
  ++stamps().server_control;
  play.play({}, {}).play(kWalkKey, kWalks);
  EXPECT_EQ(echoes(), "1 matched, 2 unpaired");
}

TEST_F(MadeEvidence, NoKeyUnderTheServersControlCannotBeTold) {
  play.move(kMadePlayer, Movement{.forward = {Motion::Sleeping}}).wait(1);
  play.play({}, {.forward = {Motion::Sleeping}}).play(kWalkKey, kWalks);
  EXPECT_EQ(echoes(), "1 matched, 1 server control");
}

TEST_F(MadeEvidence, NoEchoIsJudgedByARateThatOnlyItShows) {
  for (const float rate : {2.0F, 2.0F, 3.0F, 3.0F}) play.play(kRunKey, runs_at(rate)).play({.run = true}, {});
  EXPECT_EQ(echoes(), "6 matched, 2 run rate");
}

TEST_F(MadeEvidence, AMoveToConfirmsTheRate) {
  play.move(kMadePlayer, {.type = wire::MovementKind::MoveToPosition, .style = 0x3D, .run_rate = 2});
  play.wait(1).play(kRunKey, runs_at(2));
  EXPECT_EQ(echoes(), "1 matched");
}

TEST_F(MadeEvidence, InMidPlayTheFirstSpanHasNoBaseAndTheKeysGiveTheStyle) {
  play = {};
  stamps() = {.instance = 7, .movement = 500, .server_control = 40};
  const MadeKeys in_magic{.forward = {Motion::WalkForward}, .style = Motion::Magic};
  play.keys(in_magic);
  EXPECT_THAT(check().why_inconclusive(), testing::HasSubstr("the player is unknown"));
  play.echo({Motion::Magic, {Motion::WalkForward}}).wait(1).play({.style = Motion::Magic}, {Motion::Magic});
  EXPECT_EQ(echoes(), "1 matched, 1 unpaired");
}

TEST_F(MadeEvidence, AJumpIsNotJudgedWithoutTheKeysBeforeIt) {
  play.jump({0, 0, 4}).wait(2).play(kWalkKey, kWalks);
  ++play.next_action_order;
  play.jump({0, 0, 4});
  EXPECT_EQ(jumps(), "0 matched, 2 unpaired");
}

TEST_F(MadeEvidence, NorUnderTheServersControlOrAtAnUnconfirmedRate) {
  play.play(kRunKey, runs_at(2)).jump({0, 8, 4}).wait(2).move(kMadePlayer, Movement{}).jump({0, 0, 4});
  EXPECT_EQ(jumps(), "0 matched, 1 server control, 1 run rate");
}

TEST_F(MadeEvidence, AJumpUphillWaitsForTheFlatWorldToLand) {
  play.play(kWalkKey, kWalks).jump({0, 3.12F, 9}).wait(0.3).jump({0, 3.12F, 9});
  EXPECT_EQ(jumps(), "2 matched");
}

TEST_F(MadeEvidence, AJumpThatTheRunKeyMayExplainSaysSo) {
  play.play(kWalkKey, kWalks).jump({0, 8, 4}).wait(2).play({.run = true}, {});
  const capture_check::Findings found = check();
  ASSERT_EQ(found.differences.size(), 1U);
  EXPECT_TRUE(found.differences[0].question.run_key_moved);
  EXPECT_THAT(field_names(Function::Interp, found.differences[0].fields), testing::ElementsAre("vy"));
}

TEST_F(MadeEvidence, ImpossibleNumbersAreDamageAndNoDifference) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  play.play(kWalkKey, kWalks).play({}, {}).play({.forward = {Motion::WalkForward, kNan}}, kWalks);
  play.jump({kNan, 0, 4}).jump({0, 0, 4}, 0).play({}, {.forward = {Motion::RunForward, kNan}});
  EXPECT_EQ(check().verdict(), Verdict::Match);
  EXPECT_EQ(check().unusable, 4U);
}

}  // namespace
}  // namespace acreplay::test
