// The messages that bear on motion, as values. Names are those that `decode` prints.
// A field that was not on the wire is empty. A command of 16 bits is an index: see motion_from_index().
// Text is UTF-8. Flags of one byte keep the byte that was sent.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/ids.h"

namespace acreplay::wire {

using Vector = std::array<float, 3>;
using Rotation = std::array<float, 4>;  // w, x, y, z.

struct Origin {
  std::uint32_t cell = 0;
  Vector origin{};

  friend bool operator==(const Origin&, const Origin&) = default;
};
struct Position : Origin {
  Rotation rotation{};

  friend bool operator==(const Position&, const Position&) = default;
};

struct Action {
  std::uint16_t command = 0;
  std::uint16_t stamp = 0;
  bool autonomous = false;
  float speed = 1;

  friend bool operator==(const Action&, const Action&) = default;
};

// An absent field means its default, never "unchanged".
struct InterpretedState {
  std::uint32_t flags = 0;
  std::optional<std::uint16_t> style, forward_command, sidestep_command, turn_command;
  std::optional<float> forward_speed, sidestep_speed, turn_speed;
  std::vector<Action> actions;
};

// Its commands are full 32-bit values; those of its actions are indices.
struct RawState {
  std::uint32_t flags = 0;
  std::optional<std::uint32_t> hold_key, style;
  std::optional<std::uint32_t> forward_command, forward_hold_key;
  std::optional<std::uint32_t> sidestep_command, sidestep_hold_key;
  std::optional<std::uint32_t> turn_command, turn_hold_key;
  std::optional<float> forward_speed, sidestep_speed, turn_speed;
  std::vector<Action> actions;

  friend bool operator==(const RawState&, const RawState&) = default;
};

struct MoveParams {
  std::uint32_t flags = 0;
  float distance_to_object = 0, min_distance = 0, fail_distance = 0;
  float speed = 1, walk_run_threshold = 0, desired_heading = 0;
};
struct TurnParams {
  std::uint32_t flags = 0;
  float speed = 1, desired_heading = 0;
};

enum class MovementKind : std::uint8_t {
  Interpreted = 0,
  MoveToObject = 6,
  MoveToPosition = 7,
  TurnToObject = 8,
  TurnToHeading = 9,
};

struct Movement {
  MovementKind type{};  // Any other value may occur, and has no fields but the style.
  std::uint8_t options = 0;
  std::uint16_t style = 0;

  InterpretedState state;                 // Type 0.
  std::optional<ObjectId> sticky_object;  // Type 0.
  ObjectId target{};                      // Types 6 and 8.
  Origin destination;                     // Types 6 and 7, as are the next two.
  MoveParams move;
  float run_rate = 1;
  float heading = 0;  // Type 8.
  TurnParams turn;    // Types 8 and 9.

  bool sticky() const { return (options & 1) != 0; }
  bool long_jump() const { return (options & 2) != 0; }
};

struct PositionPack : Position {
  std::uint32_t flags = 0;
  std::optional<Vector> velocity;
  std::optional<std::uint32_t> placement;
  std::uint16_t instance_seq = 0, position_seq = 0, teleport_seq = 0, force_position_seq = 0;

  bool contact() const { return (flags & 4) != 0; }
};

struct ObjDesc {
  using Triple = std::array<std::uint32_t, 3>;
  std::optional<std::uint32_t> palette;
  std::vector<Triple> subpalettes;                  // Id, offset, length.
  std::vector<Triple> textures;                     // Part, old, new.
  std::vector<std::array<std::uint32_t, 2>> parts;  // Part, model.
};

// Indexes PhysicsDesc::seqs.
enum class Seq : std::uint8_t {
  Position,
  Movement,
  State,
  Vector,
  Teleport,
  ServerControl,
  ForcePosition,
  Appearance,
  Instance,
};

// Bits of a physics state.
inline constexpr std::uint32_t kStateMissile = 0x40, kStateGravity = 0x400, kStateHidden = 0x4000,
                               kStateFrozen = 0x1000000;

struct PhysicsDesc {
  std::uint32_t flags = 0, state = 0;
  std::optional<std::uint32_t> movement_size;
  std::optional<Movement> movement;
  std::optional<std::uint32_t> autonomous, placement;
  std::optional<Position> position;
  std::optional<TableId> motion_table;
  std::optional<std::uint32_t> sound_table, script_table;
  std::optional<SetupId> setup;
  std::optional<ObjectId> parent;
  std::optional<std::uint32_t> parent_location;
  std::vector<std::array<std::uint32_t, 2>> children;  // Id, location.
  std::optional<float> scale, friction, elasticity, translucency;
  std::optional<Vector> velocity, acceleration, omega;
  std::optional<std::uint32_t> default_script;
  std::optional<float> default_script_intensity;
  std::array<std::uint16_t, 9> seqs{};

  std::uint16_t seq(Seq which) const { return seqs[raw(which)]; }
};

struct WeenieDesc {
  std::uint32_t flags = 0;
  std::string name;
  std::uint32_t class_id = 0, icon = 0, item_type = 0, behavior = 0;

  bool is_creature() const { return (item_type & 0x10) != 0; }  // Players too.
  bool is_player() const { return (behavior & 0x8) != 0; }
  bool is_corpse() const { return (behavior & 0x2000) != 0; }
};

// From the server.

struct CreateObject {
  ObjectId object{};
  ObjDesc objdesc;
  PhysicsDesc physics;
  WeenieDesc weenie;
};
struct UpdateObject : CreateObject {};
struct CreatePlayer {
  ObjectId object{};
};
struct DeleteObject {
  ObjectId object{};
  std::uint16_t instance_seq = 0;
};
struct StampedMovement {
  std::uint16_t movement_seq = 0, server_control_seq = 0;
  std::uint8_t autonomous = 0;
  Movement movement;
};
struct UpdateMotion : StampedMovement {
  ObjectId object{};
  std::uint16_t instance_seq = 0;
};
struct UpdatePosition {
  ObjectId object{};
  PositionPack position;
};
struct PositionAndMovement : UpdatePosition, StampedMovement {};
struct VectorUpdate {
  ObjectId object{};
  Vector velocity{}, omega{};
  std::uint16_t instance_seq = 0, vector_seq = 0;
};
struct SetState {
  ObjectId object{};
  std::uint32_t state = 0;
  std::uint16_t instance_seq = 0, state_seq = 0;
};
struct PlayerTeleport {
  std::uint16_t teleport_seq = 0;
};
struct PlayScriptID {
  ObjectId object{};
  std::uint32_t script = 0;
};
struct PlayScriptType {
  ObjectId object{};
  std::uint32_t script_type = 0;
  float intensity = 0;
};
struct PlayerKilled {
  std::string text;
  ObjectId victim{}, killer{};
};
struct HearEmote {
  ObjectId sender{};
  std::string name, text;
};
struct HearSoulEmote : HearEmote {};
struct ParentEvent {
  ObjectId parent{}, child{};
  std::uint32_t location = 0, placement = 0;
  std::uint16_t parent_instance_seq = 0, child_position_seq = 0;
};
struct PickupEvent {
  ObjectId object{};
  std::uint16_t instance_seq = 0, position_seq = 0;
};
struct ObjDescEvent {  // A new look.
  ObjectId object{};
  ObjDesc objdesc;
  std::uint16_t instance_seq = 0, appearance_seq = 0;
};

// Game actions, from the client.

struct StampedPosition {
  Position position;
  std::uint16_t instance_seq = 0, server_control_seq = 0, teleport_seq = 0, force_position_seq = 0;
};
struct MoveToState : StampedPosition {
  RawState state;
  bool contact = false, long_jump = false;
};
struct Jump : StampedPosition {
  float extent = 0;
  Vector velocity{};
};
struct AutonomousPosition : StampedPosition {
  std::uint8_t contact = 0;
};
struct ChangeCombatMode {
  std::uint32_t mode = 0;  // 1 peace, 2 melee, 4 missile, 8 magic.
};
struct TargetedMeleeAttack {
  ObjectId target{};
  std::uint32_t height = 0;  // 1 high, 2 medium, 3 low.
  float power = 0;
};
struct TargetedMissileAttack {
  ObjectId target{};
  std::uint32_t height = 0;
  float accuracy = 0;
};
struct CancelAttack {};
struct CastUntargetedSpell {
  std::uint32_t spell = 0;
};
struct CastTargetedSpell {
  ObjectId target{};
  std::uint32_t spell = 0;
};
struct Use {
  ObjectId object{};
};
struct UseWithTarget {
  ObjectId object{}, target{};
};
struct Emote {
  std::string text;
};
struct SoulEmote : Emote {};

// Game events, from the server to the player.

struct ErrorCode {
  std::uint32_t error = 0;  // 0 is success.
};
struct Blow {
  std::string name;  // Of the other party, here and in an evasion.
  std::uint32_t damage_type = 0;
  double fraction = 0;
  std::uint32_t damage = 0, critical = 0;
  std::uint64_t conditions = 0;
};
struct Evasion {
  std::string name;
};
struct DeathNotice {
  std::string text;
};
struct CommenceAttack {};
struct AttackDone : ErrorCode {};
struct AttackerNotification : Blow {};
struct DefenderNotification : Blow {
  std::uint32_t body_part = 0;
};
struct EvasionAttackerNotification : Evasion {};
struct EvasionDefenderNotification : Evasion {};
struct VictimNotification : DeathNotice {};
struct KillerNotification : DeathNotice {};
struct UseDone : ErrorCode {};
struct WeenieError : ErrorCode {};
struct WeenieErrorWithString : ErrorCode {
  std::string text;
};

// A message of any other kind.
struct Undecoded {};
// One of the kinds above that ends too soon.
struct Malformed {
  std::string_view field;  // The first that is not all there.
  std::size_t offset = 0;  // From the opcode.
};

using Body =
    std::variant<Undecoded, Malformed, CreateObject, UpdateObject, CreatePlayer, DeleteObject, UpdateMotion,
                 PositionAndMovement, UpdatePosition, VectorUpdate, SetState, PlayerTeleport, PlayScriptID,
                 PlayScriptType, PlayerKilled, HearEmote, HearSoulEmote, ParentEvent, PickupEvent,
                 ObjDescEvent, MoveToState, Jump, AutonomousPosition, ChangeCombatMode, TargetedMeleeAttack,
                 TargetedMissileAttack, CancelAttack, CastUntargetedSpell, CastTargetedSpell, Use,
                 UseWithTarget, Emote, SoulEmote, CommenceAttack, AttackDone, AttackerNotification,
                 DefenderNotification, EvasionAttackerNotification, EvasionDefenderNotification,
                 VictimNotification, KillerNotification, UseDone, WeenieError, WeenieErrorWithString>;

}  // namespace acreplay::wire
