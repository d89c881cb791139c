// The whole state of one object. Each part is a plain value that can be copied and set. The code that
// works on a part is in the class of retail's name, which is only a handle: see core/physics_obj.h.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "geometry.h"
#include "inputs.h"
#include "motion_table.h"
#include "movement.h"
#include "sequence.h"

namespace acreplay {

// MotionTableManager's: the commands whose links have not played out.
struct AnimationQueue {
  struct Entry {
    Motion motion{};
    std::uint32_t num_anims = 0;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };
  std::vector<Entry> pending_animations;
  std::uint32_t animation_counter = 0;

  friend auto operator<=>(const AnimationQueue&, const AnimationQueue&) = default;
};

// What the keys say.
struct RawMotionState : Movement {
  HoldKey current_holdkey = HoldKey::None;
  HoldKey forward_holdkey = HoldKey::Invalid;
  HoldKey sidestep_holdkey = HoldKey::Invalid;
  HoldKey turn_holdkey = HoldKey::Invalid;
  std::vector<Action> actions;

  void ApplyMotion(Motion motion, const MovementParameters& params);
  void RemoveMotion(Motion motion);
};

// What they come to.
struct InterpretedMotionState : Movement {
  std::vector<Action> actions;

  void ApplyMotion(Motion motion, const MovementParameters& params);
  void RemoveMotion(Motion motion);
};

// CMotionInterp's.
struct InterpState {
  struct PendingMotion {
    std::uint32_t context_id = 0;
    Motion motion{};
    Code jump_error{};
  };
  RawMotionState raw;
  InterpretedMotionState interpreted;
  std::vector<PendingMotion> pending_motions;  // In step with the AnimationQueue.
  bool initted = false;
  bool standing_longjump = false;
  float jump_extent = 0;
  float my_run_rate = 1;
  std::uint16_t server_action_stamp = 0;
};

// What a move-to or a stick is aimed at.
struct Target {
  ObjectId id{};
  float radius = 0;
  float height = 0;
};

// MoveToManager's.
struct MoveToState {
  struct Node {
    enum class Kind : std::uint8_t { Turn, Move } kind;
    float heading = 0;
  };
  struct Progress {
    float distance = std::numeric_limits<float>::max();
    double time = 0;
  };
  MovementType movement_type = MovementType::None;
  MovementParameters params{.flags = {0}};
  std::vector<Node> pending_actions;
  Motion current_command = Motion::None;
  Motion aux_command = Motion::None;  // A turn made while moving.
  bool moving_away = false;
  bool initialized = false;  // The target has answered.
  bool sticks_on_arrival = false;
  Vec3 starting_position;
  Vec3 target_position;
  Target target;
  Progress previous, original;
};

// TargetManager's: whom this object watches, and who watches it.
struct WatchState {
  struct Watcher {
    ObjectId id{};
    double look_ahead = 0;  // Seconds. Retail's `quantum`.
    Vec3 last_sent;
    std::uint64_t arrival = 0;  // How many came before it.
  };
  ObjectId target{};
  double look_ahead = 0;
  // Oldest first. But in a list of more than 64 the last one fills the gap that another leaves, and the order
  // is restored when they are next told something.
  std::vector<Watcher> watchers;
  bool makes_checks = false;
  double last_check = -std::numeric_limits<double>::infinity();
  std::uint64_t arrivals = 0;
  std::size_t likely_place = 0;  // Of this object, among its target's watchers.
};

// InterpolationManager's: a glide towards reported positions.
struct GlideState {
  static constexpr double kNoBaseline = 999999;
  std::vector<Frame> nodes;
  bool keep_heading = false;
  int window_steps = 0;
  double window_seconds = 0;
  double baseline = kNoBaseline;
  int failures = 0;
  Frame last_failed;
};

// StickyManager's.
struct StickState {
  Target target;
  Vec3 last_position;  // As the target last sent it.
  double deadline = 0;
};

// ConstraintManager's, in metres.
struct ConstraintState {
  double slack_used = 0;
  double start = 0;
  double maximum = 0;
};

// Not retail's: see core/deck.h.
struct DeckState {
  enum class Rest : std::uint8_t { Idle, Walk, Run, Death };
  Deck deck = Deck::Ground;
  Rest rest = Rest::Idle;  // What goes on once a label has played.
  bool steering = false;   // The sequence holds labels, and not the table's cycle.
};

// Retail's FPHook: a change of scale that is under way.
struct ScaleChange {
  float from = 1;
  ScaleHook to;
  double seconds_passed = 0;
};

// A lost object has been put, or has gone, where the land has no cell.
enum class Presence : std::uint8_t { BeingCreated, InCell, Held, Lost };

// What an object has only on the land.
struct LandState {
  CellId cell{};           // None while it is on a level ground of its own.
  CellId reported_cell{};  // Where the latest message put it.
  Contacts contacts;       // The body's `contact` and `walkable` overrule their bits.
  std::optional<PhysicsState> state;
  bool waits_to_be_solid = false;
  std::vector<CellId> listed_in;

  bool is_in_use() const { return cell != CellId::None; }
  bool is_sledding() const { return is_in_use() && state && state->has(PhysicsFlag::Sledding); }
};

struct Body {
  Frame frame;
  Vec3 velocity;  // In world axes, and apart from the sequence's; so is the omega.
  Vec3 omega;
  Vec3 measured_velocity;        // Over the last step. Retail's `cached_velocity`.
  double ground_z = 0;           // This and the next are the flat ground's.
  std::optional<double> land_z;  // Where the ground will be once this flight has peaked.
  double carried_seconds = 0;
  Presence presence = Presence::BeingCreated;
  bool contact = false;
  bool walkable = false;
  bool gravity = true;
  bool hidden = false;
  bool frozen = false;
  bool indoors = false;
  bool ethereal = false;

  bool has_cell() const { return presence == Presence::InCell; }
  bool on_ground() const { return contact && walkable; }
};

struct Object {
  ObjectId id{};
  verb::Spawn traits;                  // As spawned, but for the rates and the scale, which may change.
  const MotionTable* table = nullptr;  // Owned by the library.
  bool last_move_was_autonomous = false;

  Body body;
  CSequence sequence;
  MotionState motion;
  AnimationQueue queue;
  InterpState interp;
  MoveToState move_to;
  WatchState watch;
  GlideState glide;
  std::optional<StickState> stick;
  std::optional<ConstraintState> constraint;
  DeckState deck;
  std::optional<ScaleChange> scale_change;
  std::optional<verb::SetSkills> skills;
  std::uint32_t jump_cost = 0;  // The stamina that the last jump took, by the skills.
  LandState land;

  bool is_player() const { return traits.kind == ObjectKind::Player; }
  bool is_creature() const { return traits.kind != ObjectKind::Object; }
  Target as_target() const { return {id, traits.radius * traits.scale, traits.height * traits.scale}; }
};

}  // namespace acreplay
