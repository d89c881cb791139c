#include <gmock/gmock.h>

#include "harness/checks/outcome.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"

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
  // The spawn's own fall, and what an earlier group saw, are not in the stretch.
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

TEST(Expectations, NoneIsNoPass) {
  EXPECT_EQ(checks::outcome_of(judged("tick")).verdict(), Verdict::Inconclusive);
}

}  // namespace
}  // namespace acreplay
