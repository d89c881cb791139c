// What `check` and `audit` find, as `acreplay view` shows it.
#include "tests/support/made_play.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class ViewFindings : public ProgramTest {
 protected:
  // The server echoes the second walk at twice its speed.
  static void play_a_visit(MadePlay& play, float second_speed) {
    play.log_in().wait(2);
    for (const float speed : {1.0F, second_speed})
      play.play({.forward = {Motion::WalkForward}}, {.forward = {Motion::WalkForward, speed}}).play({}, {});
  }
  std::string view(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"view", "--png", "a.png", "--size", "320x240"});
    const Outcome outcome = acreplay(arguments);
    EXPECT_EQ(outcome.exit, 0) << outcome;
    return outcome.err;
  }
  // That of the first divergence.
  std::string frame_in(Arguments command) const {
    command.emplace_back("--json");
    const Outcome outcome = acreplay(command);
    EXPECT_EQ(outcome.exit, 1) << outcome;
    const std::string key = "\"frame\": ";
    return std::to_string(std::stoi(outcome.out.substr(outcome.out.find(key) + key.size())));
  }
};

TEST_F(ViewFindings, ACaptureThatMatchesOpensWhereThePlayerFirstMoves) {
  MadePlay play;
  play_a_visit(play, 1);
  EXPECT_THAT(view({write("right.pcap", play.pcap())}),
              HoldsPattern("MATCH: 4 echoes.*showing tick 9[0-9],"));
}

TEST_F(ViewFindings, ACaptureHasTheVerdictOfCheckAndOpensAtItsFinding) {
  MadePlay play;
  play_a_visit(play, 2);
  write("wrong.pcap", play.pcap());
  ASSERT_EQ(acreplay({"check", "wrong.pcap"}).exit, 1);
  for (const Arguments& arguments : {Arguments{"wrong.pcap"}, {"wrong.pcap", "--port", "acreplay port"}}) {
    EXPECT_THAT(view(arguments),
                testing::AllOf(HasSubstr("DIVERGED"), Not(HasSubstr("MATCH")), HasSubstr("showing tick 154"),
                               HasSubstr("the echo differs in forward_speed: recorded 2, computed 1")));
  }
}

TEST_F(ViewFindings, AFrameChoosesItsVisit) {
  MadePlay play;
  play_a_visit(play, 1);
  play_a_visit(play, 2);
  write("two.pcap", play.pcap());
  const std::string frame = frame_in({"check", "two.pcap"});
  EXPECT_THAT(
      view({"two.pcap", "--frame", frame}),
      testing::AllOf(HasSubstr("only visit 2 is shown"), HasSubstr("frame " + frame + ": the echo differs")));
  EXPECT_THAT(
      view({"two.pcap", "--frame", "3"}),
      testing::AllOf(HasSubstr("DIVERGED"), HasSubstr("only visit 1"), Not(HasSubstr("the echo differs"))));
  EXPECT_THAT(acreplay({"view", "two.pcap", "--frame", "9999", "--png", "a.png"}).err,
              HasSubstr("is in frames 1 to"));
}

TEST_F(ViewFindings, AnAuditsFindingIsAtItsFrame) {
  const std::string capture =
      write("leap.pcap", MadePlay().log_in().keys({}).jump({0, 0, 4}, 2).wait(1).keys({}).pcap());
  const std::string frame = frame_in({"audit", capture});
  EXPECT_THAT(view({capture, "--frame", frame}),
              HasSubstr("frame " + frame + ": audit: the client breaks jump-range"));
  EXPECT_THAT(view({capture, "--frame", frame, "--allow", "jump-range"}),
              Not(HasSubstr("breaks jump-range")));
}

TEST_F(ViewFindings, MovementThatDiffersIsAFinding) {
  MadePlay play;
  play.log_in();
  // The player turns the wrong way.
  for (int turn = 0; turn < 9; ++turn) {
    play.play({.run = true}, {}).report_position().wait(0.1);
    play.play({.run = true, .turn = {Motion::TurnRight}}, {.turn = {Motion::TurnRight, 1.5}}, 0.3);
    play.player_heading -= 41;
  }
  const std::string capture = write("left.pcap", play.play({.run = true}, {}).pcap());
  ASSERT_EQ(acreplay({"check", capture}).exit, 1);
  EXPECT_THAT(view({capture}), HoldsPattern("DIVERGED.*frame [0-9]+: the movement differs"));
}

TEST_F(ViewFindings, AMatchOfTheSidesDoesNotHideAFailedExpectLine) {
  write("a.scn", "spawn 1 table=0x09000001\ntick 5\nexpect State 1 substate=Sitting\ntick 5\n");
  EXPECT_THAT(
      view({"a.scn", "--port", "acreplay port"}),
      testing::AllOf(HasSubstr("DIVERGED"), HasSubstr("the two sides agree"), HasSubstr("line 3: 'expect")));
}

}  // namespace
}  // namespace acreplay::test
