// The wire layout of the parts that messages are made of. Each is stated once, and serves to read,
// to write and to print: an `Io` is whichever of these is at work, and has these members.
//
//   field(name, value)             a number, an enum, or an array of them
//   hidden(name, value)            the same, on the wire but not printed
//   derived(name, value)           printed, but not on the wire as such
//   text(name, value)              a length, Windows-1252 bytes, and padding
//   packed(name, value, base)      a number in two or four bytes
//   align()                        to a multiple of 4 from the opcode
//   group(name, lay_out)           fields that are printed as one object
//   sized(size, lay_out)           fields that take `size` bytes, padding included
//   list(name, items, count, each) printed as objects
//   rows(name, items, count, each) printed as the arrays that they are
#pragma once

#include "decoders/wire/messages.h"

namespace acreplay::wire {

template <class Value>
Value& present(std::optional<Value>& value) {
  return value ? *value : value.emplace();
}

template <class Io, class Value>
void field_if(Io& io, std::uint32_t flag, std::string_view name, std::optional<Value>& value) {
  if (flag != 0) io.field(name, present(value));
}

template <class Io, class Part>
void part(Io& io, std::string_view name, Part& value) {
  io.group(name, [&] { lay_out(io, value); });
}

template <class Io>
void hidden_byte(Io& io, std::string_view name, std::uint32_t& value) {
  auto byte = static_cast<std::uint8_t>(value);
  io.hidden(name, byte);
  value = byte;
}

template <class Io>
void lay_out(Io& io, Origin& place) {
  io.field("cell", place.cell);
  io.field("origin", place.origin);
}

template <class Io>
void lay_out(Io& io, Position& position) {
  lay_out(io, static_cast<Origin&>(position));
  io.field("rotation", position.rotation);
}

template <class Io>
void lay_out_actions(Io& io, std::vector<Action>& actions, std::uint32_t count) {
  io.list("actions", actions, count, [&](Action& action) {
    io.field("command", action.command);
    auto word = static_cast<std::uint16_t>(action.stamp | (action.autonomous ? 0x8000 : 0));
    io.hidden("stamp", word);
    io.derived("stamp", action.stamp = word & 0x7FFF);
    io.derived("autonomous", action.autonomous = (word & 0x8000) != 0);
    io.field("speed", action.speed);
  });
}

template <class Io>
void lay_out(Io& io, InterpretedState& state) {
  io.field("flags", state.flags);
  field_if(io, state.flags & 0x01, "style", state.style);
  field_if(io, state.flags & 0x02, "forward_command", state.forward_command);
  field_if(io, state.flags & 0x08, "sidestep_command", state.sidestep_command);
  field_if(io, state.flags & 0x20, "turn_command", state.turn_command);
  field_if(io, state.flags & 0x04, "forward_speed", state.forward_speed);
  field_if(io, state.flags & 0x10, "sidestep_speed", state.sidestep_speed);
  field_if(io, state.flags & 0x40, "turn_speed", state.turn_speed);
  lay_out_actions(io, state.actions, state.flags >> 7 & 0x1F);
  io.align();
}

template <class Io>
void lay_out(Io& io, RawState& state) {
  io.field("flags", state.flags);
  field_if(io, state.flags & 0x001, "hold_key", state.hold_key);
  field_if(io, state.flags & 0x002, "style", state.style);
  field_if(io, state.flags & 0x004, "forward_command", state.forward_command);
  field_if(io, state.flags & 0x008, "forward_hold_key", state.forward_hold_key);
  field_if(io, state.flags & 0x010, "forward_speed", state.forward_speed);
  field_if(io, state.flags & 0x020, "sidestep_command", state.sidestep_command);
  field_if(io, state.flags & 0x040, "sidestep_hold_key", state.sidestep_hold_key);
  field_if(io, state.flags & 0x080, "sidestep_speed", state.sidestep_speed);
  field_if(io, state.flags & 0x100, "turn_command", state.turn_command);
  field_if(io, state.flags & 0x200, "turn_hold_key", state.turn_hold_key);
  field_if(io, state.flags & 0x400, "turn_speed", state.turn_speed);
  lay_out_actions(io, state.actions, state.flags >> 11 & 0x1F);
}

template <class Io>
void lay_out(Io& io, MoveParams& params) {
  io.field("flags", params.flags);
  io.field("distance_to_object", params.distance_to_object);
  io.field("min_distance", params.min_distance);
  io.field("fail_distance", params.fail_distance);
  io.field("speed", params.speed);
  io.field("walk_run_threshold", params.walk_run_threshold);
  io.field("desired_heading", params.desired_heading);
}

template <class Io>
void lay_out(Io& io, TurnParams& params) {
  io.field("flags", params.flags);
  io.field("speed", params.speed);
  io.field("desired_heading", params.desired_heading);
}

template <class Io>
void lay_out(Io& io, Movement& movement) {
  io.field("type", movement.type);
  io.field("options", movement.options);
  io.field("style", movement.style);
  switch (movement.type) {
    case MovementKind::Interpreted:
      part(io, "state", movement.state);
      field_if(io, movement.sticky(), "sticky_object", movement.sticky_object);
      break;
    case MovementKind::MoveToObject: io.field("target", movement.target); [[fallthrough]];
    case MovementKind::MoveToPosition:
      part(io, "destination", movement.destination);
      part(io, "params", movement.move);
      io.field("run_rate", movement.run_rate);
      break;
    case MovementKind::TurnToObject:
      io.field("target", movement.target);
      io.field("heading", movement.heading);
      [[fallthrough]];
    case MovementKind::TurnToHeading: part(io, "params", movement.turn); break;
  }
}

template <class Io>
void lay_out(Io& io, PositionPack& position) {
  io.field("flags", position.flags);
  lay_out(io, static_cast<Origin&>(position));
  for (std::size_t i = 0; i < position.rotation.size(); ++i) {
    const bool is_zero = (position.flags & 0x08U << i) != 0;
    if (!is_zero) io.hidden("rotation", position.rotation[i]);
  }
  io.derived("rotation", position.rotation);
  field_if(io, position.flags & 0x01, "velocity", position.velocity);
  field_if(io, position.flags & 0x02, "placement", position.placement);
  io.field("instance_seq", position.instance_seq);
  io.field("position_seq", position.position_seq);
  io.field("teleport_seq", position.teleport_seq);
  io.field("force_position_seq", position.force_position_seq);
}

inline constexpr std::uint32_t kModelBase = 0x01000000, kPaletteBase = 0x04000000, kTextureBase = 0x05000000,
                               kIconBase = 0x06000000;

template <class Io>
void lay_out(Io& io, ObjDesc& look) {
  const auto size = [](const auto& items) { return static_cast<std::uint8_t>(items.size()); };
  std::array<std::uint8_t, 4> head{0x11, size(look.subpalettes), size(look.textures), size(look.parts)};
  io.hidden("objdesc", head);
  if (head[1] > 0) io.packed("palette", present(look.palette), kPaletteBase);
  io.rows("subpalettes", look.subpalettes, head[1], [&](auto& row) {
    io.packed("subpalettes", row[0], kPaletteBase);
    hidden_byte(io, "subpalettes", row[1]);
    hidden_byte(io, "subpalettes", row[2]);
  });
  io.rows("textures", look.textures, head[2], [&](auto& row) {
    hidden_byte(io, "textures", row[0]);
    io.packed("textures", row[1], kTextureBase);
    io.packed("textures", row[2], kTextureBase);
  });
  io.rows("parts", look.parts, head[3], [&](auto& row) {
    hidden_byte(io, "parts", row[0]);
    io.packed("parts", row[1], kModelBase);
  });
  io.align();
}

template <class Io>
void lay_out_first_motion(Io& io, PhysicsDesc& physics) {
  if ((physics.flags & 0x10000) == 0)
    return field_if(io, physics.flags & 0x20000, "placement", physics.placement);
  io.field("movement_size", present(physics.movement_size));
  if (*physics.movement_size == 0) return;
  io.sized(*physics.movement_size, [&] { part(io, "movement", present(physics.movement)); });
  io.field("autonomous", present(physics.autonomous));
}

template <class Io>
void lay_out(Io& io, PhysicsDesc& physics) {
  io.field("flags", physics.flags);
  io.field("state", physics.state);
  const std::uint32_t flags = physics.flags;
  lay_out_first_motion(io, physics);
  if ((flags & 0x8000) != 0) part(io, "position", present(physics.position));
  field_if(io, flags & 0x0002, "motion_table", physics.motion_table);
  field_if(io, flags & 0x0800, "sound_table", physics.sound_table);
  field_if(io, flags & 0x1000, "script_table", physics.script_table);
  field_if(io, flags & 0x0001, "setup", physics.setup);
  field_if(io, flags & 0x0020, "parent", physics.parent);
  field_if(io, flags & 0x0020, "parent_location", physics.parent_location);
  if ((flags & 0x0040) != 0) {
    auto count = static_cast<std::uint32_t>(physics.children.size());
    io.hidden("children", count);
    io.rows("children", physics.children, count, [&](auto& row) { io.hidden("children", row); });
  }
  field_if(io, flags & 0x00080, "scale", physics.scale);
  field_if(io, flags & 0x00100, "friction", physics.friction);
  field_if(io, flags & 0x00200, "elasticity", physics.elasticity);
  field_if(io, flags & 0x40000, "translucency", physics.translucency);
  field_if(io, flags & 0x00004, "velocity", physics.velocity);
  field_if(io, flags & 0x00008, "acceleration", physics.acceleration);
  field_if(io, flags & 0x00010, "omega", physics.omega);
  field_if(io, flags & 0x02000, "default_script", physics.default_script);
  field_if(io, flags & 0x04000, "default_script_intensity", physics.default_script_intensity);
  io.field("seqs", physics.seqs);
  io.align();
}

// The optional fields that follow have nothing to do with motion.
template <class Io>
void lay_out(Io& io, WeenieDesc& weenie) {
  io.field("flags", weenie.flags);
  io.text("name", weenie.name);
  io.packed("class_id", weenie.class_id, 0);
  io.packed("icon", weenie.icon, kIconBase);
  io.field("item_type", weenie.item_type);
  io.field("behavior", weenie.behavior);
  io.align();
}

}  // namespace acreplay::wire
