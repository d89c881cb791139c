#include "harness/checks/movement/movement_log.h"

#include <cmath>
#include <unordered_set>

#include "harness/sources/capture/wire_values.h"

namespace acreplay::movement {
namespace {

bool leaves_busy(const wire::Movement& movement) {
  const wire::InterpretedState& state = movement.state;
  return movement.type == wire::MovementKind::Interpreted &&
         (state.forward_command || state.sidestep_command || state.turn_command || !state.actions.empty());
}

std::optional<TurnOrder> turn_order_in(const wire::Movement& movement) {
  std::optional<TurnOrder> order;
  if (movement.type == wire::MovementKind::TurnToHeading)
    order = {std::nullopt, movement.turn.desired_heading, movement.turn.flags};
  if (movement.type == wire::MovementKind::TurnToObject)
    order = {movement.target, movement.heading, movement.turn.flags};
  return order && movement.turn.speed == 1 && order->heading >= 0 && order->heading <= 360 ? order
                                                                                           : std::nullopt;
}

}  // namespace

bool MovementLogger::wants(wire::Opcode opcode) {
  namespace op = wire::op;
  return opcode == op::UpdatePosition || opcode == op::UpdateMotion ||
         opcode == op::action::AutonomousPosition || opcode == op::action::MoveToState ||
         opcode == op::action::Jump || opcode == op::CreateObject || opcode == op::UpdateObject ||
         opcode == op::PositionAndMovement;
}

void MovementLogger::see(const wire::Message& message, const wire::Body& body, std::int64_t played_us) {
  now_ = {now_.index + 1, message.frame, static_cast<double>(played_us) / 1e6};
  std::visit(
      [&]<class Kind>(const Kind& sent) {
        if constexpr (std::is_same_v<Kind, wire::MoveToState>) {
          PositionReport& report = add_report(sent, message.order, sent.contact);
          report.keys = from_capture::keys_of(sent.state);
          report.does_more = sent.long_jump || !sent.state.actions.empty();
        } else if constexpr (std::is_same_v<Kind, wire::Jump>) {
          add_report(sent, message.order, false).take_off = sent.velocity;
        } else if constexpr (std::is_same_v<Kind, wire::AutonomousPosition>) {
          add_report(sent, message.order, sent.contact != 0);
        } else if constexpr (std::is_base_of_v<wire::CreateObject, Kind>) {
          add_creation(sent);
        } else if constexpr (std::is_same_v<Kind, wire::UpdateMotion>) {
          if (Watched* watched = admit(sent.object, sent.instance_seq)) add_motion(*watched, sent);
        } else if constexpr (std::is_base_of_v<wire::UpdatePosition, Kind>) {
          Watched* watched = admit(sent.object, sent.position.instance_seq);
          if (watched == nullptr) return;
          if (watched->position.pass(sent.position.position_seq)) {
            const std::array stamps{sent.position.teleport_seq, sent.position.force_position_seq};
            add_place(*watched, sent.position, std::exchange(watched->imposing_stamps, stamps) != stamps);
          }
          if constexpr (std::is_base_of_v<wire::StampedMovement, Kind>) add_motion(*watched, sent);
        }
      },
      body);
}

std::optional<paths::Pose> MovementLogger::pose_in(const wire::Position& position) {
  if (last_rotation_ != position.rotation)
    last_heading_ = from_capture::heading_in(last_rotation_.emplace(position.rotation));
  if (!from_capture::is_in_the_world(position) || !last_heading_) return std::nullopt;
  return paths::Pose{from_capture::exact_position(position), *last_heading_};
}

// One with no usable pose keeps its place, as a report in the air, so that nothing is judged across it.
PositionReport& MovementLogger::add_report(const wire::StampedPosition& sent, std::uint32_t order,
                                           bool grounded) {
  const std::optional<paths::Pose> pose = pose_in(sent.position);
  const paths::Pose nowhere{{NAN, NAN, NAN}, NAN};
  return reports_.emplace_back(
      PositionReport{now_,
                     pose.value_or(nowhere),
                     from_capture::is_indoors(sent.position),
                     grounded && pose,
                     order,
                     {sent.server_control_seq, sent.teleport_seq, sent.force_position_seq},
                     {},
                     false,
                     {},
                     CellId{sent.position.cell}});
}

// Null for an older instance. A newer one starts its stamps again.
MovementLogger::Watched* MovementLogger::admit(ObjectId object, std::uint16_t instance) {
  Watched& watched = objects_[object];
  if (watched.instance.is_ahead_of(instance)) return nullptr;
  if (watched.instance.rises_to(instance)) watched.position = watched.movement = from_capture::Stamp();
  return &watched;
}

void MovementLogger::add_creation(const wire::CreateObject& sent) {
  const wire::PhysicsDesc& physics = sent.physics;
  Watched* watched = admit(sent.object, physics.seq(wire::Seq::Instance));
  if (watched == nullptr) return;
  watched->position.pass(physics.seq(wire::Seq::Position));
  watched->movement.pass(physics.seq(wire::Seq::Movement));
  watched->track.creations.push_back({now_, physics.motion_table.value_or(TableId::None),
                                      physics.scale.value_or(1), physics.setup.value_or(SetupId::None),
                                      sent.weenie.is_creature()});
  watched->imposing_stamps = {physics.seq(wire::Seq::Teleport), physics.seq(wire::Seq::ForcePosition)};
  if (physics.position) add_place(*watched, *physics.position, true);
}

void MovementLogger::add_place(Watched& watched, const wire::Position& position, bool is_imposed) {
  if (const std::optional<paths::Pose> pose = pose_in(position))
    watched.track.places.push_back({now_, *pose, is_imposed});
}

void MovementLogger::add_motion(Watched& watched, const wire::StampedMovement& sent) const {
  if (!watched.movement.pass(sent.movement_seq)) return;
  watched.track.motions.push_back(
      {now_, leaves_busy(sent.movement), sent.autonomous != 0, turn_order_in(sent.movement)});
}

MovementLog MovementLogger::finish(ObjectId player) && {
  const std::vector<const PositionReport*> sorted = sorted_by(reports_, &PositionReport::order);
  if (std::ranges::adjacent_find(sorted, {}, &PositionReport::order) != sorted.end()) {
    std::unordered_set<std::uint32_t> orders;
    std::erase_if(reports_,
                  [&](const PositionReport& report) { return !orders.insert(report.order).second; });
  }
  MovementLog log{std::move(reports_)};
  for (auto& [object, watched] : objects_) log.tracks[object] = std::move(watched.track);
  std::erase_if(log.tracks[player].motions, [](const ServerMotion& echo) { return echo.is_autonomous; });
  return log;
}

}  // namespace acreplay::movement
