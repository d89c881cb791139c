// Written by hand rather than through the JSON library, for one entry a line and floats at their shortest.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "decoders/motion/motion_json.h"

namespace acreplay::inline motion_data {
namespace {

using JsonItems = std::vector<std::string>;

template <class Id>
std::string hex_string(Id id) {
  return fmt::format("\"0x{:08X}\"", raw(id));
}

// JSON has no spelling for the NaN that a damaged dat may hold.
float json_number(double value) { return std::isfinite(value) ? static_cast<float>(value) : 0; }

std::string three_numbers(Vec3 v) {
  return fmt::format("{}, {}, {}", json_number(v.x), json_number(v.y), json_number(v.z));
}

std::string one_a_line(const JsonItems& items, std::string_view indent) {
  return items.empty() ? "" : fmt::format("\n{}{}", indent, fmt::join(items, fmt::format(",\n{}", indent)));
}

std::string effect_members(const Hook& hook) {
  if (const auto* spin = std::get_if<SetOmegaHook>(&hook.effect))
    return fmt::format(R"(, "axis": [{}])", three_numbers(spin->axis));
  if (const auto* scale = std::get_if<ScaleHook>(&hook.effect))
    return fmt::format(R"(, "end": {}, "seconds": {})", json_number(scale->end), json_number(scale->seconds));
  const auto* ethereal = std::get_if<EtherealHook>(&hook.effect);
  return ethereal ? fmt::format(R"(, "on": {:d})", ethereal->on) : "";
}

std::string animation_json(const Animation& animation) {
  JsonItems root;
  JsonItems hooks;
  for (const auto& [origin, q] : animation.root) {
    root.push_back(
        fmt::format("[{}, {}, {}]", three_numbers(origin), json_number(q.w), three_numbers({q.x, q.y, q.z})));
  }
  for (const Hook& hook : animation.hooks) {
    hooks.push_back(fmt::format(R"({{"frame": {}, "type": {}, "direction": {}{}}})", hook.frame,
                                raw(hook.type), raw(hook.direction), effect_members(hook)));
  }
  std::string text = fmt::format(R"({{"frames": {})", animation.frames);
  if (!root.empty()) text += fmt::format(R"(, "root": [{}])", fmt::join(root, ", "));
  if (!hooks.empty()) text += fmt::format(R"(, "hooks": [{}])", fmt::join(hooks, ", "));
  return text + '}';
}

// Gives a key's two commands their class bits back.
class KeyNamer {
 public:
  KeyNamer(const MotionTable& table, Numbering numbering) : numbering_(numbering) {
    for (const auto& [style, substate] : table.style_defaults) shown_[wire_index(substate)] = substate;
    for (const auto& [key, destinations] : table.links) {
      for (const auto& [to, entry] : destinations) shown_.emplace(wire_index(to), to);
    }
  }

  std::string operator()(TableKey key, std::string_view motion_key) const {
    const std::uint32_t style = raw(key) >> 16;
    return fmt::format(R"("style": {}, "{}": {})", hex_string(Motion{style == 0 ? 0 : 0x80000000 | style}),
                       motion_key, hex_string(full_motion(static_cast<std::uint16_t>(raw(key)))));
  }

 private:
  Motion full_motion(std::uint16_t index) const {
    if (index == 0) return Motion::None;
    const Motion* shown = find_in(shown_, index);
    return shown ? *shown : motion_from_index(index, numbering_).value_or(Motion{index});
  }

  Numbering numbering_;
  std::map<std::uint16_t, Motion> shown_;
};

class MotionJsonWriter {
 public:
  MotionJsonWriter(const MotionLibrary& library, Numbering numbering)
      : library_(library), numbering_(numbering) {}

  std::string document() {
    JsonItems tables;
    JsonItems labels;
    JsonItems animations;
    for (const TableId id : library_.table_ids()) {
      if (const MotionTable* table = library_.table(id))
        tables.push_back(hex_string(id) + ": " + table_json(*table));
      if (const Labels* own = library_.labels(id))
        labels.push_back(hex_string(id) + ": " + labels_json(*own));
    }
    for (const AnimId id : named_) {
      if (const Animation* found = library_.animation(id))
        animations.push_back(hex_string(id) + ": " + animation_json(*found));
    }
    std::string text = fmt::format("{{\n\"format\": \"{}\",\n\"animations\": {{{}}},\n\"tables\": {{{}}}",
                                   kMotionFormat, one_a_line(animations, "  "), one_a_line(tables, "  "));
    if (!labels.empty()) text += fmt::format(",\n\"labels\": {{{}}}", one_a_line(labels, "  "));
    return text + "\n}\n";
  }

 private:
  std::string entry_members(const MotionEntry& entry) {
    JsonItems anims;
    for (const AnimData& anim : entry.anims) {
      named_.insert(anim.id);
      anims.push_back(fmt::format(R"({{"id": {}, "low": {}, "high": {}, "framerate": {}}})",
                                  hex_string(anim.id), anim.low, anim.high, json_number(anim.framerate)));
    }
    std::string text = fmt::format(R"("anims": [{}])", fmt::join(anims, ", "));
    if (entry.bitfield != 0) text += fmt::format(R"(, "bitfield": {})", entry.bitfield);
    if (entry.velocity != Vec3{}) text += fmt::format(R"(, "velocity": [{}])", three_numbers(entry.velocity));
    if (entry.omega != Vec3{}) text += fmt::format(R"(, "omega": [{}])", three_numbers(entry.omega));
    return text;
  }

  std::string table_json(const MotionTable& table) {
    const KeyNamer name(table, numbering_);
    const auto list_of = [&](const std::map<TableKey, MotionEntry>& entries) {
      JsonItems items;
      for (const auto& [key, entry] : entries)
        items.push_back(fmt::format("{{{}, {}}}", name(key, "motion"), entry_members(entry)));
      return one_a_line(items, "      ");
    };
    JsonItems defaults;
    JsonItems links;
    for (const auto& [style, substate] : table.style_defaults)
      defaults.push_back(hex_string(style) + ": " + hex_string(substate));
    for (const auto& [key, destinations] : table.links) {
      for (const auto& [to, entry] : destinations) {
        links.push_back(
            fmt::format(R"({{{}, "to": {}, {}}})", name(key, "from"), hex_string(to), entry_members(entry)));
      }
    }
    const JsonItems members{"\"default_style\": " + hex_string(table.default_style),
                            fmt::format("\"style_defaults\": {{{}}}", fmt::join(defaults, ", ")),
                            "\"cycles\": [" + list_of(table.cycles) + ']',
                            "\"modifiers\": [" + list_of(table.modifiers) + ']',
                            "\"links\": [" + one_a_line(links, "      ") + ']'};
    return '{' + one_a_line(members, "    ") + '}';
  }

  std::string labels_json(const Labels& labels) {
    JsonItems items;
    for (const auto& [label, entry] : labels)
      items.push_back(fmt::format("{}: {{{}}}", nlohmann::json(label).dump(), entry_members(entry)));
    return '{' + one_a_line(items, "    ") + '}';
  }

  const MotionLibrary& library_;
  Numbering numbering_;
  std::set<AnimId> named_;
};

}  // namespace

std::string motion_json_text(const MotionLibrary& library, Numbering numbering) {
  return MotionJsonWriter(library, numbering).document();
}

}  // namespace acreplay::inline motion_data
