#include "harness/checks/sender/message_rules.h"

#include <fmt/format.h>

#include <cmath>

#include "core/movement.h"
#include "decoders/io/text.h"

namespace acreplay::sender {
namespace {

using Fault = std::string_view;  // Empty for none.

constexpr float kRotationTolerance = 0.001F;
constexpr std::array kNumberings{Numbering::Late, Numbering::Of2013};

// Commands.

template <bool (*HasKind)(Motion)>
bool index_is(std::uint16_t index) {
  static const std::vector<bool> answers = [] {
    std::vector<bool> all(all_commands().size());
    for (const Command& command : all_commands()) {
      for (const Motion motion : {command.of_2013, command.late}) {
        if (motion != Motion::None && HasKind(motion)) all.at(wire_index(motion)) = true;
      }
    }
    return all;
  }();
  return index < answers.size() && answers[index];
}

bool is_known(Motion motion) {
  return std::ranges::any_of(kNumberings,
                             [&](Numbering numbering) { return !motion_name(motion, numbering).empty(); });
}

// Invalid, HoldRun and HoldSidestep have a style's bit too.
bool is_stance(Motion motion) { return raw(motion) >> 24 == 0x80 && wire_index(motion) != 0; }
bool is_turn(Motion motion) { return motion == Motion::TurnRight || motion == Motion::TurnLeft; }
bool is_sidestep(Motion motion) { return motion == Motion::SideStepRight || motion == Motion::SideStepLeft; }
bool is_on_forward_axis(Motion motion) {
  return is_substate(motion) && !is_turn(motion) && !is_sidestep(motion);
}
bool may_be_sent_as_forward(Motion motion) {
  return is_on_forward_axis(motion) && motion != Motion::WalkBackwards;
}

// Both sides.

// Rule: length
bool judge_length(const DecodedMessage& sent, Tallies& tallies) {
  const auto* cut = std::get_if<wire::Malformed>(&sent.body);
  return tallies.judge(Rule::Length, cut == nullptr && sent.left_over == 0, sent.message, [&] {
    return cut != nullptr ? fmt::format("it ends inside '{}'", cut->field)
                          : fmt::format("it is {} too long", counted(sent.left_over, "byte"));
  });
}

// Rule: position-valid
Fault fault_of_position(const wire::Position& position) {
  const auto is_finite = [](float number) { return std::isfinite(number); };
  if (!std::ranges::all_of(position.origin, is_finite) || !std::ranges::all_of(position.rotation, is_finite))
    return "a number of its position is not finite";
  double length_squared = 0;
  for (const double part : position.rotation) length_squared += part * part;
  if (std::abs(length_squared - 1) > kRotationTolerance) return "its rotation is not of length 1";
  if (position.cell >> 24 > 254 || (position.cell >> 16 & 0xFF) > 254)
    return "its landblock is outside the world";
  const std::uint32_t cell = position.cell & 0xFFFF;
  const bool exists = (cell >= 1 && cell <= 0x40) || (cell >= 0x100 && cell != 0xFFFE);
  return exists ? "" : "no landblock has such a cell";
}

// The client.

// Rule: raw-command
Fault fault_of_commands(const wire::RawState& state) {
  const Motion forward{state.forward_command.value_or(raw(Motion::Ready))};
  const Motion sidestep{state.sidestep_command.value_or(0)}, turn{state.turn_command.value_or(0)};
  if (forward == Motion::RunForward) return "forward is RunForward, and not WalkForward with the run key";
  if (!is_known(forward) || !is_on_forward_axis(forward)) return "forward is no command of that axis";
  if (sidestep != Motion::None && !is_sidestep(sidestep)) return "sidestep is no command of that axis";
  if (turn != Motion::None && !is_turn(turn)) return "turn is no command of that axis";
  return !state.style || is_known(Motion{*state.style}) ? "" : "the style is no known command";
}

// Rule: raw-hold-key
Fault fault_of_hold_keys(const wire::RawState& state) {
  const std::uint32_t key = state.hold_key.value_or(raw(HoldKey::None));
  if (key != raw(HoldKey::None) && key != raw(HoldKey::Run)) return "the hold key is not 1 or 2";
  const std::uint32_t highest =
      std::max({state.forward_hold_key.value_or(0), state.sidestep_hold_key.value_or(0),
                state.turn_hold_key.value_or(0)});
  return highest <= raw(HoldKey::Run) ? "" : "an axis has a hold key above 2";
}

// Rule: raw-speed
Fault fault_of_speeds(const wire::RawState& state) {
  if (state.forward_speed.value_or(1) != 1) return "the forward speed is not 1";
  if (state.sidestep_speed.value_or(1) != 1) return "the sidestep speed is not 1";
  const float turn = state.turn_speed.value_or(1);
  const bool is_of_mouse = turn >= 0.039F && turn <= 1.5F && state.turn_hold_key == raw(HoldKey::Run);
  return turn == 1 || is_of_mouse ? "" : "the turn speed is not 1, nor one that the mouse gives";
}

// Rule: raw-default
Fault fault_of_defaults(const wire::RawState& state) {
  if (state.sidestep_command == 0U) return "a sidestep of 0 is written";
  if (state.turn_command == 0U) return "a turn of 0 is written";
  if (state.forward_command == raw(Motion::Ready)) return "forward is written as Ready";
  if (state.hold_key == raw(HoldKey::None)) return "the hold key is written as None";
  if (state.style == raw(Motion::NonCombat)) return "the style is written as NonCombat";
  if (state.forward_speed == 1 || state.sidestep_speed == 1 || state.turn_speed == 1)
    return "a speed of 1 is written";
  const bool has_no_key =
      state.forward_hold_key == 0U || state.sidestep_hold_key == 0U || state.turn_hold_key == 0U;
  return has_no_key ? "an axis's hold key is written as 0" : "";
}

// Rule: jump-range
bool judge_jump(const wire::Jump& jump, const wire::Message& message, Tallies& client) {
  constexpr double kSlowest = 2.618, kFastestOnTheLevel = 18.001;
  const double extent = jump.extent, up = jump.velocity[2],
               level = std::hypot(jump.velocity[0], jump.velocity[1]);
  const double fastest = std::sqrt(19.6 * std::max(0.35, 22.25 * extent)) + 0.001;
  const bool has_extent = jump.extent >= 0.001F && extent <= 1, rises = up >= kSlowest && up <= fastest;
  return client.judge(Rule::JumpRange, has_extent && rises && level <= kFastestOnTheLevel, message, [&] {
    if (!has_extent) return fmt::format("its extent is {:.4g}, and not from 0.001 to 1", extent);
    if (!rises)
      return fmt::format("a jump's upward speed is {:.4g} m/s, and must be from {} to {:.4g}", up, kSlowest,
                         fastest);
    return fmt::format("its speed on the level is {:.4g} m/s, which is above 18", level);
  });
}

// Rules: position-cell, upright
void judge_pose(const wire::Position& position, bool is_on_ground, const wire::Message& message,
                Tallies& client) {
  constexpr double kCellMetres = 24, kMarginMetres = 0.1;
  const std::uint32_t cell = (position.cell & 0xFFFF) - 1;
  if (cell < 0x40 && is_on_ground) {
    const auto outside = [](float metres, std::uint32_t square) {
      return std::abs(metres - (square + 0.5) * kCellMetres) - kCellMetres / 2;
    };
    const double furthest =
        std::max(outside(position.origin[0], cell / 8), outside(position.origin[1], cell % 8));
    client.judge(Rule::PositionCell, furthest <= kMarginMetres, message, [&] {
      return fmt::format("its position is {:.2f} m outside the cell that it names", furthest);
    });
  }
  const float tilt = std::max(std::abs(position.rotation[1]), std::abs(position.rotation[2]));
  client.judge(Rule::Upright, tilt <= kRotationTolerance, message,
               "its rotation is not about the upright axis");
}

// Rule: contact
template <class Kind>
MessageValidity judge_own_part(const Kind& sent, const wire::Message& message, Tallies& client) {
  bool is_sound = true;
  if constexpr (std::is_same_v<Kind, wire::MoveToState>) {
    is_sound &= client.judge(Rule::RawCommand, message, fault_of_commands(sent.state));
    is_sound &= client.judge(Rule::RawHoldKey, message, fault_of_hold_keys(sent.state));
    is_sound &= client.judge(Rule::RawSpeed, message, fault_of_speeds(sent.state));
    client.judge(Rule::RawDefault, message, fault_of_defaults(sent.state));
    client.judge(Rule::Contact, sent.contact || !sent.long_jump, message,
                 "it charges a long jump in the air");
    judge_pose(sent.position, sent.contact, message, client);
  } else if constexpr (std::is_same_v<Kind, wire::AutonomousPosition>) {
    client.judge(Rule::Contact, sent.contact == 1, message, "it reports a position whose contact is not 1");
    judge_pose(sent.position, sent.contact != 0, message, client);
  } else {
    is_sound = judge_jump(sent, message, client);
    judge_pose(sent.position, true, message, client);
  }
  return is_sound ? MessageValidity::Valid : MessageValidity::BadValues;
}

// The server.

// Rule: state-command
Fault fault_of_state(const wire::InterpretedState& state) {
  if (state.style && !index_is<is_stance>(*state.style)) return "the state's style is no style";
  if (const std::optional<std::uint16_t> forward = state.forward_command;
      forward && !index_is<may_be_sent_as_forward>(*forward) && !is_action_index(*forward)) {
    return *forward == wire_index(Motion::WalkBackwards)
               ? "forward is WalkBackwards, and not WalkForward at a negative speed"
               : "forward is no command of that axis";
  }
  const auto is_none_or = [](std::optional<std::uint16_t> index, Motion right) {
    return index.value_or(0) == 0 || index == wire_index(right);
  };
  if (!is_none_or(state.sidestep_command, Motion::SideStepRight))
    return "sidestep is not SideStepRight; left is a negative speed";
  if (!is_none_or(state.turn_command, Motion::TurnRight))
    return "turn is not TurnRight; left is a negative speed";
  bool is_finite = std::isfinite(state.forward_speed.value_or(1)) &&
                   std::isfinite(state.sidestep_speed.value_or(1)) &&
                   std::isfinite(state.turn_speed.value_or(1));
  for (const wire::Action& action : state.actions) {
    if (!is_action_index(action.command)) return "a command in its list of actions is no action";
    is_finite &= std::isfinite(action.speed);
  }
  return is_finite ? "" : "a speed is not finite";
}

bool has_known_type(const wire::Movement& movement) {
  using enum wire::MovementKind;
  return movement.type == Interpreted || (movement.type >= MoveToObject && movement.type <= TurnToHeading);
}

// Rules: action-forward, run-backwards
void judge_forward(const wire::InterpretedState& state, const wire::Message& message, Tallies& server) {
  const std::uint16_t forward = state.forward_command.value_or(wire_index(Motion::Ready));
  server.judge(Rule::ActionForward, index_is<may_be_sent_as_forward>(forward) || !is_action_index(forward),
               message, "an action is sent as the forward command");
  const float speed = state.forward_speed.value_or(1);
  server.judge(Rule::RunBackwards, forward != wire_index(Motion::RunForward) || speed > 0, message,
               [&] { return fmt::format("RunForward has the speed {:.4g}", speed); });
}

// Rules: move-to-rate, move-to-flags
void judge_move_to(const wire::Movement& movement, const wire::Message& message, Tallies& server) {
  server.judge(Rule::MoveToRate, movement.run_rate > 0, message,
               [&] { return fmt::format("its run rate is {:.4g}", movement.run_rate); });
  const std::uint32_t flags = movement.move.flags & 0xFFBF;
  const bool has_usual_flags = flags == 0xEE0F || flags == 0xEFB0;
  server.judge(Rule::MoveToFlags, has_usual_flags && movement.move.walk_run_threshold == 15, message, [&] {
    return has_usual_flags
               ? fmt::format("it walks within {:.4g} m, and not 15", movement.move.walk_run_threshold)
               : fmt::format("its flags are 0x{:X}", movement.move.flags);
  });
}

// Rule: header-style
void judge_movement(const wire::Movement& movement, const wire::Message& message, Tallies& server) {
  using enum wire::MovementKind;
  const bool has_state = movement.type == Interpreted;
  const bool has_finite_speed = std::isfinite(movement.move.speed) && std::isfinite(movement.turn.speed);
  server.judge(Rule::StateCommand, message,
               has_state                   ? fault_of_state(movement.state)
               : !has_known_type(movement) ? "its type of movement is not 0 or 6 to 9"
               : !has_finite_speed         ? "a speed is not finite"
                                           : "");
  const bool agrees =
      !has_state || movement.style == movement.state.style.value_or(wire_index(Motion::NonCombat));
  server.judge(Rule::HeaderStyle, message,
               !index_is<is_stance>(movement.style) ? "the header's style is no style"
               : !agrees                            ? "the header's style is not the state's"
                                                    : "");
  if (has_state) judge_forward(movement.state, message, server);
  if (movement.type == MoveToObject || movement.type == MoveToPosition)
    judge_move_to(movement, message, server);
}

// Rule: wrong-direction
bool is_only_for_clients(wire::Opcode opcode) {
  const std::uint32_t number = number_of(opcode);
  return opcode == wire::op::Ordered_GameAction ||
         is_motion_of_client(opcode_in(wire::OpcodeSpace::Action, number));
}

}  // namespace

bool is_action_index(std::uint16_t index) { return index_is<is_action>(index); }

bool is_motion_of_client(wire::Opcode opcode) {
  namespace action = wire::op::action;
  return opcode == action::MoveToState || opcode == action::AutonomousPosition || opcode == action::Jump;
}

MessageValidity judge_from_client(const DecodedMessage& sent, Tallies& client) {
  if (!judge_length(sent, client)) return MessageValidity::LeftOut;
  return std::visit(
      [&]<class Kind>(const Kind& body) {
        if constexpr (std::is_base_of_v<wire::StampedPosition, Kind>) {
          if (client.judge(Rule::PositionValid, sent.message, fault_of_position(body.position)))
            return judge_own_part(body, sent.message, client);
        }
        return MessageValidity::LeftOut;
      },
      sent.body);
}

MessageValidity judge_from_server(const DecodedMessage& sent, Tallies& server) {
  namespace op = wire::op;
  const wire::Message& message = sent.message;
  const auto* motion = std::get_if<wire::UpdateMotion>(&sent.body);
  // A movement of an unknown type has no known size.
  const bool has_size =
      message.opcode == op::UpdatePosition || message.opcode == op::VectorUpdate ||
      (message.opcode == op::UpdateMotion && (motion == nullptr || has_known_type(motion->movement)));
  if (has_size && !judge_length(sent, server)) return MessageValidity::LeftOut;
  if (const auto* update = std::get_if<wire::UpdatePosition>(&sent.body);
      update != nullptr && !server.judge(Rule::PositionValid, message, fault_of_position(update->position)))
    return MessageValidity::LeftOut;

  server.judge(Rule::WrongDirection, !is_only_for_clients(message.opcode), message,
               "only a client sends such a message");
  if (motion != nullptr) judge_movement(motion->movement, message, server);
  const wire::CreateObject* created = std::get_if<wire::CreateObject>(&sent.body);
  if (created == nullptr) created = std::get_if<wire::UpdateObject>(&sent.body);
  if (created != nullptr && created->physics.movement)
    judge_movement(*created->physics.movement, message, server);
  return MessageValidity::Valid;
}

}  // namespace acreplay::sender
