#include "tests/cli/suite/suite_fixture.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string entered_at(const std::string& entry) { return "acreplay port --entry " + entry; }

// The core at that entry, with what it prints edited by a sed script.
std::string edited_at(const std::string& entry, const std::string& script) {
  return entered_at(entry) + " {scenario} --data {data} | sed " + sh_word(script);
}

const std::string kLongerSteps = R"(/Offset/s/ y=0\./ y=1./)";

class Entries : public ProgramTest {
 protected:
  const std::string walk = write("walk.scn", kWalk);
  // In a flight the offsets alone do not give the pose, so no State line shows a wrong one.
  const std::string leap = write("leap.scn", kWalk + "jump 0x50000001\ntick 60\nprobe 0x50000001\n");

  Outcome check(const std::string& scenario, const std::string& port) const {
    return acreplay({"check", scenario, "--port", port});
  }
  Outcome run_suite(const std::string& port) const {
    return acreplay({"run", "--no-db", "--json", "--port", port});
  }
};

TEST_F(Entries, TheCoreEnteredThereFailsNoCaseAndSkipsTheRestByName) {
  for (const auto& [entry, least] : {std::pair("object", 240), std::pair("table", 200)}) {
    const Outcome outcome = run_suite(entered_at(entry));
    EXPECT_EQ(outcome.exit, 0) << entry;
    EXPECT_GE(std::stoi(json_at(outcome, "/counts/passed")), least) << entry;
    EXPECT_THAT(json_column(outcome, "/cases", "message"), HasSubstr("does not reach set_deck")) << entry;
  }
}

TEST_F(Entries, AFaultBelowIsCaughtAndOneAboveIsNotThePorts) {
  const auto exit_with = [&](std::string_view fault, const std::string& entry) {
    return run_suite(faulty_program(fault) + " port --entry " + entry).exit;
  };
  EXPECT_EQ(exit_with("never-truncates", "table"), 1);
  EXPECT_EQ(exit_with("tiny-turns-add-up", "table"), 1);
  EXPECT_EQ(exit_with("running-turn-factor-1", "table"), 0);
  EXPECT_EQ(exit_with("running-turn-factor-1", "object"), 1);
  EXPECT_EQ(exit_with("walking-take-off-uses-4", "object"), 1);
  EXPECT_EQ(exit_with("gravity-10", "object"), 0);
}

TEST_F(Entries, ConvertShowsCallsAndStepsInPlaceOfVerbs) {
  const auto given = [&](const char* entry) {
    return acreplay({"convert", leap, "--to", "scenario", "--entry", entry}).out;
  };
  EXPECT_THAT(given("object"), AllOf(HasSubstr("\njump 0x50000001 extent=1\n"), HasSubstr("jump_speed=5"),
                                     HasSubstr("\nhit_ground 0x50000001\n"), Not(HasSubstr("\ntick"))));
  EXPECT_THAT(given("table"),
              AllOf(HasSubstr("\nperform_movement 0x50000001 type=2 motion=0x45000005 speed=1\n"),
                    HasSubstr("\nstep 0x50000001 seconds=0.0333"), Not(HasSubstr("jump"))));
}

TEST_F(Entries, AWrongOffsetIsFoundByEveryCommandAtEveryLevel) {
  for (const char* entry : {"object", "table"}) {
    const std::string port = edited_at(entry, kLongerSteps);
    EXPECT_EQ(check(leap, edited_at(entry, "")).exit, 0);
    for (const char* level : {"calls", "behaviour"}) {
      const Outcome outcome = acreplay({"check", leap, "--port", port, "--level", level});
      EXPECT_EQ(outcome.exit, 1) << outcome;
      EXPECT_THAT(outcome.out, HasSubstr("Answer::Offset"));
      EXPECT_THAT(acreplay({"shrink", leap, "--port", port, "--level", level, "-o", "short.scn"}).out,
                  HasSubstr("Answer::Offset: y"));
    }
  }
}

TEST_F(Entries, AFrameMayComeAStepLateOnlyIfItIsStillThere) {
  // This animation plays at 30 frames a second, so each step ends on a frame.
  write("edge.scn",
        "standin plausible\nspawn 1 table=0x09000001\nupdate_motion 1 forward=RunForward\ntick 40\n");
  const auto with_steps = [&](const char* first, const char* second) {
    return check("edge.scn",
                 entered_at("table") +
                     " {scenario} --data {data} | awk '/Offset.* tick=3[01] / { sub(/y=/, \"\", $6); " +
                     "$6 = \"y=\" $6 * (/tick=30/ ? " + first + " : " + second + ") } 1'");
  };
  const Outcome late = with_steps("0", "2");
  EXPECT_EQ(late.exit, 0) << late;
  EXPECT_THAT(late.out, HasSubstr("where rounding decides"));
  EXPECT_EQ(with_steps("0", "1").exit, 1);
}

TEST_F(Entries, EachOtherAnswerIsCompared) {
  EXPECT_EQ(check(walk, edited_at("table", "/Performed/s/code=00000043/code=00000000/")).exit, 1);
  EXPECT_EQ(check(leap, edited_at("object", "/TakeOff/s/vz=5/vz=4/")).exit, 1);
  write("chase.scn",
        "spawn 1 table=0x09000001 pos=3,0,0\nspawn 2 table=0x09000001\nmove_to_object 2 target=1 "
        "sticky=1\ntick 200\n");
  EXPECT_EQ(check("chase.scn", edited_at("object", "")).exit, 0);
  EXPECT_EQ(check("chase.scn", edited_at("object", "/Facing/s/heading=.*/heading=91/")).exit, 1);
  EXPECT_EQ(check("chase.scn", edited_at("object", "/StickTo/s/target=.*/target=2/")).exit, 1);
}

TEST_F(Entries, WhatIsSkippedIsNamedWithWhoseLackItIs) {
  write("asks.scn",
        read(leap) + "expect State 0x50000001 z=0\nexpect HitGround\nexpect BodyState 0x50000001 scale=1\n");
  const std::string port = edited_at("object",
                                     "s/ Answer::TakeOff / /; s/ CMotionInterp::HitGround / /; /TakeOff:/d; "
                                     "/HitGround:/d; s/^\\[[0-9]*\\] //");
  EXPECT_THAT(check(leap, port).out, HasSubstr("Answer::TakeOff, which the port does not declare"));
  EXPECT_THAT(check("asks.scn", port).out,
              AllOf(HasSubstr("the port does not trace CMotionInterp::HitGround"),
                    HasSubstr("the entry 'object' does not reach State's z"),
                    HasSubstr("the entry 'object' does not reach BodyState")));
}

TEST_F(Entries, AnInlinedCallIsNamedThoughLittleElseIsTraced) {
  const Outcome outcome = check(
      walk,
      edited_at("object", R"(s/^\[[0-9]*\] //; s/^# traced:.*/# traced: MotionTableManager::add_to_queue/
      s/^CSequence::clear_animations:\(.*\)/MotionTableManager::add_to_queue:\1 motion=41000003 num_anims=0/; /^#\|Manager::add_to_queue/!d)"));
  EXPECT_THAT(outcome.out, HasSubstr("inlined-default-state")) << outcome;
}

TEST_F(Entries, ThePoseComesOfThePortsOwnOffsetsOrIsNotShown) {
  const auto last_state = [&](const std::string& scenario, const std::string& port) {
    return shell("acreplay replay " + scenario + " --port " + sh_word(port) + " | grep ' State:' | tail -n 1")
        .out;
  };
  EXPECT_THAT(last_state(walk, edited_at("object", "/Offset/s/ y=[^ ]*/ y=1/")), HasSubstr(" y=30 heading="));
  EXPECT_THAT(last_state(leap, entered_at("object")), AllOf(HasSubstr(" nodes="), Not(HasSubstr(" y="))));
}

TEST_F(Entries, ASlipInTheProtocolGetsItsCure) {
  write("asks.scn", kWalk + "stop_completely 0x50000001\nexpect StopCompletely\n");
  for (const auto& [script, cure] : std::vector<std::pair<std::string, std::string>>{
           {"s/entry: object/entry: objet/", "write world, object or table"},
           {"/^# entry/d", "print '# entry: object'"},
           {"s/ qw=[^ ]*//", "Answer::Offset lacks qw"},
           {"/^# mark/d", "answer each 'mark' with the line '# mark'"}}) {
    const Outcome outcome = check("asks.scn", edited_at("object", script));
    EXPECT_EQ(outcome.exit, 1) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr(cure));
  }
}

TEST_F(Entries, FuzzFindsAFaultAndSaysWhatItLeftOut) {
  const auto fuzz = [&](const std::string& port) {
    return acreplay({"fuzz", "--port", port, "-o", "found", "--count", "100"});
  };
  for (const char* entry : {"object", "table"}) {
    const Outcome sound = fuzz(entered_at(entry));
    EXPECT_EQ(sound.exit, 0) << sound;
    EXPECT_THAT(sound.out, HasSubstr("what lies above the entry"));
    EXPECT_EQ(fuzz(faulty_program("never-truncates") + " port --entry " + entry).exit, 1);
  }
}

TEST_F(Entries, ACaptureAndALogAreChecked) {
  const std::string capture = write("tour.pcap", made_up_tour().pcap()),
                    log = source_path("examples/walk-to-run.log");
  EXPECT_EQ(check(capture, entered_at("object")).exit, 0);
  EXPECT_EQ(check(capture, faulty_program("running-turn-factor-1") + " port --entry object").exit, 1);
  EXPECT_EQ(check(log, entered_at("table")).exit, 0);
  EXPECT_EQ(check(log, edited_at("table", kRunsAsWalk)).exit, 1);
}

TEST_F(Entries, ASlipInAWorldOfOnesOwnIsToldFromABugInThePort) {
  const auto report_of = [&](std::string_view fault) {
    return acreplay({"run", "--no-db", "--port", faulty_program(fault) + " port"}).out;
  };
  EXPECT_THAT(report_of("gravity-10"), HasSubstr("docs/reference/world.md"));
  EXPECT_THAT(report_of("never-truncates"), Not(HasSubstr("docs/reference/world.md")));
}

}  // namespace
}  // namespace acreplay::test
