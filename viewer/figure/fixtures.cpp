// The stand-ins that are no creatures.
#include <glm/trigonometric.hpp>

#include "viewer/figure/stand_ins.h"

namespace acreplay::viewer::inline figure {
namespace {

constexpr Colour kStone{0.6F, 0.6F, 0.63F}, kPlanks{0.72F, 0.36F, 0.12F}, kBrass{1, 0.82F, 0.25F};
constexpr glm::quat kUpright{1, 0, 0, 0};

// From 0, shut, to 1. An action moves it out and back.
float openness(const std::optional<ClipPlace>& place) {
  if (!place) return 0;
  const Clip& clip = place->clip;
  const float end = clip.to == Motion::On ? 1 : 0;
  const bool was_open = clip.from == Motion::On || (clip.from == Motion::None && clip.to == Motion::Off);
  switch (clip.kind) {
    case ClipKind::Cycle: return end;
    case ClipKind::Link: return glm::mix(was_open ? 1.0F : 0.0F, end, place->progress);
    case ClipKind::Action: return std::sin(place->progress * glm::pi<float>());
  }
  return 0;
}

}  // namespace

Parts door_parts(const std::optional<ClipPlace>& place) {
  const glm::vec3 hinge{-0.6F, 0, 0};
  const glm::quat swing = glm::angleAxis(glm::radians(100 * openness(place)), glm::vec3{0, 0, 1});
  const auto on_leaf = [&](float across, float up) { return hinge + swing * glm::vec3{across, 0, up}; };
  return {{Solid::Box, {-0.7F, 0, 1.1F}, kUpright, {0.2F, 0.22F, 2.2F}, kStone},
          {Solid::Box, {0.7F, 0, 1.1F}, kUpright, {0.2F, 0.22F, 2.2F}, kStone},
          {Solid::Box, {0, 0, 2.3F}, kUpright, {1.7F, 0.26F, 0.2F}, kStone},
          {Solid::Box, on_leaf(0.6F, 1.1F), swing, {1.18F, 0.07F, 2.16F}, kPlanks},
          {Solid::Box, on_leaf(0.55F, 0.45F), swing, {1.1F, 0.09F, 0.1F}, kPlanks * 0.45F},
          {Solid::Box, on_leaf(0.55F, 1.75F), swing, {1.1F, 0.09F, 0.1F}, kPlanks * 0.45F},
          {Solid::Ball, on_leaf(1.05F, 1.05F), swing, {0.11F, 0.26F, 0.11F}, kBrass}};
}

Parts lever_parts(const std::optional<ClipPlace>& place) {
  const float angle = glm::radians(-40 + 80 * openness(place));
  const glm::vec3 pivot{0, 0, 0.3F}, grip = pivot + 0.85F * glm::vec3{0, std::sin(angle), std::cos(angle)};
  return {{Solid::Box, {0, 0, 0.18F}, kUpright, {0.4F, 0.6F, 0.36F}, kStone},
          limb(Solid::Rod, pivot, grip, {0.07F, 0.07F}, kPlanks),
          {Solid::Ball, grip, kUpright, glm::vec3{0.17F}, kBrass}};
}

Parts marker_parts() { return {{Solid::Cone, {0, 0, 0.2F}, kUpright, {0.3F, 0.3F, 0.4F}, kStone}}; }

}  // namespace acreplay::viewer::inline figure
