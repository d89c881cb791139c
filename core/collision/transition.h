// One transition: from where an object wants to be, to where it ends up, in which cell, and on what.
//
// The rules are read from the decompilation of 11.4186, and none has been compared with a running client. A
// comment that says "sic" marks what looks like a slip and is retail's; it names the function.
// docs/reference/collision.md explains the words.
#pragma once

#include "../land/cell_list.h"
#include "bystanders.h"
#include "story.h"

namespace acreplay::collision {

// The least z of a surface's normal: to walk on it, and to land on it.
inline constexpr double kFloorZ = 0.66417414F, kLandingZ = 0.0871557F;

// A lowering may be taken back by a little more than it went: by half as much again on a physics tree.
inline constexpr double kLeastLeft = -0.1F, kLeastLeftOnATree = -0.5;

// What every test says. After the last two, the trial has moved and must be tested again.
enum class Answer : std::uint8_t { Ok = 1, Collided, Adjusted, Slid };

// Retail's OBJECTINFO: the object that moves.
struct Mover {
  const land::Model* model = nullptr;
  double scale = 1;
  PhysicsState state;
  PlayerStatus status = PlayerStatus::NoPlayer;
  Vec3 velocity;
  Contacts contacts;
};

// For those who study a transition.
struct Instruments {
  Story* story = nullptr;
  // Where retail compares a direction with zero, this stands for zero. If a tiny one changes the result,
  // rounding decides it.
  double bias = 0;
  // Each shift of the trial errs upwards by this share of its largest coordinate, as floats may.
  double drift = 0;
};

// Retail's COLLISIONINFO: what has been met.
struct CollisionInfo {
  // A void one keeps its numbers.
  struct Contact {
    Plane plane;
    CellId cell{};
    bool is_held = false, is_water = false;

    void make_void() { is_held = is_water = false; }
  };

  Contact contact, last_contact;
  std::optional<Vec3> hit_normal, sliding_normal;
  bool hit_environment = false;
  std::vector<ObjectId> touched;
  int stalls = 0;
  bool kills_velocity = false;
};

class CTransition {
 public:
  static constexpr double kMostSlices = 10'000, kMostRings = 50;

  // Borrows the land and the bystanders.
  CTransition(const land::Land& land, Bystanders& bystanders, const Mover& mover, Tracer trace,
              Instruments instruments);

  // Call one of these two, once. False means that it fails. `wanted` is measured from the landblock of
  // `from`.
  bool find_transitional_position(const CellPosition& from, const Frame& wanted);
  bool find_placement_position(const CellPosition& wanted, bool may_slide);
  // Whether the mover, at that position, overlaps the obstacle.
  bool overlaps(const CellPosition& position, const land::Obstacle& obstacle);

  const CellPosition& end() const { return committed_.position; }
  bool is_lost() const { return committed_.cell == nullptr; }
  const CollisionInfo& met() const { return met_; }
  std::vector<CellId> last_cell_list() const { return cells_.ids(); }
  double step_up_height() const { return step_up_height_; }
  double step_down_height() const { return step_down_height_; }

  void note(Rule rule, bool applies = true) const {
    if (story_ != nullptr && applies) add_event(rule);
  }

 private:
  // A position, and the centres of its spheres.
  struct Placed {
    CellPosition position;
    const land::Cell* cell = nullptr;
    std::array<Vec3, 2> centres;
    bool has_turned = false;  // Since the centres were worked out.
  };

  // A physics tree, where it stands.
  struct PlacedTree {
    const land::PhysicsTree* tree;
    CellPosition position;
    double scale = 1;
    Surface::Owner owner;
    const land::Obstacle* obstacle = nullptr;
    std::size_t part = 0;
    bool is_ethereal = false;

    // A point that is measured from the landblock of `cell`, in the tree's own axes.
    Vec3 own(Vec3 point, CellId cell) const {
      return position.frame.point_to_local(remeasured(point, cell, position.cell)) * (1 / scale);
    }
  };

  // The polygon that was last stood on, and the first sphere there. All is in the tree's own axes.
  struct Footing {
    const land::CPolygon* polygon;
    PlacedTree tree;
    Vec3 up;
    land::Sphere sphere;
  };

  // A polygon that a sphere touches while it moves away from it.
  struct Graze {
    Vec3 normal;
    bool is_of_lower_sphere;
  };

  // With either of the last two, the tests only ask whether the spheres overlap anything.
  enum class Fit : std::uint8_t { Off, On, First };

  class TreeTest;
  class ShapeTest;

  // trial.cpp: the positions, and what is noted of them.
  Placed placed_at(const CellPosition& position, const land::Cell* cell) const;
  void set_trial(const CellPosition& position, const land::Cell* cell) { trial_ = placed_at(position, cell); }
  void save_trial() { saved_ = trial_; }
  void return_to(const Placed& earlier);
  void restore_trial() { return_to(saved_); }
  void commit();
  void shift(Vec3 offset);
  Vec3 travel(std::size_t sphere = 0) const;
  double radius() const { return spheres_[0].radius; }
  bool is_negative(double product) const { return product < bias_; }
  std::optional<double> left_after(double share, double limit) const;
  void set_contact_plane(const Plane& plane, CellId cell, bool is_water);
  void set_collision_normal(Vec3 normal);
  void set_sliding_normal(Vec3 normal);
  void add_event(Rule rule) const;

  // slices.cpp
  void take_contacts();
  Vec3 adjust_offset(Vec3 slice);
  void validate_transition(Answer answer);
  bool take_refusal();
  void count_stall(bool made_progress);

  // insertion.cpp
  Answer transitional_insert(int tries);
  Answer finish_alighting(int tries);
  Answer set_collide(Vec3 normal);
  Answer slide_sphere(Vec3 normal, std::size_t sphere = 0);
  std::optional<Answer> slide_along_crease(Vec3 normal, Vec3 moved);
  Vec3 ground_normal() const;

  // steps.cpp
  struct Lowering {
    double drop, least_z;
    bool allows_second_attempt;
  };
  static constexpr Lowering kWithoutFooting{0.04F, kLandingZ, false};  // For one who is not standing.
  Lowering limited(Lowering lowering) const;
  bool lower(const Lowering& lowering);
  bool step_down(double drop, double least_z);
  bool fits(int tries);
  bool check_walkable(double least_z);
  Answer step_up(Vec3 normal);
  // True if the insertion is over.
  bool edge_slide(Answer& answer, const Lowering& lowering);
  Answer cliff_slide(Vec3 normal);
  Answer precipice_slide();
  void find_footing(const Lowering& lowering);

  // cell_tests.cpp
  Answer insert_into_cell(int tries);
  Answer check_other_cells();
  void build_cell_array();
  Answer find_collisions(const land::Cell& cell);
  bool is_barred_from(const land::Cell& cell);
  Answer find_env_collisions(const land::Cell& cell);
  Answer validate_walkable(const land::Cell& cell, const Plane& plane, Vec3 foot);
  Answer find_obj_collisions(const land::Cell& cell);
  Answer FindObjCollisions(const land::Obstacle& obstacle);
  bool may_reach(const land::Obstacle& obstacle) const;
  bool passes_through(const land::Obstacle& obstacle) const;
  Answer find_part_collisions(const land::Obstacle& obstacle, Surface::Owner owner, bool is_ethereal);
  void note_obstacle(const land::Obstacle& obstacle);

  // tree_test.cpp and shape_test.cpp
  Answer find_tree_collisions(const PlacedTree& tree);
  Answer find_shape_collisions(const land::Obstacle& obstacle, bool is_ethereal);

  // placing.cpp
  bool AdjustPosition(const CellPosition& wanted);
  bool push_out();
  bool find_placement_pos(bool may_slide);
  bool try_placement(Vec3 offset);

  const land::Land& land_;
  Bystanders& bystanders_;
  const Mover mover_;
  const Tracer trace_;
  Story* const story_;
  const double bias_, drift_;

  std::array<land::Sphere, 2> spheres_;  // In the mover's own axes, and scaled.
  std::size_t sphere_count_ = 1;
  double own_reach_ = 0;  // How far they can reach from its origin, seen from above.
  double step_up_height_ = 0, step_down_height_ = 0;
  bool stops_at_edges_ = false, is_missile_ = false;  // Neither holds in a placing.
  bool is_touching_ = false,
       is_standing_ = false;  // There was contact, and walkable contact, after the slice before.

  // Retail's SPHEREPATH. All who save or restore the trial share the one slot.
  Placed committed_, trial_, saved_;
  Fit fit_ = Fit::Off;
  bool is_lowering_ = false, is_climbing_ = false, is_probing_ = false, is_alighting_ = false;
  double drop_ = 0, left_ = 1;  // How far a lowering went, and the share of that which is not yet taken back.
  double allowance_ = 0;        // The z that a normal must exceed to be stood on.
  Vec3 obstacle_normal_;
  std::optional<Footing> footing_;
  std::optional<Graze> graze_;

  land::CellList cells_;
  // What that list was made for, since it is often asked for again.
  struct {
    CellId start{};
    std::array<land::Sphere, 2> spheres;
    const land::Cell* home = nullptr;
  } listed_;
  CollisionInfo met_;
  const land::Obstacle* first_obstacle_ = nullptr;  // For the story.
};

}  // namespace acreplay::collision
