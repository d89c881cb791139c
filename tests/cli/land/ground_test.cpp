// A capture's reports, held to the land.
#include "harness/engine/game_land.h"
#include "harness/sources/source.h"
#include "tests/support/made_play.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class GroundEvidence : public ProgramTest {
 protected:
  GroundEvidence() {
    play.cell = 0x40500009;
    play.player_at = {30, 2, 20.005F};
    play.log_in();
  }

  void report(std::uint32_t cell, wire::Vector at) {
    play.cell = cell;
    play.player_at = at;
    play.wait(1).report_position();
  }
  Outcome check(Arguments more = {}) {
    more.insert(more.begin(),
                {"check", write("play.pcap", play.pcap()), "--land", "builtin", "--evidence", "ground"});
    return acreplay(more);
  }

  MadePlay play;
};

TEST_F(GroundEvidence, ReportsOnTerrainOnStairsAndInACellarMatch) {
  report(0x40500009, {31, 3, 20.005F});
  report(0x40500102, {39.13811F, 40.23511F, 18.505F});
  report(0x40500103, {43, 47, 16.405F});
  const Outcome outcome = check();
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("3 reports"));
}

TEST_F(GroundEvidence, OneThatFloatsSinksOrNamesAnotherCellDiffers) {
  const std::map<std::string, std::pair<std::uint32_t, wire::Vector>> wrong{
      {"0.01 m[[:space:]]+lower", {0x40500009, {31, 3, 20.015F}}},
      {"0.5 m[[:space:]]+higher", {0x40500009, {31, 3, 19.505F}}},
      {"nothing to stand on", {0x40500009, {31, 3, 25}}},
      {"in cell 40500103", {0x40500102, {42.2F, 45.6F, 16.405F}}}};
  const MadePlay before = play;
  for (const auto& [words, place] : wrong) {
    play = before;
    report(place.first, place.second);
    const Outcome outcome = check();
    EXPECT_EQ(outcome.exit, 1) << outcome;
    EXPECT_THAT(outcome.out, HoldsPattern(words.c_str()));
  }
}

TEST_F(GroundEvidence, ALandThatLacksThePlaceIsNoMatch) {
  report(0xA9B40001, {1, 1, 20});
  const Outcome outcome = check();
  EXPECT_EQ(outcome.exit, 3) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("the land lacks the cell"));
}

// Wherever the core itself comes to stand: on slopes, steps, edges and boulders, in water and in rooms.
TEST_F(GroundEvidence, NoPlaceThatAWalkerReachesIsAccused) {
  const std::vector<std::string> starts{
      "cell=0x4050000A pos=33.2,29.95,20.005", "cell=0x4050000B pos=42,56,20.005",
      "cell=0x40500002 pos=10,30,20.005",      "cell=0x40500001 pos=10,6,20.005",
      "cell=0x4150001D pos=84,110,31",         "cell=0x40500003 pos=12,60,20.005",
      "cell=0x40500011 pos=58,10,20.005",      "cell=0x42500101 pos=17.18,-30.02,-0.7"};
  int reports = 0;
  for (const std::string& start : starts) {
    for (int heading = 0; heading < 360; heading += 30) {
      World world = GameData().on(GameLand::of()).world_for({});
      const std::string lines = "spawn 1 table=0x09000001 kind=player " + start +
                                " heading=" + std::to_string(heading) + "\ndo_motion 1 WalkForward";
      for (const Step& step : sources::parse_scenario("walk", lines).steps)
        ASSERT_EQ(world.apply(std::get<Input>(step.statement)), InputStatus::Applied);
      const Object& walker = *world.find(ObjectId{1});
      for (int i = 0; i < 40 && world.apply({{}, verb::Tick{3}}) == InputStatus::Applied; ++i) {
        if (!walker.body.on_ground() || !walker.body.has_cell()) continue;
        const Vec3 at = walker.body.frame.origin - landblock_corner(walker.land.cell);
        report(raw(walker.land.cell),
               {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
        ++reports;
      }
    }
  }
  EXPECT_GT(reports, 3000);
  const Outcome outcome = check();
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("matched, none differs\n"));
}

}  // namespace
}  // namespace acreplay::test
