#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include "decoders/dat/portal_dat.h"
#include "decoders/io/text.h"
#include "decoders/motion/stand_in.h"
#include "tests/support/paths.h"
#include "tests/support/standin_dat.h"
#include "tests/viewer/model/shows.h"
#include "viewer/figure/camera.h"
#include "viewer/figure/stand_ins.h"

namespace acreplay::viewer::test {
namespace {

using acreplay::test::data_path;
using acreplay::test::read_bytes;
using acreplay::test::standin_dat_path;

// How far the most displaced part of the body is from its like.
float body_distance(const Parts& a, const Parts& b) {
  float most = 0;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    most = std::max(most, glm::distance(a[i].origin, b[i].origin));
  return most;
}

TEST(Figure, EachKindOfMotionStandsWellApartFromEveryOther) {
  const ClipFinder names(fixed_stand_in(), Numbering::Of2013);
  std::vector<std::pair<std::string_view, Parts>> kinds;
  for (const std::string_view name :
       {"Ready",          "WalkForward", "RunForward",  "SideStepRight", "TurnRight",
        "Falling",        "HandCombat",  "SwordCombat", "BowCombat",     "Magic",
        "SlashMed",       "ThrustMed",   "AttackMed1",  "AttackLow1",    "AimLevel",
        "MagicPowerUp03", "MagicBlast",  "Twitch1",     "Wave",          "BowDeep",
        "Crouch",         "Sitting",     "Sleeping",    "KneelState",    "Eat",
        "Drink",          "Reading",     "Dead"}) {
    const Motion motion = find_motion(name, Numbering::Of2013).value();
    Clip clip{is_action(motion) ? ClipKind::Action : ClipKind::Cycle, Motion::NonCombat, Motion::Ready,
              motion};
    if (is_style(motion)) clip = {.style = motion, .to = Motion::Ready};
    kinds.emplace_back(name, biped_parts(posture_at({clip, 0.5F, 0}, names), Build::Human, {}));
  }
  for (std::size_t a = 0; a < kinds.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      EXPECT_GT(body_distance(kinds[a].second, kinds[b].second), 0.18F)
          << kinds[a].first << " and " << kinds[b].first;
    }
  }
}

TEST(Figure, EveryCommandOfTheStandInHasAPostureOfItsOwn) {
  const ClipFinder names(fixed_stand_in(), Numbering::Of2013);
  for (const auto& [id, table] : fixed_stand_in().tables) {
    for (const auto& [origin, links] : table.links) {
      for (const auto& [to, link] : links) EXPECT_TRUE(has_posture(names.name(to))) << names.name(to);
    }
  }
  EXPECT_FALSE(has_posture("OptionsPanel"));
}

TEST(Figure, FramesAreHeldAsRetailHoldsThemUnlessAskedOtherwise) {
  Show show = show_of(kDoorScenario);
  const Poser poser(*show.clips, {});
  ObjectState door = *show.actual().at(10).find(kFirst);
  const auto leaf_at = [&](double frame, Stepping stepping) {
    door.playing.frame = frame;
    return poser.pose(door, 0, stepping).parts.at(3).rotation;
  };
  EXPECT_EQ(leaf_at(6.9, Stepping::AsRetail), leaf_at(6, Stepping::AsRetail));
  EXPECT_NEAR(glm::angle(leaf_at(6, Stepping::AsRetail)), glm::radians(100.0 * 6 / 24), 1e-4);
  EXPECT_NEAR(glm::angle(leaf_at(6.25, Stepping::Smooth)), glm::radians(100.0 * 6.25 / 24), 1e-4);
}

TEST(Figure, ADatsModelIsPosedWhereTheFormulaPutsIt) {
  const GameData data = GameData::load(standin_dat_path(), ignore_warning);
  const ClipFinder clips(data.library(), Numbering::Of2013);
  const auto expected = nlohmann::json::parse(read_bytes(data_path("dat/standin_portal.expected.json")));
  std::size_t checked = 0;
  for (const auto& row : expected["not_from_ace"]["posed_vertices"]) {
    const auto id = [&](const char* key) { return parse_u32(row.value(key, "0")).value(); };
    const auto point = [&](const char* key) { return Vec3{row[key][0], row[key][1], row[key][2]}; };
    const ObjectState object{.setup = SetupId{id("setup")},
                             .scale = row["scale"],
                             .frame = {point("object_position"), level_rotation(row["heading"])},
                             .playing = {AnimId{id("animation")}, row.value("frame", 0) + 0.7}};
    // The humanoid's T pose is never shown, since it has a resting placement.
    if (row.value("placement", 101) != 101 && data.dat()->setup(object.setup)->placements.contains(101))
      continue;
    const Figure figure = Poser(clips, {data.dat()}).pose(object, 0, Stepping::AsRetail);
    const Part& part = figure.parts.at(row["part"]);
    const Vec3 vertex = std::get<const Mesh*>(part.shape)->vertices.at(row["vertex"]);
    EXPECT_LT(distance(figure.in_world(part.place(to_glm(vertex))), point("world")), 1e-4) << row;
    ++checked;
  }
  EXPECT_EQ(checked, 4U);
}

TEST(Figure, WithADatATableFindsItsSetupAndOneWithoutGetsAStandIn) {
  const auto figure_of = [](const std::string& table) {
    Show show = show_of("spawn 0x1 table=" + table + '\n',
                        {.data = GameData::load(standin_dat_path(), ignore_warning)});
    const Figure figure = actor_at(show, 0, 0).figure;
    return figure.is_stand_in ? 0 : figure.parts.size();
  };
  EXPECT_EQ(figure_of("0x09000001"), 11U) << "the twelfth is the anchor";
  EXPECT_EQ(figure_of("0x09000202"), 3U);
  EXPECT_EQ(figure_of("0x09000002"), 0U);
}

TEST(Figure, TheCameraDoesNotLookThroughADoor) {
  Show show = show_of("spawn 0x1 table=0x09000001\nspawn 0x2 table=0x09000202 kind=object pos=0.2,0.15,0\n");
  const PosedScene scene = pose_side(show.actual(), {}, kFirst, Poser(*show.clips, {}));
  const glm::vec3 eye = Camera{.bearing_degrees = best_bearing(scene, kFirst)}.eye();
  EXPECT_LT(glm::dot(glm::normalize(eye), glm::vec3{0.8, 0.6, 0}), 0.2) << "the door is that way";
}

TEST(Figure, TheCameraHoldsEveryObjectEvenFarFromTheOrigin) {
  Show show = show_of(
      "spawn 0x1 table=0x09000001 pos=48000,48000,90\nspawn 0x2 table=0x09000002 pos=48006,48003,90 "
      "scale=3\n");
  const std::vector<PosedScene> sides{pose_side(show.actual(), {}, kFirst, Poser(*show.clips, {}))};
  ASSERT_EQ(sides[0].actors.size(), 2U);
  const Camera camera = framed_on(sides, kFirst, best_bearing(sides[0], kFirst), 1.5F);
  float widest = 0;
  for (const Actor& actor : sides[0].actors) {
    for (const Part& part : actor.figure.parts) {
      const glm::vec4 seen =
          camera.view_projection(1.5F) * glm::vec4{camera.relative(actor.figure.in_world(part.origin)), 1};
      widest = std::max({widest, std::abs(seen.x / seen.w), std::abs(seen.y / seen.w)});
    }
  }
  EXPECT_THAT(widest, testing::AllOf(testing::Gt(0.5F), testing::Lt(1.0F)));
}

}  // namespace
}  // namespace acreplay::viewer::test
