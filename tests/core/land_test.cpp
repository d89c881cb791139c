// The land's cells, and the rules of collision that no reference transition reaches.
#include <fmt/format.h>

#include "core/collision/bystanders.h"
#include "decoders/io/text.h"
#include "harness/checks/transitions/testbed.h"
#include "harness/engine/game_land.h"
#include "harness/sources/transition_scenario.h"
#include "tests/core/stage.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

TEST(Land, EveryCellHasTheReferencesPlanesWaterAndObjects) {
  const GameLand& invented = *GameLand::of();
  World world = GameData().on(GameLand::of()).world_for({});
  for (const tables::ObstacleRow& row : sources::obstacles_of(std::nullopt, invented))
    ASSERT_EQ(world.apply({row.id, row.obstacle}), InputStatus::Applied);
  const Object nobody;
  collision::Bystanders bystanders(world.scene(), invented.land(), nobody);

  const std::string text = read_bytes(data_path("land/cells.tsv"));
  std::vector<std::string_view> lines = split(text, '\n');
  std::erase(lines, "");
  ASSERT_EQ(lines.size(), 1 + 6 * 64 + 7);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    SCOPED_TRACE(line);
    const std::vector<std::string_view> row = split(trim(line), '\t');
    const auto number = [&](std::size_t column) { return std::stod(std::string(row.at(column))); };
    const land::Cell* cell = invented.land().cell(CellId{*parse_hex32(row[0])});
    ASSERT_NE(cell, nullptr);
    ASSERT_EQ(cell->square.has_value(), row[1] != "-");
    for (std::size_t i = 0; i < 2 && cell->square; ++i) {
      EXPECT_EQ(cell->square->is_cut_from_south_west(), number(1) == 1);
      EXPECT_EQ(raw(cell->square->water()), number(2));
      const Plane& plane = cell->square->planes()[i];
      EXPECT_LT(distance(plane.normal, {number(3 + 4 * i), number(4 + 4 * i), number(5 + 4 * i)}), 2e-5);
      EXPECT_NEAR(plane.d, number(6 + 4 * i), 0.002);
    }
    std::string listed;
    const auto add = [&](const land::Obstacle& each) {
      const Vec3 at = each.position.frame.origin;
      listed += fmt::format("{}{:.1f},{:.1f}", listed.empty() ? "" : " ", at.x, at.y);
    };
    for (const land::Obstacle* each : invented.land().statics_in(*cell)) add(*each);
    std::ranges::for_each(bystanders.in(cell->id), add);
    EXPECT_EQ(listed.empty() ? "-" : listed, row.at(11));
  }
}

class OnLand : public Stage {
 protected:
  OnLand() { world.scene().ground = &GameLand::of()->ground(); }

  Vec3 in_landblock() const { return position() - landblock_corner(actor().land.cell); }

  // Whether the player gets past one who stands 2 m ahead.
  bool passes(const std::string& own_keys, const std::string& others_keys) {
    play("spawn 1 table=0x09000001 kind=player cell=0x40500009 pos=30,2,20.005 " + own_keys +
         "\nspawn 2 table=0x09000001 cell=0x40500009 pos=30,4,20.005 " + others_keys +
         "\ndo_motion 1 WalkForward\ntick 60");
    const bool has_passed = in_landblock().y > 5;
    play("despawn 1\ndespawn 2");
    return has_passed;
  }
};

TEST_F(OnLand, PlayersPassThroughEachOtherUnlessTheyMayFight) {
  EXPECT_FALSE(passes("", "")) << "a creature";
  EXPECT_TRUE(passes("", "status=peaceful"));
  EXPECT_TRUE(passes("", "status=killer"));
  EXPECT_TRUE(passes("status=lite_killer", "status=killer"));
  EXPECT_FALSE(passes("status=killer", "status=killer"));
  EXPECT_FALSE(passes("status=lite_killer", "status=lite_killer"));
  EXPECT_FALSE(passes("", "status=impenetrable"));
}

TEST_F(OnLand, ASpawnIsPutOnTheGroundAndBesideWhoeverIsThere) {
  play(
      "spawn 2 table=0x09000001 cell=0x40500009 pos=30,4,20.005\n"
      "spawn 1 table=0x09000001 cell=0x40500009 pos=30,4,20.3");
  EXPECT_LT(distance(in_landblock(), {30, 4 + 4 * 3 / 9.0, 20.005}), 0.001)
      << "north, in the third ring of nine";
  EXPECT_TRUE(actor().body.on_ground());
}

TEST_F(OnLand, WithNoCellNamedARoomWinsOverTheSquareAboveIt) {
  play("spawn 1 table=0x09000001 pos=12331,15407,16.5");
  EXPECT_EQ(actor().land.cell, CellId{0x40500103});
  EXPECT_NEAR(position().z, 16.405, 0.001);
}

TEST_F(OnLand, FrictionWorksAlongASlope) {
  play("spawn 1 table=0x09000001 cell=0x4150001D pos=84,110,31 friction=0.5\ntick 30");
  const Vec3 normal = actor().land.contacts.plane.normal;
  ASSERT_TRUE(actor().body.on_ground() && normal.z < 0.7);
  play("vector_update 1 velocity=3,0,-1\ntick 1 dt=0.1");
  const Vec3 given{3, 0, -1}, along = given - normal * dot(given, normal);
  EXPECT_LT(distance(actor().body.velocity, along * std::pow(0.5, 0.1)), 1e-4);
}

TEST_F(OnLand, OneWhoWalksOffTheLandIsLostAndNothingHangs) {
  play(
      "spawn 1 table=0x09000001 kind=player cell=0x40500001 pos=1,2,20.005 heading=270\n"
      "set_state 1 flags=0x400\ndo_motion 1 WalkForward\ntick 60");
  EXPECT_EQ(met(Hazard::OffTheLand), 1U);
  EXPECT_FALSE(actor().body.has_cell());
}

TEST_F(OnLand, AnObjectWithNoPositionStaysOnLevelGround) {
  play("spawn 1 table=0x09000001 kind=player\ndo_motion 1 WalkForward\ntick 30");
  EXPECT_EQ(met(Hazard::NowhereOnTheLand), 1U);
  EXPECT_GT(position().y, 2);
  EXPECT_EQ(position().z, 0);
}

TEST(Ties, AMoveOntoABorderIsOneAndAPlainWalkIsNot) {
  transitions::Testbed testbed(GameData().on(GameLand::of()), {});
  verb::Transition walk{.setup = SetupId{0x02000100},
                        .state = {0x400C08},
                        .cell = CellId{0x40500009},
                        .origin = {30, 2, 20.005},
                        .contacts = {{3}, {kUp, -20}, CellId{0x40500009}},
                        .offset = {-1, 0, 0}};
  EXPECT_FALSE(is_tie(testbed, walk));
  walk.offset.x = -6;
  EXPECT_TRUE(is_tie(testbed, walk)) << "it ends on the border of two squares";
}

}  // namespace
}  // namespace acreplay::test
