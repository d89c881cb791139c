// How the jointed figures move. The postures themselves are data: see postures.txt.
#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <string_view>

#include "viewer/playback/clip.h"

namespace acreplay::viewer::inline figure {

// postures.txt says what each means.
enum class Joint : std::uint8_t {
  Hips,
  Body,
  Chest,
  Head,
  RightHand,
  LeftHand,
  RightFoot,
  LeftFoot,
  Elbows,
  Knees,
  Blade,
  Glow,
};
inline constexpr std::size_t kJointCount = raw(Joint::Glow) + 1;

enum class Prop : std::uint8_t { None, Sword, Staff, Wand, Cup, Bread, Shield, Bow, DrawnBow, Book };

// An arrow on the ground that tells a gait in a still picture.
enum class Cue : std::uint8_t { None, Forward, Fast, Back, Right, Left, Clockwise, Anticlockwise };

struct Posture {
  std::array<glm::vec3, kJointCount> joints{};
  Prop right = Prop::None, left = Prop::None;
  Cue cue = Cue::None;

  glm::vec3& operator[](Joint joint) { return joints[raw(joint)]; }
  const glm::vec3& operator[](Joint joint) const { return joints[raw(joint)]; }
  friend bool operator==(const Posture&, const Posture&) = default;
};

Posture standing();
Posture posture_at(const ClipPlace& place, const ClipFinder& names);

// Whether the name has a row of its own, not only the one for all others.
bool has_posture(std::string_view name);

}  // namespace acreplay::viewer::inline figure
