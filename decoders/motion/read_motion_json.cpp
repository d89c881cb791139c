#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/motion/motion_json.h"

namespace acreplay::inline motion_data {
namespace {

constexpr std::int64_t kMostFrames = 100'000;

// A value and the way to it, so that each complaint can name its place.
class JsonPlace {
 public:
  JsonPlace(const nlohmann::json& value, const JsonPlace* parent, std::string name)
      : value_(value), parent_(parent), name_(std::move(name)) {}

  [[noreturn]] void refuse(const std::string& problem, const std::string& cure) const {
    throw InputError(path(), problem, cure);
  }

  // A key that is mistyped would otherwise pass for one that is absent.
  void allow_only(std::initializer_list<std::string_view> keys) const {
    each_member([&](const std::string& key, const JsonPlace& /*member*/) {
      if (std::ranges::find(keys, key) != keys.end()) return;
      if (const auto near = nearest_word(key, keys))
        refuse("unknown key " + in_quotes(key), suggest(key, {&*near, 1}));
    });
  }

  bool has(const char* key) const { return value_.contains(key); }

  JsonPlace operator[](const char* key) const {
    if (!has(key))
      refuse(fmt::format("\"{}\" is missing", key), "see docs/reference/game-data.md for the format");
    return {value_[key], this, key};
  }

  template <class Visit>
  void each_member(Visit visit) const {
    if (!value_.is_object()) refuse("this is not an object", "write {...}");
    for (const auto& [key, member] : value_.items()) visit(key, JsonPlace(member, this, key));
  }

  // Does nothing if there is no such list.
  template <class Visit>
  void each_of(const char* key, Visit visit) const {
    if (!has(key)) return;
    const JsonPlace list = (*this)[key];
    if (!list.value_.is_array()) list.refuse("this is not a list", "write [...]");
    std::size_t index = 0;
    for (const nlohmann::json& item : list.value_) visit(JsonPlace(item, &list, std::to_string(index++)));
  }

  template <class Id>
  Id id_from(std::string_view text) const {
    const auto value = parse_hex32(text);
    if (!value) refuse(in_quotes(text) + " is not an id", "write a string of hex, such as \"0x41000003\"");
    return Id{*value};
  }

  template <class Id>
  Id id() const {
    return id_from<Id>(text());
  }

  std::string text() const {
    if (!value_.is_string()) refuse("this is not a string", "put it in double quotes");
    return value_.get<std::string>();
  }

  std::int32_t whole(std::int64_t least = INT32_MIN, std::int64_t most = INT32_MAX) const {
    const double value = value_.is_number() ? value_.get<double>() : NAN;
    if (!(value >= static_cast<double>(least) && value <= static_cast<double>(most)) ||
        value != std::floor(value)) {
      refuse("this is not a whole number in range", fmt::format("write one from {} to {}", least, most));
    }
    return static_cast<std::int32_t>(value);
  }

  float number() const { return number_of(value_); }

  template <std::size_t kCount>
  std::array<double, kCount> numbers() const {
    if (!value_.is_array() || value_.size() != kCount)
      refuse("wrong shape", fmt::format("write a list of {} numbers", kCount));
    std::array<double, kCount> parts{};
    for (std::size_t i = 0; i < kCount; ++i) parts[i] = number_of(value_[i]);
    return parts;
  }

 private:
  // The game stores floats, so a dat and its JSON give the same replay.
  float number_of(const nlohmann::json& value) const {
    if (!value.is_number() || !std::isfinite(value.get<float>()))
      refuse("this is not a number", "write one, such as 1.5");
    return value.get<float>();
  }

  std::string path() const {
    if (parent_ == nullptr) return name_;
    return parent_->path() + (parent_->parent_ ? "/" : ": at /") + name_;
  }

  const nlohmann::json& value_;
  const JsonPlace* parent_;
  std::string name_;
};

Vec3 vector_at(const JsonPlace& owner, const char* key) {
  if (!owner.has(key)) return {};
  const auto [x, y, z] = owner[key].numbers<3>();
  return {x, y, z};
}

// Without the keys of its effect, a hook only writes its line.
Hook hook_at(const JsonPlace& place) {
  Hook hook{place["frame"].whole(0), HookType{static_cast<std::uint32_t>(place["type"].whole(0))},
            HookDirection{place["direction"].whole()}};
  if (hook.type == HookType::SetOmega && place.has("axis"))
    hook.effect = SetOmegaHook{vector_at(place, "axis")};
  if (hook.type == HookType::Ethereal && place.has("on"))
    hook.effect = EtherealHook{place["on"].whole() != 0};
  if (hook.type == HookType::Scale && place.has("end"))
    hook.effect = ScaleHook{place["end"].number(), place.has("seconds") ? place["seconds"].number() : 0};
  return hook;
}

Animation animation_at(AnimId id, const JsonPlace& place) {
  place.allow_only({"frames", "root", "hooks"});
  Animation animation{.id = id, .frames = place["frames"].whole(0, kMostFrames)};
  place.each_of("root", [&](const JsonPlace& step) {
    const auto [x, y, z, qw, qx, qy, qz] = step.numbers<7>();
    animation.root.push_back({{x, y, z}, {qw, qx, qy, qz}});
  });
  if (!animation.root.empty() && std::ssize(animation.root) != animation.frames) {
    place.refuse(fmt::format("{} root steps for {} frames", animation.root.size(), animation.frames),
                 "give one a frame");
  }
  place.each_of("hooks", [&](const JsonPlace& hook) { animation.hooks.push_back(hook_at(hook)); });
  std::ranges::stable_sort(animation.hooks, {}, &Hook::frame);
  return animation;
}

MotionEntry entry_at(const JsonPlace& place) {
  place.allow_only({"style", "motion", "from", "to", "anims", "bitfield", "velocity", "omega"});
  MotionEntry entry{.velocity = vector_at(place, "velocity"), .omega = vector_at(place, "omega")};
  if (place.has("bitfield")) entry.bitfield = static_cast<std::uint32_t>(place["bitfield"].whole(0));
  place.each_of("anims", [&](const JsonPlace& anim) {
    entry.anims.push_back(
        {anim["id"].id<AnimId>(), anim["low"].whole(), anim["high"].whole(), anim["framerate"].number()});
  });
  return entry;
}

MotionTable table_at(const JsonPlace& place) {
  place.allow_only({"default_style", "style_defaults", "cycles", "modifiers", "links"});
  MotionTable table{.default_style = place["default_style"].id<Motion>()};
  place["style_defaults"].each_member([&](const std::string& style, const JsonPlace& substate) {
    table.style_defaults[substate.id_from<Motion>(style)] = substate.id<Motion>();
  });
  const auto key_of = [](const JsonPlace& entry, const char* motion) {
    return table_key(entry["style"].id<Motion>(), entry[motion].id<Motion>());
  };
  place.each_of("cycles",
                [&](const JsonPlace& entry) { table.cycles[key_of(entry, "motion")] = entry_at(entry); });
  place.each_of("modifiers",
                [&](const JsonPlace& entry) { table.modifiers[key_of(entry, "motion")] = entry_at(entry); });
  place.each_of("links", [&](const JsonPlace& entry) {
    table.links[key_of(entry, "from")][entry["to"].id<Motion>()] = entry_at(entry);
  });
  return table;
}

// The parser makes a tree of it all, which takes a hundred bytes for a value that is spelt in three.
void refuse_huge_tree(const std::string& name, std::string_view text) {
  constexpr std::size_t kMostValues = 8'000'000, kDeepestValue = 32;
  std::size_t values = 0, depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2U : 1U;
    } else if (c == ']' || c == '}') {
      depth -= depth > 0 ? 1 : 0;
    } else if (c == ',' || c == '[' || c == '{') {
      depth += c == ',' ? 0 : 1;
      if (++values <= kMostValues && depth <= kDeepestValue) continue;
      throw InputError(
          place(name, 1 + static_cast<std::uint64_t>(std::ranges::count(text.substr(0, at), '\n'))),
          depth > kDeepestValue ? fmt::format("values are nested more than {} deep", kDeepestValue)
                                : "it has more than " + counted(kMostValues, "value"),
          "is this motion data? A dat can be named as it is");
    }
  }
}

nlohmann::json parse_json(const std::string& name, std::string_view text) {
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view said = error.what();
    throw InputError(name, std::string(said.substr(said.find("] ") + 2, 200)), "mend the JSON");
  }
}

}  // namespace

MotionSet read_motion_json(const std::string& name, std::string_view text) {
  refuse_huge_tree(name, text);
  const nlohmann::json document = parse_json(name, text);
  const JsonPlace root(document, nullptr, name);
  if (!root.has("format"))
    root.refuse("this JSON is not motion data", fmt::format("it needs \"format\": \"{}\"", kMotionFormat));
  if (const std::string format = root["format"].text(); format != kMotionFormat) {
    root.refuse("unknown format " + in_quotes(format), fmt::format("this version reads {}", kMotionFormat));
  }
  MotionSet set;
  root["animations"].each_member([&](const std::string& key, const JsonPlace& animation) {
    const auto id = animation.id_from<AnimId>(key);
    set.animations[id] = animation_at(id, animation);
  });
  root["tables"].each_member([&](const std::string& key, const JsonPlace& table) {
    set.tables[table.id_from<TableId>(key)] = table_at(table);
  });
  if (!root.has("labels")) return set;
  root["labels"].each_member([&](const std::string& key, const JsonPlace& labels) {
    Labels& own = set.table_labels[labels.id_from<TableId>(key)];
    labels.each_member(
        [&](const std::string& label, const JsonPlace& entry) { own[label] = entry_at(entry); });
  });
  return set;
}

}  // namespace acreplay::inline motion_data
