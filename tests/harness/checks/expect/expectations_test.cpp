#include <gmock/gmock.h>

#include "harness/checks/outcome.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "tests/harness/made_port.h"

namespace acreplay {
namespace {

expect::ExpectationReport judged(const std::string& lines, const std::string& header = "") {
  const Scenario scenario =
      sources::parse_scenario("s.scn", header + "spawn 1 table=0x09000001 kind=player\n" + lines);
  return expect::check_expectations(scenario, run_on_core(scenario), *port::make_engine(), {});
}

std::string fault_in(const std::string& lines, const std::string& header = "") {
  const expect::ExpectationReport report = judged(lines, header);
  return report.unmet.empty() ? "none" : report.unmet.front().found;
}

TEST(Expectations, SpeakOfTheVerbAboveAndItsTicks) {
  EXPECT_EQ(fault_in("do_motion 1 Wave\ntick 60\nexpect MotionDone motion=Wave success=1"), "none");
  EXPECT_EQ(fault_in("do_motion 1 Wave\nexpect MotionDone motion=Wave\ntick 60"),
            "no call of CPhysicsObj::MotionDone");
  EXPECT_EQ(fault_in("hold_run 1 on=1\nexpect DoObjectMotion motion=Wave"),
            "the nearest of 2 calls has motion=NonCombat");
  // The spawn's own fall, and what an earlier group saw, are not in the span.
  EXPECT_EQ(fault_in("do_motion 1 Wave\nforbid DoObjectMotion motion=Falling"), "none");
  EXPECT_EQ(fault_in("do_motion 1 Wave\nexpect DoObjectMotion\ntick\nexpect DoObjectMotion"),
            "no call of CMotionTable::DoObjectMotion");
}

TEST(Expectations, OfAPathAskWhereAndNotWhen) {
  const std::string turn = "probe 1\nturn_to_heading 1 heading=20\nsample 300\nexpect ";
  EXPECT_EQ(fault_in(turn + "passes 1 x=0 y=0 turn=5.7296", "standin measured\n"), "none");
  EXPECT_EQ(fault_in(turn + "passes 1 x=0 y=0 turn=5", "standin measured\n"),
            "its nearest point is x=0 y=0 turn=5.7296");
  EXPECT_EQ(fault_in(turn + "ends 1 x=0 y=0 turn=20", "standin measured\n"), "none");
  EXPECT_EQ(fault_in(turn + "ends 1 x=0 y=0 turn=5.7296", "standin measured\n"),
            "it ends at x=0 y=0 turn=20");

  const std::string jump = "do_motion 1 WalkForward\nprobe 1\njump 1\nsample 200\nexpect flies 1 ";
  EXPECT_EQ(fault_in(jump + "forward=1.56 to_z=1.275"), "none");
  EXPECT_EQ(fault_in(jump + "forward=1.56 to_z=1.25"), "it gets to_z=1.275");
  EXPECT_EQ(fault_in(jump + "from_z=2 forward=1 to_z=1"), "its flight never gets there");
}

TEST(Expectations, OfAPathThatCouldNotFailAreRefused) {
  for (const char* lines :
       {"sample 5", "expect passes 1 x=0 y=0 turn=0", "probe 1\nsample 5\nexpect pace",
        "probe 1\nsample 5\nforbid passes 1 x=0 y=0 turn=0", "probe 1\nsample 5\nexpect ends 1 x=0"})
    EXPECT_THROW(judged(lines), InputError) << lines;
}

TEST(Expectations, KeepTheirOrderAndCount) {
  EXPECT_EQ(fault_in("do_motion 1 Wave\nexpect DoObjectMotion\nexpect Result"), "none");
  EXPECT_THAT(fault_in("do_motion 1 Wave\nexpect Result\nexpect DoObjectMotion"),
              testing::HasSubstr("not after"));
  EXPECT_EQ(fault_in("do_motion 1 Wave\nexpect append_animation times=2"), "none");
  EXPECT_EQ(fault_in("do_motion 1 Wave\nexpect append_animation times=1"), "it came 2 times");
  EXPECT_EQ(fault_in("do_motion 1 Wave\nforbid append_animation 1 high=-1"), "it came 2 times");
  EXPECT_EQ(fault_in("spawn 2 table=0x09000001\ndo_motion 1 Wave\nforbid append_animation 2"), "none");
}

TEST(Expectations, AStateIsThePresentOne) {
  const std::string walked = "probe 1\ndo_motion 1 WalkForward\nprobe 1\ntick 30\n";
  EXPECT_EQ(judged(walked +
                   "expect State 1 substate=WalkForward y>2.9 y<3.2 x=0 heading=360\nforbid Interp 1 turn!=0")
                .held,
            2U);
  EXPECT_THAT(fault_in(walked + "expect State 1 y=0"), testing::StartsWith("y=3.07"));
  EXPECT_EQ(fault_in(walked + "forbid State 1 airborne=0"), "it is so");
}

// Each round has three lines that hold, and one that would if its span began a verb too early.
void judge_in_rounds(test::MadePort& port, std::size_t rounds) {
  std::string lines;
  for (std::size_t round = 0; round < rounds; ++round) {
    lines +=
        "spawn 0x7E000001 table=0x09000001\ndo_motion 0x7E000001 Wave\nexpect DoObjectMotion times=1\n"
        "tick 60\nexpect MotionDone motion=Wave\nforbid DoObjectMotion\nexpect DoObjectMotion\n"
        "despawn 0x7E000001\n";
  }
  const Scenario scenario = sources::parse_scenario("s.scn", lines);
  const expect::ExpectationReport report =
      expect::check_expectations(scenario, port.run(scenario, {}), port, {});
  EXPECT_EQ(std::pair(report.held, report.unmet.size()), std::pair(3 * rounds, rounds));
}

TEST(Expectations, NeedOnlyOneMoreRunOfAPort) {
  test::MadePort whole, without_states;
  without_states.prints = [](const LoggedCall& call) { return call.function != Function::State; };
  for (test::MadePort* port : {&whole, &without_states}) {
    judge_in_rounds(*port, 50);
    EXPECT_EQ(port->runs, 2U);
  }
}

TEST(Expectations, AreCountedOnBeginningsWhereDividersDoNotShowOrDoHarm) {
  test::MadePort nameless, disturbed;
  nameless.prints = [](LoggedCall& call) {
    call.object.reset();
    return true;
  };
  disturbed.prints = [&](const LoggedCall& call) {
    return disturbed.runs != 2 || call.function != Function::CMotionInterp_DoMotion;
  };
  for (test::MadePort* port : {&nameless, &disturbed}) {
    judge_in_rounds(*port, 3);
    EXPECT_GT(port->runs, 10U);
  }
}

TEST(Expectations, InOneGroupEachFindTheirOwnObjectsCalls) {
  std::string lines, group;
  for (int id = 2; id < 40; ++id) {
    const std::string guid = std::to_string(id);
    lines += "spawn " + guid + " table=0x09000001 heading=" + guid + "\ndo_motion " + guid + " Wave\n";
    group += "expect State " + guid + " heading=" + guid + "\nexpect MotionDone " + guid +
             " motion=Wave times=1\n";
  }
  const expect::ExpectationReport report =
      judged(lines + "tick 60\n" + group + "expect MotionDone 2 motion=Ready");
  EXPECT_EQ(report.held, 76U);
  ASSERT_EQ(report.unmet.size(), 1U);
  EXPECT_EQ(report.unmet.front().found, "motion=Wave");
}

TEST(Expectations, NoneIsNoPass) {
  EXPECT_EQ(checks::outcome_of(judged("tick")).verdict(), Verdict::Inconclusive);
}

}  // namespace
}  // namespace acreplay
