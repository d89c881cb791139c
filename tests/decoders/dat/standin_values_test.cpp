// The stand-in dat against what an outside reader saw in it.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <zlib.h>

#include <bit>
#include <thread>

#include "decoders/dat/archive.h"
#include "decoders/dat/portal_dat.h"
#include "decoders/io/text.h"
#include "tests/support/paths.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

using Json = nlohmann::json;

const Json& expected_values() {
  static const Json json = Json::parse(read_bytes(data_path("dat/standin_portal.expected.json")));
  return json;
}

template <class Id = std::uint32_t>
Id id_of(const std::string& text) {
  return Id{parse_u32(text).value()};
}

std::vector<float> floats_of(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

void expect_frame(const Frame& frame, const Json& expected) {
  const auto [w, x, y, z] = frame.rotation;
  std::vector<float> got = floats_of(frame.origin);
  for (const double part : {w, x, y, z}) got.push_back(static_cast<float>(part));
  EXPECT_EQ(got, expected.get<std::vector<float>>());
}

void expect_entry(const MotionEntry& entry, const Json& expected) {
  EXPECT_EQ(entry.bitfield, expected["bitfield"]);
  EXPECT_EQ(floats_of(entry.velocity), expected.value("velocity", std::vector<float>(3)));
  EXPECT_EQ(floats_of(entry.omega), expected.value("omega", std::vector<float>(3)));
  ASSERT_EQ(entry.anims.size(), expected["anims"].size());
  for (std::size_t i = 0; i < entry.anims.size(); ++i) {
    const Json& anim = expected["anims"][i];
    EXPECT_EQ(entry.anims[i].id, id_of<AnimId>(anim[0]));
    EXPECT_EQ(entry.anims[i].low, anim[1]);
    EXPECT_EQ(entry.anims[i].high, anim[2]);
    EXPECT_EQ(entry.anims[i].framerate, anim[3].get<float>());
  }
}

void expect_hook(const DatHook& hook, const Json& expected) {
  EXPECT_EQ(hook.hook.frame, expected.value("frame", 0));
  EXPECT_EQ(raw(hook.hook.type), expected["type"]);
  EXPECT_EQ(raw(hook.hook.direction), expected["direction"]);
  std::vector<Json> fields;
  for (const Json& field : expected["payload"]) fields.insert(fields.end(), field.begin(), field.end());
  const std::string_view layout = hook_layout(hook.hook.type)->fields;
  ASSERT_EQ(layout.size(), fields.size());
  std::vector<std::uint32_t> bits;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (layout[i] == 'f') bits.push_back(std::bit_cast<std::uint32_t>(fields[i].get<float>()));
    if (layout[i] == 'x') bits.push_back(id_of(fields[i]));
    if (layout[i] == 'u' || layout[i] == 'i') bits.push_back(fields[i]);
  }
  EXPECT_EQ(hook.payload, bits);
}

class StandInDat : public testing::Test {
 protected:
  const PortalDat dat{InputFile(standin_dat_path()),
                      [](const std::string& damage) { ADD_FAILURE() << damage; }};
  const Json& expected = expected_values();
};

TEST_F(StandInDat, ListsAndReadsEveryFile) {
  const DatListing listing = dat.archive().list(std::nullopt, ignore_warning);
  const Json& directory = expected["directory"];
  EXPECT_EQ(listing.entries.size(), directory["files"]);
  EXPECT_EQ(listing.nodes, directory["nodes"]);
  EXPECT_EQ(listing.levels, directory["levels"]);
  uLong crc = 0;
  for (const DatEntry& entry : listing.entries) {
    const std::vector<std::uint8_t> bytes = dat.archive().read(dat.archive().find(entry.id).value());
    if (!bytes.empty()) crc = crc32(crc, bytes.data(), static_cast<uInt>(bytes.size()));
  }
  EXPECT_EQ(crc, id_of(directory["crc32_of_all_stored_bytes_in_id_order"]));
  for (const Json& id : directory["absent"]) EXPECT_FALSE(dat.archive().find(id_of<DatId>(id)));
  EXPECT_EQ(dat.iteration(), expected["iteration"].get<std::uint32_t>());
}

TEST_F(StandInDat, ListsOneTypeFromItsOwnBranchesOnly) {
  for (const auto& [type, count] : expected["directory"]["files_by_type"].items()) {
    EXPECT_EQ(dat.archive().list(static_cast<DatType>(id_of(type)), ignore_warning).entries.size(), count)
        << type;
  }
  EXPECT_LE(dat.archive().list(DatType::MotionTable, ignore_warning).nodes, 5U);
}

TEST_F(StandInDat, GivesTheMotionTables) {
  ASSERT_EQ(dat.table_ids().size(), expected["motion_tables"].size());
  for (const auto& [id, values] : expected["motion_tables"].items()) {
    SCOPED_TRACE(id);
    const MotionTable& table = *dat.table(id_of<TableId>(id));
    EXPECT_EQ(table.default_style, id_of<Motion>(values["default_style"]));
    EXPECT_EQ(table.style_defaults.size(), values["style_defaults"].size());
    for (const auto& [style, substate] : values["style_defaults"].items()) {
      EXPECT_EQ(table.style_defaults.at(id_of<Motion>(style)), id_of<Motion>(substate));
    }
    EXPECT_EQ(table.cycles.size(), values["cycle_count"]);
    EXPECT_EQ(table.modifiers.size(), values["modifier_count"]);
    EXPECT_EQ(table.links.size(), values["link_group_count"]);
    std::size_t links = 0;
    for (const auto& [from, group] : table.links) links += group.size();
    EXPECT_EQ(links, values["link_count"]);
    for (const auto& [key, cycle] : values["some_cycles"].items()) {
      expect_entry(table.cycles.at(id_of<TableKey>(key)), cycle);
    }
    for (const auto& [key, modifier] : values["some_modifiers"].items()) {
      expect_entry(table.modifiers.at(id_of<TableKey>(key)), modifier);
    }
    for (const auto& [key, group] : values["some_links"].items()) {
      for (const auto& [to, link] : group.items()) {
        expect_entry(table.links.at(id_of<TableKey>(key)).at(id_of<Motion>(to)), link);
      }
    }
  }
}

TEST_F(StandInDat, GivesTheAnimationsWithEveryTypeOfHook) {
  Json animations = expected["animations"];
  animations.update(expected["not_from_ace"]["animations"]);
  ASSERT_EQ(dat.animation_ids().size(), animations.size());
  std::set<HookType> types;
  for (const auto& [id, values] : animations.items()) {
    SCOPED_TRACE(id);
    const DatAnimation& animation = *dat.posed_animation(id_of<AnimId>(id));
    EXPECT_EQ(animation.flags, values["flags"]);
    EXPECT_EQ(animation.parts, values["parts"]);
    EXPECT_EQ(animation.frames, values["frames"]);
    expect_frame(animation.pose(animation.frames - 1).back(), values["last_frame_last_part"]);
    ASSERT_EQ(animation.root.size(), values.contains("last_root_frame") ? animation.frames : 0);
    if (!animation.root.empty()) expect_frame(animation.root.back(), values["last_root_frame"]);
    ASSERT_EQ(animation.hooks.size(), values["hooks"].size());
    for (std::size_t i = 0; i < animation.hooks.size(); ++i) {
      expect_hook(animation.hooks[i], values["hooks"][i]);
      types.insert(animation.hooks[i].hook.type);
    }
  }
  EXPECT_EQ(types.size(), 27U);
}

TEST_F(StandInDat, AStoredAnimationDoneNeverReachesTheCore) {
  const Animation& animation = *dat.animation(AnimId{0x0300F001});
  EXPECT_EQ(animation.frames, 14);
  EXPECT_EQ(animation.root, dat.posed_animation(animation.id)->root);
  EXPECT_EQ(animation.hooks.size(), 25U);
  EXPECT_THAT(animation.hooks, Each(testing::Field(&Hook::type, testing::Ne(HookType::AnimationDone))));
}

TEST_F(StandInDat, GivesTheSetups) {
  for (const auto& [id, values] : expected["setups"].items()) {
    SCOPED_TRACE(id);
    const auto& setup = *dat.setup(id_of<SetupId>(id));
    EXPECT_EQ(setup.flags, values["flags"]);
    EXPECT_THAT((std::array{setup.height, setup.radius, setup.step_up, setup.step_down}),
                testing::ElementsAre(values["height"].get<float>(), values["radius"].get<float>(),
                                     values["step_up"].get<float>(), values["step_down"].get<float>()));
    EXPECT_EQ(setup.default_table, id_of<TableId>(values["defaults"]["motion_table"]));
    EXPECT_EQ(setup.default_animation, id_of<AnimId>(values["defaults"]["animation"]));
    ASSERT_EQ(setup.parts.size(), values["parts"].size());
    const Json scales = values.value("default_scale", Json::array());
    for (std::size_t part = 0; part < setup.parts.size(); ++part) {
      EXPECT_EQ(setup.parts[part].mesh, id_of<MeshId>(values["parts"][part]));
      EXPECT_EQ(floats_of(setup.parts[part].scale),
                scales.empty() ? std::vector<float>(3, 1) : scales[part].get<std::vector<float>>());
      for (const auto& [key, placement] : values["placements"].items()) {
        expect_frame(setup.placements.at(id_of(key)).parts[part], placement["parts"][part]);
        EXPECT_EQ(setup.placements.at(id_of(key)).hooks.size(), placement["hooks"].size());
      }
    }
    EXPECT_EQ(setup.resting(), &setup.placements.rbegin()->second);
  }
}

TEST_F(StandInDat, GivesTheMeshes) {
  for (const auto& [id, values] : expected["gfxobjs"].items()) {
    SCOPED_TRACE(id);
    const Mesh& mesh = *dat.mesh(id_of<MeshId>(id));
    ASSERT_EQ(mesh.vertices.size(), values["vertex_count"]);
    ASSERT_EQ(mesh.polygons.size(), values["polygon_count"]);
    std::size_t triangles = 0;
    for (const Mesh::Polygon& polygon : mesh.polygons) triangles += polygon.corners.size() - 2;
    EXPECT_EQ(triangles, values["triangle_count"]);
    for (const Json& vertex : values["first_vertices"]) {
      EXPECT_EQ(floats_of(mesh.vertices[vertex["id"]]), vertex["position"].get<std::vector<float>>());
    }
    Json polygons = values["first_polygons"];
    polygons.push_back(values["last_polygon"]);
    for (const Json& polygon : polygons) {
      EXPECT_EQ(Json(mesh.polygons[polygon["id"]].corners), polygon["vertices"]);
      EXPECT_EQ(mesh.polygons[polygon["id"]].two_sided, polygon["sides"] != 0);
    }
  }
}

TEST_F(StandInDat, GivesTheCombatAndChatPoseTables) {
  Json rows;
  for (const Maneuver& row : *dat.combat_table(CombatTableId{0x30000000})) {
    rows.push_back({{"style", fmt::format("0x{:08X}", raw(row.style))},
                    {"height", raw(row.height)},
                    {"attack_type", row.attack_type},
                    {"min_skill", row.least_skill},
                    {"motion", fmt::format("0x{:08X}", raw(row.motion))}});
  }
  EXPECT_EQ(rows, expected["combat_tables"]["0x30000000"]["maneuvers"]);

  Json chat{{"poses", dat.chat_poses()->poses}};
  for (const auto& [command, emote] : dat.chat_poses()->emotes) {
    chat["emotes"][command] = Json::array({emote.for_self, emote.for_others});
  }
  EXPECT_EQ(chat, expected["chat_pose_table"]);
}

TEST_F(StandInDat, AnIdOfAnotherTypeIsAbsentAndNoDamage) {
  EXPECT_EQ(dat.table(TableId{0x03000001}), nullptr);
  EXPECT_EQ(dat.animation(AnimId{0x030000FF}), nullptr);
  EXPECT_EQ(dat.damage_count(), 0U);
}

TEST_F(StandInDat, ThreadsShareOneCopyOfEachFile) {
  std::array<std::vector<const Animation*>, 4> seen;
  {
    std::vector<std::jthread> threads;
    threads.reserve(seen.size());
    for (auto& mine : seen) {
      threads.emplace_back([&] {
        for (const AnimId id : dat.animation_ids()) mine.push_back(dat.animation(id));
      });
    }
  }
  EXPECT_THAT(seen[0], testing::Not(testing::Contains(nullptr)));
  EXPECT_THAT(seen, testing::Each(seen[0]));
}

}  // namespace
}  // namespace acreplay::test
