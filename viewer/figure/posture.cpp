#include "viewer/figure/posture.h"

#include <glm/common.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "decoders/io/text.h"

namespace acreplay::viewer::inline figure {
namespace {

constexpr std::string_view kPosturesText =
#include "postures.txt.embedded"
    ;

constexpr std::array<std::string_view, kJointCount> kJointNames{
    "hips", "body", "chest", "head", "rh", "lh", "rf", "lf", "elbows", "knees", "blade", "glow"};
constexpr std::array<std::string_view, 10> kPropNames{"none",  "sword",  "staff", "wand",  "cup",
                                                      "bread", "shield", "bow",   "drawn", "book"};
constexpr std::array<std::string_view, 8> kCueNames{"none",  "forward", "fast",      "back",
                                                    "right", "left",    "clockwise", "anticlockwise"};

template <class Enum, std::size_t kCount>
Enum named(const std::array<std::string_view, kCount>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::logic_error("postures.txt: unknown word " + in_quotes(name));
  return static_cast<Enum>(found - names.begin());
}

struct JointSetting {
  Joint joint;
  glm::vec3 value{0};
  char how;  // '=', '+' or '~'.
};

// What one keyframe changes.
struct Keyframe {
  std::vector<JointSetting> joints;
  std::optional<Prop> right, left;
  std::optional<Cue> cue;
};

struct PostureRow {
  std::vector<std::string_view> patterns;
  std::vector<Keyframe> keys;
};

void read_setting(std::string_view word, Keyframe& key) {
  const std::size_t sign = word.find_first_of("=+~");
  const std::string_view name = word.substr(0, sign), value = word.substr(sign + 1);
  if (name == "right" || name == "left") {
    (name == "right" ? key.right : key.left) = named<Prop>(kPropNames, value);
  } else if (name == "cue") {
    key.cue = named<Cue>(kCueNames, value);
  } else {
    JointSetting setting{.joint = named<Joint>(kJointNames, name), .how = word[sign]};
    int axis = 0;
    for (const std::string_view number : split(value, ','))
      setting.value[axis++] = parse_float(number).value();
    key.joints.push_back(setting);
  }
}

const std::vector<PostureRow>& posture_rows() {
  static const std::vector<PostureRow> rows = [] {
    std::vector<PostureRow> read;
    for (std::string_view line : split(kPosturesText, '\n')) {
      line = line.substr(0, line.find_first_of("#\r"));
      if (trim(line).empty()) continue;
      const bool is_heading = !is_blank(line.front());
      if (is_heading && (read.empty() || !read.back().keys.empty())) read.emplace_back();
      if (!is_heading) read.back().keys.emplace_back();
      for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
        is_heading ? read.back().patterns.push_back(word) : read_setting(word, read.back().keys.back());
      }
    }
    return read;
  }();
  return rows;
}

bool fits_pattern(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  for (std::size_t from = star; from <= name.size(); ++from) {
    if (fits_pattern(pattern.substr(star + 1), name.substr(from))) return true;
  }
  return false;
}

// The first row that fits; the last fits everything.
const PostureRow& row_for(const std::string& name) {
  thread_local std::map<std::string, const PostureRow*> found;
  const PostureRow*& row = found[name];
  if (row == nullptr) {
    row = &*std::ranges::find_if(posture_rows(), [&](const PostureRow& candidate) {
      return std::ranges::any_of(candidate.patterns,
                                 [&](auto pattern) { return fits_pattern(pattern, name); });
    });
  }
  return *row;
}

void apply_keyframe(const Keyframe& key, const Posture& stance, Posture& posture) {
  for (const auto& [joint, value, how] : key.joints) {
    if (how == '~' && stance[joint] != standing()[joint]) continue;
    posture[joint] = how == '+' ? stance[joint] + value : value;
  }
  posture.right = key.right.value_or(posture.right);
  posture.left = key.left.value_or(posture.left);
  posture.cue = key.cue.value_or(posture.cue);
}

// A command's height bends the whole of it, which spares a row for each.
void bend_for_height(std::string_view name, Posture& posture) {
  const auto has = [name](std::string_view word) { return name.find(word) != std::string_view::npos; };
  if (has("High")) posture[Joint::Chest].x -= 24;
  if (has("Low")) {
    posture[Joint::Chest].x += 22;
    posture[Joint::Hips].z -= 0.2F;
  }
}

// Each keyframe goes on from the one before.
std::vector<Posture> keyframes(const std::string& name, const Posture& stance) {
  std::vector<Posture> postures;
  Posture posture = stance;
  for (const Keyframe& key : row_for(name).keys) {
    apply_keyframe(key, stance, posture);
    bend_for_height(name, postures.emplace_back(posture));
  }
  return postures;
}

Posture along(const std::vector<Posture>& path, float progress) {
  const float place = std::clamp(progress, 0.0F, 1.0F) * static_cast<float>(path.size() - 1);
  const std::size_t from = std::min(static_cast<std::size_t>(place), path.size() - 2);
  const float share = place - static_cast<float>(from);
  Posture posture = path[share < 0.5F ? from : from + 1];
  for (std::size_t joint = 0; joint < kJointCount; ++joint) {
    posture.joints[joint] = glm::mix(path[from].joints[joint], path[from + 1].joints[joint], share);
  }
  return posture;
}

// Retail has no animation for these three: it plays their opposites backwards.
std::string name_as_played(Motion motion, const Clip& clip, const ClipFinder& names) {
  if (!clip.label.empty()) return std::string(clip.label);
  if (clip.reversed && motion == Motion::WalkForward) return "WalkBackwards";
  if (clip.reversed && motion == Motion::TurnRight) return "TurnLeft";
  if (clip.reversed && motion == Motion::SideStepRight) return "SideStepLeft";
  return names.name(is_substate(motion) ? motion : Motion::Ready);
}

Posture stance_of(Motion style, const ClipFinder& names) {
  return style == Motion::None ? standing() : keyframes(names.name(style), standing()).front();
}

}  // namespace

Posture standing() {
  static const Posture posture = [] {
    Posture made;
    apply_keyframe(posture_rows().front().keys.front(), {}, made);
    return made;
  }();
  return posture;
}

bool has_posture(std::string_view name) { return &row_for(std::string(name)) != &posture_rows().back(); }

Posture posture_at(const ClipPlace& place, const ClipFinder& names) {
  const Clip& clip = place.clip;
  const Posture stance = stance_of(clip.style, names);
  const auto held = [&](Motion motion) { return keyframes(name_as_played(motion, clip, names), stance); };
  if (clip.kind == ClipKind::Cycle) {
    std::vector<Posture> loop = held(clip.to);
    loop.push_back(loop.front());
    return along(loop, place.phase);
  }
  const Posture start = clip.label.empty() ? held(clip.from).front() : stance;
  if (clip.kind == ClipKind::Link) {
    return along({start, is_style(clip.to) ? stance_of(clip.to, names) : held(clip.to).front()},
                 place.progress);
  }
  const std::string action = clip.label.empty() ? names.name(clip.to) : std::string(clip.label);
  std::vector<Posture> path = keyframes(action, start);
  if (path.size() == 1) path.push_back(path.front());
  path.insert(path.begin(), start);
  if (!action.ends_with("_death")) path.push_back(start);
  return along(path, place.progress);
}

}  // namespace acreplay::viewer::inline figure
