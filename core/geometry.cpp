#include "core/geometry.h"

#include <limits>
#include <numbers>

namespace acreplay {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;
constexpr Vec3 kForward{0, 1, 0};

float heading_along(Vec3 direction) {
  const double degrees = 450 - std::atan2(direction.y, direction.x) * kDegreesPerRadian;
  const auto rounded = static_cast<float>(degrees < 360 ? degrees : degrees - 360);
  return rounded == 360 ? 0 : rounded;
}

}  // namespace

float heading_of(const Quat& rotation) { return heading_along(rotation.rotate(kForward)); }

float heading_between(Vec3 from, Vec3 to) {
  const Vec3 level{to.x - from.x, to.y - from.y, 0};
  return level.length() < kEpsilon ? 0 : heading_along(level);
}

Quat level_rotation(double heading_degrees) {
  const double half = heading_degrees / kDegreesPerRadian / 2;
  return {std::cos(half), 0, 0, -std::sin(half)};
}

Quat slerp(const Quat& from, const Quat& to, double share) {
  const double cosine = from.w * to.w + from.x * to.x + from.y * to.y + from.z * to.z;
  double of_from = 1 - share, of_to = share;
  if (1 - std::abs(cosine) > kEpsilon) {
    const double angle = std::acos(std::abs(cosine)), sine = std::sin(angle);
    of_from = std::sin(of_from * angle) / sine;
    of_to = std::sin(of_to * angle) / sine;
  }
  if (cosine < 0) of_to = -of_to;
  Frame blend;
  blend.set_rotation({from.w * of_from + to.w * of_to, from.x * of_from + to.x * of_to,
                      from.y * of_from + to.y * of_to, from.z * of_from + to.z * of_to});
  return blend.rotation;
}

void Frame::set_rotation(const Quat& to) {
  const double squared = to.w * to.w + to.x * to.x + to.y * to.y + to.z * to.z;
  if (!(squared > 0 && squared <= std::numeric_limits<double>::max())) return;
  const double scale = 1 / std::sqrt(squared);
  rotation = {to.w * scale, to.x * scale, to.y * scale, to.z * scale};
}

void Frame::subtract1(const Frame& step) {
  if (step.rotation.turns()) set_rotation(rotation * step.rotation.conjugate());
  origin -= rotation.rotate(step.origin);
}

void Frame::set_heading(double degrees) {
  const double half_pitch = std::atan(rotation.rotate(kForward).z) / 2;
  set_rotation(level_rotation(degrees) * Quat{std::cos(half_pitch), std::sin(half_pitch), 0, 0});
}

void Frame::turn_by(Vec3 radians) {
  const double angle = radians.length();
  const Vec3 axis = radians * (std::sin(angle / 2) / angle);
  set_rotation(Quat{std::cos(angle / 2), axis.x, axis.y, axis.z} * rotation);
}

}  // namespace acreplay
