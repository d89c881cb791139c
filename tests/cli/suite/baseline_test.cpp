#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class Baselines : public SuiteTest {
 protected:
  void SetUp() override {
    SuiteTest::SetUp();
    ASSERT_EQ(run_broken({"--baseline", "base", "--update-baseline"}).exit, 0);
  }

  Outcome beside(const std::string& script) const {
    return run({"--baseline", "base", "--json", "--port", port_edited_by(script)});
  }
  std::string worse_with(const std::string& script) const {
    const Outcome outcome = beside(script);
    return std::to_string(outcome.exit) + ' ' + json_at(outcome, "/baseline/worse");
  }
};

TEST_F(Baselines, IsSortedAndTheSameEachTime) {
  const std::string first = read("base");
  EXPECT_THAT(first, HoldsPattern("\na/run: failed [^\n]*\na/walk: passed [^\n]*\nb/run-too: failed "));
  run_broken({"--baseline", "base", "--update-baseline", "--jobs", "1"});
  EXPECT_EQ(read("base"), first);
  run_broken({"--baseline", "base", "--update-baseline", "--case", "a/walk"});
  EXPECT_EQ(read("base"), first) << "the other cases' lines are kept";
}

TEST_F(Baselines, FailsOnlyOnWhatIsWorse) {
  EXPECT_EQ(worse_with(kRunsAsWalk), "0 []");
  EXPECT_EQ(worse_with(kRunsAsWalk + ";/State/s/nodes=[0-9]*/nodes=7/"),
            R"(1 ["a/run","a/walk","b/run-too"])");
  EXPECT_EQ(worse_with(kRunsAsWalk + ";/tick=69/s/motion=6500000d/motion=6500000f/"), R"(1 ["b/run-too"])")
      << "a second bug behind the listed one";
}

TEST_F(Baselines, ComparingLessIsWorse) {
  EXPECT_EQ(worse_with(kRunsAsWalk + ";1i # verbs: spawn tick do_motion probe"),
            R"(1 ["a/run","b/run-too"])");
  EXPECT_THAT(worse_with(kRunsAsWalk + ";1i # fields: State.x"), HasSubstr("a/walk"));
  const Outcome narrowed = run_broken({"--baseline", "base", "--ignore", "State"});
  EXPECT_EQ(narrowed.exit, 2);
  EXPECT_THAT(narrowed.err, HasSubstr("give the same options"));
}

TEST_F(Baselines, SaysWhatGotBetterAndLocksItIn) {
  const Outcome mended = run({"--baseline", "base", "--port", "acreplay port"});
  EXPECT_EQ(mended.exit, 0);
  EXPECT_THAT(mended.out, testing::AllOf(HasSubstr("b/run-too"), HasSubstr("--update-baseline")));
  run({"--baseline", "base", "--update-baseline", "--port", "acreplay port"});
  EXPECT_EQ(worse_with(kRunsAsWalk), R"(1 ["a/run","b/run-too"])");
}

TEST_F(Baselines, ANewCaseOfOnesOwnIsExcusedOnlyForAListedCause) {
  add_case("c/new", kRun + "do_motion 0x50000001 Wave\n");
  EXPECT_EQ(json_at(beside(kRunsAsWalk), "/baseline/excused"), R"(["c/new"])");
  add_case("c/waves", kWalk + "do_motion 0x50000001 Wave\n");
  EXPECT_THAT(worse_with(kRunsAsWalk + ";/DoMotion/s/motion=13000087/motion=13000088/"),
              HasSubstr("c/waves"));
}

TEST_F(Baselines, SurvivesAReleaseThatAddsCases) {
  const std::string port = faulty_program("never-truncates") + " port";
  acreplay({"run", "--no-db", "--port", port, "--filter", "door/", "--baseline", "old", "--update-baseline"});
  const Outcome outcome = acreplay({"run", "--no-db", "--json", "--port", port, "--baseline", "old"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(json_at(outcome, "/baseline/excused"), HasSubstr("queue/"));
}

TEST_F(Baselines, ADamagedOneIsNamedAndABrokenPortLeavesItAlone) {
  const std::string sound = read("base");
  run({"--baseline", "base", "--update-baseline", "--port", "./no-such-port"});
  EXPECT_EQ(read("base"), sound);
  ASSERT_EQ(shell(R"(sed -i 's/$/\r/; 1s/^/\xEF\xBB\xBF/' base)").exit, 0);
  EXPECT_EQ(worse_with(kRunsAsWalk), "0 []");
  write("base", sound + "<<<<<<< HEAD\n");
  const Outcome merged = run_broken({"--baseline", "base"});
  EXPECT_EQ(merged.exit, 2);
  EXPECT_THAT(merged.err, HasSubstr("base:6"));
  run_broken({"--baseline", "base", "--update-baseline"});
  EXPECT_EQ(read("base"), sound);
  EXPECT_EQ(run_broken({"--baseline", "none"}).exit, 2);
}

}  // namespace
}  // namespace acreplay::test
