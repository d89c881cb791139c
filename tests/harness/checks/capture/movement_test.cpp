// Movement as evidence: on made-up play, and on the real capture where it is at hand.
#include <nlohmann/json.hpp>

#include <numbers>

#include "tests/support/made_play.h"
#include "tests/support/program.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string academy_capture() { return shared_path("samples/captures/retail-2017-academy.pcap"); }

json group_in(const json& result, const std::string& name) {
  return *std::ranges::find_if(result["movement"], [&](const json& each) { return each["group"] == name; });
}

// Twelve turns on the spot, each of a whole number of frames. With the run key 45 of those pass in a second.
MadePlay& pivot_about(MadePlay& play, double radians_a_frame = 0.05, double frames_a_second = 45) {
  for (int frames = 15; frames < 27; ++frames) {
    play.play({.run = true}, {}).report_position().wait(0.1);
    play.play({.run = true, .turn = {Motion::TurnRight}}, {.turn = {Motion::TurnRight, 1.5}},
              frames / frames_a_second - 0.05);  // The echo takes that long.
    play.player_heading += frames * radians_a_frame * 180 / std::numbers::pi;
  }
  return play.play({.run = true}, {});
}

// Runs north at a rate of 2, and is seen every 18 frames. The server's positions keep the constraint slack.
MadePlay& stride_on(MadePlay& play, int strides, float metres_a_frame = 0.133333F) {
  const MadeKeys running{.run = true, .forward = {Motion::WalkForward}};
  const Movement echoed{.forward = {Motion::RunForward, 2}};
  play.player_heading = 0;
  play.play(running, echoed, 0.01).place(kMadePlayer, play.player_at);
  play.play({.run = true}, {}, 0.01).play(running, echoed, 0);
  for (int stride = 0; stride <= strides; ++stride) {
    play.player_at[1] += 18 * metres_a_frame;
    play.wait(0.3).report_position().place(kMadePlayer, play.player_at);
  }
  play.player_at[2] += 1;  // A step up hides the stop.
  return play.play({.run = true}, {}).play(running, echoed, 0.01).play({.run = true}, {});
}

class MovementEvidence : public ProgramTest {
 protected:
  MovementEvidence() { play.log_in(); }

  Arguments check(const Arguments& options = {}) const {
    Arguments arguments{"check", write("play.pcap", play.pcap())};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return arguments;
  }
  json result(Arguments options = {}) const {
    options.emplace_back("--json");
    return json::parse(acreplay(check(options)).out);
  }
  static Arguments through(const std::string& filter) {
    return {"--port", build_path("acreplay") + " replay {scenario} --data {data} | " + filter};
  }

  MadePlay play;
};

TEST_F(MovementEvidence, WholeFramesAreOnThePathOfTheCoreAndOfAPort) {
  stride_on(pivot_about(play), 12);
  for (const Arguments& tested : {Arguments(), {"--port", "acreplay port"}, through("cat")}) {
    const json found = result(tested);
    EXPECT_EQ(found["verdict"], "match") << found;
    EXPECT_EQ(group_in(found, "pivot right")["on_path"], 12);
    EXPECT_EQ(group_in(found, "stride")["on_path"], 12);
    EXPECT_EQ(group_in(found, "flight")["verdict"], "not_shown");
    for (const json& pace : found["pace"]) EXPECT_NEAR(pace["median"], 1, 0.01);
  }
}

TEST_F(MovementEvidence, AGroupThatDiffersShowsBothPosesAndAScenario) {
  pivot_about(play);
  const Arguments port{"--port", faulty_program("turn-rate-14") + " port"};
  const Outcome shown = acreplay(check(port));
  EXPECT_EQ(shown.exit, 1);
  EXPECT_THAT(
      shown.out,
      HasSubstr(
          "(metres and degrees, from where it began)\n  actual    its nearest point is x=0 y=0 turn=42.78"));
  write("bug.scn", result(port)["reproduction"].get<std::string>());
  EXPECT_EQ(acreplay({"check", "bug.scn"}).exit, 0);
  EXPECT_EQ(acreplay({"check", "bug.scn", port[0], port[1]}).exit, 1);
}

TEST_F(MovementEvidence, TheRightPointsAtTheWrongPaceDiffer) {
  pivot_about(play, 0.05, 40);
  const json found = result();
  EXPECT_EQ(group_in(found, "pivot right")["verdict"], "match");
  EXPECT_EQ(found["first"]["group"], "pace of turning");
  EXPECT_EQ(acreplay({"check", write("slow.scn", found["reproduction"].get<std::string>())}).exit, 1);
}

TEST_F(MovementEvidence, ItTakesFiveOffThePathToBlameTheCore) {
  const MadePlay begun = play;
  stride_on(play, 4, 0.13F);
  EXPECT_EQ(group_in(result(), "stride")["verdict"], "inconclusive");
  EXPECT_THAT(acreplay(check()).out, HasSubstr("too few of them"));
  EXPECT_EQ(acreplay(check({"--evidence", "movement"})).exit, 3);
  stride_on(play = begun, 5, 0.13F);
  EXPECT_EQ(acreplay(check()).exit, 1);
}

TEST_F(MovementEvidence, TheKindsCanBeChosenAndWhatIsLeftOutIsSaid) {
  pivot_about(play, 0.051);
  EXPECT_EQ(acreplay(check({"--evidence", "Movement"})).exit, 1);
  const Outcome echoes = acreplay(check({"--evidence", "echo,jump"}));
  EXPECT_EQ(echoes.exit, 0);
  EXPECT_THAT(echoes.out, HasSubstr("movements, which --evidence does not name"));
  const Outcome mistyped = acreplay(check({"--evidence", "movment"}));
  EXPECT_EQ(mistyped.exit, 2);
  EXPECT_THAT(mistyped.err, HasSubstr("'movement'"));
}

TEST_F(MovementEvidence, APortThatLacksAFieldSkipsGroupsByNameAndOneThatLosesALineDiffers) {
  pivot_about(play);
  const Outcome lacking = acreplay(check(through("sed 's/ heading=[^ ]*//'")));
  EXPECT_EQ(lacking.exit, 0);
  EXPECT_THAT(lacking.out, HasSubstr("pivot right: the port's State lacks heading (12 movements)"));
  EXPECT_EQ(result(through("grep -v State:"))["checks"]["movement"]["matched"], 0);
  EXPECT_EQ(acreplay(check(through("grep -v 'State:.* tick=99 '"))).exit, 1);
}

TEST_F(MovementEvidence, ADatIsUsedInPlaceOfTheBuiltInSteps) {
  stride_on(play, 12);
  EXPECT_EQ(acreplay(check()).exit, 0);
  const Outcome invented = acreplay(check({"--data", standin_dat_path()}));
  EXPECT_EQ(invented.exit, 1);
  EXPECT_THAT(invented.out, HasSubstr("if --data holds others"));
}

TEST_F(MovementEvidence, APlayerWhoIsNeverCreatedMustStrideLikeAHuman) {
  play = MadePlay();
  pivot_about(play.game_event().place(kMadePlayer, play.player_at));
  EXPECT_EQ(group_in(result(), "pivot right")["set_aside"]["unknown_body"], 12);
  stride_on(play, 6);
  EXPECT_EQ(group_in(result(), "pivot right")["on_path"], 12);
}

TEST_F(MovementEvidence, CasesAreWrittenWithNothingOfThePlayerAndCanFail) {
  stride_on(pivot_about(play), 12);
  ASSERT_EQ(acreplay({"cases", check()[1], "-o", "suite/traces"}).exit, 0);
  EXPECT_EQ(shell("ls suite/traces | cut -d- -f1 | sort -u | xargs").out, "echo pace pivot stride\n");
  EXPECT_EQ(shell("grep -rl Madeup suite").out, "");
  EXPECT_EQ(acreplay({"run", "suite", "--no-db"}).exit, 0);
  EXPECT_EQ(acreplay_with_fault("turn-rate-14", {"run", "suite", "--no-db"}).exit, 1);
  EXPECT_EQ(acreplay({"cases", write("idle.pcap", MadePlay().log_in().pcap()), "-o", "none"}).exit, 3);
}

TEST_F(MovementEvidence, TheAcademyGivesItsKnownTable) {
  SKIP_WITHOUT_SHARED();
  const json found = json::parse(acreplay({"check", academy_capture(), "--json"}).out);
  std::string table;
  for (const json& group : found["movement"]) {
    EXPECT_EQ(group["verdict"], "match");
    table += group["group"].get<std::string>() + ' ' + group["on_path"].dump() +
             group["frames_off_path"].dump() + ' ';
  }
  EXPECT_EQ(
      table,
      "pivot left 21[] pivot right 18[] stride 154[6194] arc left 48[1009,1962] "
      "arc right 69[841,961,2433,2636,3448] start 13[] start turning 9[2271] stop 35[] stop turning 9[772] "
      "reversal 6[] turn-to left 8[] turn-to right 10[] turn-to end 21[] flight 3[] ");
  EXPECT_EQ(found["pace"][0]["instances"], 20);
  EXPECT_NEAR(found["pace"][0]["median"], 0.975, 0.0005);
  EXPECT_EQ(found["pace"][1]["instances"], 33);
  EXPECT_NEAR(found["pace"][1]["median"], 0.990, 0.0005);
}

TEST_F(MovementEvidence, TheSuitesRetailCasesAreThoseOfTheAcademy) {
  SKIP_WITHOUT_SHARED();
  ASSERT_EQ(acreplay({"cases", academy_capture(), "-o", "made"}).exit, 0);
  EXPECT_EQ(shell("diff -r made '" + source_path("traces/retail") + "'").out, "");
}

class MovementFault : public ProgramTest, public testing::WithParamInterface<const char*> {};

TEST_P(MovementFault, TurnsTheRetailCasesRed) {
  EXPECT_EQ(acreplay_with_fault(GetParam(), {"run", "--no-db", "--filter", "retail/*"}).exit, 1);
}

TEST_P(MovementFault, TurnsTheAcademyRed) {
  SKIP_WITHOUT_SHARED();
  EXPECT_EQ(acreplay_with_fault(GetParam(), {"check", academy_capture(), "--evidence", "movement"}).exit, 1);
}

INSTANTIATE_TEST_SUITE_P(Planted, MovementFault,
                         testing::Values("moves-smoothly-at-the-interpreters-speed", "turns-smoothly",
                                         "entering-applies-no-frame", "every-frame-once",
                                         "turns-before-it-steps", "links-do-not-turn", "slice-is-a-thirtieth",
                                         "speed-lengthens-steps", "framerate-ignores-speed", "no-links",
                                         "links-at-speed-1", "stop-link-at-the-old-speed",
                                         "new-command-drops-links", "cycle-plays-out", "no-re-modify",
                                         "turn-to-does-not-snap", "turn-to-always-right",
                                         "turn-to-is-instant", "never-demotes", "turn-rate-14"));

}  // namespace
}  // namespace acreplay::test
