#include <random>

#include "tests/support/cap.h"
#include "tests/viewer/model/shows.h"
#include "viewer/playback/highlights.h"
#include "viewer/playback/player.h"
#include "viewer/playback/seekable_replay.h"

namespace acreplay::viewer::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> span_names(const Show& show) {
  std::vector<std::string> names;
  for (const Span& span : show.actual().tracks().at(kFirst).spans)
    names.push_back(show.clips->describe(span.clip));
  return names;
}

TEST(Playback, SeekingAnywhereGivesWhatPlayingThroughGives) {
  std::string text = "spawn 0x1 table=0x09000001 kind=player\ntick 0\n";
  for (int i = 0; i < 20; ++i)
    text +=
        "do_motion 0x1 WalkForward\ntick 64\ndo_motion 0x1 TurnRight\njump 0x1\ntick 37 "
        "dt=0.05\nstop_completely 0x1\n";
  Show show = show_of(text);
  ASSERT_EQ(show.last_tick, 2020U);

  World world(show.data.library());
  std::vector<Object> played;
  for (const Step& step : sources::parse_scenario("", text).steps) {
    const auto& input = std::get<Input>(step.statement);
    const auto* tick = std::get_if<verb::Tick>(&input.verb);
    for (std::uint32_t i = 0; i < (tick != nullptr ? tick->count : 1); ++i) {
      if (tick != nullptr) played.push_back(*world.find(kFirst));
      ASSERT_EQ(world.apply(tick != nullptr ? Input{.verb = verb::Tick{1, tick->dt}} : input),
                InputStatus::Applied);
    }
  }
  std::mt19937 random(1);
  for (int i = 0; i < 100; ++i) {
    const auto tick = static_cast<Tick>(random() % played.size());
    const ObjectState& seen = *show.actual().at(tick).find(kFirst);
    EXPECT_EQ(seen.frame, played[tick].body.frame) << tick;
    EXPECT_EQ(seen.playing.frame, played[tick].sequence.frame_number) << tick;
  }
}

TEST(Playback, TheTimelineHoldsLinksCyclesAndHooks) {
  const Show show = show_of(kWalkScenario);
  EXPECT_THAT(span_names(show),
              ElementsAre("Ready", "Ready > WalkForward", "WalkForward", "WalkForward > RunForward",
                          "RunForward", "RunForward > Ready", "Ready"));
  EXPECT_EQ(show.actual().tracks().at(kFirst).spans[1].first, 5U);
  const Show door = show_of(kDoorScenario);
  EXPECT_EQ(door.actual().tracks().at(kFirst).hooks.at(0).tick, 4U);
  EXPECT_EQ(door.actual().trace().function(door.actual().calls_at(2)[0]),
            Function::CMotionInterp_move_to_interpreted_state);
  EXPECT_TRUE(door.actual().calls_at(3).empty());
}

TEST(Playback, ActionsThatShareAnAnimationAreToldApartAndARepeatIsItsOwnSpan) {
  const Show show = show_of(
      "spawn 0x1 table=0x09000001\nupdate_motion 0x1 style=SwordCombat\ntick 30\n"
      "update_motion 0x1 style=SwordCombat "
      "actions=SlashHigh:1:1,SlashMed:2:1,SlashMed:3:1,BackhandLow:4:1\ntick 120\n");
  EXPECT_THAT(span_names(show), ElementsAre("NonCombat > SwordCombat", "Ready", "SlashHigh", "SlashMed",
                                            "SlashMed", "BackhandLow", "Ready"));
}

TEST(Playback, PlayKeepsToTheScenariosOwnClockAndStopsAtTheEnd) {
  Show show = show_of("spawn 0x1 table=0x09000001\ntick 10 dt=0.1\ntick 10 dt=0.5\n");
  Player player(show);
  player.pass(1);
  EXPECT_EQ(player.tick(), 0U);
  player.toggle_play();
  player.change_speed(2);
  player.pass(0.875);
  EXPECT_EQ(player.tick(), 11U);
  EXPECT_NEAR(player.fraction(), 0.5, 1e-3);
  player.pass(100);
  EXPECT_EQ(player.tick(), 20U);
  EXPECT_FALSE(player.is_playing());
  player.toggle_play();
  EXPECT_EQ(player.tick(), 0U);
  player.step(-1);
  EXPECT_TRUE(player.tick() == 0 && !player.is_playing());
}

TEST(Playback, OnlyPlayAtNormalSpeedAndSingleStepsCountAsWatching) {
  Show show = show_of(kDoorScenario);
  Player player(show);
  const auto play = [&](Tick from) {
    player.seek(from);
    player.toggle_play();
    player.pass(100);
  };
  player.seek(show.last_tick);
  player.seek(0);
  player.step(30);
  play(2);
  EXPECT_EQ(player.first_unwatched(), 0U);
  player.seek(0);
  player.step(1);
  player.change_speed(2);
  play(0);
  EXPECT_EQ(player.first_unwatched(), 1U);
  EXPECT_FALSE(player.has_watched_all());
  player.change_speed(0.5);
  play(1);
  EXPECT_TRUE(player.has_watched_all());
}

TEST(Playback, TheNextProblemIsADivergenceOrAFinding) {
  Show show = show_of(kDoorScenario);
  show.differences = {{20, 25}};
  show.findings = {{.tick = 7}, {.tick = 31}};
  Player player(show);
  for (const Tick stop : {7U, 20U, 31U, 7U}) {
    player.next_difference();
    EXPECT_EQ(player.tick(), stop);
  }
  player.previous_difference();
  EXPECT_EQ(player.tick(), 31U);
  for (std::size_t most = 1; most < 9; ++most) EXPECT_EQ(highlights(show, most, std::nullopt).size(), most);
}

TEST(Playback, TheHighlightsHoldEachActionAndPosture) {
  Show show = show_of(
      "spawn 0x1 table=0x09000001\ntick 300\nupdate_motion 0x1 actions=Wave:1:1\ntick 300\n"
      "update_motion 0x1 forward=Sitting\ntick 20\nupdate_motion 0x1\ntick 300\n");
  std::vector<std::string> seen;
  for (const Tick tick : highlights(show, 24, std::nullopt)) seen.push_back(actor_at(show, 0, tick).doing);
  EXPECT_THAT(seen, testing::IsSupersetOf({"Wave", "Sitting"}));
  EXPECT_EQ(seen.size(), 8U);
  EXPECT_THAT(highlights(show_of("spawn 0x1 table=0x09000001\n"), 24, std::nullopt), ElementsAre(0));
}

// Limit: 2,592,000 ticks in the viewer, which is a day
// Limit: 100 million object-ticks in the viewer
TEST(Playback, ARunPastTheLimitIsRefusedBeforeItIsPlayed) {
  const acreplay::test::Cap cap;
  std::string crowd;
  for (int object = 1; object <= 100; ++object) crowd += "spawn " + std::to_string(object) + " table=none\n";
  EXPECT_THAT(
      [&] { show_of(crowd + "tick 1000001\n"); },
      testing::ThrowsMessage<InputError>(testing::ContainsRegex("test.scn:101: .* 100,000,000 of all")));
  EXPECT_THAT([] { show_of("spawn 0x1 table=0x09000001\ntick 3000000\n"); },
              testing::ThrowsMessage<InputError>(
                  testing::HasSubstr("test.scn:2: the viewer takes at most 2,592,000 ticks")));
}

}  // namespace
}  // namespace acreplay::viewer::test
