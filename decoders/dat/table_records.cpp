#include <utility>

#include "decoders/dat/fields.h"
#include "decoders/dat/records.h"
#include "decoders/io/text.h"

namespace acreplay::inline dat {
namespace {

MotionEntry read_motion_entry(Cursor& in) {
  constexpr std::uint8_t kHasVelocity = 1, kHasOmega = 2;
  MotionEntry entry;
  entry.anims.resize(in.u8("number of animations"));
  entry.bitfield = in.u8("bitfield");
  const std::uint8_t follows = in.u8("flags");
  in.u8("padding");
  for (AnimData& anim : entry.anims) {
    anim = {AnimId{in.u32("animation")}, in.i32("low frame"), in.i32("high frame"), in.f32("framerate")};
  }
  if ((follows & kHasVelocity) != 0) entry.velocity = dat::read_vec(in, "velocity");
  if ((follows & kHasOmega) != 0) entry.omega = dat::read_vec(in, "omega");
  return entry;
}

template <class Key>
void read_motion_entries(Cursor& in, std::string_view field, std::map<Key, MotionEntry>& entries) {
  for (std::uint32_t left = dat::read_count(in, 8, field); left > 0; --left) {
    const Key key{in.u32(field)};
    entries.emplace(key, read_motion_entry(in));
  }
}

std::string read_dat_string(Cursor& in) {
  constexpr std::uint32_t kLongerLengthFollows = 0xFFFF;
  std::uint32_t length = in.u16("string length");
  if (length == kLongerLengthFollows) length = in.u32("string length");
  const Bytes bytes = in.take(length, "string");
  in.align();
  return from_windows_1252(std::string(bytes.begin(), bytes.end()));
}

std::uint16_t read_map_size(Cursor& in) {
  const std::uint16_t count = in.u16("map size");
  in.u16("number of buckets");
  return count;
}

}  // namespace

MotionTable parse_motion_table(Cursor& in) {
  in.u32("id");
  MotionTable table;
  table.default_style = Motion{in.u32("default style")};
  for (std::uint32_t left = dat::read_count(in, 8, "style defaults"); left > 0; --left) {
    const Motion style{in.u32("style")};
    table.style_defaults.emplace(style, Motion{in.u32("default substate")});
  }
  read_motion_entries(in, "cycles", table.cycles);
  read_motion_entries(in, "modifiers", table.modifiers);
  for (std::uint32_t left = dat::read_count(in, 8, "links"); left > 0; --left) {
    read_motion_entries(in, "links", table.links[TableKey{in.u32("links")}]);
  }
  return table;
}

CombatTable parse_combat_table(Cursor& in) {
  in.u32("id");
  CombatTable table(dat::read_count(in, 20, "maneuvers"));
  for (Maneuver& row : table) {
    row = {Motion{in.u32("style")}, ManeuverHeight{in.u32("height")}, in.u32("attack type"),
           in.u32("minimum skill"), Motion{in.u32("motion")}};
  }
  return table;
}

ChatPoseTable parse_chat_pose_table(Cursor& in) {
  in.u32("id");
  ChatPoseTable table;
  for (int left = read_map_size(in); left > 0; --left) {
    std::string word = read_dat_string(in);
    table.poses.emplace(std::move(word), read_dat_string(in));
  }
  for (int left = read_map_size(in); left > 0; --left) {
    std::string command = read_dat_string(in);
    table.emotes.emplace(std::move(command), ChatPoseTable::Emote{read_dat_string(in), read_dat_string(in)});
  }
  return table;
}

}  // namespace acreplay::inline dat
