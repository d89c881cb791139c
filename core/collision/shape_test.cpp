// Testing the trial against an obstacle's cylinders or spheres. Retail's CCylSphere and CSphere.
#include "core/collision/transition.h"

namespace acreplay::collision {
namespace {

double level_length_squared(Vec3 v) { return v.x * v.x + v.y * v.y; }

}  // namespace

// One cylinder or sphere, scaled and measured from the trial's landblock.
class CTransition::ShapeTest {
 public:
  ShapeTest(CTransition& transition, const land::Obstacle& obstacle, std::size_t number)
      : t_(transition),
        obstacle_(obstacle),
        number_(number),
        is_cylinder_(!obstacle.model->cylinders.empty()) {
    const land::Model& model = *obstacle.model;
    const land::Cylinder own =
        is_cylinder_ ? model.cylinders[number]
                     : land::Cylinder{model.spheres[number].centre, model.spheres[number].radius};
    point_ = remeasured(obstacle.position.frame.point_to_world(own.base * obstacle.scale),
                        obstacle.position.cell, t_.trial_.position.cell);
    radius_ = own.radius * obstacle.scale;
    height_ = own.height * obstacle.scale;
    apart_ = t_.trial_.centres[0] - point_;
    reach_ = radius_ + t_.radius() - kEpsilon;
  }

  Answer intersects_sphere(bool is_ethereal) {
    const bool has_lower = overlaps(0);
    if (!has_lower && (t_.sphere_count_ == 1 || !overlaps(1))) {
      t_.note(Rule::AlightNeedsOverlap,
              t_.is_alighting_ && t_.sphere_count_ == 1 && !is_cylinder_ && t_.fit_ == Fit::Off);
      return Answer::Ok;
    }
    if (t_.story_ != nullptr) {
      t_.story_->met = {owner_of(obstacle_),
                        obstacle_.position,
                        obstacle_.model->id,
                        obstacle_.id,
                        is_cylinder_ ? Surface::Shape::Cylinder : Surface::Shape::Sphere,
                        0,
                        number_};
      t_.story_->met.round = {landblock_corner(t_.trial_.position.cell) + point_, radius_, height_};
    }
    if (t_.fit_ != Fit::Off || is_ethereal) return Answer::Collided;
    const bool bears_weight = is_cylinder_ || !obstacle_.is_creature;
    if (t_.is_lowering_) return bears_weight ? lower_onto() : Answer::Ok;
    if (t_.is_probing_) return Answer::Collided;
    if (t_.is_alighting_) {
      t_.note(is_cylinder_ ? Rule::AlightOnCylinder : Rule::AlightOnSphere);
      return bears_weight ? alight() : Answer::Ok;
    }
    return meet(has_lower ? 0 : 1);
  }

 private:
  // The first sphere's reach serves for the upper one too.
  bool overlaps(std::size_t sphere) const {
    const Vec3 apart = t_.trial_.centres[sphere] - point_;
    if (!is_cylinder_) return apart.length_squared() <= reach_ * reach_;
    return level_length_squared(apart) <= reach_ * reach_ &&
           std::abs(height_ / 2 - apart.z) <= t_.spheres_[sphere].radius - kEpsilon + height_ / 2;
  }

  std::optional<Vec3> normal_for(std::size_t sphere) const {
    const Vec3 before = t_.committed_.centres[sphere] - point_;
    if (!is_cylinder_) return normalised(before);
    t_.note(Rule::UpperSphereNormal, sphere == 1);
    if (level_length_squared(before) > reach_ * reach_) return normalised({before.x, before.y, 0});
    return t_.is_negative(t_.committed_.centres[sphere].z - t_.trial_.centres[sphere].z) ? -kUp : kUp;
  }

  // How far the first sphere must rise to be on top.
  double rise_to_top() const { return (is_cylinder_ ? height_ + t_.radius() : reach_ + kEpsilon) - apart_.z; }

  Answer meet(std::size_t sphere) {
    const bool climbs = t_.is_touching_ && sphere == 0 && t_.step_up_height_ >= rise_to_top();
    if (climbs && !is_cylinder_) return t_.step_up(t_.committed_.centres[0] - point_);
    if (!t_.is_touching_ && t_.is_missile_ && sphere == 1) return Answer::Ok;
    const std::optional<Vec3> normal = normal_for(sphere);
    if (!normal) return Answer::Collided;
    // Sic, in CCylSphere::step_sphere_up: the normal is in world axes already, and is turned with the
    // obstacle all the same.
    if (climbs) return t_.step_up(obstacle_.position.frame.rotation.rotate(*normal));
    if (t_.is_touching_)
      return sphere == 0 && !is_cylinder_ ? skid(*normal) : t_.slide_sphere(*normal, sphere);
    if (sphere == 0 && !t_.is_missile_) return t_.set_collide(*normal);
    t_.note(Rule::MissileStops, t_.is_missile_);
    t_.set_collision_normal(*normal);
    return Answer::Collided;
  }

  Answer skid(Vec3 normal) {
    t_.note(Rule::Skid);
    t_.set_collision_normal(normal);
    const Vec3 moved = t_.travel();
    if (const std::optional<Answer> answer = t_.slide_along_crease(normal, moved)) return *answer;
    if (dot(apart_, t_.ground_normal()) < 0) return Answer::Collided;
    t_.shift(normal * -dot(normal, moved));
    return Answer::Slid;
  }

  // Takes back that share of the way, and so moves the trial by `offset` onto the plane.
  Answer come_to_rest(double share, Vec3 offset, const Plane& plane) {
    const std::optional<double> left = t_.left_after(share, kLeastLeft);
    if (!left) return Answer::Collided;
    if (!is_cylinder_ && plane.normal.z <= t_.allowance_) return Answer::Ok;
    t_.left_ = *left;
    // Sic, in step_sphere_down and collide_with_point of both classes: the contact counts as water.
    t_.set_contact_plane(plane, t_.trial_.position.cell, true);
    t_.shift(offset);
    return Answer::Adjusted;
  }

  Plane top() const { return Plane::through(point_ + kUp * height_, kUp); }

  Answer lower_onto() {
    const double lowered = t_.drop_ * t_.left_;
    if (std::abs(lowered) < kEpsilon) return Answer::Collided;
    t_.note(is_cylinder_ ? Rule::CylinderTop : Rule::SphereTop,
            std::abs(rise_to_top()) <= lowered * (1 - kLeastLeft));
    if (is_cylinder_) return come_to_rest(rise_to_top() / lowered, kUp * rise_to_top(), top());
    const double full_reach = reach_ + kEpsilon,
                 squared = full_reach * full_reach - level_length_squared(apart_);
    if (squared < 0) return Answer::Collided;  // Only the upper sphere overlaps. Retail goes on with NaN.
    const double rise = std::sqrt(squared) - apart_.z;
    const Vec3 normal = (apart_ + kUp * rise) * (1 / full_reach);
    return come_to_rest(rise / lowered, kUp * rise, Plane::through(point_ + normal * radius_, normal));
  }

  Answer alight() {
    const Vec3 back = -t_.travel();
    if (is_cylinder_) {
      if (std::abs(back.z) < kEpsilon) return Answer::Collided;
      const double share = rise_to_top() / back.z;
      if (level_length_squared(apart_ + back * share) > reach_ * reach_) return Answer::Ok;
      return come_to_rest(share, back * share, top());
    }
    const double full_reach = reach_ + kEpsilon, squared = back.length_squared(), middle = -dot(apart_, back);
    const double spread = middle * middle - (apart_.length_squared() - full_reach * full_reach) * squared;
    if (squared < kEpsilon || spread < 0) return Answer::Collided;
    // Sic, in CSphere::collide_with_point: the larger root is compared with 1 before it is divided.
    const double larger = middle + std::sqrt(spread);
    const double share = (larger > 1 ? middle - std::sqrt(spread) : larger) / squared;
    const Vec3 normal = (apart_ + back * share) * (1 / full_reach);
    return come_to_rest(share, back * share,
                        Plane::through(t_.trial_.centres[0] - normal * t_.radius(), normal));
  }

  CTransition& t_;
  const land::Obstacle& obstacle_;
  std::size_t number_;
  bool is_cylinder_;
  Vec3 point_;  // A sphere's centre, or the middle of a cylinder's base.
  double radius_, height_;
  Vec3 apart_;    // From there to the trial's first sphere.
  double reach_;  // Within which a centre overlaps.
};

Answer CTransition::find_shape_collisions(const land::Obstacle& obstacle, bool is_ethereal) {
  const land::Model& model = *obstacle.model;
  const std::size_t shapes = model.cylinders.empty() ? model.spheres.size() : model.cylinders.size();
  for (std::size_t number = 0; number < shapes; ++number) {
    if (const Answer answer = ShapeTest(*this, obstacle, number).intersects_sphere(is_ethereal);
        answer != Answer::Ok)
      return answer;
  }
  return Answer::Ok;
}

}  // namespace acreplay::collision
