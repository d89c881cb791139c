// Testing the trial against one physics tree: a room's, a building's, or that of an object's part.
#include "core/collision/transition.h"
#include "core/collision/tree_search.h"

namespace acreplay::collision {

// It works in the tree's own axes, and at its scale.
class CTransition::TreeTest {
 public:
  TreeTest(CTransition& transition, const PlacedTree& placed)
      : t_(transition), placed_(placed), tree_(*placed.tree), first_(own_sphere(0)) {}

  bool is_near() const {
    const land::Sphere& bounds = tree_.nodes.front().bounds;
    return bounds.is_near(first_) || (has_two() && bounds.is_near(own_sphere(1)));
  }

  Answer find_collisions() {
    if (t_.fit_ == Fit::First) return placement_insert();
    t_.trace_.enter<Function::BSPTREE_find_collisions>(placed_.scale);
    if (t_.fit_ == Fit::On || placed_.is_ethereal)
      return is_solid(first_) || (has_two() && is_solid(own_sphere(1))) ? Answer::Collided : Answer::Ok;
    if (t_.is_probing_) return has_support() ? Answer::Collided : Answer::Ok;
    if (t_.is_lowering_) return come_to_rest();
    moved_ = first_.centre - own_centre(t_.committed_, 0);
    if (t_.is_alighting_) return come_to_rest();
    return t_.is_touching_ ? meet_on_foot() : meet_in_flight();
  }

 private:
  struct Touch {
    const land::CPolygon* polygon = nullptr;
    bool is_struck = false;  // If not, it is only brushed: the sphere moves away from it.
  };

  bool has_two() const { return t_.sphere_count_ == 2; }
  Vec3 up() const { return placed_.position.frame.rotation.turn_back(kUp); }
  Vec3 in_world_axes(Vec3 own) const { return placed_.position.frame.rotation.turn(own); }
  Vec3 own_centre(const Placed& of, std::size_t sphere) const {
    const Frame& frame = of.position.frame;
    return placed_.own(of.has_turned ? frame.point_to_world(t_.spheres_[sphere].centre) : of.centres[sphere],
                       of.position.cell);
  }
  land::Sphere own_sphere(std::size_t sphere) const {
    return {own_centre(t_.trial_, sphere), t_.spheres_[sphere].radius / placed_.scale};
  }
  // A building is solid within. That centres do not count there is what lets one through its door.
  bool centres_count() const { return placed_.owner != Surface::Owner::Building || !t_.cells_.is_inside(); }

  void tell_of(const land::CPolygon* polygon) const {
    if (t_.story_ == nullptr) return;
    const land::Obstacle* obstacle = placed_.obstacle;
    Surface& met = t_.story_->met = {placed_.owner, placed_.position};
    if (obstacle != nullptr) met = {placed_.owner, obstacle->position, obstacle->model->id, obstacle->id};
    if (polygon == nullptr) return;
    met.shape = Surface::Shape::Polygon;
    met.part = placed_.part;
    met.number = static_cast<std::size_t>(polygon - tree_.polygons.data());
    for (const land::CPolygon::Edge& edge : polygon->edges())
      met.outline.push_back(placed_.position.in_world() + in_world_axes(edge.from * placed_.scale));
  }

  // The polygon's normal in world axes. It is now what has been met.
  Vec3 meet(const Touch& touch) const {
    tell_of(touch.polygon);
    return in_world_axes(touch.polygon->plane().normal);
  }

  bool is_solid(const land::Sphere& sphere) const {
    const auto is_met = [&](const land::CPolygon& polygon) {
      if (!polygon.is_touched_by(sphere)) return false;
      tell_of(&polygon);
      return true;
    };
    if (for_each_near(tree_, sphere, is_met)) return true;
    if ((!centres_count() && t_.story_ == nullptr) || !is_centre_in_solid(tree_, sphere)) return false;
    if (centres_count()) tell_of(nullptr);
    t_.note(Rule::Doorway, !centres_count());
    return centres_count();
  }

  bool may_stand_on(const land::CPolygon& polygon, const land::Sphere& sphere, Vec3 own_up) const {
    return dot(polygon.plane().normal, own_up) > t_.allowance_ && polygon.is_touched_by(sphere);
  }

  bool has_support() const {
    using Overlap = land::CPolygon::Overlap;
    const land::Sphere half{first_.centre, first_.radius / 2};
    return for_each_near(tree_, first_, [&, up = up()](const land::CPolygon& polygon) {
      if (!may_stand_on(polygon, first_, up)) return false;
      const Overlap overlap = polygon.overlap_with(half, up);
      t_.note(Rule::OverACorner, overlap == Overlap::AtACorner);
      return overlap != Overlap::None;
    });
  }

  Touch strike(const land::Sphere& sphere) const {
    Touch touch;
    touch.is_struck = for_each_near(tree_, sphere, [&](const land::CPolygon& polygon) {
      if (!polygon.is_touched_by(sphere)) return false;
      touch.polygon = &polygon;
      return t_.is_negative(dot(moved_, polygon.plane().normal));
    });
    return touch;
  }

  // Backs the sphere along the way that it came, until it rests on the polygon's plane.
  bool adjust_sphere_to_plane(const Plane& plane, land::Sphere& sphere, Vec3 way) const {
    t_.trace_.enter<Function::CPolygon_adjust_sphere_to_plane>(sphere.centre.x, sphere.centre.y,
                                                               sphere.centre.z, sphere.radius);
    const double approach = dot(way, plane.normal), height = plane.height_of(sphere.centre);
    if (std::abs(approach) <= kEpsilon) return false;
    const double share = (approach < 0 ? height - sphere.radius : -sphere.radius - height) / approach;
    const std::optional<double> left = t_.left_after(share, kLeastLeftOnATree);
    if (!left) return false;
    t_.left_ = *left;
    sphere.centre -= way * share;
    return true;
  }

  // Along the lowering, or else along the move.
  Answer come_to_rest() {
    const Vec3 own_up = up(),
               way = t_.is_lowering_ ? own_up * (-t_.drop_ * t_.left_ / placed_.scale) : moved_;
    const land::CPolygon* found = nullptr;
    land::Sphere sphere = first_;
    for_each_near(tree_, sphere, [&](const land::CPolygon& polygon) {
      if (may_stand_on(polygon, sphere, own_up) && adjust_sphere_to_plane(polygon.plane(), sphere, way))
        found = &polygon;
      return false;
    });
    return found != nullptr ? stand_on(t_.footing_.emplace(Footing{found, placed_, own_up, sphere}))
                            : Answer::Ok;
  }

  Answer stand_on(const Footing& found) {
    const Vec3 normal = meet({found.polygon});
    t_.note(Rule::ScaledMesh, placed_.scale != 1);
    t_.shift(in_world_axes(found.sphere.centre - first_.centre) * placed_.scale);
    const CellId cell = t_.trial_.position.cell;
    const Vec3 origin = placed_.position.frame.origin + block_offset(cell, placed_.position.cell);
    // Sic, in BSPTREE::step_sphere_down and find_collisions: d is scaled last, so on a scaled mesh the plane
    // is far from it.
    const Plane plane{normal, (found.polygon->plane().d - dot(normal, origin)) * placed_.scale};
    // Retail does not call set_contact_plane where it lowers.
    if (t_.is_lowering_) t_.met_.contact = {plane, cell, true};
    if (!t_.is_lowering_) t_.set_contact_plane(plane, cell, false);
    return Answer::Adjusted;
  }

  Answer meet_on_foot() {
    const Touch lower = strike(first_);
    if (lower.is_struck) return t_.step_up(meet(lower));
    if (!has_two()) return Answer::Ok;
    const Touch upper = strike(own_sphere(1));
    if (upper.is_struck) return t_.slide_sphere(meet(upper));
    if (upper.polygon != nullptr) {
      t_.graze_ = {-meet(upper), false};
    } else if (lower.polygon != nullptr) {
      t_.graze_ = {-meet(lower), true};
    }
    return Answer::Ok;
  }

  Answer meet_in_flight() {
    Touch touch = strike(first_);
    if (touch.polygon != nullptr && !t_.is_missile_) return t_.set_collide(meet(touch));
    if (has_two() && !t_.is_missile_) touch = strike(own_sphere(1));
    if (touch.polygon == nullptr) return Answer::Ok;
    t_.set_collision_normal(meet(touch));
    t_.note(Rule::MissileStops, t_.is_missile_);
    return Answer::Collided;
  }

  // Moves both spheres along the kept polygon's normal, until that one is clear of it.
  void push_clear(const SolidSearch& search, std::array<land::Sphere, 2>& spheres, std::size_t sphere) const {
    tell_of(search.kept);
    const Plane& plane = search.kept->plane();
    const double height = plane.height_of(spheres[sphere].centre);
    const bool goes_behind = centres_count() && search.met_solid_centre != (height <= 0);
    t_.note(Rule::PushOutSide, centres_count() && search.met_solid_centre && height <= 0);
    for (land::Sphere& each : spheres)
      each.centre += plane.normal * ((goes_behind ? -search.reach : search.reach) - height);
  }

  Answer placement_insert() {
    constexpr int kMostRounds = 20;
    std::array spheres{first_, own_sphere(1)};
    SolidSearch search{tree_, first_.radius};
    for (int round = 0; round < kMostRounds; ++round) {
      search.met_solid_centre = false;
      const bool is_first = search.finds(spheres[0], centres_count());
      if (!is_first && !(has_two() && search.finds(spheres[1], centres_count()))) {
        if (round == 0) return Answer::Ok;
        t_.shift(in_world_axes(spheres[0].centre - first_.centre));  // Retail leaves out the scale here.
        return Answer::Adjusted;
      }
      t_.note(Rule::PushOut, round > 0);
      if (search.kept == nullptr) {
        search.reach *= 2;
        continue;
      }
      push_clear(search, spheres, is_first ? 0 : 1);
      search.kept = nullptr;
      search.reach = first_.radius;
    }
    return Answer::Collided;
  }

  CTransition& t_;
  const PlacedTree& placed_;
  const land::PhysicsTree& tree_;
  const land::Sphere first_;
  Vec3 moved_;  // Of the first sphere, from the committed position.
};

Answer CTransition::find_tree_collisions(const PlacedTree& tree) {
  TreeTest test(*this, tree);
  return tree.owner == Surface::Owner::Room || test.is_near() ? test.find_collisions() : Answer::Ok;
}

}  // namespace acreplay::collision
