#include <fmt/format.h>

#include "tests/viewer/model/shows.h"
#include "viewer/figure/stage.h"

namespace acreplay::viewer::test {
namespace {

std::vector<Plate> plates_at(const Player& player, Area area) {
  const Poser poser(*player.show().clips, {});
  const Stage stage(player, poser, area);
  return plates_of(stage, stage.framed(best_bearing(stage.actual(), player.chosen)));
}

std::string words_at(Show& show, Tick tick) {
  Player player(show);
  player.seek(tick);
  std::string words;
  for (const Plate& plate : plates_at(player, {0, 0, 1280, 720})) words += plate.line.text + '\n';
  return words;
}

TEST(Plates, NoneOverlapsAnotherOrLeavesTheStageAtAnySize) {
  std::string text = "land builtin\nstandin plausible\n";
  for (int i = 1; i <= 9; ++i)
    text += fmt::format(
        "spawn {} table=0x09000001 cell=0x4050001A pos={},40,20\nupdate_motion {} style=SwordCombat\n", i,
        80 + 0.4 * i, i);
  text += "tick 4\n";
  Show show = show_of(text, {.against = run_on_core(sources::parse_scenario("", text)).trace});
  show.captions = {{0, std::string(90, 'c')}};
  show.differences = {{2, 2, kFirst}};
  show.findings = {{.words = std::string(300, 'f'), .tick = 2}};
  Player player(show);
  player.seek(2);
  for (const Layout layout : {Layout::SideBySide, Layout::Ghost}) {
    player.layout = layout;
    for (const Area area :
         {Area{64, 32, 170, 98}, {160, 64, 424, 401}, {0, 38, 800, 562}, {0, 0, 1920, 1080}}) {
      const std::vector<Plate> plates = plates_at(player, area);
      EXPECT_GE(plates.size(), area.height > 400 ? 10U : 4U);
      for (const Plate& plate : plates) {
        EXPECT_TRUE(area.contains(plate.area.x, plate.area.y) &&
                    area.contains(plate.area.right() - 1, plate.area.bottom() - 1))
            << plate.line.text;
        EXPECT_EQ(std::ranges::count_if(plates,
                                        [&](const Plate& other) { return other.area.overlaps(plate.area); }),
                  1)
            << plate.line.text << " in a stage " << area.width << " wide";
      }
    }
  }
}

TEST(Plates, AGuessSaysSoAndAStateLineIsNone) {
  const std::string text = kWalkScenario + "probe 0x1\n";
  Show show = show_of(text, {.against = run_on_core(sources::parse_scenario("", text)).trace});
  EXPECT_THAT(words_at(show, 50), testing::HasSubstr("all poses are guesses"));
  EXPECT_THAT(words_at(show, 50), testing::HasSubstr("\n?\n"));
  EXPECT_THAT(words_at(show, 85), testing::Not(testing::HasSubstr("?")));
  EXPECT_THAT(words_at(show, 85), testing::HasSubstr("stand-in models; stand-in data"));
}

TEST(Plates, ADifferingStateShowsItsFieldAndBothValues) {
  EditedPort port([](LoggedCall& call) {
    if (call.function == Function::State && call.tick == 20U)
      call.set(*info(call.function).find_field("speed"), FieldValue::of(3.0F));
    return true;
  });
  Show show = show_of(kWalkScenario, {.port = &port});
  EXPECT_THAT(words_at(show, 20), testing::HasSubstr("State speed: expected 1, actual 3"));
  EXPECT_EQ(details_of(show, 1, {20, kFirst}).changes.at(0).text, "! State speed: expected 1, actual 3");
  EXPECT_EQ(details_of(show, 0, {20, kFirst}).calls.at(0).text, "! State speed=1");
  EXPECT_EQ(details_of(show, 0, {20, kFirst}).state.at(0).text, "NonCombat WalkForward x1");
  EXPECT_EQ(details_of(show, 1, {20, kFirst}).state.at(0).text, "NonCombat WalkForward x3");
}

}  // namespace
}  // namespace acreplay::viewer::test
