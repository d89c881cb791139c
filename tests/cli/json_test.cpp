// The --json of the commands whose own tests read only their text.
#include "decoders/io/text.h"
#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {
namespace {

using JsonOutput = SuiteTest;

TEST_F(JsonOutput, OfAScenarioAndItsExpectations) {
  write("a.scn",
        kWalk + "expect State 0x50000001 substate=WalkForward\nexpect State 0x50000001 substate=Ready\n");
  EXPECT_EQ(json_at(acreplay({"inspect", "a.scn", "--json"}), "/ticks"), "30");
  const Outcome checked = acreplay({"check", "a.scn", "--json"});
  EXPECT_EQ(json_at(checked, "/verdict"), "diverged");
  EXPECT_EQ(json_at(checked, "/compared"), "2");
}

TEST_F(JsonOutput, OfALogInItsCapture) {
  const std::string capture = data_path("captures/session.pcap");
  write("play.log",
        shell("acreplay replay " + sh_word(capture) + " | sed -n 's/ tick=[0-9]*//; 400,460p'").out);
  const Outcome outcome = acreplay({"check", "play.log", "--input", capture, "--json"});
  EXPECT_EQ(json_at(outcome, "/verdict"), "match");
  EXPECT_NE(json_at(outcome, "/found"), "null");
}

TEST_F(JsonOutput, OfALogThatFailsAsACase) {
  write("s/traces/c/odd.log",
        "[1] CMotionTable::DoObjectMotion: motion=44000007\n[2] MotionTableManager::add_to_queue: "
        "motion=45000005\n");
  ASSERT_EQ(run().exit, 1);
  const Outcome outcome = acreplay({"report", "show", "latest", "odd", "--json"});
  EXPECT_EQ(json_at(outcome, "/status"), "failed");
  EXPECT_EQ(json_at(outcome, "/first/expected/line"), "2");
}

}  // namespace
}  // namespace acreplay::test
