// Everything that can be done to a world: one struct for each basic verb of a scenario.
// The defaults are the scenario's. docs/reference/scenarios.md says what each verb calls.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "geometry.h"
#include "ids.h"
#include "movement.h"
#include "physics_state.h"

namespace acreplay {

enum class ObjectKind : std::uint8_t { Creature, Player, Object };
enum class Deck : std::uint8_t { Ground, Air };
enum class TransitionKind : std::uint8_t { Move, Place, PlaceAndSlide };

namespace verb {

// Existence and time.

struct Spawn {
  TableId table{};  // None for a thing that is only ever a target.
  ObjectKind kind = ObjectKind::Creature;
  float run_rate = 1;
  float jump_vz = 5;
  float scale = 1;
  Vec3 pos;
  float heading = 0;
  bool sleeps = false;  // Inactive while 96 m or more from the player.
  bool placed = true;   // If not, it has no cell until EnterWorld, like an object being created.
  float radius = 0.5F;  // Before scaling, as is the height.
  float height = 2;
  SetupId setup{};  // Its model: for the viewer, and on the land for its shape.
  Deck deck = Deck::Ground;

  // These count only on the land, as does every other `cell`.
  CellId cell{};  // Without one, it is found from `pos`.
  PlayerStatus status = PlayerStatus::NoPlayer;
  float friction = kUsualFriction;
  float elasticity = kUsualElasticity;
  bool exact = false;  // Placing puts it just where it is told, as it does a corpse.
  bool admits = true;  // As a house, it lets players in.
};
struct Despawn {};
struct EnterWorld {};
struct LeaveWorld {};  // It is picked up or worn: it stays known, but has no cell.
struct SetState {
  bool gravity = true;
  bool hidden = false;
  bool frozen = false;
  std::optional<bool> ethereal;
  std::optional<PhysicsState> flags;  // For collision. The keys above overrule their own bits.
};
struct Tick {
  std::uint32_t count = 1;
  double dt = 1.0 / 30;
};

// Keys and direct commands.

struct RawCommand {
  Motion motion{};
  float speed = 1;
  HoldKey hold_key = HoldKey::Invalid;
  bool set_hold_key = true;
};
struct DoMotion : RawCommand {
  std::uint16_t stamp = 0;  // Of an action.
};
struct StopMotion : RawCommand {};
struct InterpretedCommand {
  Motion motion{};
  float speed = 1;
};
struct DoInterpreted : InterpretedCommand {};
struct StopInterpreted : InterpretedCommand {};
struct StopCompletely {
  bool take_control = false;  // First marks the last move as autonomous.
};
struct HoldRun {
  bool on = false;
};
struct ChargeJump {};
struct CancelLongJump {};  // Clears `standing_longjump`, with no call.
struct Jump {
  float extent = 1;
  std::optional<double> land_z;
};
struct SetRates {
  std::optional<float> run_rate;
  std::optional<float> jump_vz;
};
// From now until the next SetRates, the player runs and jumps as retail's does: see qualities.h.
struct SetSkills {
  std::uint32_t run = 0;  // With all bonuses, as is the next.
  std::uint32_t jump = 0;
  std::uint32_t strength = 100;
  std::uint32_t augmentations = 0;  // Of carrying.
  std::uint32_t burden = 0;
  std::uint32_t stamina = 100;
  bool pk_fight = false;  // A player killer, within 20 s of a fight.
};
struct ReportExhaustion {};

// Messages from the server.

struct UpdateMotion {
  Movement movement;
  std::vector<Action> actions;
  bool autonomous = false;
  bool long_jump = false;
  ObjectId stick_to{};
  std::optional<Motion> header_style;  // Where the message's header and its state disagree.
};

// An UpdateMotion as it travels: commands are 16-bit indices, and a field may be absent.
struct WireAction {
  std::uint16_t index = 0;
  std::uint16_t stamp = 0;
  float speed = 1;
  bool autonomous = false;

  friend bool operator==(const WireAction&, const WireAction&) = default;
};
struct WireMotion {
  std::uint16_t header_style = wire_index(Motion::NonCombat);
  std::optional<std::uint16_t> style, forward, sidestep, turn;
  std::optional<float> forward_speed, sidestep_speed, turn_speed;
  std::vector<WireAction> actions;
  bool autonomous = false;
  bool long_jump = false;
  ObjectId stick_to{};
};

struct MoveToMessage {
  Motion style = Motion::NonCombat;
  bool autonomous = false;
  MovementParameters params;
};
struct MoveToPosition : MoveToMessage {
  Vec3 pos;
  float run_rate = 1;
};
struct MoveToObject : MoveToPosition {
  ObjectId target{};
  bool sticky = false;  // Another way to say MoveFlag::Sticky.
};
struct TurnToHeading : MoveToMessage {};
struct TurnToObject : MoveToMessage {
  ObjectId target{};
  float fallback_heading = 0;
  bool sticky = false;
};
struct VectorUpdate {
  Vec3 velocity;
  Vec3 omega;
  std::optional<double> land_z;
};

// Positions.

struct UpdatePosition {
  Vec3 pos;
  std::optional<float> heading;
  bool contact = true;
  bool teleport = false;
  bool force = false;
  bool indoors = false;
  CellId cell{};
};
// The player's own word on where it is.
struct ReportPosition {
  Vec3 pos;
  std::optional<float> heading;
  bool contact = true;
  std::optional<bool> indoors;
  CellId cell{};
};

// Collision alone, with nothing of the motion system. Each `origin` is measured from its cell's landblock.

// An object that stands just there, and never moves.
struct Obstacle {
  SetupId setup{};
  float scale = 1;
  PhysicsState state;
  bool creature = false;
  CellId cell{};
  Vec3 origin;
  float heading = 0;
};

// One transition of an object that is made for it, and then forgotten.
struct Transition {
  TransitionKind kind = TransitionKind::Move;
  SetupId setup{};
  float scale = 1;
  PhysicsState state;
  CellId cell{};
  Vec3 origin;
  float heading = 0;
  Vec3 velocity;
  Contacts contacts;
  Vec3 offset;  // In world axes. A placing uses neither this nor the next.
  float to_heading = 0;
};

// The sequencer's two entry points, below the interpreter.

struct SetCycle {
  Motion style = Motion::None;  // None keeps the present one.
  Motion motion{};
  float speed = 1;
};
struct PlayAction {
  Motion motion{};
  float speed = 1;
};

// Animation decks.

struct SetDeck {
  Deck deck = Deck::Ground;
};
struct DeckAction {
  std::string action;
};
struct SetAnimation {
  std::string label;
  double duration = 0;  // Seconds. 0 loops.
};

// Observations.

struct Probe {};
struct ProbeInterp {
  std::uint32_t id = 0;
};
struct ProbeBody {};

}  // namespace verb

using Verb =
    std::variant<verb::Tick, verb::Spawn, verb::Despawn, verb::EnterWorld, verb::LeaveWorld, verb::SetState,
                 verb::DoMotion, verb::StopMotion, verb::DoInterpreted, verb::StopInterpreted,
                 verb::StopCompletely, verb::HoldRun, verb::ChargeJump, verb::CancelLongJump, verb::Jump,
                 verb::SetRates, verb::UpdateMotion, verb::WireMotion, verb::MoveToPosition,
                 verb::MoveToObject, verb::TurnToHeading, verb::TurnToObject, verb::VectorUpdate,
                 verb::UpdatePosition, verb::ReportPosition, verb::SetCycle, verb::PlayAction, verb::SetDeck,
                 verb::DeckAction, verb::SetAnimation, verb::Probe, verb::ProbeInterp, verb::SetSkills,
                 verb::ReportExhaustion, verb::ProbeBody, verb::Obstacle, verb::Transition>;

struct Input {
  ObjectId object{};  // None for a tick.
  Verb verb;
};

}  // namespace acreplay
