#include "decoders/wire/message_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "core/geometry.h"
#include "decoders/io/text.h"
#include "decoders/wire/layout.h"

namespace acreplay::wire {
namespace {

using BitNames = std::initializer_list<std::string_view>;  // From bit 0.

std::string bits_in_words(std::uint32_t bits, BitNames names) {
  std::vector<std::string> words;
  for (std::size_t bit = 0; bit < 32; ++bit) {
    if ((bits >> bit & 1) == 0) continue;
    const std::string_view name = bit < names.size() ? names.begin()[bit] : "";
    words.push_back(name.empty() ? fmt::format("0x{:X}", 1U << bit) : std::string(name));
  }
  return fmt::format("0x{:X} ({})", bits, fmt::join(words, " "));
}

std::string move_flags_in_words(std::uint32_t flags) {
  return "flags " + bits_in_words(flags, {"CanWalk", "CanRun", "CanSidestep", "CanWalkBackwards", "CanCharge",
                                          "FailWalk", "UseFinalHeading", "Sticky", "MoveAway", "MoveTowards",
                                          "UseSpheres", "SetHoldKey", "Autonomous", "ModifyRawState",
                                          "ModifyInterpretedState", "CancelMoveTo", "StopCompletely",
                                          "DisableJumpDuringLink"});
}

std::string physics_state_in_words(std::uint32_t state) {
  return "state " + bits_in_words(state, {"Static",
                                          "",
                                          "Ethereal",
                                          "ReportsCollisions",
                                          "IgnoresCollisions",
                                          "NotDrawn",
                                          "Missile",
                                          "Pushable",
                                          "AlignsToPath",
                                          "PathClipped",
                                          "Gravity",
                                          "Lit",
                                          "ParticleEmitter",
                                          "",
                                          "Hidden",
                                          "ScriptedCollision",
                                          "HasCollisionTree",
                                          "Inelastic",
                                          "HasDefaultAnimation",
                                          "HasDefaultScript",
                                          "Cloaked",
                                          "CollidesAsScenery",
                                          "SlidesAlongEdges",
                                          "Sledding",
                                          "Frozen"});
}

std::string choice_in_words(std::uint32_t value, BitNames names) {
  return value < names.size() && !names.begin()[value].empty() ? std::string(names.begin()[value])
                                                               : std::to_string(value);
}

std::string guid_in_words(ObjectId id) { return fmt::format("{:08X}", raw(id)); }

// The phrases of one message. As an `Io`, it gives any other kind's fields by their names.
class MessageWords {
 public:
  explicit MessageWords(Numbering numbering) : numbering_(numbering) {}

  std::string text_after_name() const {
    return fmt::format("{}{}{}{}", subject_, phrases_.empty() ? "" : ": ", fmt::join(phrases_, ", "),
                       stamps_.empty() ? "" : fmt::format("; stamps: {}", fmt::join(stamps_, ", ")));
  }

  template <class Kind>
  void tell(Kind& message) {
    if constexpr (std::is_base_of_v<CreateObject, Kind>) {
      tell_creation(message);
    } else if constexpr (std::is_base_of_v<StampedPosition, Kind>) {
      tell_own_part(message);
      tell_position(message.position);
      stamp("instance", message.instance_seq).stamp("server control", message.server_control_seq);
      stamp("teleport", message.teleport_seq).stamp("force", message.force_position_seq);
    } else if constexpr (std::is_base_of_v<UpdatePosition, Kind> ||
                         std::is_base_of_v<StampedMovement, Kind>) {
      field("object", message.object);
      if constexpr (std::is_same_v<UpdateMotion, Kind>) stamp("instance", message.instance_seq);
      if constexpr (std::is_base_of_v<UpdatePosition, Kind>) tell_pack(message.position);
      if constexpr (std::is_base_of_v<StampedMovement, Kind>) {
        tell_movement(message.movement);
        say_if(message.autonomous != 0, "autonomous");
        stamp("movement", message.movement_seq).stamp("server control", message.server_control_seq);
      }
    } else {
      lay_out(*this, message);
    }
  }

  template <class Value>
  void field(std::string_view name, const Value& value) {
    if constexpr (std::is_same_v<Value, ObjectId>) {
      if (name == "object") subject_ = ' ' + guid_in_words(value);
      say_if(name != "object", "{} {}", name, guid_in_words(value));
    } else if constexpr (std::is_same_v<Value, Vector>) {
      say("{} {}", name, vector_in_words(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      say("{} {:.4g}", name, value);
    } else {
      tell_number(name, value);
    }
  }
  void text(std::string_view name, const std::string& value) { say("{} \"{}\"", name, printable(value)); }
  // These occur only in an object's looks, which are not told.
  void group(const auto&... /*looks*/) {}
  void hidden(const auto&... /*looks*/) {}
  void packed(const auto&... /*looks*/) {}
  void rows(const auto&... /*looks*/) {}
  void align() {}

 private:
  template <class... Values>
  void say(fmt::format_string<Values...> form, Values&&... values) {
    phrases_.push_back(fmt::format(form, std::forward<Values>(values)...));
  }
  template <class... Values>
  void say_if(bool holds, fmt::format_string<Values...> form, Values&&... values) {
    if (holds) say(form, std::forward<Values>(values)...);
  }
  MessageWords& stamp(std::string_view name, std::uint64_t value) {
    stamps_.push_back(fmt::format("{} {}", name, value));
    return *this;
  }

  void tell_number(std::string_view name, std::uint64_t wide) {
    const auto value = static_cast<std::uint32_t>(wide);
    if (name.ends_with("_seq")) {
      stamp(name.substr(0, name.size() - 4), value);
    } else if (name == "state") {
      say("{}", physics_state_in_words(value));
    } else if (name == "mode") {
      say("mode {}", bits_in_words(value, {"peace", "melee", "missile", "magic"}));
    } else if (name == "height") {
      say("height {}", choice_in_words(value, {"", "high", "medium", "low"}));
    } else {
      const bool is_code =
          name == "error" || name.starts_with("script") || name == "damage_type" || name == "conditions";
      is_code ? say("{} 0x{:X}", name, wide) : say("{} {}", name, wide);
    }
  }

  static std::string at_speed(std::optional<float> speed) {
    return speed.value_or(1) == 1 ? "" : fmt::format(" at {:.6g}", *speed);
  }
  static std::string hold_key_in_words(std::uint32_t key) {
    return choice_in_words(key, {"Invalid", "None", "Run"});
  }

  void tell_actions(const std::vector<Action>& actions) {
    for (const Action& action : actions) {
      say("action {}{} (stamp {}{})", index_in_words(action.command, numbering_), at_speed(action.speed),
          action.stamp, action.autonomous ? ", autonomous" : "");
    }
  }

  void tell_state(const Movement& movement) {
    const InterpretedState& state = movement.state;
    const std::uint16_t style = state.style.value_or(wire_index(Motion::NonCombat));
    say("{}{}", index_in_words(style, numbering_),
        style == movement.style
            ? ""
            : fmt::format(" (the header has {})", index_in_words(movement.style, numbering_)));
    say("{}{}", index_in_words(state.forward_command.value_or(wire_index(Motion::Ready)), numbering_),
        at_speed(state.forward_speed));
    for (const auto& [command, speed] :
         {std::pair(state.sidestep_command, state.sidestep_speed), {state.turn_command, state.turn_speed}})
      say_if(command.value_or(0) != 0, "{}{}", index_in_words(command.value_or(0), numbering_),
             at_speed(speed));
    tell_actions(state.actions);
    if (movement.sticky_object) say("sticks to {}", guid_in_words(*movement.sticky_object));
  }

  void tell_movement(const Movement& movement) {
    using enum MovementKind;
    const auto named = std::ranges::find(kMovementKindNames, movement.type, &MovementKindName::kind);
    if (movement.type == Interpreted) {
      tell_state(movement);
    } else {
      say("{}, {}{}", index_in_words(movement.style, numbering_),
          named != kMovementKindNames.end() ? std::string(named->name)
                                            : fmt::format("movement type {}", raw(movement.type)),
          movement.target != ObjectId::None ? ' ' + guid_in_words(movement.target) : "");
    }
    if (movement.type == MoveToObject || movement.type == MoveToPosition) {
      const MoveParams& move = movement.move;
      say("to {}, run rate {:.6g}, speed {:.6g}, distance {:.4g}, walks within {:.4g}, heading {:.4g}, {}",
          place_in_words(movement.destination), movement.run_rate, move.speed, move.distance_to_object,
          move.walk_run_threshold, move.desired_heading, move_flags_in_words(move.flags));
    } else if (movement.type == TurnToObject || movement.type == TurnToHeading) {
      say("heading {:.4g}, speed {:.6g}, {}",
          movement.type == TurnToObject ? movement.heading : movement.turn.desired_heading,
          movement.turn.speed, move_flags_in_words(movement.turn.flags));
    }
    say_if(movement.long_jump(), "charging a long jump");
  }

  static std::string place_in_words(const Origin& place) {
    return fmt::format("cell {:08X} {}", place.cell, vector_in_words(place.origin));
  }

  void tell_position(const Position& position) {
    const auto [w, x, y, z] = position.rotation;
    const Quat rotation{w, x, y, z};
    const bool is_level = std::abs(x) + std::abs(y) < 0.001F && std::abs(w * w + z * z - 1) < 0.001F;
    say("in {}, {}", place_in_words(position),
        is_level ? fmt::format("heading {:.1f}", heading_of(rotation))
                 : fmt::format("rotation ({:.4g})", fmt::join(position.rotation, ", ")));
  }

  void tell_pack(const PositionPack& pack) {
    tell_position(pack);
    say_if(!pack.contact(), "in the air");
    if (pack.velocity) field("velocity", *pack.velocity);
    stamp("instance", pack.instance_seq).stamp("position", pack.position_seq);
    stamp("teleport", pack.teleport_seq).stamp("force", pack.force_position_seq);
  }

  void tell_creation(const CreateObject& message) {
    const PhysicsDesc& physics = message.physics;
    field("object", message.object);
    say_if(!message.weenie.name.empty(), "\"{}\"", printable(message.weenie.name));
    if (physics.motion_table) say("motion table {:08X}", raw(*physics.motion_table));
    if (physics.scale) field("scale", *physics.scale);
    if (physics.movement) tell_movement(*physics.movement);
    if (physics.position) tell_position(*physics.position);
    if (physics.parent) field("held by", *physics.parent);
    if (physics.velocity) field("velocity", *physics.velocity);
    tell_number("state", physics.state);
    stamp("instance", physics.seq(Seq::Instance));
  }

  void tell_key(std::string_view axis, std::optional<std::uint32_t> command, std::optional<float> speed,
                std::optional<std::uint32_t> hold_key) {
    if (!command && !speed && !hold_key) return;
    say("{}{}{}",
        command.value_or(0) != 0 ? command_in_words(*command, numbering_) : fmt::format("no {}", axis),
        at_speed(speed), hold_key ? " with hold key " + hold_key_in_words(*hold_key) : "");
  }

  void tell_own_part(const MoveToState& keys) {
    const RawState& state = keys.state;
    tell_key("forward", state.forward_command, state.forward_speed, state.forward_hold_key);
    tell_key("sidestep", state.sidestep_command, state.sidestep_speed, state.sidestep_hold_key);
    tell_key("turn", state.turn_command, state.turn_speed, state.turn_hold_key);
    say_if(phrases_.empty(), "no key");
    if (state.hold_key) say("current hold key {}", hold_key_in_words(*state.hold_key));
    if (state.style) say("{}", command_in_words(*state.style, numbering_));
    tell_actions(state.actions);
    say_if(keys.long_jump, "charging a long jump");
    say_if(!keys.contact, "in the air");
  }
  void tell_own_part(const Jump& jump) {
    say("extent {:.4g}, velocity {}", jump.extent, vector_in_words(jump.velocity));
  }
  void tell_own_part(const AutonomousPosition& report) {
    say_if(report.contact != 1, "contact {}", report.contact);
  }

  Numbering numbering_;
  std::string subject_;
  std::vector<std::string> phrases_, stamps_;
};

}  // namespace

std::string command_in_words(std::uint32_t command, Numbering preferred) {
  for (const Numbering numbering : {preferred, Numbering::Late, Numbering::Of2013}) {
    if (const std::string_view name = motion_name(Motion{command}, numbering); !name.empty())
      return std::string(name);
  }
  return fmt::format("0x{:08X}", command);
}

std::string index_in_words(std::uint16_t index, Numbering numbering) {
  const std::optional<Motion> motion = motion_from_index(index, numbering);
  return motion ? command_in_words(raw(*motion), numbering) : fmt::format("0x{:X}", index);
}

std::string vector_in_words(const Vector& vector) {
  const auto rounded = [](float part) { return std::round(double{part} * 1000) / 1000 + 0.0; };
  return fmt::format("({:.8g}, {:.8g}, {:.8g})", rounded(vector[0]), rounded(vector[1]), rounded(vector[2]));
}

std::string message_in_words(const Message& message, Body body, Numbering numbering) {
  const OpcodeInfo* info = find_opcode(message.opcode);
  const std::string name =
      info != nullptr ? std::string(info->name) : "message " + opcode_number_text(message.opcode);
  if (const auto* fault = std::get_if<Malformed>(&body))
    return fmt::format("{} of {}, which ends inside '{}'", name, counted(message.bytes.size(), "byte"),
                       fault->field);
  if (std::holds_alternative<Undecoded>(body))
    return fmt::format("{} of {}", name, counted(message.bytes.size(), "byte"));
  MessageWords words(numbering);
  std::visit([&](auto& fields) { words.tell(fields); }, body);
  return name + words.text_after_name();
}

}  // namespace acreplay::wire
