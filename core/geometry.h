// Vectors, rotations and frames. +X is right or east, +Y forward or north, +Z up; lengths are metres.
//
// Retail keeps these in floats, relative to a landblock. They are doubles here, so that one world
// coordinate stays exact 48 km from the origin; the traces' tolerance covers the difference.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

namespace acreplay {

// Retail's one tolerance, for lengths, times, angles and speeds alike.
inline constexpr float kEpsilon = 0.0002F;

struct Vec3 {
  double x = 0, y = 0, z = 0;

  constexpr Vec3 operator+(Vec3 v) const { return {x + v.x, y + v.y, z + v.z}; }
  constexpr Vec3 operator-(Vec3 v) const { return {x - v.x, y - v.y, z - v.z}; }
  constexpr Vec3 operator-() const { return {-x, -y, -z}; }
  constexpr Vec3 operator*(double k) const { return {x * k, y * k, z * k}; }
  constexpr Vec3& operator+=(Vec3 v) { return *this = *this + v; }
  constexpr Vec3& operator-=(Vec3 v) { return *this = *this - v; }
  constexpr Vec3& operator*=(double k) { return *this = *this * k; }
  friend constexpr bool operator==(Vec3, Vec3) = default;

  constexpr double length_squared() const { return x * x + y * y + z * z; }
  double length() const { return std::sqrt(length_squared()); }
  constexpr bool is_zero() const { return x == 0 && y == 0 && z == 0; }
  bool is_finite() const { return std::isfinite(x + y + z); }
  // Whether every part is smaller than epsilon.
  bool is_tiny() const { return std::abs(x) < kEpsilon && std::abs(y) < kEpsilon && std::abs(z) < kEpsilon; }
};

inline constexpr Vec3 kUp{0, 0, 1};

inline double distance(Vec3 a, Vec3 b) { return (a - b).length(); }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// None if it is shorter than epsilon.
inline std::optional<Vec3> normalised(Vec3 v) {
  const double length = v.length();
  return length >= kEpsilon ? std::optional(v * (1 / length)) : std::nullopt;
}

struct Plane {
  Vec3 normal;
  double d = 0;

  static constexpr Plane through(Vec3 point, Vec3 normal) { return {normal, -dot(normal, point)}; }
  constexpr Plane reversed() const { return {-normal, -d}; }
  constexpr double height_of(Vec3 point) const { return dot(normal, point) + d; }
};

// Takes an object's own axes to those of what holds it.
struct Quat {
  double w = 1, x = 0, y = 0, z = 0;

  constexpr Quat operator*(const Quat& q) const {
    return {w * q.w - x * q.x - y * q.y - z * q.z, w * q.x + x * q.w + y * q.z - z * q.y,
            w * q.y - x * q.z + y * q.w + z * q.x, w * q.z + x * q.y - y * q.x + z * q.w};
  }
  friend constexpr bool operator==(const Quat&, const Quat&) = default;

  constexpr bool turns() const { return *this != Quat{}; }
  constexpr Quat conjugate() const { return {w, -x, -y, -z}; }

  constexpr Vec3 rotate(Vec3 v) const {
    const Vec3 t{2 * (y * v.z - z * v.y), 2 * (z * v.x - x * v.z), 2 * (x * v.y - y * v.x)};
    return v + t * w + Vec3{y * t.z - z * t.y, z * t.x - x * t.z, x * t.y - y * t.x};
  }
  // The same but for rounding, and much quicker for a level rotation, which most on the land are.
  constexpr Vec3 turn(Vec3 v) const { return is_level() ? turn_level(v, w) : rotate(v); }
  constexpr Vec3 turn_back(Vec3 v) const { return is_level() ? turn_level(v, -w) : conjugate().rotate(v); }

 private:
  constexpr bool is_level() const {
    return (std::bit_cast<std::uint64_t>(x) | std::bit_cast<std::uint64_t>(y)) << 1 == 0;
  }
  constexpr Vec3 turn_level(Vec3 v, double signed_w) const {
    const double sine = 2 * z * signed_w, cosine = 1 - 2 * z * z;
    return {cosine * v.x - sine * v.y, sine * v.x + cosine * v.y, v.z};
  }
};

// Headings are degrees clockwise from north, from 0 up to 360.
float heading_of(const Quat& rotation);
// 0 if the two points are less than epsilon apart on the level.
float heading_between(Vec3 from, Vec3 to);
Quat level_rotation(double heading_degrees);
// That share of the short way from one rotation to the other.
Quat slerp(const Quat& from, const Quat& to, double share);

struct Frame {
  Vec3 origin;
  Quat rotation;

  // Normalises. A result that is not a number leaves the old rotation.
  void set_rotation(const Quat& to);

  // Moves by `step`, which is in this frame's own axes.
  void combine(const Frame& step) {
    origin += rotation.rotate(step.origin);
    if (step.rotation.turns()) set_rotation(rotation * step.rotation);
  }
  // Undoes combine().
  void subtract1(const Frame& step);

  // Turns about world axes. A turn of less than epsilon radians is lost, as in retail.
  void grotate(Vec3 radians) {
    if (radians.length_squared() >= double{kEpsilon} * kEpsilon) turn_by(radians);
  }
  // The same about the frame's own axes.
  void rotate(Vec3 radians) {
    if (!radians.is_zero()) grotate(rotation.rotate(radians));
  }

  float get_heading() const { return heading_of(rotation); }
  // Keeps the pitch and removes any roll.
  void set_heading(double degrees);

  Vec3 to_local(Vec3 world_vector) const { return rotation.conjugate().rotate(world_vector); }
  Vec3 point_to_local(Vec3 world_point) const { return rotation.turn_back(world_point - origin); }
  Vec3 point_to_world(Vec3 own_point) const { return origin + rotation.turn(own_point); }
  friend constexpr bool operator==(const Frame&, const Frame&) = default;

 private:
  void turn_by(Vec3 radians);
};

}  // namespace acreplay
