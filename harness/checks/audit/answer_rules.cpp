// The rules about how a server answers its player.
#include <fmt/format.h>

#include "harness/checks/audit/player_messages.h"
#include "harness/checks/capture/echo_fit.h"
#include "harness/checks/capture/questions.h"

namespace acreplay::audit {
namespace {

using capture_check::Answer, capture_check::KeysSent, capture_check::PlayerEvent, sender::Rule;

bool fits_keys_nearby(std::span<const PlayerEvent> events, std::size_t own_keys, std::size_t echo) {
  constexpr std::int64_t kNearUs = 500'000;
  constexpr std::size_t kMostNear = 500;
  const std::size_t first = own_keys - std::min(own_keys, kMostNear),
                    end = std::min(events.size(), own_keys + kMostNear);
  return std::ranges::any_of(events.subspan(first, end - first), [&](const PlayerEvent& event) {
    const auto* keys = std::get_if<KeysSent>(&event.what);
    return keys != nullptr && event.played_us >= events[own_keys].played_us - kNearUs &&
           event.played_us <= events[echo].played_us + kNearUs &&
           misfit_of(std::get<Answer>(events[echo].what), *keys).empty();
  });
}

// Rule: echo-keys
void judge_echoes(const PlayerMessages& exchange, sender::Tallies& server) {
  using capture_check::CannotTell;
  const capture_check::PlayerLog& log = exchange.log;
  for (const capture_check::Question& question : bare_questions_in(log, pair_echoes(log))) {
    if (question.kind != capture_check::EvidenceKind::Echo || question.cannot_tell == CannotTell::Unpaired ||
        question.cannot_tell == CannotTell::ServerControl)
      continue;
    const PlayerEvent& echo = log.events[question.echo_event];
    const Answer& answer = std::get<Answer>(echo.what);
    const ClientAction& keys = **std::ranges::lower_bound(
        exchange.keys, question.sent.order, {}, [](const ClientAction* each) { return each->message.order; });
    const auto in_frame = std::ranges::equal_range(
        exchange.movements, echo.frame, {}, [](const ServerMovement& each) { return each.message.frame; });
    const auto sent = std::ranges::find(in_frame, answer.movement,
                                        [](const ServerMovement& each) { return each.sent.movement_seq; });
    if (!keys.is_sound || sent == in_frame.end() || keys.seconds_since(sent->message) < -1) continue;
    const std::string_view misfit = misfit_of(answer, question.sent);
    server.judge(Rule::EchoKeys,
                 misfit.empty() || fits_keys_nearby(log.events, question.keys_event, question.echo_event),
                 sent->message, [&] {
                   return fmt::format("its {} is not that of the keys in frame {}", misfit,
                                      keys.message.frame);
                 });
  }
}

// Rule: echo-autonomous
void judge_control(const PlayerMessages& exchange, sender::Tallies& server) {
  for (const auto& [message, sent] : exchange.movements) {
    if (sent.autonomous != 0 || sent.movement.type != wire::MovementKind::Interpreted) continue;
    const wire::InterpretedState& state = sent.movement.state;
    const auto forward_is = [&](Motion motion) { return state.forward_command == wire_index(motion); };
    const bool moves = forward_is(Motion::WalkForward) || forward_is(Motion::WalkBackwards) ||
                       forward_is(Motion::RunForward) || state.sidestep_command.value_or(0) != 0 ||
                       state.turn_command.value_or(0) != 0;
    server.judge(Rule::EchoAutonomous, !moves, message,
                 "it moves the player, and is not marked as autonomous");
  }
}

// Rule: echo-run-rate
void judge_run_rates(const PlayerMessages& exchange, std::span<const SettledJump> jumps,
                     sender::Tallies& server) {
  constexpr float kRunSpeed = 4, kTolerance = 0.002F;
  std::vector<std::pair<std::uint32_t, float>> echoed;  // Frames and rates.
  for (const auto& [message, sent] : exchange.movements) {
    const wire::InterpretedState& state = sent.movement.state;
    if (sent.autonomous != 0 && state.forward_command == wire_index(Motion::RunForward))
      echoed.emplace_back(message.frame, state.forward_speed.value_or(1));
  }
  for (const auto& [jump, keys] : jumps) {
    const float forward = jump->jump()->velocity[1];
    const auto after = std::ranges::lower_bound(echoed, std::pair(jump->message.frame, 0.0F));
    if (forward <= 3.2F || keys->keys()->state.sidestep_command.value_or(0) != 0 || after == echoed.begin() ||
        after == echoed.end() || after->second != after[-1].second)
      continue;
    server.judge(
        Rule::EchoRunRate, std::abs(forward / kRunSpeed - after->second) <= kTolerance, jump->message, [&] {
          return fmt::format(
              "the client jumps at a run rate of {:.4g}, and the server echoes {:.4g}; either may be wrong",
              forward / kRunSpeed, after->second);
        });
  }
}

// Rule: jump-vector
void judge_velocities(const PlayerMessages& exchange, sender::Tallies& server) {
  constexpr double kAnswerSeconds = 0.5;
  const ClientActions& jumps = exchange.jumps;
  for (std::size_t nth = 0; nth < jumps.size(); ++nth) {
    const ClientAction& jump = *jumps[nth];
    const auto is_near = [&](const wire::Message& other) {
      return std::abs(jump.seconds_since(other)) <= kAnswerSeconds;
    };
    if (!jump.is_sound || (nth > 0 && is_near(jumps[nth - 1]->message)) ||
        (nth + 1 < jumps.size() && is_near(jumps[nth + 1]->message)))
      continue;
    const auto end = exchange.velocities.end();
    const auto answer =
        std::ranges::upper_bound(exchange.velocities, jump.message.frame, {},
                                 [](const ServerVelocity& each) { return each.message.frame; });
    if (answer == end || !is_near(answer->message) || (answer + 1 != end && is_near(answer[1].message)))
      continue;
    const auto [w, x, y, z] = jump.pose().position.rotation;
    const auto as_vector = [](const wire::Vector& parts) { return Vec3{parts[0], parts[1], parts[2]}; };
    const Vec3 wanted = Quat{w, x, y, z}.rotate(as_vector(jump.jump()->velocity));
    const bool is_close =
        distance(wanted, as_vector(answer->velocity)) <= 0.05 + 0.25 * std::hypot(wanted.x, wanted.y);
    server.judge(Rule::JumpVector, is_close, answer->message, [&] {
      return fmt::format("the Jump in frame {} comes to ({:.2f}, {:.2f}, {:.2f}) in the world's axes",
                         jump.message.frame, wanted.x, wanted.y, wanted.z);
    });
  }
}

}  // namespace

void judge_answers(const PlayerMessages& exchange, std::span<const SettledJump> jumps,
                   sender::Tallies& server) {
  judge_echoes(exchange, server);
  judge_control(exchange, server);
  judge_run_rates(exchange, jumps, server);
  judge_velocities(exchange, server);
}

}  // namespace acreplay::audit
