#include <glm/trigonometric.hpp>

#include "viewer/figure/stand_ins.h"

namespace acreplay::viewer::inline figure {
namespace {

struct Flight {
  float aloft = 0;              // From 0, perched with folded wings, to 1.
  float flap = 0;               // Degrees that the wings are raised.
  float pitch = 0, roll = 0;    // Degrees, nose down and to the right.
  float lunge = 0, stride = 0;  // Metres.
  float glow = 0;
  Cue cue = Cue::None;
};

Flight flight_at(const ClipPlace& place, Deck deck) {
  const std::string_view label = place.clip.label;
  const auto is = [label](auto... endings) { return (label.ends_with(endings) || ...); };
  const float beat = std::sin(place.phase * glm::two_pi<float>());
  const float swell = std::sin(place.progress * glm::pi<float>());
  const bool in_air = label.starts_with("air_") || (!label.starts_with("ground_") && deck == Deck::Air);
  Flight flight{.aloft = in_air ? 1.0F : 0.0F, .flap = in_air ? 10 + 38 * beat : 0};
  if (is("fly_start", "fly_end")) {
    flight = {is("fly_start") ? place.progress : 1 - place.progress, 45 * std::sin(place.phase * 19),
              -25 * swell};
  } else if (is("_walk", "_run") || place.clip.to == Motion::WalkForward ||
             place.clip.to == Motion::RunForward) {
    const bool fast = is("_run") || place.clip.to == Motion::RunForward;
    flight.cue = fast ? Cue::Fast : Cue::Forward;
    flight.pitch = fast ? 24 : 10;
    flight.stride = in_air ? 0 : beat * (fast ? 0.35F : 0.2F);
  } else if (is("_death") || place.clip.to == Motion::Dead) {
    const float fallen = place.clip.kind == ClipKind::Cycle ? 1 : place.progress;
    flight = {.aloft = flight.aloft * (1 - fallen), .roll = 180 * fallen};
  } else if (is("_hit", "_block")) {
    flight.pitch = -45 * swell;
    flight.lunge = -0.35F * swell;
  } else if (is("_cast", "_directed", "_remote", "_centered", "_summon")) {
    flight.glow = 0.5F * swell;
  } else if (is("_attack", "_slash", "_stab", "_slam") ||
             (label.empty() && place.clip.kind == ClipKind::Action)) {
    flight.pitch = 45 * swell;
    flight.lunge = 0.6F * swell;
  } else if (!label.empty() && !is("_idle")) {
    flight.roll = 30 * beat;
  }
  return flight;
}

}  // namespace

Parts flier_parts(const std::optional<ClipPlace>& place, Deck deck, Colour coat) {
  using glm::vec3;
  constexpr Colour kBeak{1, 0.75F, 0.2F};
  const Flight flight = flight_at(place.value_or(ClipPlace{}), deck);
  const glm::quat body = glm::angleAxis(glm::radians(-flight.pitch), vec3{1, 0, 0}) *
                         glm::angleAxis(glm::radians(flight.roll), vec3{0, 1, 0});
  const vec3 middle{0, flight.lunge,
                    0.65F + 1.05F * flight.aloft - 0.4F * std::max(0.0F, flight.roll / 90 - 1)};
  const auto at = [&](vec3 point) { return middle + body * point; };
  const vec3 head{0, 0.62F, 0.32F * (1 - flight.roll / 180)};
  Parts parts{{Solid::Ball, middle, body, {0.45F, 0.95F, 0.45F}, coat},
              limb(Solid::Rod, at({0, 0.3F, 0.05F}), at(head), {0.16F, 0.16F}, coat),
              {Solid::Ball, at(head), body, vec3{0.28F}, coat * 1.15F},
              limb(Solid::Cone, at(head), at(head + vec3{0, 0.38F, -0.04F}), {0.16F, 0.16F}, kBeak),
              limb(Solid::Cone, at({0, -1, 0.05F}), at({0, -0.25F, 0}), {0.5F, 0.06F}, coat * 0.7F)};
  for (const float side : {1.0F, -1.0F}) {
    const glm::quat wing = body * glm::angleAxis(glm::radians(-side * flight.flap), vec3{0, 1, 0}) *
                           glm::angleAxis(glm::radians(-side * 72 * (1 - flight.aloft)), vec3{0, 0, 1}) *
                           glm::angleAxis(side * glm::half_pi<float>(), vec3{0, 1, 0});
    const vec3 size{0.07F, 0.35F + 0.45F * flight.aloft, 0.9F + 0.5F * flight.aloft};
    parts.push_back({Solid::Cone, at({0.15F * side, 0.1F, 0.13F}) + wing * vec3{0, 0, size.z / 2}, wing, size,
                     coat * 0.8F});
    const vec3 foot{0.14F * side, side * flight.stride - 0.35F * flight.aloft, -0.65F + 0.3F * flight.aloft};
    parts.push_back(limb(Solid::Rod, at({0.12F * side, 0, -0.1F}), at(foot), {0.06F, 0.06F}, kBeak));
  }
  if (flight.glow > 0.02F) {
    parts.push_back(
        {Solid::Ball, at(head + vec3{0, 0.6F, 0}), body, vec3{flight.glow}, {0.72F, 0.3F, 1}, true});
  }
  add_cue(flight.cue, parts);
  return parts;
}

}  // namespace acreplay::viewer::inline figure
