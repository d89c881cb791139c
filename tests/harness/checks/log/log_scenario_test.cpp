#include "harness/sources/log/log_scenario.h"

#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "harness/sources/source.h"
#include "tests/harness/checks/log/samples.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kKeysAndMessages = R"(standin plausible
spawn 0x50000001 table=0x09000001 kind=player run_rate=2.5 jump_vz=3
spawn 0x80000002 table=0x09000001
do_motion 0x50000001 WalkForward
stop_motion 0x50000001 WalkForward
do_motion 0x50000001 WalkForward
tick 100
hold_run 0x50000001 on=1
tick 100
jump 0x50000001 extent=0.7
tick 100
update_motion 0x80000002 style=HandCombat forward=RunForward forward_speed=1.5 actions=AttackHigh1:7:2
tick 200
stop_completely 0x50000001
tick 100
)";

// What the script would print of the replay of the log's own inputs.
Trace replay_of(const Trace& log) {
  Scenario scenario;
  from_log::stream_log_scenario(log, scenario);
  return run_on_core(scenario).trace;
}

std::string text_in_form(const Trace& trace, const Form& form) {
  return canonical_text(as_log(all_lines(trace, form), form));
}

TEST(LogScenario, ATraceWithTicksComesBackCallForCall) {
  const Trace trace = trace_of(kKeysAndMessages);
  EXPECT_EQ(canonical_text(replay_of(trace)), canonical_text(trace));
}

TEST(LogScenario, ALogWithNoClockGivesItsCommandsAndTruncationsBack) {
  const Trace trace = trace_of(kKeysAndMessages);
  const Form all = usual_forms()[0];
  const Form seven = usual_forms()[1];
  const std::string expected = text_in_form(trace, seven);
  ASSERT_THAT(expected, HasSubstr("truncate_animation_list: obj"));
  EXPECT_EQ(text_in_form(replay_of(as_log(all_lines(trace, all), all)), seven), expected);
}

TEST(LogScenario, AJumpOfAnyExtentGivesAScenarioThatCanBeRead) {
  for (const std::string extent : {"7fc00000", "7f800000", "ff800000", "00000001"}) {
    const std::string log =
        "# traced: CMotionInterp::*\n[1] CMotionInterp::StopCompletely: obj=50000001\n"
        "[9] CMotionInterp::jump: obj=50000001 extent=" +
        extent +
        "\n[10] CMotionInterp::LeaveGround: obj=50000001\n[11] CMotionInterp::HitGround: obj=50000001\n";
    Scenario scenario;
    from_log::stream_log_scenario(parse_trace("made.log", log), scenario);
    EXPECT_THAT(scenario_text(scenario), HasSubstr("\njump 0x50000001"));
    EXPECT_NO_THROW(sources::parse_scenario("made.scn", scenario_text(scenario))) << extent;
  }
}

TEST(LogScenario, TheClockAndTheStateShownAreUsed) {
  const Trace replay = replay_of(parse_trace(
      "made.log",
      "[1] MotionTableManager::PerformMovement: obj=80000002 type=00000004 table=09000009 in_style=8000003c "
      "in_substate=44000007 in_speed=40000000 time=1dc759600000000\n"
      "[2] CMotionTable::StopObjectMotion: obj=80000002 motion=6500000d time=1dc759600000000\n"
      "[3] MotionTableManager::PerformMovement: obj=80000002 type=00000002 time=1dc759601312d00\n"
      "[4] CMotionTable::DoObjectMotion: obj=80000002 motion=44000007 speed=40400000 "
      "time=1dc759601312d00\n"));
  EXPECT_THAT(canonical_text(replay),
              HasSubstr("multiply_cyclic_animation_fr: obj=80000002 tick=150 multiplier=1.5"));
}

TEST(LogScenario, AnyWindowOfTheReferenceCanBeReplayed) {
  Dice dice(3);
  std::size_t replayed = 0;
  for (const Trace& trace : reference_traces()) {
    const Form form = random_form(dice);
    try {
      replayed += replay_of(as_log(random_window(trace, form, dice), form)).empty() ? 0U : 1U;
    } catch (const InputError& error) {
      EXPECT_EQ(error.problem(), "the log holds no command that can be replayed") << trace.name;
    }
  }
  EXPECT_GT(replayed, reference_traces().size() / 2);
}

class LogScenarioCommand : public ProgramTest {};

TEST_F(LogScenarioCommand, TheConvertedTextSaysWhatItAssumesAndReplaysAsTheLogDoes) {
  write("walk.log", excerpt());
  ASSERT_EQ(acreplay({"convert", "walk.log", "--to", "scenario", "-o", "walk.scn"}).exit, 0);
  EXPECT_THAT(read("walk.scn"), HasSubstr("# assumed of 0x50000001: the log has no guids"));
  EXPECT_EQ(shell("grep -v '^#' walk.scn | tail -n 6").out,
            "do_interpreted 0x50000001 WalkForward\ntick 90\ndo_interpreted 0x50000001 RunForward\ntick 90\n"
            "stop_interpreted 0x50000001 RunForward\ntick 90\n");
  const Outcome replay = acreplay({"replay", "walk.log"});
  EXPECT_THAT(replay.out, HasSubstr("StopObjectMotion: obj=50000001 tick=180 motion=44000007"));
  EXPECT_EQ(replay.out, acreplay({"replay", "walk.scn"}).out);
}

TEST_F(LogScenarioCommand, APortIsHeldToTheLogOnlyIfTheAssumptionsHold) {
  const Form form = usual_forms()[0];
  write("whole.log",
        text_in_form(trace_of("standin plausible\nspawn 0x50000001 table=0x09000001 kind=player\n"
                              "do_motion 0x50000001 WalkForward\nstop_motion 0x50000001 WalkForward\n"
                              "do_motion 0x50000001 WalkForward\n"),
                     form));
  const Outcome held = acreplay({"check", "whole.log", "--port", "acreplay port"});
  EXPECT_EQ(held.exit, 0) << held;
  EXPECT_THAT(held.out, testing::Not(HasSubstr("the log itself")));
  EXPECT_EQ(acreplay({"check", "whole.log", "--port", faulty_program("never-truncates") + " port"}).exit, 1);

  // The gaps are now of a known length, and the calls in them cannot be recovered.
  write("cut.log",
        "# traced: CPhysicsObj::DoInterpretedMotion DoObjectMotion StopObjectMotion "
        "MotionTableManager::add_to_queue\n" +
            excerpt());
  const Outcome spared = acreplay({"check", "cut.log", "--port", "acreplay port"});
  EXPECT_EQ(spared.exit, 0) << spared;
  EXPECT_THAT(spared.out, HasSubstr("the log itself"));
  EXPECT_EQ(acreplay({"check", "cut.log", "--port", "acreplay port", "--object", "50000001"}).exit, 0);

  // No inputs would make the core give this one, so agreeing with the core proves nothing.
  shell("sed '/add_to_queue/s/=44000007/=45000005/' cut.log >wrong.log");
  EXPECT_EQ(acreplay({"check", "wrong.log"}).exit, 1);
  const Outcome contradicted = acreplay({"check", "wrong.log", "--port", "acreplay port"});
  EXPECT_THAT(contradicted.out, testing::StartsWith("INCONCLUSIVE")) << contradicted;
  EXPECT_THAT(contradicted.out, HasSubstr("line 9 of the log"));
}

}  // namespace
}  // namespace acreplay::test
