// A divergence takes a dozen lines, and begins with what went wrong in the game's words.
#include "decoders/io/text.h"
#include "reports/check/game_words.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::Not, testing::StartsWith;

class BriefReport : public ProgramTest {
 protected:
  static std::string port_with(const char* fault) { return faulty_program(fault) + " port"; }

  static void expect_brief(const Outcome& outcome, const std::string& words) {
    EXPECT_EQ(outcome.exit, 1) << outcome;
    const std::vector<std::string_view> lines = split(outcome.out, '\n');
    EXPECT_LE(std::ssize(lines) - std::ranges::count(lines, ""), 14) << outcome;
    EXPECT_THAT(std::string(lines.front()), AllOf(StartsWith("DIVERGED "), HasSubstr(words)));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("\n  compared  "), HasSubstr("\n  next      acreplay "),
                                   Not(HasSubstr("assumed")), Not(HasSubstr("to accept"))));
  }

  Outcome diff_of(const std::string& expected, const std::string& actual) const {
    return acreplay({"diff", write("a.trace", expected), write("b.trace", actual)});
  }
};

TEST_F(BriefReport, OfATraceSaysWhatWasComparedAndHowMuchWasExcused) {
  write("retail.trace", read_bytes(source_path("expected/own-movement/fallen.trace")));
  write("ace.trace", read_bytes(source_path("tests/data/ace/fallen.trace")));
  Arguments arguments{"diff", "retail.trace", "ace.trace", "--rules", source_path("examples/ace.rules")};
  const Outcome brief = acreplay(arguments);
  expect_brief(brief, "ace.trace: a player is allowed to jump while Fallen");
  EXPECT_THAT(brief.out, AllOf(HasSubstr("CMotionInterp::DoMotion: motion=Fallen"),
                               HasSubstr("jump_error=0x48\n"), HasSubstr("jump_error=0\n"),
                               HasSubstr("0x005279E0"), HasSubstr("151 calls with the reference"),
                               HasSubstr("5 differences by your rules and 2 rounded values"),
                               HasSubstr("acreplay explain jump-postures")));
  arguments.emplace_back("--verbose");
  EXPECT_THAT(acreplay(arguments).out,
              AllOf(HasSubstr("allowed to jump"), HasSubstr("setter-applies"), HasSubstr("to accept")));
}

TEST_F(BriefReport, OfAScenarioALogAnAuditAndATransition) {
  write("a.scn", read_bytes(source_path("traces/retail/start-2849.scn")));
  expect_brief(acreplay({"check", "a.scn", "--port", port_with("no-links")}), "never gets to the place");

  acreplay({"replay", source_path("traces/own-movement/walk-to-run.scn"), "-o", "a.log"});
  shell("sed '/MotionTableManager::add_to_queue/s/=44000007/=45000005/' a.log >b.log");
  expect_brief(acreplay({"check", "b.log"}), "should queue the animations of WalkForward");

  write("a.pcap", read_bytes(source_path("tests/data/captures/session.pcap")));
  expect_brief(acreplay({"audit", "a.pcap"}), "the client sends what retail does not");
  expect_brief(acreplay({"check", "a.pcap"}), "the client seems to be at fault");
  write("b.pcap", read_bytes(source_path("examples/right-play.pcap")));
  expect_brief(acreplay({"check", "b.pcap", "--port",
                         "acreplay port {scenario} | sed s/forward=44000007/forward=45000005/"}),
               "the player's forward motion should be RunForward");

  write("a.tsv", read_bytes(source_path("traces/collision/random.tsv")));
  expect_brief(acreplay({"check", "a.tsv", "--port", port_with("pinched-is-ok")}), "in the transition");
}

TEST_F(BriefReport, NamesEachKindOfDifference) {
  const std::string hit = "[1] CMotionInterp::HitGround: obj=80000001 tick=1\n",
                    jump = "[2] CMotionInterp::jump: obj=80000001 tick=2 extent=1\n",
                    leave = "[2] CMotionInterp::LeaveGround: obj=80000001 tick=2\n";
  expect_brief(diff_of(hit + jump, hit), "an object should jump here, and does not");
  expect_brief(diff_of(hit, hit + jump), "an object should not jump here");
  expect_brief(diff_of(hit + jump, hit + leave), "an object should jump here, not leave the ground");
  const auto state = [](const std::string& fields) {
    return "[1] State: obj=50000001 tick=1 " + fields + '\n';
  };
  expect_brief(diff_of(state("x=1 y=1 z=0"), state("x=4 y=5 z=0")),
               "a player is 5 m from where it should be");
  expect_brief(diff_of(state("airborne=0"), state("airborne=1")), "a player should be on the ground");
  expect_brief(diff_of(state("substate=44000007"), state("substate=41000003")),
               "a player's motion should be RunForward, not Ready");
  const std::string fallen =
      "[1] CMotionInterp::add_to_queue: obj=50000001 tick=1 motion=40000008 jump_error=";
  expect_brief(diff_of(fallen + "00000048\n", fallen + "00000049\n"),
               "a player is refused a jump while Fallen, but the error code should be 0x48, not 0x49");
}

TEST_F(BriefReport, OfAnExpectLineUsesWhatTheLineSays) {
  const auto after = [&](const std::string& verb) {
    return acreplay(
        {"check", write("a.scn", "spawn 0x50000001 table=0x09000001 kind=player\ntick 9\n" + verb +
                                     "\nexpect DoObjectMotion 0x50000001 motion=RunForward\n")});
  };
  expect_brief(after("charge_jump 0x50000001"), "a player should start RunForward here, and does not");
  expect_brief(after("do_motion 0x50000001 WalkForward"),
               "a player should start RunForward, not WalkForward");
}

TEST_F(BriefReport, OfALogPointsAtALineThatCouldNotBeRead) {
  write("a.log",
        "# traced: CPhysicsObj::DoInterpretedMotion DoObjectMotion MotionTableManager::add_to_queue\n"
        "[1] CPhysicsObj::DoInterpretedMotion: motion=44000007\n[2] CMotionTable::DoObjectMoton: "
        "motion=44000007\n"
        "[3] MotionTableManager::add_to_queue: motion=45000005 num_anims=00000001\n");
  expect_brief(acreplay({"check", "a.log"}), "the log and the core disagree");
  EXPECT_THAT(acreplay({"check", "a.log"}).out, HasSubstr("line 3, just before, was not understood"));
}

TEST_F(BriefReport, SaysWhichWordOfTheCommandIsWrong) {
  EXPECT_THAT(acreplay({"audit", "a.pcap", "--sied", "client"}).err,
              HasSubstr("there is no option '--sied'; did you mean --side?"));
  EXPECT_THAT(acreplay({"check", "a.scn", "--port", "python3", "port.py", "--quickly"}).err,
              HasSubstr("put the whole --port command in quotes"));
  EXPECT_THAT(acreplay({"audit", "a.pcap", "b.pcap", "c.pcap"}).err,
              HasSubstr("not expected: b.pcap c.pcap"));
  EXPECT_THAT(acreplay({"run", "--no-db", "--filter", "dooor"}).err, HasSubstr("no case fits the --filter"));
}

TEST_F(BriefReport, OfARunGivesOneErrorOnceAndCountsNoSkippedCaseAsCompared) {
  const Outcome missing = acreplay({"run", "--no-db", "--filter", "door/", "--port", "no-such-port"});
  EXPECT_EQ(missing.exit, 2) << missing;
  EXPECT_EQ(missing.out.find("cannot start"), missing.out.rfind("cannot start")) << missing;
  EXPECT_THAT(acreplay({"run", "--no-db", "--filter", "door/", "--port", "no-such-port", "--verbose"}).out,
              HasSubstr("door/"));
  const Outcome skipped = acreplay({"run", "--no-db", "--case", "own-movement/jump-refusals-of-2013",
                                    "--port", "acreplay port --entry table"});
  EXPECT_THAT(skipped.out, AllOf(HasSubstr("1 skipped"), HasSubstr("0 retail, 0 reference, 0 blessed\n")));
}

TEST(GameWords, ATurnIsInDegrees) {
  const auto offset = [](float w, float z) {
    LoggedCall call{.function = Function::Answer_Offset};
    call.set(*find_field(call.function, "qw"), FieldValue::of(w));
    call.set(*find_field(call.function, "qz"), FieldValue::of(z));
    return PlacedCall{0, call};
  };
  const Divergence first{.expected = offset(0.70710678F, -0.70710678F),
                         .actual = offset(0.8660254F, 0.5F),
                         .fields = field_bit(*find_field(Function::Answer_Offset, "qw"))};
  EXPECT_EQ(check_report::in_game_words(first, "it", {}),
            "it should turn 90 degrees right in this tick, not 60 degrees left");
}

TEST(GameWords, EveryTracedFunctionHasThem) {
  for (const Function function : FunctionSet::all().list())
    EXPECT_THAT(check_report::deed_of({.function = function}, Numbering::Of2013), Not(StartsWith("call ")));
}

TEST_F(BriefReport, OfAMatchStillListsAllThatWasExcusedOrAssumed) {
  const Outcome outcome = acreplay({"check", source_path("expected/own-movement/retail-walk-to-run.trace"),
                                    "--input", source_path("traces/own-movement/retail-walk-to-run.scn")});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("did not trace"), HasSubstr("num_anims"), HasSubstr("assumed")));
}

TEST_F(BriefReport, OfARunWithManyCausesFitsOneScreen) {
  const std::string port =
      "acreplay replay {scenario} --data {data} | awk '{ line[NR] = $0 } END { for (i = 1; i <= NR; i++) if "
      "(i != NR - 9) print line[i] }'";
  const Outcome outcome = acreplay({"run", "--filter", "own-movement/", "--port", port});
  EXPECT_EQ(outcome.exit, 1) << outcome;
  EXPECT_LE(std::ranges::count(outcome.out, '\n'), 24) << outcome;
  EXPECT_THAT(outcome.out,
              AllOf(StartsWith("Cause 1 of "), HasSubstr("  expected  "), HasSubstr("ther causes"),
                    HasSubstr("\nDIVERGED "), HasSubstr("\n  next      acreplay run --case ")));
  const std::string stored = acreplay({"report", "show", "latest"}).out;
  EXPECT_EQ(stored.substr(0, stored.find("\n\n")), outcome.out.substr(0, outcome.out.find("\n\n")));
  EXPECT_THAT(acreplay({"report", "show", "latest", "--verbose"}).out, HasSubstr("Cause 3 of "));
}

TEST_F(BriefReport, TheHelpGroupsTheCommandsByJobWithAnExampleEach) {
  const Outcome outcome = acreplay({"--help"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out,
              HoldsPattern("sends:\n  record +[^\n]+\n +acreplay record --server[^\n]+\n  audit "));
}

}  // namespace
}  // namespace acreplay::test
