#include "decoders/trace/trace_reader.h"
#include "tests/support/paths.h"
#include "tests/viewer/model/shows.h"
#include "viewer/playback/player.h"

namespace acreplay::viewer::test {
namespace {

using testing::HasSubstr;

Show against_own_trace(const std::string& text, const Edit& edit) {
  return show_of(text, {.against = edited(run_on_core(sources::parse_scenario("", text)).trace, edit)});
}

TEST(TwoSides, AWrongFrameForOneTickIsPosedAndMarkedAtJustThatTick) {
  EditedPort port([](LoggedCall& call) {
    if (call.function == Function::State && call.tick == 30U)
      call.set(*info(call.function).find_field("frame"), FieldValue::of(0.0F));
    return true;
  });
  Show show = show_of(kDoorScenario, {.port = &port});
  EXPECT_THAT(ticks_shown_otherwise(show), testing::ElementsAre(30));
  EXPECT_EQ(actor_at(show, 1, 30).figure.parts, actor_at(show, 0, 0).figure.parts) << "it is shut";
  EXPECT_THAT(show.verdicts.at(0).text,
              HasSubstr("DIVERGED at tick 30: changed State: frame (expected 24, got 0)"));
  const Span& last = show.actual().tracks().at(kFirst).spans.back();
  EXPECT_EQ(std::pair(last.first, last.clip.to), std::pair(31U, Motion::On));
  Player player(show);
  player.seek(35);
  player.next_difference();
  EXPECT_EQ(player.tick(), 30U);
}

TEST(TwoSides, ATraceWithNoStateLinesIsAGuess) {
  Show show = against_own_trace(kWalkScenario, [](LoggedCall&) { return true; });
  EXPECT_EQ(actor_at(show, 0, 50).source, PosedFrom::LikeCore);
  EXPECT_THAT(ticks_shown_otherwise(show), testing::IsEmpty());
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
  EXPECT_EQ(actor_at(show, 0, 60).source, PosedFrom::Cycles);
  EXPECT_EQ(actor_at(show, 0, 20).source, PosedFrom::LikeCore);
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
}

TEST(TwoSides, AStateThatDifferedIsHeldInGreyAndAPlaceKeepsItsDistance) {
  const auto with_wrong = [](std::string_view name) {
    return against_own_trace(kDoorScenario + "probe 0x1\ntick 3\n", [name](LoggedCall& call) {
      if (call.function != Function::State) return false;
      call.set(*info(call.function).find_field(name), FieldValue::of(3.0F));
      return true;
    });
  };
  Show frame = with_wrong("frame"), place = with_wrong("x");
  EXPECT_EQ(actor_at(frame, 0, 41).source, PosedFrom::LikeCore);
  EXPECT_EQ(actor_at(frame, 0, 42).source, PosedFrom::StateLine);
  EXPECT_EQ(actor_at(frame, 0, 43).doing, "not known at this tick");
  EXPECT_TRUE(actor_at(place, 0, 44).is_guessed);
  EXPECT_EQ(actor_at(place, 0, 44).figure.frame.origin.x, 3);
}

TEST(TwoSides, AnObjectThatIsLeftOutOfTheVerdictIsNamedSoAndStillDrawnAsItIs) {
  EditedPort port([](LoggedCall& call) {
    if (call.function == Function::State && call.object == kFirst && call.tick == 30U)
      call.set(*info(call.function).find_field("frame"), FieldValue::of(0.0F));
    return true;
  });
  Show show = show_of("spawn 0x2 table=0x09000001\n" + kDoorScenario,
                      {.port = &port, .compare = {.object = ObjectId{2}}});
  EXPECT_THAT(show.verdicts.at(0).text, testing::StartsWith("MATCH for object 00000002 only (--object)"));
  EXPECT_THAT(ticks_shown_otherwise(show), testing::ElementsAre(30));
}

}  // namespace
}  // namespace acreplay::viewer::test
