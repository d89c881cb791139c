// `check CAPTURE` as a user runs it: on made-up play, and on the real captures where they are at hand.
#include <nlohmann/json.hpp>

#include "tests/support/made_play.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string academy() { return shared_path("samples/captures/retail-2017-academy.pcap"); }

json counts(int matched, int differ, int cannot_tell) {
  return {{"matched", matched}, {"differ", differ}, {"cannot_tell", cannot_tell}};
}

class CheckCapture : public ProgramTest {
 protected:
  std::string tour(const std::string& name = "made-up.pcap") const {
    return write(name, made_up_tour().pcap());
  }
};

TEST_F(CheckCapture, TheMadeUpTourMatchesAndShowsEverything) {
  const json result = json::parse(acreplay({"check", tour(), "--json"}).out);
  EXPECT_EQ(result["verdict"], "match");
  EXPECT_EQ(result["checks"],
            (json{{"echo", counts(29, 0, 1)}, {"jump", counts(4, 0, 0)}, {"movement", counts(0, 0, 0)}}));
  EXPECT_EQ(result["compared"], 33);
  EXPECT_TRUE(result["first"].is_null());
  for (const auto& [activity, count] : result["spread"]["echo"].items()) EXPECT_GT(count, 0) << activity;
  EXPECT_THAT(acreplay({"check", tour(), "--evidence", "echo,jump"}).out,
              testing::Not(HasSubstr("not shown")));
}

TEST_F(CheckCapture, TheFirstDifferenceIsShownWithItsKeysAndCanBeReproduced) {
  const Outcome shown = acreplay_with_fault("left-turn-not-negated", {"check", tour(), "--verbose"});
  EXPECT_EQ(shown.exit, 1);
  EXPECT_THAT(shown.out, HasSubstr("the echo in frame 6 of made-up.pcap"));
  EXPECT_THAT(shown.out, HasSubstr("WalkForward + TurnLeft, with the run key (frame 5)"));
  EXPECT_THAT(shown.out, HasSubstr("do_motion 0x50000001 TurnLeft"));
  EXPECT_THAT(shown.out, HasSubstr("2 of 2 turning left"));

  const json result =
      json::parse(acreplay_with_fault("left-turn-not-negated", {"check", tour(), "--json"}).out);
  EXPECT_EQ(result["first"]["fields"], json{"turn_speed"});
  EXPECT_EQ(result["first"]["expected"]["line"], 6);
  write("bug.scn", result["reproduction"].get<std::string>());
  EXPECT_EQ(acreplay({"check", "bug.scn"}).exit, 0);
  EXPECT_EQ(acreplay_with_fault("left-turn-not-negated", {"check", "bug.scn"}).exit, 1);
}

TEST_F(CheckCapture, APortIsJudgedByItsInterpLinesAlone) {
  const auto through = [&](const std::string& filter) {
    return acreplay(
        {"check", tour(), "--port", build_path("acreplay") + " replay {scenario} --data {data} | " + filter});
  };
  EXPECT_EQ(through("grep ' Interp:'").exit, 0);
  EXPECT_THAT(through("grep ' Interp:' | sed 3d").out, HasSubstr("no Interp line with id=00000003"));
  EXPECT_THAT(through("grep ' Interp:' | sed 3p").out,
              HasSubstr("more than one Interp line with id=00000003"));
  EXPECT_THAT(through("sed 's/ long_jump=[0-9]*//'").out, HasSubstr("does not report: long_jump"));
  EXPECT_EQ(through("grep ' Interp:' | sed 's/ style=.*//'").exit, 3);
  EXPECT_EQ(acreplay({"check", tour(), "--port", faulty_program("backward-factor-066") + " port"}).exit, 1);

  const Outcome crashed =
      acreplay({"check", tour(), "--port", "echo {scenario} >/dev/null; echo oops >&2; exit 7"});
  EXPECT_EQ(crashed.exit, 1);
  EXPECT_THAT(crashed.out, HasSubstr("oops"));
}

TEST_F(CheckCapture, ClientsAreSummedUnlessOneIsPicked) {
  MadePlay play = made_up_tour();
  play.client.port += 1;
  play.player = ObjectId{0x50000002};
  play.log_in().play({.forward = {Motion::WalkForward}}, {.forward = {Motion::WalkForward, 2}});
  write("two.pcap", play.pcap());
  EXPECT_EQ(json::parse(acreplay({"check", "two.pcap", "--json"}).out)["checks"]["echo"], counts(29, 1, 1));
  EXPECT_THAT(acreplay({"check", "two.pcap"}).out, HasSubstr("visit 2"));
  EXPECT_EQ(acreplay({"check", "two.pcap", "--client", "1"}).exit, 0);
  EXPECT_EQ(acreplay({"check", "two.pcap", "--client", "0x50000002"}).exit, 1);
}

TEST_F(CheckCapture, AFolderHasALineForEachCaptureAndSurvivesABadOne) {
  tour("day/a.pcap");
  write("day/b.pcap", MadePlay().log_in().pcap());
  write("day/c.pcap", MadePlay().pcap());
  const Outcome outcome = acreplay({"check", "day", "--verbose"});
  EXPECT_EQ(outcome.exit, 3) << "one of them was not checked";
  EXPECT_THAT(outcome.out, HoldsPattern("match +day/a.pcap: 29 echoes"));
  EXPECT_THAT(outcome.out, HoldsPattern("inconclusive +day/b.pcap"));
  EXPECT_THAT(outcome.out, HoldsPattern("unreadable +day/c.pcap"));
  EXPECT_EQ(acreplay({"check", "day/c.pcap"}).exit, 2);
}

TEST_F(CheckCapture, AnAceServerIsNeverCalledRetail) {
  MadePlay play;
  play.like_ace = true;
  play.log_in().play({.forward = {Motion::WalkForward}}, {.forward = {Motion::WalkForward}});
  const Outcome outcome = acreplay({"check", write("ace.pcap", play.pcap())});
  EXPECT_THAT(outcome.out, HasSubstr("whose echoes differ from retail's"));
  EXPECT_THAT(outcome.out, testing::Not(HasSubstr("a retail recording")));
}

TEST_F(CheckCapture, TheAcademyGivesItsKnownResult) {
  SKIP_WITHOUT_SHARED();
  const Outcome outcome = acreplay({"check", academy(), "--json"});
  const json result = json::parse(outcome.out);
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(
      result["checks"],
      (json{{"echo", counts(1071, 0, 44)}, {"jump", counts(2, 0, 0)}, {"movement", counts(424, 0, 10)}}));
  EXPECT_EQ(result["move_to_states"], (json{{"sent", 1197}, {"paired", 1098}, {"stale", 3}}));
  const json& frames = result["captures"][0]["cannot_tell_frames"]["echo"];
  EXPECT_EQ(frames["unpaired"],
            (json{888, 889, 896, 898, 899, 904, 905, 973, 978, 981, 983, 985, 986, 991, 995, 998, 1004}));
  EXPECT_EQ(frames["server_control"], (json{39, 2733}));
  EXPECT_EQ(frames["run_rate"],
            (json{243,  337,  494,  574,  668,  753,  1094, 1155, 1692, 1778, 2093, 2493, 2813,
                  3002, 3278, 3418, 3554, 3731, 4273, 4467, 5732, 6993, 6995, 7005, 8316}));
  const json& spread = result["spread"]["echo"];
  EXPECT_EQ(spread["standing_still"], 246);
  EXPECT_EQ(spread["running_forward"], 645);
  EXPECT_EQ(spread["turning_with_the_run_key"], 476);
  EXPECT_EQ(spread["walking_backward"], 2);
}

TEST_F(CheckCapture, AnIdlePlayerIsInconclusiveAndSaysWhy) {
  SKIP_WITHOUT_SHARED();
  const Outcome outcome = acreplay({"check", shared_path("samples/captures/ace-2025-idle.pcap")});
  EXPECT_EQ(outcome.exit, 3);
  EXPECT_THAT(outcome.out, HasSubstr("presses no movement key"));
}

struct PlantedFault {
  const char* name;
  int echoes = 0, jumps = 0;  // That differ in the academy capture.

  friend std::ostream& operator<<(std::ostream& stream, const PlantedFault& fault) {
    return stream << fault.name;
  }
};

class CaptureFault : public CheckCapture, public testing::WithParamInterface<PlantedFault> {};

TEST_P(CaptureFault, TurnsTheMadeUpTourRed) {
  EXPECT_EQ(acreplay_with_fault(GetParam().name, {"check", tour()}).exit, 1);
}

TEST_P(CaptureFault, GivesItsKnownCountsInTheAcademy) {
  SKIP_WITHOUT_SHARED();
  const json checks =
      json::parse(acreplay_with_fault(GetParam().name, {"check", academy(), "--json"}).out)["checks"];
  EXPECT_EQ(checks["echo"]["differ"], GetParam().echoes);
  EXPECT_EQ(checks["jump"]["differ"], GetParam().jumps);
}

INSTANTIATE_TEST_SUITE_P(Interpreter, CaptureFault,
                         testing::ValuesIn(std::vector<PlantedFault>{
                             {"run-key-does-nothing", 821},
                             {"invalid-is-not-the-current-key", 821},
                             {"stop-does-nothing", 666},
                             {"walk-is-not-promoted", 645},
                             {"run-rate-not-applied", 645},
                             {"running-turn-factor-1", 476},
                             {"running-turn-scaled-by-rate", 476},
                             {"stop-is-not-adjusted", 466},
                             {"left-turn-not-mapped", 233},
                             {"left-turn-not-negated", 233},
                             {"backward-factor-1", 2, 1},
                             {"backward-factor-066", 2, 1},
                             {"run-key-is-not-reapplied", 2},
                             {"long-jump-while-moving", 1},
                             {"walking-take-off-uses-4", 0, 2},
                             {"take-off-turned-twice", 0, 2},
                             {"take-off-straight-up", 0, 2},
                             {"sidestep-factor-1"},
                             {"sidestep-not-capped"},
                             {"backward-run-ignores-rate"},
                             {"backward-run-is-promoted"},
                             {"running-take-off-uses-312"},
                             {"long-jump-forgets-keys"},
                             {"take-off-keeps-long-jump"},
                             {"presses-lost-in-the-air"},
                             {"releases-lost-in-the-air"},
                             {"own-hold-key-ignored"},
                             {"stop-completely-does-nothing"},
                         }));

}  // namespace
}  // namespace acreplay::test
