#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

std::uint32_t action_count(const std::vector<wire::Action>& actions) {
  return static_cast<std::uint32_t>(actions.size());
}

}  // namespace

wire::Movement made_movement(const Movement& state, std::vector<wire::Action> actions) {
  return {
      .style = wire_index(state.style),
      .state = {0x7F | action_count(actions) << 7, wire_index(state.style), wire_index(state.forward.command),
                wire_index(state.sidestep.command), wire_index(state.turn.command), state.forward.speed,
                state.sidestep.speed, state.turn.speed, std::move(actions)}};
}

MadePlay& MadePlay::wait(double seconds) {
  MadeCapture::wait(seconds);
  return *this;
}

MadePlay& MadePlay::log_in() {
  send(wire::op::CreatePlayer, wire::CreatePlayer{player});
  return create(player).wait(1);
}

MadePlay& MadePlay::game_event() {
  send(wire::op::event::UseDone, wire::UseDone{});
  return *this;
}

MadePlay& MadePlay::create(ObjectId id, const MadeObject& object) {
  const Stamps& now = stamps[id];
  const wire::PhysicsDesc physics{
      .flags = 0x8003U | (object.movement ? 0x10000U : 0) | (object.parent ? 0x20U : 0),
      .state = object.state,
      .movement_size = 64,
      .movement = object.movement,
      .position = in_made_landblock(object.at),
      .motion_table = TableId{0x09000001},
      .setup = SetupId{0x02000001},
      .parent = object.parent,
      .seqs = {now.position, now.movement, 0, now.vector, now.teleport, now.server_control, now.force, 0,
               now.instance}};
  send(wire::op::CreateObject,
       wire::CreateObject{
           id,
           {},
           physics,
           {.name = "Madeup Name", .icon = 0x06000001, .item_type = object.creature ? 0x10U : 0}});
  return *this;
}

MadePlay& MadePlay::move(ObjectId id, const wire::Movement& movement) {
  Stamps& now = stamps[id];
  send(wire::op::UpdateMotion,
       wire::UpdateMotion{{++now.movement, ++now.server_control, 0, movement}, id, now.instance});
  return *this;
}

MadePlay& MadePlay::echo(const Movement& state, bool long_jump) {
  wire::Movement movement = made_movement(state);
  movement.options = long_jump ? 2 : 0;
  Stamps& now = stamps[player];
  send(wire::op::UpdateMotion,
       wire::UpdateMotion{{++now.movement, now.server_control, 1, movement}, player, now.instance});
  return *this;
}

MadePlay& MadePlay::place(ObjectId id, wire::Vector at, bool contact) {
  Stamps& now = stamps[id];
  send(wire::op::UpdatePosition, wire::UpdatePosition{id,
                                                      {in_made_landblock(at),
                                                       contact ? 4U : 0U,
                                                       {},
                                                       {},
                                                       now.instance,
                                                       ++now.position,
                                                       now.teleport,
                                                       now.force}});
  return *this;
}

MadePlay& MadePlay::throw_up(ObjectId id, float speed) {
  Stamps& now = stamps[id];
  send(wire::op::VectorUpdate, wire::VectorUpdate{id, {0, 0, speed}, {}, now.instance, ++now.vector});
  return *this;
}

wire::StampedPosition MadePlay::player_position() {
  const Stamps& now = stamps[player];
  wire::Position position = in_made_landblock(player_at);
  const Quat facing = level_rotation(player_heading);
  position.rotation = {static_cast<float>(facing.w), 0, 0, static_cast<float>(facing.z)};
  return {position, now.instance, now.server_control, now.teleport, now.force};
}

MadePlay& MadePlay::keys(const MadeKeys& keys) {
  wire::RawState state{.flags = action_count(keys.actions) << 11,
                       .hold_key = raw(keys.run ? HoldKey::Run : HoldKey::None),
                       .style = raw(keys.style),
                       .forward_command = raw(keys.forward.active() ? keys.forward.command : Motion::Ready),
                       .forward_hold_key = raw(keys.forward.hold_key),
                       .sidestep_command = raw(keys.sidestep.command),
                       .sidestep_hold_key = raw(keys.sidestep.hold_key),
                       .turn_command = raw(keys.turn.command),
                       .turn_hold_key = raw(keys.turn.hold_key),
                       .forward_speed = keys.forward.speed,
                       .sidestep_speed = keys.sidestep.speed,
                       .turn_speed = keys.turn.speed,
                       .actions = keys.actions};
  // As retail does, it writes only what is not at its default.
  state.flags |= (keys.run ? 1U : 0) | (keys.style != Motion::NonCombat ? 2U : 0);
  std::uint32_t bit = 4;
  for (const from_capture::AxisKey& key : {keys.forward, keys.sidestep, keys.turn}) {
    state.flags |= (key.active() ? bit : 0) | (key.hold_key != HoldKey::Invalid ? bit << 1 : 0) |
                   (key.speed != 1 ? bit << 2 : 0);
    bit <<= 3;
  }
  send(wire::op::action::MoveToState,
       wire::MoveToState{player_position(), state, keys.on_ground, keys.long_jump});
  return *this;
}

MadePlay& MadePlay::jump(wire::Vector velocity, float extent) {
  send(wire::op::action::Jump, wire::Jump{player_position(), extent, velocity});
  return *this;
}

MadePlay& MadePlay::report_position() {
  send(wire::op::action::AutonomousPosition, wire::AutonomousPosition{player_position(), 1});
  return *this;
}

MadePlay& MadePlay::play(const MadeKeys& pressed, const Movement& echoed, double pause_seconds) {
  return keys(pressed).wait(0.05).echo(echoed, pressed.long_jump).wait(pause_seconds);
}

MadePlay made_up_tour() {
  constexpr float kRate = 2.5;
  const from_capture::AxisKey ahead{Motion::WalkForward}, back{Motion::WalkBackwards}, left{Motion::TurnLeft};
  const Axis walks{Motion::WalkForward}, runs{Motion::RunForward, kRate};
  MadePlay tour;
  tour.log_in();

  // The first run only shows the run rate; every later one is judged by it.
  tour.play({.run = true, .forward = ahead}, {.forward = runs});
  tour.play({.run = true, .forward = ahead, .turn = left},
            {.forward = runs, .turn = {Motion::TurnRight, -1.5}});
  tour.play({.run = true, .forward = ahead}, {.forward = runs});
  tour.play({.forward = ahead, .turn = left}, {.forward = walks, .turn = {Motion::TurnRight, -1}});
  tour.play({}, {});
  tour.play({.forward = back}, {.forward = {Motion::WalkForward, -0.65F}});
  tour.play({.run = true}, {});
  tour.play({.run = true, .forward = back}, {.forward = {Motion::WalkForward, -0.65F * kRate}});
  tour.play({.run = true}, {});
  tour.play({.run = true, .sidestep = {Motion::SideStepRight}}, {.sidestep = {Motion::SideStepRight, 3}});
  tour.play({.sidestep = {Motion::SideStepLeft}}, {.sidestep = {Motion::SideStepRight, -1.248F}});
  tour.keys({.sidestep = {Motion::SideStepLeft}}).jump({-1.56F, 0, 4}).wait(0.05);
  tour.echo({.sidestep = {Motion::SideStepRight, -1.248F}}).wait(2).play({}, {});
  tour.play({.forward = {Motion::WalkForward, 1, HoldKey::Run}}, {.forward = runs});
  tour.play({}, {}).play({.forward = {Motion::Sitting}}, {.forward = {Motion::Sitting}}).play({}, {});

  // A walking jump, with a release and a press in the air; and then a running one.
  tour.play({.forward = ahead}, {.forward = walks}).play({.forward = ahead}, {.forward = walks});
  tour.jump({0, 3.12F, 3}, 0.5).wait(0.1);
  tour.play({.on_ground = false}, {}, 0.1)
      .play({.forward = ahead, .on_ground = false}, {.forward = walks}, 2);
  tour.play({.run = true}, {}).play({.run = true, .forward = ahead}, {.forward = runs});
  tour.play({.run = true, .forward = ahead}, {.forward = runs}).jump({0, 4 * kRate, 6}).wait(2);

  // A standing long jump.
  tour.play({.run = true}, {}).play({.run = true, .long_jump = true}, {});
  tour.play({.run = true, .forward = ahead, .long_jump = true}, {.forward = runs});
  tour.jump({0, 4 * kRate, 6}).wait(2).play({.run = true}, {});

  // The server changes the stance, and the player takes control again.
  tour.move(tour.player, {.style = Motion::HandCombat}).wait(1);
  tour.play({.run = true, .forward = ahead, .style = Motion::HandCombat}, {Motion::HandCombat, runs});
  tour.play({.run = true, .style = Motion::HandCombat}, {Motion::HandCombat});
  return tour;
}

}  // namespace acreplay::test
