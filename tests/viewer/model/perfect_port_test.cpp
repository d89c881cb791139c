// With a perfect port, or against a right trace, the two sides are the same at every tick.
#include "decoders/io/output_file.h"
#include "harness/port/port_engine.h"
#include "harness/sources/state_probes.h"
#include "tests/support/made_play.h"
#include "tests/support/program.h"
#include "tests/viewer/model/shows.h"
#include "viewer/figure/stand_ins.h"

namespace acreplay::viewer::test {
namespace {

using namespace acreplay::test;
using testing::IsEmpty;
using testing::Not;

// A door and a corpse on the table that has every command, a turn on top of a run, and a probe amid a tick.
Scenario varied_scenario() {
  return sources::parse_scenario(
      "varied.scn",
      "standin plausible\nspawn 1 table=0x09000001 kind=player run_rate=2\n"
      "spawn 2 table=0x09000016 kind=object pos=2,0,0 placed=0\nupdate_motion 2 forward=Off\nenter_world 2\n"
      "spawn 3 table=0x09000001 kind=object pos=0,3,0\nupdate_motion 3 forward=Dead\ntick 3\n"
      "do_motion 1 TurnRight\ntick 9\nhold_run 1 on=1\nprobe 1\ndo_motion 1 WalkForward speed=1.5\ntick 20\n"
      "update_motion 2 forward=On\nstop_motion 1 TurnRight\ntick 11\njump 1\ntick 40\n"
      "stop_motion 1 WalkForward\ndo_motion 1 Wave\ndespawn 3\nspawn 3 table=0x09000001\ntick 20\n");
}

Scenario made_capture() {
  const ObjectId door{0x70000001};
  MadePlay play;
  play.log_in().create(
      door, {.creature = false, .movement = made_movement({.forward = {Motion::Off}}), .at = {12, 10, 0}});
  play.play({.turn = {Motion::TurnRight}}, {.turn = {Motion::TurnRight}})
      .move(door, Movement{.forward = {Motion::On}});
  play.play({.forward = {Motion::WalkForward}, .turn = {Motion::TurnLeft}},
            {.forward = {Motion::WalkForward}, .turn = {Motion::TurnRight, -1}});
  play.play({}, {}).report_position();
  const TempDir folder;
  write_file(folder / "play.pcap", play.pcap());
  return sources::load_scenario(InputFile(folder / "play.pcap"));
}

Scenario recorded_log() {
  return sources::load_scenario(InputFile(data_path("cdb/constructed-01-whole-run.log")));
}

class PerfectPort : public testing::TestWithParam<Scenario (*)()> {};

TEST_P(PerfectPort, IsDrawnLikeTheCoreAtEachEntryHoweverSeldomItIsProbed) {
  SKIP_ON_WINDOWS("a port of this test would be started by cmd");
  const Scenario scenario = GetParam()();
  for (const std::string entry : {"world", "object", "table"}) {
    const auto port = port::make_engine({sh_word(build_path("acreplay")) + " port --entry " + entry});
    for (const std::uint64_t stride : {1U, 17U}) {
      const Scenario probed = sources::with_probes(scenario, stride);
      Show show = make_show(scenario, {.port = port.get(), .probed = {{probed, port->run(probed, {})}}});
      EXPECT_THAT(show.verdicts.at(0).text, testing::StartsWith("MATCH")) << entry;
      EXPECT_THAT(ticks_shown_otherwise(show), IsEmpty()) << entry << ", probed every " << stride;
    }
  }
}

TEST_P(PerfectPort, IsDrawnLikeARightTrace) {
  const Scenario scenario = GetParam()();
  EditedPort port([](LoggedCall&) { return true; });
  for (Engine* tested : std::initializer_list<Engine*>{nullptr, &port}) {
    Show show = make_show(scenario, {.against = run_on_core(scenario).trace, .port = tested});
    EXPECT_GT(show.last_tick, 30U);
    EXPECT_THAT(ticks_shown_otherwise(show), IsEmpty());
  }
}

TEST_P(PerfectPort, AnyDrawnFieldThatIsWrongMakesTheSidesDiffer) {
  const Scenario scenario = GetParam()();
  for (const std::string_view name : {"speed", "frame", "x", "heading", "pending_anims"}) {
    EditedPort port([name](LoggedCall& call) {
      if (call.function == Function::State && call.tick == 20U)
        call.set(*info(call.function).find_field(name), FieldValue::of(7.25F));
      return true;
    });
    Show show = make_show(scenario, {.port = &port});
    std::vector<Tick> ticks = ticks_shown_otherwise(show);
    if (name == "x") ticks.resize(1);  // The leap stays in the trail.
    EXPECT_THAT(ticks, testing::ElementsAre(20)) << name;
  }
}

constexpr std::array kInputNames{"Scenario", "Capture", "Log"};
INSTANTIATE_TEST_SUITE_P(Inputs, PerfectPort, testing::Values(varied_scenario, made_capture, recorded_log),
                         [](const auto& each) { return kInputNames.at(each.index); });

TEST(TwoSides, ADoorStaysADoorWhateverStateThePortGivesIt) {
  EditedPort port([](LoggedCall& call) {
    if (call.function == Function::State)
      call.set(*info(call.function).find_field("substate"), FieldValue::of(Motion::Ready));
    return true;
  });
  Show show = make_show(varied_scenario(), {.port = &port});
  const auto parts_on = [&](std::size_t side) {
    return pose_side(show.sides[side], {5}, kFirst, Poser(*show.clips, {}))
        .find(ObjectId{2})
        ->figure.parts.size();
  };
  EXPECT_EQ(parts_on(0), door_parts({}).size());
  EXPECT_EQ(parts_on(1), door_parts({}).size());
  EXPECT_THAT(ticks_shown_otherwise(show), Not(IsEmpty()));
}

}  // namespace
}  // namespace acreplay::viewer::test
