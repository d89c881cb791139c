#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

#include "viewer/figure/stand_ins.h"

namespace acreplay::viewer::inline figure {
namespace {

using glm::vec3;

constexpr float kHipHeight = 0.95F;
constexpr float kArmBone = 0.29F, kLegBone = 0.445F;
constexpr Colour kSkin{0.96F, 0.78F, 0.62F}, kDark{0.1F, 0.1F, 0.13F}, kSteel{0.9F, 0.93F, 0.98F};
constexpr Colour kWood{0.5F, 0.3F, 0.13F}, kBone{0.97F, 0.94F, 0.82F}, kMagicLight{0.72F, 0.3F, 1};

// Degrees forward, right and to the left.
glm::quat bent(vec3 degrees) {
  const vec3 angle = glm::radians(degrees);
  return glm::angleAxis(angle.z, vec3{0, 0, 1}) * glm::angleAxis(-angle.x, vec3{1, 0, 0}) *
         glm::angleAxis(angle.y, vec3{0, 1, 0});
}

vec3 direction_of(vec3 v) { return glm::length(v) > 1e-5F ? glm::normalize(v) : vec3{0, 0, 1}; }

struct TwoBones {
  vec3 root, joint, end;
};

// Reaches as near to `target` as it can, with the joint pointing towards `pole`.
TwoBones reach(vec3 root, vec3 target, float bone, vec3 pole) {
  const vec3 along = direction_of(target - root);
  const float half = std::min(glm::distance(root, target) / 2, bone);
  const vec3 out = direction_of(pole - along * glm::dot(pole, along));
  return {root, root + along * half + out * std::sqrt(bone * bone - half * half), root + along * (2 * half)};
}

class Biped {
 public:
  Biped(const Posture& posture, Build build, Colour coat)
      : posture_(posture),
        monster_(build == Build::Monster),
        coat_(coat),
        skin_(monster_ ? coat * 1.15F : kSkin),
        girth_(monster_ ? 1.45F : 1),
        body_(bent(posture[Joint::Body])),
        chest_(body_ * bent(posture[Joint::Chest] + vec3{monster_ ? 12 : 0, 0, 0})) {}

  Parts parts() && {
    add_trunk();
    add_head();
    for (const float side : {1.0F, -1.0F}) add_leg(side);
    const vec3 right = add_arm(1), left = add_arm(-1);
    add_glow(right, left);
    add_prop(posture_.right, right, left);
    add_prop(posture_.left, left, right);
    return std::move(parts_);
  }

 private:
  // From where a point is on the upright figure.
  vec3 on_hips(vec3 point) const { return posture_[Joint::Hips] + body_ * (point - vec3{0, 0, kHipHeight}); }
  vec3 on_chest(vec3 point) const {
    return posture_[Joint::Hips] + chest_ * (point - vec3{0, 0, kHipHeight});
  }

  void add(Solid solid, vec3 from, vec3 to, float width, Colour colour) {
    parts_.push_back(limb(solid, from, to, {width, width}, colour));
  }
  void add_ball(vec3 at, float width, Colour colour) {
    parts_.push_back({Solid::Ball, at, body_, vec3{width}, colour});
  }

  void add_trunk() {
    parts_.push_back(
        {Solid::Box, on_hips({0, 0, 0.98F}), body_, {0.3F, 0.18F * girth_, 0.2F}, coat_ * 0.55F});
    if (monster_) {
      parts_.push_back({Solid::Ball, on_chest({0, 0, 1.27F}), chest_, {0.6F, 0.46F, 0.62F}, coat_});
      add(Solid::Cone, on_hips({0, -0.08F, 1}), on_hips({0, -0.62F, 0.72F}), 0.16F, coat_ * 0.8F);
    } else {
      parts_.push_back({Solid::Box, on_chest({0, 0, 1.28F}), chest_, {0.35F, 0.2F, 0.42F}, coat_});
      add(Solid::Rod, on_chest({0, 0, 1.47F}), on_chest({0, 0, 1.58F}), 0.09F, skin_);
    }
  }

  void add_head() {
    const glm::quat head = chest_ * bent(posture_[Joint::Head] - vec3{monster_ ? 12 : 0, 0, 0});
    const vec3 neck = on_chest({0, monster_ ? 0.08F : 0, 1.54F});
    const auto at = [&](float x, float y, float z) { return neck + head * vec3{x, y, z}; };
    parts_.push_back({Solid::Ball, at(0, 0, 0.13F), head, {monster_ ? 0.33F : 0.24F, 0.26F, 0.28F}, skin_});
    parts_.push_back({Solid::Box, at(0, 0.105F, 0.16F), head, {0.15F, 0.05F, 0.035F}, kDark});
    if (monster_) {
      parts_.push_back({Solid::Box, at(0, 0.16F, 0.07F), head, {0.17F, 0.2F, 0.1F}, coat_ * 0.7F});
      for (const float side : {1.0F, -1.0F}) {
        add(Solid::Cone, at(0.1F * side, 0, 0.2F), at(0.26F * side, 0.06F, 0.44F), 0.09F, kBone);
      }
    } else {
      parts_.push_back({Solid::Ball, at(0, -0.035F, 0.17F), head, {0.26F, 0.25F, 0.25F}, kWood * 0.6F});
      add(Solid::Cone, at(0, 0.1F, 0.11F), at(0, 0.18F, 0.1F), 0.06F, skin_);
    }
  }

  // The left limbs are darker, so that a stride can be read from the side.
  Colour limb_colour(float side) const {
    return side > 0 ? glm::mix(coat_, Colour{1}, 0.25F) : coat_ * 0.72F;
  }

  void add_bones(const TwoBones& bones, float width, Colour upper, Colour lower) {
    add(Solid::Rod, bones.root, bones.joint, width, upper);
    add_ball(bones.joint, width * 1.05F, upper);
    add(Solid::Rod, bones.joint, bones.end, width * 0.82F, lower);
  }

  void add_leg(float side) {
    const vec3 pole = posture_[Joint::Knees] * vec3{side, 1, 1};
    const TwoBones leg =
        reach(on_hips({0.09F * side, 0, kHipHeight}), posture_[side > 0 ? Joint::RightFoot : Joint::LeftFoot],
              kLegBone, body_ * pole);
    add_bones(leg, 0.135F * girth_, limb_colour(side) * 0.8F, limb_colour(side) * 0.8F);
    // A foot lies flat while it can, and else hangs square to the shin.
    const vec3 shin = direction_of(leg.joint - leg.end);
    const vec3 toes = shin.z > 0.75F && leg.end.z < 0.15F
                          ? vec3{0, 1, 0}
                          : direction_of(glm::cross(shin, body_ * vec3{1, 0, 0}));
    parts_.push_back(limb(Solid::Box, leg.end - toes * 0.06F - shin * 0.03F,
                          leg.end + toes * 0.18F - shin * 0.03F, {0.11F * girth_, 0.08F}, kWood * 1.2F));
  }

  vec3 add_arm(float side) {
    const vec3 pole = posture_[Joint::Elbows] * vec3{side, 1, 1};
    const TwoBones arm =
        reach(on_chest({0.22F * side, 0, 1.43F}),
              on_chest(posture_[side > 0 ? Joint::RightHand : Joint::LeftHand]), kArmBone, chest_ * pole);
    add_ball(arm.root, 0.13F * girth_, limb_colour(side));
    add_bones(arm, 0.095F * girth_, limb_colour(side), monster_ ? limb_colour(side) : skin_);
    add_ball(arm.end, 0.115F * girth_, skin_);
    if (monster_) add(Solid::Cone, arm.end, arm.end + direction_of(arm.end - arm.joint) * 0.22F, 0.1F, kBone);
    return arm.end;
  }

  void add_glow(vec3 right, vec3 left) {
    const vec3 widths = posture_[Joint::Glow];
    for (const auto& [at, width] :
         {std::pair{right, widths.x}, {left, widths.y}, {on_chest({0, 0.08F, 2.2F}), widths.z}}) {
      if (width > 0.02F) parts_.push_back({Solid::Ball, at, body_, vec3{width}, kMagicLight, true});
    }
  }

  void add_bow(vec3 hand, std::optional<vec3> drawing_hand) {
    const vec3 ahead = drawing_hand ? direction_of(hand - *drawing_hand) : chest_ * vec3{-0.3F, 0.95F, 0};
    for (const vec3 up : {chest_ * vec3{0, 0, 1}, chest_ * vec3{0, 0, -1}}) {
      const vec3 bend = hand + up * 0.33F - ahead * 0.05F, tip = hand + up * 0.62F - ahead * 0.22F;
      add(Solid::Rod, hand, bend, 0.05F, kWood);
      add(Solid::Rod, bend, tip, 0.04F, kWood);
      add(Solid::Rod, tip, drawing_hand.value_or(hand - ahead * 0.22F), 0.015F, kBone);
    }
    if (!drawing_hand) return;
    add(Solid::Rod, *drawing_hand, hand + ahead * 0.2F, 0.025F, kBone);
    add(Solid::Cone, hand + ahead * 0.2F, hand + ahead * 0.34F, 0.07F, kSteel);
  }

  void add_book(vec3 middle) {
    const glm::quat tilt = chest_ * bent({-40, 0, 0});
    parts_.push_back({Solid::Box, middle, tilt, {0.44F, 0.3F, 0.03F}, {0.7F, 0.1F, 0.1F}});
    parts_.push_back({Solid::Box, middle + tilt * vec3{0, 0, 0.025F}, tilt, {0.4F, 0.27F, 0.03F}, kBone});
  }

  void add_prop(Prop prop, vec3 hand, vec3 other_hand) {
    const vec3 blade = chest_ * direction_of(posture_[Joint::Blade]);
    switch (prop) {
      case Prop::None: break;
      case Prop::Sword:
        parts_.push_back(limb(Solid::Box, hand + blade * 0.08F, hand + blade * 0.11F, {0.08F, 0.24F}, kWood));
        parts_.push_back(limb(Solid::Box, hand, hand + blade * 0.95F, {0.035F, 0.075F}, kSteel));
        break;
      case Prop::Staff: add(Solid::Rod, hand - blade * 0.6F, hand + blade * 1.1F, 0.05F, kWood); break;
      case Prop::Wand:
        add(Solid::Rod, hand - blade * 0.1F, hand + blade * 0.45F, 0.035F, kWood);
        add_ball(hand + blade * 0.48F, 0.09F, kMagicLight);
        break;
      case Prop::Cup:
        add(Solid::Rod, hand - blade * 0.2F, hand + blade * 0.04F, 0.13F, {0.1F, 0.75F, 0.35F});
        add(Solid::Rod, hand, hand + blade * 0.14F, 0.05F, {0.1F, 0.75F, 0.35F});
        break;
      case Prop::Bread:
        parts_.push_back({Solid::Ball,
                          hand + chest_ * vec3{-0.04F, 0.05F, 0.05F},
                          chest_,
                          {0.16F, 0.32F, 0.15F},
                          {0.95F, 0.6F, 0.12F}});
        break;
      case Prop::Shield:
        add(Solid::Rod, hand, hand + chest_ * vec3{-0.02F, 0.08F, 0}, 0.58F, {0.75F, 0.2F, 0.15F});
        break;
      case Prop::Bow: add_bow(hand, std::nullopt); break;
      case Prop::DrawnBow: add_bow(hand, other_hand); break;
      case Prop::Book: add_book((hand + other_hand) / 2.0F + vec3{0, 0.04F, 0.06F}); break;
    }
  }

  const Posture& posture_;
  bool monster_;
  Colour coat_, skin_;
  float girth_;
  glm::quat body_, chest_;
  Parts parts_;
};

}  // namespace

Parts biped_parts(const Posture& posture, Build build, Colour coat) {
  return Biped(posture, build, coat).parts();
}

void add_cue(Cue cue, Parts& parts) {
  const auto stroke = [&](glm::vec2 from, glm::vec2 to) {
    parts.push_back(limb(Solid::Rod, {from, 0.02F}, {to, 0.02F}, {0.05F, 0.05F}, {1, 0.72F, 0.1F}));
    parts.back().glows = true;
  };
  const auto chevron = [&](glm::vec2 tip, glm::vec2 ahead) {
    for (const float side : {1.0F, -1.0F})
      stroke(tip - (ahead + side * glm::vec2{ahead.y, -ahead.x}) * 0.17F, tip);
  };
  const auto arc = [&](float sense) {
    const auto at = [sense](float angle) {
      return 0.6F * glm::vec2{sense * std::sin(angle), std::cos(angle)};
    };
    for (const float angle : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) stroke(at(angle), at(angle + 0.5F));
    chevron(at(1.5F), glm::normalize(at(1.5F) - at(1.2F)));
  };
  switch (cue) {
    case Cue::None: break;
    case Cue::Fast:
      chevron({0, 1.1F}, {0, 1});
      chevron({0, 0.9F}, {0, 1});
      [[fallthrough]];
    case Cue::Forward: chevron({0, 0.7F}, {0, 1}); break;
    case Cue::Back: chevron({0, -0.7F}, {0, -1}); break;
    case Cue::Right: chevron({0.85F, 0}, {1, 0}); break;
    case Cue::Left: chevron({-0.85F, 0}, {-1, 0}); break;
    case Cue::Clockwise: arc(1); break;
    case Cue::Anticlockwise: arc(-1); break;
  }
}

}  // namespace acreplay::viewer::inline figure
