// The rules about several of a client's messages. Each is broken at the last of them.
#include <fmt/format.h>

#include <map>

#include "harness/checks/audit/object_watch.h"
#include "harness/checks/audit/player_messages.h"
#include "harness/sources/capture/stamp.h"
#include "harness/sources/capture/wire_values.h"

namespace acreplay::audit {
namespace {

using from_capture::stamp_is_newer, sender::Rule;

// Calls `judge` with each `Count` that stand in a row.
template <std::size_t Count>
void for_each_row(const ClientActions& actions, const auto& judge) {
  for (std::size_t first = 0; first + Count <= actions.size(); ++first) {
    [&]<std::size_t... Nth>(std::index_sequence<Nth...>) {
      judge(*actions[first + Nth]...);
    }(std::make_index_sequence<Count>());
  }
}

std::array<std::uint16_t, 4> stamps_of(const ClientAction& action) {  // By EchoedStamp.
  const wire::StampedPosition& pose = action.pose();
  return {pose.instance_seq, pose.server_control_seq, pose.teleport_seq, pose.force_position_seq};
}

bool was_not_moved_between(const wire::StampedPosition& a, const wire::StampedPosition& b) {
  return a.teleport_seq == b.teleport_seq && a.force_position_seq == b.force_position_seq;
}

bool shows_command(const wire::MoveToState& keys) {
  return from_capture::keys_of(keys.state).shows_command();
}

class ClientJudge {
 public:
  ClientJudge(const PlayerMessages& exchange, sender::Tallies& client)
      : exchange_(exchange), client_(client) {}

  std::vector<SettledJump> judge() {
    judge_stamps();
    judge_teleports();
    judge_reports();
    judge_gaps();
    judge_listed_actions();
    judge_heartbeat();
    judge_keys_in_move_tos();
    judge_run_key();
    judge_charges();
    judge_roots();
    return judge_axes();
  }

 private:
  // Stamps.

  // Empty if none of them is wrong.
  std::string wrong_stamp_in(const ClientAction& action) const {
    constexpr std::int64_t kLatestUs = 2'000'000;
    constexpr std::array<std::string_view, 4> kNames{"instance", "server-control", "teleport", "force"};
    const std::array<std::uint16_t, 4> sent = stamps_of(action);
    const std::int64_t now = action.message.time_us;
    for (std::size_t which = 0; which < sent.size(); ++which) {
      const std::vector<GivenStamp>& given = exchange_.stamps[which];
      const auto counts = [&](const GivenStamp& stamp) {
        return which == raw(EchoedStamp::Instance) || stamp.instance == sent[0];
      };
      const auto is_ahead = [&](const GivenStamp& stamp) {
        return counts(stamp) && stamp_is_newer(stamp.value, sent[which]);
      };
      const auto old_end = std::ranges::lower_bound(given, now - kLatestUs, {}, &GivenStamp::time_us);
      if (old_end - given.begin() >= 2 && is_ahead(old_end[-1]) && is_ahead(old_end[-2]))
        return fmt::format("its {} stamp is {}, and the server had given {}", kNames[which], sent[which],
                           old_end[-1].value);
      const auto next =
          std::ranges::upper_bound(old_end, given.end(), now + kLatestUs, {}, &GivenStamp::time_us);
      if (next != given.end() && counts(*next) && stamp_is_newer(sent[which], next->value))
        return fmt::format("its {} stamp is {}, and the server has reached only {}", kNames[which],
                           sent[which], next->value);
    }
    return {};
  }

  // Rule: stamps-echoed
  void judge_stamps() {
    if (exchange_.stamps[raw(EchoedStamp::Instance)].empty()) return;
    std::size_t in_a_row = 0;
    for (const ClientAction* action : exchange_.motions) {
      const std::string wrong = wrong_stamp_in(*action);
      in_a_row = wrong.empty() ? 0 : in_a_row + 1;
      client_.judge(Rule::StampsEchoed, in_a_row < 3, action->message,
                    [&] { return wrong + "; it is the third wrong one in a row"; });
    }
  }

  // Rule: teleport-answer
  void judge_teleports() {
    constexpr std::int64_t kArrivalUs = 2'000'000;
    for_each_row<2>(exchange_.motions, [&](const ClientAction& before, const ClientAction& action) {
      if (!stamp_is_newer(action.pose().teleport_seq, before.pose().teleport_seq) ||
          !action.is_linked_to(before) || action.pose().instance_seq != before.pose().instance_seq)
        return;
      const auto created =
          std::ranges::lower_bound(exchange_.creations_us, action.message.time_us - kArrivalUs);
      if (created != exchange_.creations_us.end() && *created <= action.message.time_us + kArrivalUs) return;
      client_.judge(Rule::TeleportAnswer, action.keys() != nullptr, action.message,
                    "the first message after a teleport must be a MoveToState, and this is not");
    });
  }

  // Reports.

  // Rules: report-repeat, report-rate
  void judge_reports() {
    for_each_row<3>(exchange_.reports, [&](const ClientAction& first, const ClientAction& second,
                                           const ClientAction& third) {
      const auto is_like_first = [&](const ClientAction& other) {
        return other.pose().position == first.pose().position && stamps_of(other) == stamps_of(first);
      };
      if (third.is_linked_to(first))
        client_.judge(Rule::ReportRepeat, !is_like_first(second) || !is_like_first(third), third.message,
                      "it is the third position report in a row of one position");
    });
    for_each_row<5>(exchange_.reports, [&](const ClientAction& first, const auto&... others) {
      const auto is_level_with_first = [&](const wire::StampedPosition& other) {
        const wire::Position& start = first.pose().position;
        return other.position.cell == start.cell &&
               std::abs(other.position.origin[2] - start.origin[2]) <= 0.001F &&
               was_not_moved_between(first.pose(), other);
      };
      if (!(is_level_with_first(others.pose()) && ...)) return;
      const ClientAction& last = *std::array{&others...}.back();
      const double seconds = last.seconds_since(first.message);
      client_.judge(Rule::ReportRate, seconds > 2.5, last.message,
                    [&] { return fmt::format("it is the fifth position report in {:.2f} s", seconds); });
    });
  }

  // Rule: report-missing
  void judge_gaps() {
    for_each_row<2>(exchange_.motions, [&](const ClientAction& before, const ClientAction& action) {
      const bool had_contact =
          (before.keys() && before.keys()->contact) || (before.report() && before.report()->contact != 0);
      if (!had_contact || !action.is_linked_to(before) ||
          !was_not_moved_between(before.pose(), action.pose()))
        return;
      const Vec3 way = from_capture::exact_position(action.pose().position) -
                       from_capture::exact_position(before.pose().position);
      const double metres = std::sqrt(way.x * way.x + way.y * way.y),
                   seconds = action.seconds_since(before.message);
      if (metres <= 3 || way.z <= -2) return;
      client_.judge(Rule::ReportMissing, seconds <= 2.5, action.message, [&] {
        return fmt::format("the player has gone {:.1f} m in {:.1f} s without a position report", metres,
                           seconds);
      });
    });
  }

  // Keys.

  // Rule: raw-action
  void judge_listed_actions() {
    ActionStamps stamps;
    for (const ClientAction* keys : exchange_.keys) {
      for (const wire::Action& action : keys->keys()->state.actions) {
        const bool has_new_stamp = stamps.take(action);
        client_.judge(Rule::RawAction, keys->message,
                      !sender::is_action_index(action.command)
                          ? "a command in its list of actions is no action"
                      : !action.autonomous ? "an action is not marked as autonomous"
                      : action.speed != 1  ? "an action's speed is not 1"
                      : !has_new_stamp     ? "an action's stamp is not new"
                                           : "");
      }
      stamps.end_list(keys->keys()->state.actions);
    }
  }

  const ClientAction* jump_after(const ClientAction& action) const {
    const auto next = std::ranges::upper_bound(exchange_.jumps, &action);
    return next == exchange_.jumps.end() ? nullptr : *next;
  }

  // Rule: keys-heartbeat
  void judge_heartbeat() {
    for_each_row<3>(exchange_.keys, [&](const ClientAction& first, const ClientAction& second,
                                        const ClientAction& third) {
      const ClientAction* jump = jump_after(first);
      if (!third.is_linked_to(first) || (jump != nullptr && jump < &third)) return;
      const auto is_like_first = [&](const ClientAction& other) {
        return other.keys()->state == first.keys()->state &&
               other.keys()->long_jump == first.keys()->long_jump && stamps_of(other) == stamps_of(first);
      };
      const double gap = second.seconds_since(first.message);
      const bool is_even = gap >= 0.03 && std::abs(third.seconds_since(second.message) - gap) <= 0.1 * gap;
      client_.judge(Rule::KeysHeartbeat, !is_even || !is_like_first(second) || !is_like_first(third),
                    third.message,
                    [&] { return fmt::format("the same keys are sent a third time, every {:.2f} s", gap); });
    });
  }

  // Rule: keys-in-move-to
  void judge_keys_in_move_tos() {
    std::map<std::pair<std::uint16_t, std::uint16_t>, const wire::Message*>
        move_tos;  // By instance and stamp.
    auto next = exchange_.movements.begin();
    for_each_row<2>(exchange_.keys, [&](const ClientAction& before, const ClientAction& action) {
      for (; next != exchange_.movements.end() && next->message.frame < action.message.frame; ++next) {
        const wire::MovementKind type = next->sent.movement.type;
        if (type == wire::MovementKind::MoveToObject || type == wire::MovementKind::MoveToPosition)
          move_tos[{next->sent.instance_seq, next->sent.server_control_seq}] = &next->message;
      }
      const wire::MoveToState& keys = *action.keys();
      if (keys.server_control_seq == before.pose().server_control_seq) return;
      const auto move_to = move_tos.extract({keys.instance_seq, keys.server_control_seq});
      if (!move_to || !action.is_linked_to(before) || keys.teleport_seq != before.pose().teleport_seq) return;
      const double seconds = action.seconds_since(*move_to.mapped());
      if (seconds > 10) return;
      const bool is_pressed = shows_command(keys) || keys.long_jump || !keys.state.actions.empty();
      client_.judge(Rule::KeysInMoveTo, seconds >= 0.15 && is_pressed, action.message, [&] {
        return fmt::format("keys{} come {:.2f} s after the move-to in frame {}",
                           is_pressed ? "" : " that show nothing", seconds, move_to.mapped()->frame);
      });
    });
  }

  // It may also be the action that was lost.
  bool jump_may_follow(const ClientAction& keys) const {
    constexpr double kLongestCharge = 3;
    const ClientAction* jump = jump_after(keys);
    if (jump != nullptr && jump->seconds_since(keys.message) <= kLongestCharge) return true;
    const auto next_chain = std::ranges::upper_bound(exchange_.actions, keys.chain, {}, &ClientAction::chain);
    return next_chain != exchange_.actions.end() &&
           next_chain[-1].seconds_since(keys.message) <= kLongestCharge;
  }

  // Rule: run-key-sent
  void judge_run_key() {
    for_each_row<2>(exchange_.keys, [&](const ClientAction& before, const ClientAction& action) {
      const wire::MoveToState &old = *before.keys(), &keys = *action.keys();
      const auto key_of = [](const wire::MoveToState& sent) {
        return sent.state.hold_key.value_or(raw(HoldKey::None));
      };
      if (key_of(keys) == key_of(old) || !action.is_linked_to(before) ||
          stamps_of(action) != stamps_of(before) || !shows_command(keys))
        return;
      wire::RawState but_for_the_key = keys.state;
      but_for_the_key.hold_key = old.state.hold_key;
      but_for_the_key.flags = old.state.flags;
      const bool differs = but_for_the_key != old.state || keys.long_jump != old.long_jump;
      client_.judge(Rule::RunKeySent, differs || jump_may_follow(action), action.message,
                    "only the hold key has changed since the last keys");
    });
  }

  // Jumps.

  // Rule: jump-charge
  void judge_charges() {
    constexpr double kTolerance = 0.15;
    constexpr std::ptrdiff_t kMostActionsInCharge = 1000;
    for (const ClientAction* jump : exchange_.jumps) {
      const double extent = jump->jump()->extent;
      if (!jump->is_sound || extent >= 1) continue;
      bool was_charged = false;
      for (const ClientAction* action = jump;
           action != exchange_.actions.data() && jump - action < kMostActionsInCharge;) {
        // The time of one that was held up says nothing.
        if (!jump->is_linked_to(*--action) || action->message.overtaken || jump->message.overtaken) break;
        const double before = jump->seconds_since(action->message);
        was_charged |= action->keys() != nullptr &&
                       std::min(std::abs(before - extent), std::abs(before - 0.8 * extent)) <= kTolerance;
        if (before < extent + 0.2) continue;
        client_.judge(Rule::JumpCharge, was_charged, jump->message, [&] {
          return fmt::format("no keys were sent when its charge began, {:.2f} s before", extent);
        });
        break;
      }
    }
  }

  // Rule: jump-root
  void judge_roots() {
    ClientActions high;
    std::ranges::copy_if(exchange_.jumps, std::back_inserter(high), [](const ClientAction* jump) {
      return jump->is_sound && jump->jump()->velocity[2] > 2.63F;
    });
    for_each_row<3>(high, [&](const auto&... jumps) {
      std::array ratios{jumps.jump()->velocity[2] / std::sqrt(double{jumps.jump()->extent})...};
      std::ranges::sort(ratios);
      const bool two_agree = ratios[0] >= 0.99 * ratios[1] || ratios[1] >= 0.99 * ratios[2];
      client_.judge(Rule::JumpRoot, two_agree, std::array{&jumps...}.back()->message, [&] {
        return fmt::format("by the last three jumps, a full one rises at {:.3g}, {:.3g} and {:.3g} m/s",
                           ratios[0], ratios[1], ratios[2]);
      });
    });
  }

  static bool shows_a_press(const ClientAction& before, const ClientAction& action) {
    if (!action.is_linked_to(before) || action.pose().server_control_seq != before.pose().server_control_seq)
      return false;
    const from_capture::AxisKeys old = from_capture::keys_of(before.keys()->state).axes,
                                 now = from_capture::keys_of(action.keys()->state).axes;
    return !std::ranges::equal(now, old, [](const auto& key, const auto& was) {
      return !key.active() || key.command == was.command;
    });
  }

  // Rule: jump-axes
  std::vector<SettledJump> judge_axes() {
    std::vector<SettledJump> kept;
    const ClientAction* last_keys = nullptr;
    std::optional<std::uint16_t> player_has_control;  // The stamp under which a key was pressed.
    for (const ClientAction* action : exchange_.motions) {
      const std::uint16_t control = action->pose().server_control_seq;
      if (action->keys() != nullptr) {
        if (player_has_control != control && last_keys != nullptr && shows_a_press(*last_keys, *action))
          player_has_control = control;
        last_keys = action;
      }
      if (action->jump() == nullptr || !action->is_sound || player_has_control != control ||
          !last_keys->is_sound || !action->is_linked_to(*last_keys))
        continue;
      const wire::RawState& held = last_keys->keys()->state;
      const auto fits = [](float speed, std::optional<std::uint32_t> key, Motion positive, Motion negative) {
        return std::abs(speed) <= 0.01F || key == raw(speed > 0 ? positive : negative);
      };
      const wire::Vector& velocity = action->jump()->velocity;
      const bool x_fits =
          fits(velocity[0], held.sidestep_command, Motion::SideStepRight, Motion::SideStepLeft);
      const bool y_fits = fits(velocity[1], held.forward_command, Motion::WalkForward, Motion::WalkBackwards);
      const auto fault = [&] {
        return fmt::format(
            "the jump's velocity in {} is {:.4g} m/s, but the keys in frame {} hold no such {}",
            x_fits ? 'y' : 'x', velocity[x_fits ? 1 : 0], last_keys->message.frame,
            x_fits ? "walk" : "sidestep");
      };
      if (client_.judge(Rule::JumpAxes, x_fits && y_fits, action->message, fault))
        kept.push_back({action, last_keys});
    }
    return kept;
  }

  const PlayerMessages& exchange_;
  sender::Tallies& client_;
};

}  // namespace

std::vector<SettledJump> judge_client(const PlayerMessages& exchange, sender::Tallies& client) {
  return ClientJudge(exchange, client).judge();
}

}  // namespace acreplay::audit
