// What reaches an object, and as which verbs. The captures are made up.
#include <fmt/format.h>

#include <limits>

#include "decoders/scenario/scenario_writer.h"
#include "harness/sources/capture/replay_clock.h"
#include "tests/harness/sources/capture/converted.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CaptureGates : public testing::Test {
 protected:
  CaptureGates() { play.log_in(); }

  static Movement walking_at(float speed) { return {.forward = {Motion::WalkForward, speed}}; }
  MadePlay::Stamps& drudge() { return play.stamps[kDrudge]; }

  MadePlay play;
};

TEST_F(CaptureGates, AnObjectGetsItsMovementAndStateBeforeItEntersTheWorld) {
  play.create(kDrudge,
              {.movement = made_movement(walking_at(1)), .state = wire::kStateGravity | wire::kStateHidden});
  const Converted result = convert(play);
  EXPECT_THAT(result.verbs_of(kDrudge), ElementsAre("spawn", "update_motion", "set_state", "enter_world"));
  EXPECT_THAT(result.lines({"spawn"})[1], HasSubstr("pos=202,394,0"));
  EXPECT_EQ(result.scenario.header.stand_in, StandIn::Plausible);
  EXPECT_THAT(scenario_text(result.scenario), testing::Not(HasSubstr("Madeup")));
}

TEST_F(CaptureGates, MessagesWaitForTheirObjectAndKeepTheirFrames) {
  play.move(kDrudge, walking_at(2)).move(kDrudge, walking_at(3)).wait(1);
  drudge() = {};
  const Converted result = convert(play.create(kDrudge));
  EXPECT_THAT(result.verbs_of(kDrudge),
              ElementsAre("spawn", "enter_world", "update_motion", "update_motion"));
  EXPECT_EQ(result.scenario.steps.rbegin()[1].line, 4U);
  EXPECT_EQ(result.conversion.gates.update_motion.held, 2U);
  EXPECT_EQ(result.conversion.gates.update_motion.still_held, 0U);
  EXPECT_THAT(result.conversion.assumptions, testing::IsEmpty());
}

TEST_F(CaptureGates, ANewerInstanceWaitsAndReplacesAndAnOlderOneIsDropped) {
  play.create(kDrudge);
  drudge().instance = 1;
  play.move(kDrudge, walking_at(2));
  drudge().movement = 0;
  play.create(kDrudge);
  drudge() = {.movement = 9, .server_control = 9};
  play.move(kDrudge, walking_at(3)).create(kDrudge);
  EXPECT_THAT(convert(play).verbs_of(kDrudge),
              ElementsAre("spawn", "enter_world", "despawn", "spawn", "enter_world", "update_motion"));
}

TEST_F(CaptureGates, AnOldServerControlStampDropsTheMessageButSpendsItsMovementStamp) {
  drudge() = {.movement = 0xFFFF, .server_control = 5};
  play.create(kDrudge);
  drudge().server_control = 0;
  play.move(kDrudge, walking_at(2));
  drudge() = {.movement = 0xFFFF, .server_control = 5};
  play.move(kDrudge, walking_at(3)).move(kDrudge, walking_at(4));
  EXPECT_THAT(convert(play).lines({"update_motion"}), ElementsAre(HasSubstr("forward_speed=4")));
}

TEST_F(CaptureGates, TheSameInstanceAgainIsOnlyWhatIsNewInIt) {
  play.create(kDrudge).create(kDrudge, {.movement = made_movement(walking_at(2))});
  drudge().movement = 1;
  play.create(kDrudge, {.movement = made_movement(walking_at(3))});
  const Converted result = convert(play);
  EXPECT_THAT(result.verbs_of(kDrudge), ElementsAre("spawn", "enter_world", "update_motion"));
  EXPECT_THAT(result.lines({"update_motion"}), ElementsAre(HasSubstr("forward_speed=3")));
}

TEST_F(CaptureGates, AChildWaitsForItsParentHoweverLongTheChain) {
  constexpr std::uint32_t kLength = 3000;
  for (std::uint32_t link = 1; link <= kLength; ++link)
    play.create(ObjectId{link}, {.creature = false, .parent = ObjectId{link + 1}});
  const Converted result = convert(play.create(ObjectId{kLength + 1}));
  EXPECT_THAT(result.verbs_of(ObjectId{1}), ElementsAre("spawn", "set_state"));
  EXPECT_EQ(result.conversion.gates.create_object.held, kLength);
}

TEST_F(CaptureGates, OthersAreDeletedOrPickedUpButThePlayerIsNeverDeleted) {
  play.create(kDrudge).send(wire::op::Inventory_PickupEvent, wire::PickupEvent{kDrudge, 0, 1});
  play.send(wire::op::DeleteObject, wire::DeleteObject{kDrudge})
      .send(wire::op::DeleteObject, wire::DeleteObject{kMadePlayer});
  const Converted result = convert(play.place(kDrudge, {}));
  EXPECT_THAT(result.verbs_of(kDrudge), ElementsAre("spawn", "enter_world", "leave_world", "despawn"));
  EXPECT_THAT(result.verbs_of(kMadePlayer), ElementsAre("spawn", "enter_world"));
}

TEST_F(CaptureGates, PositionsHeedTheTeleportAndForceStamps) {
  MadePlay::Stamps& stamps = play.stamps[kMadePlayer];
  stamps.teleport = 1;
  play.place(kMadePlayer, {1, 0, 0});
  stamps.teleport = 0;
  play.place(kMadePlayer, {2, 0, 0}).report_position();
  stamps = {.teleport = 1, .force = 1};
  play.place(kMadePlayer, {3, 0, 0}).place(kMadePlayer, {4, 0, 0});
  EXPECT_THAT(convert(play).lines({"update_position", "report_position"}),
              ElementsAre("update_position pos=193,384,0 heading=0 teleport=1",
                          "update_position pos=195,384,0 heading=0 force=1",
                          "update_position pos=196,384,0 heading=0"));
}

TEST_F(CaptureGates, AFlightEndsAtTheNextReportWithContactUnlessATeleportComesFirst) {
  play.create(kDrudge)
      .throw_up(kDrudge, 4)
      .place(kDrudge, {10, 10, 1}, false)
      .wait(1)
      .place(kDrudge, {10, 10, -2});
  play.throw_up(kDrudge, 5);
  ++drudge().teleport;
  play.place(kDrudge, {10, 10, 30}).jump({0, 0, 3}, 0.5);
  play.player_at[2] = -3;
  play.wait(1).report_position();
  EXPECT_THAT(convert(play).lines({"vector_update", "jump", "set_rates"}),
              ElementsAre("vector_update velocity=0,0,4 land_z=-2", "vector_update velocity=0,0,5",
                          "set_rates jump_vz=6", "jump extent=0.5 land_z=-3"));
}

TEST_F(CaptureGates, InMidPlayWhatIsNeverCreatedIsAssumedAndSaidToBe) {
  play = {};
  drudge() = {.instance = 3, .movement = 0x9000, .server_control = 0x9000, .position = 0x9000, .teleport = 2};
  play.place(kDrudge, {5, 5, 1}).move(kDrudge, walking_at(2)).place(kDrudge, {6, 5, 1});
  play.keys({.forward = {Motion::WalkForward}, .style = Motion::Magic}).game_event();
  const Converted result = convert(play);
  EXPECT_THAT(result.lines({"spawn"}), ElementsAre(HasSubstr("pos=197,389,1"), HasSubstr("kind=player")));
  EXPECT_THAT(result.lines({"update_position"}), ElementsAre("update_position pos=198,389,1 heading=0"));
  EXPECT_EQ(result.lines({"do_motion"}).front(), "do_motion Magic");
  EXPECT_EQ(result.conversion.assumptions.size(), 4U);
  EXPECT_THAT(scenario_text(result.scenario), HasSubstr("# assumed: 0x80000002 is never created"));
}

TEST_F(CaptureGates, TheNumberingIsToldFromStylesThenActionsThenTheDate) {
  const auto numbering = [](std::int64_t time_us, std::uint16_t style,
                            std::vector<wire::Action> actions = {}) {
    MadePlay made;
    made.time_us = time_us;
    made.log_in().move(kMadePlayer, made_movement({.style = Motion{style}}, std::move(actions)));
    return convert(made).scenario.header.numbering;
  };
  constexpr std::int64_t kIn2013 = 1'380'000'000'000'000, kIn2017 = 1'485'000'000'000'000;
  EXPECT_EQ(numbering(kIn2013, 0x3D), Numbering::Of2013);
  EXPECT_EQ(numbering(kIn2017, 0x3D), Numbering::Late);
  EXPECT_EQ(numbering(0, 0x3D), Numbering::Late);
  EXPECT_EQ(numbering(kIn2013, 0x13B), Numbering::Late);
  EXPECT_EQ(numbering(kIn2017, 0x138), Numbering::Of2013);
  EXPECT_EQ(numbering(kIn2013, 0x3D, {{0x19B, 1}}), Numbering::Late);
}

TEST_F(CaptureGates, SizesComeFromTheSetupIfThereIsOne) {
  const GameData data = GameData::load(standin_dat_path(), ignore_warning);
  const auto& setup = *data.dat()->setup(SetupId{0x02000001});
  EXPECT_THAT(convert(play, {.data = data}).lines({"spawn"}),
              ElementsAre(HasSubstr(fmt::format("radius={} height={}", setup.radius, setup.height))));
}

TEST_F(CaptureGates, HostileValuesStillGiveAScenarioThatRuns) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN(),
                  kInfinite = std::numeric_limits<float>::infinity();
  play.create(ObjectId::None).move(ObjectId::None, walking_at(1)).create(kDrudge, {.at = {kNan, 0, 0}});
  play.place(kDrudge, {1e38F, 0, 0})
      .place(kDrudge, {-0.0F, 0, -0.0F})
      .throw_up(kDrudge, kInfinite)
      .move(kDrudge, walking_at(kNan));
  play.move(kDrudge,
            made_movement({Motion{0xFFFF}, {Motion::None, 1e38F}}, {{0xFFFF, 1, false, kNan}, {0, 2}}))
      .wait(1);
  for (std::uint8_t type = 1; type < 11; ++type) {
    play.move(kDrudge, {.type = wire::MovementKind{type},
                        .target = type % 4 == 0 ? kDrudge : ObjectId::None,
                        .destination = {0, {kNan, 0, 0}},
                        .move = {~0U, kNan, -1, kInfinite, -1e38F},
                        .run_rate = kNan,
                        .turn = {~0U, 0, 1e38F}})
        .wait(0.2);
  }
  play.keys({.forward = {Motion{0xFFFFFFFF}, kNan, HoldKey{9}}, .style = Motion::None})
      .jump({kNan, 0, kInfinite}, -1)
      .wait(1);
  const Converted result = convert(play.game_event());
  EXPECT_THAT(result.conversion.assumptions.back().text, HasSubstr("impossible values"));
}

TEST_F(CaptureGates, TimeNeverGoesBackAndALeapIsShortened) {
  play.wait(1).game_event().wait(-0.5).game_event().wait(1.5).game_event();
  EXPECT_EQ(convert(play).ticks(), 90U);
  play.wait(-1e6).game_event().wait(1e9).game_event();
  EXPECT_EQ(convert(play).ticks(), 90U + 70 * 30);
  EXPECT_EQ(convert(play).conversion.assumptions.size(), 2U);
}

TEST(ReplayClock, GrowsOnlyWithTheMessagesWhateverTheirTimes) {
  from_capture::ReplayClock clock;
  std::int64_t played = 0;
  for (int leap = 0; leap < 100; ++leap) {
    clock.advance_to(std::numeric_limits<std::int64_t>::min());
    played = clock.advance_to(std::numeric_limits<std::int64_t>::max());
  }
  EXPECT_EQ(played, (100 * 10 + 1800) * std::int64_t{1'000'000});
}

}  // namespace
}  // namespace acreplay::test
