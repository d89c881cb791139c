#include "harness/checks/capture/player_log.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/messages.h"
#include "harness/checks/sender/message_rules.h"
#include "harness/sources/capture/preview.h"
#include "harness/sources/capture/wire_values.h"

namespace acreplay::capture_check {
namespace {

template <class... Numbers>
bool all_finite(Numbers... numbers) {
  return (std::isfinite(numbers) && ...);
}

// Each of these begins with its object's guid.
bool may_move(const wire::Message& message, ObjectId player) {
  namespace op = wire::op;
  const wire::Opcode opcode = message.opcode;
  if (opcode != op::UpdateMotion && opcode != op::PositionAndMovement && opcode != op::CreateObject &&
      opcode != op::UpdateObject) {
    return false;
  }
  const Bytes body = message.bytes.subspan(message.body_at);
  return player == ObjectId::None || body.size() < 4 || ObjectId{Cursor(body).u32("object")} == player;
}

// The commands stay bare indices until the numbering is known.
Movement indices_in(const wire::Movement& sent) {
  if (sent.type != wire::MovementKind::Interpreted) {
    return {.style = Motion{sent.style}, .forward = {Motion{wire_index(Motion::Ready)}}};
  }
  const wire::InterpretedState& state = sent.state;
  return {.style = Motion{state.style.value_or(wire_index(Motion::NonCombat))},
          .forward = {Motion{state.forward_command.value_or(wire_index(Motion::Ready))},
                      state.forward_speed.value_or(1)},
          .sidestep = {Motion{state.sidestep_command.value_or(0)}, state.sidestep_speed.value_or(1)},
          .turn = {Motion{state.turn_command.value_or(0)}, state.turn_speed.value_or(1)}};
}

void resolve_indices(Movement& state, Numbering numbering) {
  for (Motion* motion :
       {&state.style, &state.forward.command, &state.sidestep.command, &state.turn.command}) {
    if (*motion != Motion::None) *motion = resolve(wire_index(*motion), numbering);
  }
}

const PlayerStamps* stamps_in(const PlayerEvent& event) {
  if (const auto* answer = std::get_if<Answer>(&event.what)) return answer;
  return std::get_if<PlayerStamps>(&event.what);
}

std::uint64_t breaches_of_musts(const sender::Tallies& tallies) {
  std::uint64_t count = 0;
  for (std::uint8_t index = 0; index < sender::kRuleCount; ++index) {
    const sender::Rule rule{index};
    if (tallies[rule].exceptions > 0 && !entry_of(rule).audit_facts->is_habit)
      count += tallies[rule].exceptions;
  }
  return count;
}

void sort_inputs_among_their_places(std::vector<PlayerEvent>& events) {
  std::vector<PlayerEvent> inputs;
  std::ranges::copy_if(events, std::back_inserter(inputs),
                       [](const PlayerEvent& event) { return order_of(event).has_value(); });
  std::ranges::sort(inputs, {}, order_of);
  auto next = inputs.begin();
  for (PlayerEvent& place : events) {
    if (!order_of(place)) continue;
    place = {next->frame, place.played_us, next->what};
    ++next;
  }
}

}  // namespace

ActionOrders::ActionOrders(std::vector<std::uint32_t> seen) {
  if (!std::ranges::is_sorted(seen)) std::ranges::stable_sort(seen);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const bool repeated =
        (i > 0 && seen[i - 1] == seen[i]) || (i + 1 < seen.size() && seen[i + 1] == seen[i]);
    if (repeated) {
      repeated_.push_back(seen[i]);
    } else if (!runs_.empty() && runs_.back().last + 1 == seen[i]) {
      runs_.back().last = seen[i];
    } else {
      runs_.push_back({seen[i], seen[i]});
    }
  }
}

bool ActionOrders::has_all(std::uint32_t first, std::uint32_t last) const {
  if (last < first) return last + 1 == first || has_all(last + 1, first - 1);
  const auto run = std::ranges::lower_bound(runs_, last, {}, &Run::last);
  return run != runs_.end() && run->first <= first;
}

template <class What>
void PlayerLogger::add(const wire::Message& message, const What& what) {
  events_.push_back({message.frame, clock_.advance_to(message.time_us), what});
}

void PlayerLogger::see(const wire::Message& message, ObjectId player, wire::MalformedLog& malformed) {
  const bool is_clients = sender::is_motion_of_client(message.opcode);
  const bool shows_movement = keeps_movement_ && movement::MovementLogger::wants(message.opcode);
  const bool shows_keys = is_clients || may_move(message, player);
  if (!shows_movement && !shows_keys) return message.is_action() ? orders_.push_back(message.order) : void();

  const sender::DecodedMessage sent(message);
  malformed.note(message, sent.body);
  if (is_clients && !client_) client_ = std::make_unique<sender::Tallies>();
  if (is_clients) {
    sender::judge_from_client(sent, *client_);
    ++from_client_;
    overtaken_ += message.overtaken ? 1 : 0;
  }
  if (shows_movement) movement_.see(message, sent.body, movement_clock_.advance_to(message.time_us));
  if (shows_keys) see_keys(message, sent.body);
}

void PlayerLogger::see_keys(const wire::Message& message, const wire::Body& body) {
  if (message.opcode == wire::op::action::MoveToState || message.opcode == wire::op::action::Jump)
    return add_action(message, body);
  if (message.is_action()) return orders_.push_back(message.order);
  std::visit(
      [&]<class Kind>(const Kind& sent) {
        if constexpr (std::is_base_of_v<wire::CreateObject, Kind>) {
          using wire::Seq;
          const wire::PhysicsDesc& physics = sent.physics;
          add(message, PlayerStamps{sent.object, physics.seq(Seq::Instance), physics.seq(Seq::Movement),
                                    physics.seq(Seq::ServerControl)});
        } else if constexpr (std::is_same_v<wire::UpdateMotion, Kind>) {
          add_answer(message, {sent.object, sent.instance_seq, sent.movement_seq, sent.server_control_seq},
                     sent);
        } else if constexpr (std::is_same_v<wire::PositionAndMovement, Kind>) {
          add_answer(message,
                     {sent.object, sent.position.instance_seq, sent.movement_seq, sent.server_control_seq},
                     sent);
        }
      },
      body);
}

// The order of one that cannot be used stays missing, so that nothing near it is judged.
void PlayerLogger::add_action(const wire::Message& message, const wire::Body& body) {
  if (const auto* sent = std::get_if<wire::MoveToState>(&body)) {
    const wire::RawState& state = sent->state;
    if (all_finite(state.forward_speed.value_or(1), state.sidestep_speed.value_or(1),
                   state.turn_speed.value_or(1))) {
      orders_.push_back(message.order);
      return add(message, KeysSent{message.order, sent->server_control_seq, from_capture::keys_of(state),
                                   sent->contact, sent->long_jump, message.overtaken});
    }
    ++unusable_;
  } else if (const auto* jump = std::get_if<wire::Jump>(&body)) {
    const auto [x, y, z] = jump->velocity;
    if (all_finite(jump->extent, x, y, z) && jump->extent >= kEpsilon &&
        from_capture::full_jump_speed(*jump) > 0) {
      orders_.push_back(message.order);
      return add(message, JumpSent{message.order, jump->server_control_seq, jump->extent,
                                   from_capture::full_jump_speed(*jump), jump->velocity});
    }
    ++unusable_;
  }
}

void PlayerLogger::add_answer(const wire::Message& message, const PlayerStamps& stamps,
                              const wire::StampedMovement& sent) {
  const Movement state = indices_in(sent.movement);
  if (!all_finite(state.forward.speed, state.sidestep.speed, state.turn.speed)) {
    ++unusable_;
    return;
  }
  clues_.see(sent.movement);
  add(message,
      Answer{stamps, state, sent.autonomous != 0, sent.movement.type != wire::MovementKind::Interpreted,
             sent.movement.long_jump(), from_capture::sighted_run_rate(sent)});
}

PlayerLog PlayerLogger::finish(const wire::Visit& visit) && {
  PlayerLog log{visit,
                clues_.decide(visit).numbering,
                std::move(events_),
                ActionOrders(std::move(orders_)),
                unusable_,
                client_ ? breaches_of_musts(*client_) : 0,
                std::move(movement_).finish(visit.player),
                overtaken_ > 3 + from_client_ / 100};
  std::unordered_set<std::uint32_t> repeated;
  std::erase_if(log.events, [&](const PlayerEvent& event) {
    if (const PlayerStamps* stamps = stamps_in(event)) return stamps->object != visit.player;
    const std::uint32_t order = *order_of(event);
    const bool is_later_copy = log.orders.came_twice(order) && !repeated.insert(order).second;
    if (is_later_copy) ++log.unusable;
    return is_later_copy;
  });
  if (visit.player == ObjectId::None) log.events.clear();
  if (visit.server == wire::ServerKind::Ace) sort_inputs_among_their_places(log.events);
  for (PlayerEvent& event : log.events) {
    if (auto* answer = std::get_if<Answer>(&event.what)) resolve_indices(answer->state, log.numbering);
  }
  return log;
}

}  // namespace acreplay::capture_check
