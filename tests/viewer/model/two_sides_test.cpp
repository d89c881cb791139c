#include <functional>

#include "decoders/trace/trace_reader.h"
#include "tests/support/paths.h"
#include "tests/viewer/model/shows.h"
#include "viewer/playback/player.h"

namespace acreplay::viewer::test {
namespace {

using testing::HasSubstr;

// False drops the call.
using Edit = std::function<bool(LoggedCall&)>;

Trace edited(const Trace& trace, const Edit& edit) {
  Trace copy;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    LoggedCall call = trace[i];
    call.counter.reset();
    if (edit(call)) copy.push_back(call);
  }
  return copy;
}

Show against_own_trace(const std::string& text, const Edit& edit) {
  return show_of(text, {.against = edited(run_on_core(sources::parse_scenario("", text)).trace, edit)});
}

// The core, with its answers changed on the way out.
struct EditedPort final : Engine {
  Edit edit;

  explicit EditedPort(Edit how) : edit(std::move(how)) {}
  std::string name() const override { return "port"; }
  Replay run(const Scenario& scenario, const GameData& data) override {
    return {edited(run_on_core(scenario, data).trace, edit)};
  }
};

std::vector<Tick> ticks_posed_otherwise(Show& show) {
  std::vector<Tick> ticks;
  for (Tick tick = 0; tick <= show.last_tick; ++tick) {
    if (actor_at(show, 0, tick).figure.parts != actor_at(show, 1, tick).figure.parts) ticks.push_back(tick);
  }
  return ticks;
}

TEST(TwoSides, AFaithfulPortIsPosedAlikeAtEveryTick) {
  EditedPort port([](LoggedCall&) { return true; });
  Show show = show_of(
      kWalkScenario + "do_motion 0x1 Kneel\ntick 40\ndo_motion 0x1 TurnLeft\ntick 9\njump 0x1\ntick 50\n",
      {.port = &port});
  EXPECT_THAT(show.verdict, HasSubstr("MATCH"));
  EXPECT_THAT(ticks_posed_otherwise(show), testing::IsEmpty());
  EXPECT_EQ(actor_at(show, 1, 17).source, PosedFrom::StateLine);
}

TEST(TwoSides, AWrongFrameForOneTickIsPosedAndMarkedAtJustThatTick) {
  EditedPort port([](LoggedCall& call) {
    if (call.function == Function::State && call.tick == 30U)
      call.set(*info(call.function).find_field("frame"), FieldValue::of(0.0F));
    return true;
  });
  Show show = show_of(kDoorScenario, {.port = &port});
  EXPECT_THAT(ticks_posed_otherwise(show), testing::ElementsAre(30));
  EXPECT_EQ(actor_at(show, 1, 30).figure.parts, actor_at(show, 0, 0).figure.parts) << "it is shut";
  EXPECT_THAT(show.verdict, HasSubstr("DIVERGED at tick 30"));
  const Span& last = show.actual().tracks().at(kFirst).spans.back();
  EXPECT_EQ(std::pair(last.first, last.clip.to), std::pair(31U, Motion::On));
  Player player(show);
  player.seek(35);
  player.next_difference();
  EXPECT_EQ(player.tick(), 30U);
}

TEST(TwoSides, ATraceWithNoStateLinesIsPosedFromItsCycles) {
  Show show = against_own_trace(kWalkScenario, [](LoggedCall&) { return true; });
  EXPECT_EQ(actor_at(show, 0, 50).source, PosedFrom::Cycles);
  EXPECT_THAT(ticks_posed_otherwise(show), testing::IsEmpty());
}

TEST(TwoSides, ARecordedTraceIsTheActualSide) {
  const std::string shut = "spawn 0x1 table=0x09000202 kind=object\ntick 42\nprobe 0x1\n";
  Show show = show_of(kDoorScenario + "probe 0x1\n",
                      {.recorded = Replay{run_on_core(sources::parse_scenario("", shut)).trace}});
  EXPECT_EQ(actor_at(show, 0, 42).doing, "On");
  EXPECT_EQ(actor_at(show, 1, 42).doing, "Off");
}

TEST(TwoSides, LegsThatWalkUnderARunningBodyShow) {
  const Trace walking = parse_trace(
      "client.trace",
      "AnimationSequencer::SetCycle: obj=00000001 tick=5 style=8000003d motion=45000005 speed=1\n"
      "AnimationSequencer::SetCycle: obj=00000001 tick=65 style=8000003d motion=41000003 speed=1\n");
  Show show = show_of(kWalkScenario, {.against = walking, .compare = {.level = Level::Cycles}});
  EXPECT_EQ(actor_at(show, 0, 60).doing, "WalkForward");
  EXPECT_EQ(actor_at(show, 1, 60).doing, "RunForward");
  ASSERT_FALSE(show.differences.empty());
  EXPECT_EQ(show.differences.front().first, 35U);
}

TEST(TwoSides, ALogWithNoClockOrGuidsIsPlacedByItsPartnersAndSaysNothingOutsideItself) {
  Show show = against_own_trace(kWalkScenario, [](LoggedCall& call) {
    const bool kept = !info(call.function).is_pseudo() && call.tick >= 5U && call.tick <= 35U;
    call.tick.reset();
    call.object.reset();
    return kept;
  });
  EXPECT_EQ(actor_at(show, 0, 30).doing, "WalkForward");
  EXPECT_EQ(actor_at(show, 0, 2).doing, "cannot be posed");
  EXPECT_TRUE(actor_at(show, 0, 60).figure.parts.empty());
}

TEST(TwoSides, ASideThatSaysTooLittleSaysSo) {
  const auto only = [](Function kept) { return [kept](LoggedCall& call) { return call.function == kept; }; };
  Show hooks = against_own_trace(kDoorScenario, only(Function::Hook));
  EXPECT_THAT(hooks.bases(), testing::ElementsAre(HasSubstr("the expected side cannot be posed")));
  EXPECT_TRUE(actor_at(hooks, 0, 10).figure.parts.empty());

  Show states = against_own_trace(kDoorScenario + "probe 0x1\ntick 3\n", only(Function::State));
  EXPECT_EQ(actor_at(states, 0, 41).source, PosedFrom::Nothing);
  EXPECT_EQ(actor_at(states, 0, 42).doing, "On");
  EXPECT_EQ(actor_at(states, 0, 43).doing, "not known at this tick");
}

}  // namespace
}  // namespace acreplay::viewer::test
