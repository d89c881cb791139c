// The wire layout of each message's body; layout_parts.h says what an `Io` is.
// A message that only renames another, such as UpdateObject, takes that one's layout.
#pragma once

#include <type_traits>

#include "decoders/wire/layout_parts.h"

namespace acreplay::wire {

template <class Io, class Fieldless>
  requires std::is_empty_v<Fieldless> || std::is_same_v<Fieldless, Malformed>
void lay_out(Io& /*io*/, Fieldless& /*message*/) {}

// From the server.

template <class Io>
void lay_out(Io& io, CreateObject& message) {
  io.field("object", message.object);
  part(io, "objdesc", message.objdesc);
  part(io, "physics", message.physics);
  part(io, "weenie", message.weenie);
}

template <class Io>
void lay_out(Io& io, CreatePlayer& message) {
  io.field("object", message.object);
}

template <class Io>
void lay_out(Io& io, DeleteObject& message) {
  io.field("object", message.object);
  io.field("instance_seq", message.instance_seq);
  io.align();
}

template <class Io>
void lay_out(Io& io, StampedMovement& message) {
  io.field("movement_seq", message.movement_seq);
  io.field("server_control_seq", message.server_control_seq);
  io.field("autonomous", message.autonomous);
  io.align();
  part(io, "movement", message.movement);
}

template <class Io>
void lay_out(Io& io, UpdateMotion& message) {
  io.field("object", message.object);
  io.field("instance_seq", message.instance_seq);
  lay_out(io, static_cast<StampedMovement&>(message));
}

template <class Io>
void lay_out(Io& io, UpdatePosition& message) {
  io.field("object", message.object);
  part(io, "position", message.position);
}

template <class Io>
void lay_out(Io& io, PositionAndMovement& message) {
  lay_out(io, static_cast<UpdatePosition&>(message));
  lay_out(io, static_cast<StampedMovement&>(message));
}

template <class Io>
void lay_out(Io& io, VectorUpdate& message) {
  io.field("object", message.object);
  io.field("velocity", message.velocity);
  io.field("omega", message.omega);
  io.field("instance_seq", message.instance_seq);
  io.field("vector_seq", message.vector_seq);
}

template <class Io>
void lay_out(Io& io, SetState& message) {
  io.field("object", message.object);
  io.field("state", message.state);
  io.field("instance_seq", message.instance_seq);
  io.field("state_seq", message.state_seq);
}

template <class Io>
void lay_out(Io& io, PlayerTeleport& message) {
  io.field("teleport_seq", message.teleport_seq);
  io.align();
}

template <class Io>
void lay_out(Io& io, PlayScriptID& message) {
  io.field("object", message.object);
  io.field("script", message.script);
}

template <class Io>
void lay_out(Io& io, PlayScriptType& message) {
  io.field("object", message.object);
  io.field("script_type", message.script_type);
  io.field("intensity", message.intensity);
}

template <class Io>
void lay_out(Io& io, PlayerKilled& message) {
  io.text("text", message.text);
  io.field("victim", message.victim);
  io.field("killer", message.killer);
}

template <class Io>
void lay_out(Io& io, HearEmote& message) {
  io.field("sender", message.sender);
  io.text("name", message.name);
  io.text("text", message.text);
}

template <class Io>
void lay_out(Io& io, ParentEvent& message) {
  io.field("parent", message.parent);
  io.field("child", message.child);
  io.field("location", message.location);
  io.field("placement", message.placement);
  io.field("parent_instance_seq", message.parent_instance_seq);
  io.field("child_position_seq", message.child_position_seq);
}

template <class Io>
void lay_out(Io& io, PickupEvent& message) {
  io.field("object", message.object);
  io.field("instance_seq", message.instance_seq);
  io.field("position_seq", message.position_seq);
}

template <class Io>
void lay_out(Io& io, ObjDescEvent& message) {
  io.field("object", message.object);
  part(io, "objdesc", message.objdesc);
  io.field("instance_seq", message.instance_seq);
  io.field("appearance_seq", message.appearance_seq);
}

// Game actions.

template <class Io>
void lay_out(Io& io, StampedPosition& message) {
  part(io, "position", message.position);
  io.field("instance_seq", message.instance_seq);
  io.field("server_control_seq", message.server_control_seq);
  io.field("teleport_seq", message.teleport_seq);
  io.field("force_position_seq", message.force_position_seq);
}

template <class Io>
void lay_out(Io& io, MoveToState& message) {
  part(io, "state", message.state);
  lay_out(io, static_cast<StampedPosition&>(message));
  auto bits = static_cast<std::uint8_t>((message.contact ? 1 : 0) | (message.long_jump ? 2 : 0));
  io.hidden("contact", bits);
  io.derived("contact", message.contact = (bits & 1) != 0);
  io.derived("long_jump", message.long_jump = (bits & 2) != 0);
  io.align();
}

template <class Io>
void lay_out(Io& io, Jump& message) {
  io.field("extent", message.extent);
  io.field("velocity", message.velocity);
  lay_out(io, static_cast<StampedPosition&>(message));
}

template <class Io>
void lay_out(Io& io, AutonomousPosition& message) {
  lay_out(io, static_cast<StampedPosition&>(message));
  io.field("contact", message.contact);
  io.align();
}

template <class Io>
void lay_out(Io& io, ChangeCombatMode& message) {
  io.field("mode", message.mode);
}

template <class Io>
void lay_out(Io& io, TargetedMeleeAttack& message) {
  io.field("target", message.target);
  io.field("height", message.height);
  io.field("power", message.power);
}

template <class Io>
void lay_out(Io& io, TargetedMissileAttack& message) {
  io.field("target", message.target);
  io.field("height", message.height);
  io.field("accuracy", message.accuracy);
}

template <class Io>
void lay_out(Io& io, CastUntargetedSpell& message) {
  io.field("spell", message.spell);
}

template <class Io>
void lay_out(Io& io, CastTargetedSpell& message) {
  io.field("target", message.target);
  io.field("spell", message.spell);
}

template <class Io>
void lay_out(Io& io, Use& message) {
  io.field("object", message.object);
}

template <class Io>
void lay_out(Io& io, UseWithTarget& message) {
  io.field("object", message.object);
  io.field("target", message.target);
}

template <class Io>
void lay_out(Io& io, Emote& message) {
  io.text("text", message.text);
}

// Game events.

template <class Io>
void lay_out(Io& io, ErrorCode& message) {
  io.field("error", message.error);
}

template <class Io>
void lay_out(Io& io, WeenieErrorWithString& message) {
  io.field("error", message.error);
  io.text("text", message.text);
}

template <class Io>
void lay_out(Io& io, AttackerNotification& message) {
  io.text("name", message.name);
  io.field("damage_type", message.damage_type);
  io.field("fraction", message.fraction);
  io.field("damage", message.damage);
  io.field("critical", message.critical);
  io.field("conditions", message.conditions);
}

template <class Io>
void lay_out(Io& io, DefenderNotification& message) {
  io.text("name", message.name);
  io.field("damage_type", message.damage_type);
  io.field("fraction", message.fraction);
  io.field("damage", message.damage);
  io.field("body_part", message.body_part);
  io.field("critical", message.critical);
  io.field("conditions", message.conditions);
}

template <class Io>
void lay_out(Io& io, Evasion& message) {
  io.text("name", message.name);
}

template <class Io>
void lay_out(Io& io, DeathNotice& message) {
  io.text("text", message.text);
}

}  // namespace acreplay::wire
