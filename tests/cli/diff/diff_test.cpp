#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

class DiffCommand : public ProgramTest {
 protected:
  const std::string walk_ =
      write("walk.scn",
            "spawn 0x50000001 table=0x09000001 kind=player run_rate=2.5\n"
            "do_motion 0x50000001 WalkForward\ntick 30\nhold_run 0x50000001 on=1\ntick 30\n"
            "do_motion 0x50000001 TurnRight\ntick 3\nstop_motion 0x50000001 WalkForward\n");
  // Copies, so that where a report wraps its lines does not hang on the checkout's path.
  const std::string retail_ =
      write("retail.trace", read_bytes(source_path("expected/own-movement/retail-walk-to-run.trace")));
  const std::string reference_ =
      write("reference.trace", read_bytes(source_path("expected/own-movement/walk-to-run.trace")));
  const std::string scenario_ =
      write("padded.scn", read_bytes(source_path("traces/own-movement/walk-to-run.scn")));
};

TEST_F(DiffCommand, JsonGivesTheFirstDivergenceAndNullForASideThatHasEnded) {
  write("a", "# note\nResult: tick=0 code=0\nHook: tick=0 anim=1 frame=2\n");
  const Outcome changed =
      acreplay({"diff", "a", "-", "--json"}, "Result: tick=0 code=0\nHook: tick=1 anim=1 frame=3\n");
  EXPECT_EQ(changed.exit, 1);
  const auto json = nlohmann::json::parse(changed.out);
  EXPECT_EQ(json["verdict"], "diverged");
  EXPECT_EQ(json["compared"], 2);
  EXPECT_EQ(json["edits"], 2);
  EXPECT_EQ(json["first"]["expected"]["line"], 3);
  EXPECT_EQ(json["first"]["actual"]["line"], 2);
  EXPECT_EQ(json["first"]["actual"]["function"], "Hook");
  EXPECT_EQ(json["first"]["fields"], nlohmann::json({"tick", "frame"}));
  const Outcome ended = acreplay({"diff", "a", "-", "--json"}, "Result: tick=0 code=0\n");
  EXPECT_TRUE(nlohmann::json::parse(ended.out)["first"]["actual"].is_null());
}

TEST_F(DiffCommand, ExitsByItsVerdict) {
  EXPECT_EQ(acreplay({"diff", retail_, reference_}).exit, 0);
  EXPECT_EQ(acreplay({"diff", retail_, reference_, "--whole"}).exit, 1);
  EXPECT_EQ(acreplay({"diff", retail_, reference_, "--level", "behaviour"}).exit, 3);
  EXPECT_EQ(acreplay({"diff", reference_, reference_, "--object", "0x77"}).exit, 3);
  EXPECT_EQ(acreplay({"diff", reference_, walk_}).exit, 2);
  const Outcome typo = acreplay({"diff", retail_, reference_, "--only", "DoObjectMoton"});
  EXPECT_EQ(typo.exit, 2);
  EXPECT_THAT(typo.err, HasSubstr("did you mean CMotionTable::DoObjectMotion?"));
}

TEST_F(DiffCommand, TheRecordedWalkToRunMatchesWithAndWithoutPadding) {
  for (const std::string& scenario : {scenario_, walk_}) {
    const Outcome outcome = acreplay({"check", retail_, "--input", scenario});
    EXPECT_EQ(outcome.exit, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("7 calls compared"));
    EXPECT_THAT(outcome.out, HasSubstr("a retail recording"));
    EXPECT_THAT(outcome.out, HasSubstr("num_anims, since the stand-in data"));
  }
}

TEST_F(DiffCommand, StoppingTheWalkBeforeTheRunDiverges) {
  write(
      "stop.scn",
      replaced(
          read(walk_), "hold_run 0x50000001 on=1",
          "stop_motion 0x50000001 WalkForward\nhold_run 0x50000001 on=1\ndo_motion 0x50000001 WalkForward"));
  EXPECT_EQ(acreplay({"check", retail_, "--input", "stop.scn"}).exit, 1);
}

TEST_F(DiffCommand, TheLongReportNamesTheInputAndTheStateBeforeIt) {
  write("walk.trace",
        replaced(acreplay({"replay", walk_}).out, "motion=44000007 num_anims", "motion=45000005 num_anims"));
  const Outcome outcome = acreplay({"check", "walk.trace", "--input", walk_, "--verbose"});
  EXPECT_EQ(outcome.exit, 1);
  for (const char* part :
       {"tick 30, object 50000001", "walk.scn:4  hold_run 0x50000001 on=1",
        "expected WalkForward, got RunForward", "^^^^^^^^^^^^^^^", "WalkForward to RunForward: link",
        "run key", "no later difference", "acreplay check walk.trace --input walk.scn --context 20"}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
  EXPECT_LE(std::ranges::count(outcome.out, '\n'), 27);
}

TEST_F(DiffCommand, ViewsFoldRepeatsAndUseColourOnlyWhenAsked) {
  std::string flood;
  for (int i = 0; i < 100; ++i) flood += "Hook: tick=0 frame=1\n";
  write("a", "Result: tick=0 code=0\n");
  write("b", flood + "Result: tick=0 code=0\n");
  const std::string unified = acreplay({"diff", "a", "b", "--unified"}).out;
  EXPECT_THAT(unified, HasSubstr("+       1  Hook: tick=0 frame=00000001\n@@ the last call again, 99 more "
                                 "times @@\n    1 101  Result:"));
  EXPECT_THAT(unified, Not(HasSubstr("\x1B")));
  EXPECT_THAT(acreplay({"diff", "a", "b", "--side-by-side"}).out, HasSubstr(" >   1 Hook:"));
  EXPECT_THAT(shell("FORCE_COLOR=1 acreplay diff a b --unified").out, HasSubstr("\x1B[31m+"));
}

TEST_F(DiffCommand, FoldersAreGroupedByCause) {
  const Arguments command{"diff", source_path("expected"), data_path("ace"), "--json"};
  const auto naive = nlohmann::json::parse(acreplay(command).out);
  ASSERT_EQ(naive["causes"].size(), 1U);
  EXPECT_EQ(naive["causes"][0]["count"], 4);
  Arguments with_rules = command;
  with_rules.insert(with_rules.end(), {"--rules", source_path("examples/ace.rules")});
  const auto json = nlohmann::json::parse(acreplay(with_rules).out);
  ASSERT_EQ(json["causes"].size(), 2U);
  EXPECT_EQ(json["causes"][0]["signature"], "missing MoveToManager::BeginNextNode");
  EXPECT_EQ(json["causes"][0]["pairs"], nlohmann::json({"door-cannot-move", "turn-to-heading"}));
  EXPECT_EQ(json["causes"][1]["example"], "fallen");
  EXPECT_EQ(json["pairs"]["door-open-close"]["verdict"], "match");
}

TEST_F(DiffCommand, InspectCountsALogsCallsAndLosses) {
  const Outcome outcome =
      acreplay({"inspect", data_path("cdb/constructed-03-stops-and-errors.log"), "--json"});
  const auto json = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(json["calls"], 23);
  EXPECT_EQ(json["lost"], 1);
  EXPECT_THAT(outcome.err, HasSubstr("memory access error"));
}

}  // namespace
}  // namespace acreplay::test
