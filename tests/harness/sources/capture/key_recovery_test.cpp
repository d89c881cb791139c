// The player's calls, rebuilt from made-up MoveToStates.
#include "tests/harness/sources/capture/converted.h"

namespace acreplay::test {
namespace {

using TextLines = std::vector<std::string>;

class RecoveredKeys : public testing::Test {
 protected:
  // The player has control, and no key is down.
  RecoveredKeys() {
    play.log_in().keys({.turn = left}).keys({});
    since_last_look();
  }

  TextLines since_last_look() {
    TextLines all = convert(play).lines({"do_motion", "stop_motion", "stop_completely", "hold_run",
                                         "charge_jump", "cancel_long_jump", "jump", "set_rates"});
    const auto seen = static_cast<std::ptrdiff_t>(std::exchange(seen_, all.size()));
    return {all.begin() + seen, all.end()};
  }

  const from_capture::AxisKey ahead{Motion::WalkForward}, left{Motion::TurnLeft};
  MadePlay play;

 private:
  std::size_t seen_ = 0;
};

TEST_F(RecoveredKeys, PressesAndReleasesFollowTheRunKey) {
  play.keys({.run = true, .forward = ahead}).keys({.run = true, .forward = {Motion::WalkBackwards}}).keys({});
  EXPECT_EQ(since_last_look(), (TextLines{"hold_run on=1", "do_motion WalkForward", "do_motion WalkBackwards",
                                          "hold_run on=0", "stop_motion WalkBackwards"}));
}

TEST_F(RecoveredKeys, MessagesAreTakenInTheOrderInWhichTheyWereMade) {
  ++play.next_action_order;
  play.keys({});
  play.next_action_order -= 2;
  play.keys({.forward = ahead});
  EXPECT_EQ(since_last_look(), (TextLines{"do_motion WalkForward", "stop_motion WalkForward"}));
}

TEST_F(RecoveredKeys, AutorunCarriesItsOwnHoldKeyAndAPoseEndsWithReady) {
  play.keys({.forward = {Motion::WalkForward, 1, HoldKey::Run}})
      .keys({.forward = {Motion::Sitting}})
      .keys({});
  EXPECT_EQ(since_last_look(), (TextLines{"do_motion WalkForward hold_key=run set_hold_key=0",
                                          "do_motion Sitting", "do_motion Ready"}));
}

TEST_F(RecoveredKeys, TakingControlAppliesTheKeysThatWereAlreadyDown) {
  play.keys({.forward = ahead}).move(kMadePlayer, Movement{});
  since_last_look();
  play.keys({.forward = ahead, .turn = left});
  EXPECT_EQ(since_last_look(),
            (TextLines{"stop_completely take_control=1", "hold_run on=0", "do_motion WalkForward",
                       "stop_motion SideStepRight", "stop_motion TurnRight", "stop_motion SideStepRight",
                       "do_motion TurnLeft"}));
}

TEST_F(RecoveredKeys, AKeyThatWasHeldThroughoutResumesOnceThePlayerIsFree) {
  play.keys({.forward = ahead}).wait(1).move(kMadePlayer, Movement{}).wait(3).keys({});
  EXPECT_THAT(convert(play).lines({"update_motion", "stop_completely", "do_motion", "stop_motion", "tick"}),
              testing::Contains("do_motion WalkForward").Times(2));
  EXPECT_EQ(since_last_look().back(), "stop_motion WalkForward");
}

TEST_F(RecoveredKeys, AutorunAndAKeyThatWasPressedAnewDoNotResume) {
  for (const from_capture::AxisKey& key : {ahead, {Motion::WalkForward, 1, HoldKey::Run}}) {
    MadePlay own = play;
    own.keys({.forward = key}).wait(1).move(kMadePlayer, Movement{}).wait(3);
    own.keys(key == ahead ? MadeKeys{.forward = ahead} : MadeKeys{});
    // The three seconds pass in one go, with nothing in between.
    EXPECT_THAT(convert(own).lines({"tick"}), testing::Contains("tick 90"));
  }
}

TEST_F(RecoveredKeys, KeysThatCrossedAServerMessageOrComeFromTheDeadDoNothing) {
  play.move(kMadePlayer, Movement{});
  --play.stamps[kMadePlayer].server_control;
  play.keys({.forward = ahead});
  ++play.stamps[kMadePlayer].server_control;
  play.move(kMadePlayer, Movement{.forward = {Motion::Dead}}).keys({.turn = left});
  EXPECT_EQ(since_last_look(), TextLines{});
}

TEST_F(RecoveredKeys, TwoAxesTogetherOrACastAreACompleteStop) {
  play.keys({.forward = ahead})
      .keys({.forward = ahead, .turn = left})
      .keys({})
      .keys({.forward = ahead})
      .keys({});
  play.report_position().send(wire::op::action::CastUntargetedSpell, wire::CastUntargetedSpell{});
  EXPECT_EQ(since_last_look(), (TextLines{"do_motion WalkForward", "do_motion TurnLeft", "stop_completely",
                                          "do_motion WalkForward", "stop_completely"}));
}

TEST_F(RecoveredKeys, AnEmoteStopsThePlayerAndPlaysOnce) {
  const wire::Action wave{wire_index(Motion::Wave), 1, true};
  play.keys({}).keys({.actions = {wave}}).keys({.turn = left, .actions = {wave}});
  EXPECT_EQ(since_last_look(),
            (TextLines{"stop_completely", "do_motion Wave stamp=1", "do_motion TurnLeft"}));
}

TEST_F(RecoveredKeys, TheJumpKeyIsSeenWithOrWithoutTheLongJumpBit) {
  play.keys({.long_jump = true})
      .keys({})
      .keys({.forward = ahead})
      .keys({.forward = ahead})
      .jump({0, 3, 2}, 0.5);
  EXPECT_EQ(since_last_look(), (TextLines{"charge_jump", "cancel_long_jump", "do_motion WalkForward",
                                          "charge_jump", "set_rates jump_vz=4", "jump extent=0.5"}));
}

TEST_F(RecoveredKeys, TheRunRateIsThatOfTheNextEcho) {
  const MadeKeys running{.run = true, .forward = ahead};
  play.play(running, {.forward = {Motion::RunForward, 2}})
      .play({.run = true}, {})
      .play(running, {.forward = {Motion::RunForward, 3}});
  const Converted result = convert(play);
  EXPECT_THAT(result.lines({"spawn", "set_rates"}),
              testing::ElementsAre(testing::HasSubstr("run_rate=2"), "set_rates run_rate=3"));
}

}  // namespace
}  // namespace acreplay::test
