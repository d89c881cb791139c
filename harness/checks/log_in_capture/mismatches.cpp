#include "harness/checks/log_in_capture/mismatches.h"

#include <algorithm>
#include <cstdlib>
#include <deque>

#include "decoders/trace/call_text.h"

namespace acreplay::log_in_capture {
namespace {

// For so long after a difference that we cannot tell, the two sides may rightly be in different states.
constexpr std::uint32_t kSettlingTicks = 60;

bool is_float_only(Function function, FieldMask fields) {
  return std::ranges::all_of(fields_in(fields),
                             [&](std::size_t field) { return is_float_field(function, field); });
}

bool is_near(std::uint32_t tick, std::uint32_t other) {
  return std::max(tick, other) - std::min(tick, other) <= kSettlingTicks;
}

}  // namespace

class MismatchClassifier::Pass {
 public:
  Pass(const MismatchClassifier& classifier, const LaneFit& fit)
      : classifier_(classifier),
        replay_(classifier.replay_),
        fit_(fit),
        moves_(fit.path.moves),
        fates_(moves_.size()) {}

  std::vector<Mismatch> run() && {
    excuse_gaps();
    if (fit_.is_mixed) excuse_reordering();
    excuse_floating_calls();
    const std::vector<Cluster> clusters = cluster_the_rest();
    for (std::size_t i = 0; i < clusters.size(); ++i) {
      const std::optional<CannotTellCall> cannot_tell = cannot_tell_cluster(clusters, i);
      for (const std::size_t move : clusters[i].moves) fates_[move].cannot_tell = cannot_tell;
      if (cannot_tell)
        unsettled_ = Unsettled{*cannot_tell, group_near(clusters[i].moves.back()).tick,
                               moves_[clusters[i].moves.back()].track};
    }
    return mismatches();
  }

 private:
  struct Fate {
    bool is_gap = false;
    std::optional<CannotTellCall> cannot_tell;
  };
  // What is unmatched in one group of the replay; or a run of calls that the log has between two.
  struct Cluster {
    std::optional<std::uint32_t> group;
    std::vector<std::size_t> moves;
  };
  struct Unsettled {
    CannotTellCall cannot_tell;
    std::uint32_t tick, place;
  };

  bool is_open(std::size_t move) const {
    return moves_[move].kind != Move::Kind::Match && !fates_[move].is_gap && !fates_[move].cannot_tell;
  }
  bool has_logged(std::size_t move) const { return moves_[move].kind != Move::Kind::OnlyInReplay; }
  bool has_replayed(std::size_t move) const { return moves_[move].kind != Move::Kind::OnlyInLog; }
  const LogToken& logged(std::size_t move) const { return fit_.log[moves_[move].log]; }
  const TrackToken& replayed(std::size_t move) const { return fit_.track[moves_[move].track]; }
  const Token& subject(std::size_t move) const {
    return has_logged(move) ? static_cast<const Token&>(logged(move)) : replayed(move);
  }
  const CallGroup& group_near(std::size_t move) const { return replay_.group_at(replayed(move).call); }
  FieldMask changed_fields(std::size_t move) const {
    if (moves_[move].kind != Move::Kind::Change) return 0;
    return classifier_.matcher_.differing(logged(move), replayed(move));
  }

  // A gap is counted in retail's calls, so it need only cover those that the replay is sure of.
  void excuse_gaps() {
    for (std::size_t begin = 0, end = 0; begin < moves_.size(); begin = std::max(end, begin + 1)) {
      std::uint64_t sure = 0;
      for (end = begin; end < moves_.size() && !has_logged(end); ++end) {
        if (!replayed(end).floats && !group_near(end).cannot_tell) ++sure;
      }
      const std::uint32_t next = moves_[begin].log;
      const std::uint64_t gap = next < fit_.log.size() ? fit_.log[next].gap_before : fit_.gap_after;
      for (std::size_t move = begin; move < end && gap > 0; ++move)
        fates_[move].is_gap = sure <= gap || move - begin < gap;
    }
  }

  // A call that each side has without a partner, in different groups at about the same time, has only moved.
  void excuse_reordering() {
    constexpr std::size_t kMostWaiting = 512;
    std::deque<std::size_t> of_log, of_replay;
    std::vector<bool> logged_moved(moves_.size()), replayed_moved(moves_.size());
    const auto settle = [&](std::size_t move, std::deque<std::size_t>& waiting,
                            std::deque<std::size_t>& others, bool is_logged) {
      const auto partner = std::ranges::find_if(others, [&](std::size_t other) {
        return is_logged ? has_moved(move, other) : has_moved(other, move);
      });
      if (partner == others.end()) {
        waiting.push_back(move);
        if (waiting.size() > kMostWaiting) waiting.pop_front();
        return;
      }
      logged_moved[is_logged ? move : *partner] = replayed_moved[is_logged ? *partner : move] = true;
      others.erase(partner);
    };
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      if (is_open(move) && has_logged(move)) settle(move, of_log, of_replay, true);
      if (is_open(move) && has_replayed(move)) settle(move, of_replay, of_log, false);
    }
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      // Near an end, the replay's call may have moved out of the log.
      const bool replayed_is_settled =
          !has_replayed(move) || replayed_moved[move] || (logged_moved[move] && is_near_an_end(move));
      if (replayed_is_settled && (!has_logged(move) || logged_moved[move]))
        fates_[move].cannot_tell = CannotTellCall::ObjectOrder;
    }
  }

  bool is_near_an_end(std::size_t move) const {
    const std::uint32_t tick = group_near(move).tick;
    return is_near(tick, group_near(0).tick) || is_near(tick, group_near(moves_.size() - 1).tick);
  }

  bool has_moved(std::size_t in_log, std::size_t in_replay) const {
    const bool in_one_group = &group_near(in_log) == &group_near(in_replay) && is_inside_group(in_log);
    return logged(in_log).function == replayed(in_replay).function && !in_one_group &&
           is_near(group_near(in_log).tick, group_near(in_replay).tick) &&
           classifier_.matcher_.differing(logged(in_log), replayed(in_replay)) == 0;
  }

  void excuse_floating_calls() {
    std::vector<std::size_t> excused;
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      if (is_open(move) && subject(move).floats && !is_wrong_completion(move)) excused.push_back(move);
    }
    for (const std::size_t move : excused)
      fates_[move].cannot_tell = cannot_tell_of(subject(move).function, true);
  }

  // Completions may come early or late, but in the same order. One of another motion, amid agreement, is
  // wrong.
  bool is_wrong_completion(std::size_t move) const {
    constexpr std::size_t kReach = 40;
    constexpr FieldMask kMotion = field_bit(*info(Function::CPhysicsObj_MotionDone).find_field("motion"));
    if (subject(move).function != Function::CPhysicsObj_MotionDone || !has_logged(move)) return false;
    if (has_replayed(move) ? (changed_fields(move) & kMotion) == 0 : may_be_early_or_late(move, kMotion))
      return false;
    for (std::size_t other = move - std::min(move, kReach); other < std::min(moves_.size(), move + kReach);
         ++other) {
      if (other != move && moves_[other].kind != Move::Kind::Match && !fates_[other].is_gap) return false;
    }
    return true;
  }

  // Whether the replay completes that motion too, with no matched completion in between.
  bool may_be_early_or_late(std::size_t move, FieldMask motion) const {
    constexpr std::int64_t kReach = 5000;
    const auto is_matched = [this](std::uint32_t place) {
      return std::ranges::count(std::ranges::equal_range(moves_, place, {}, &Move::track), Move::Kind::Match,
                                &Move::kind) > 0;
    };
    for (const std::int64_t way : {-1, 1}) {
      const std::int64_t start = std::int64_t{moves_[move].track} + std::min<std::int64_t>(way, 0);
      for (std::int64_t at = start; at >= 0 && std::abs(at - start) < kReach; at += way) {
        const auto place = static_cast<std::uint32_t>(at);
        const TrackToken& call = fit_.track[place];
        if (call.is_end) break;
        if (call.function != Function::CPhysicsObj_MotionDone) continue;
        if (is_matched(place) && !fit_.is_mixed) break;
        if (fit_.is_mixed && !is_near(replay_.group_at(call.call).tick, group_near(move).tick)) break;
        if (!is_matched(place) && (classifier_.matcher_.differing(logged(move), call) & motion) == 0)
          return true;
      }
    }
    return false;
  }

  bool is_inside_group(std::size_t move) const {
    return has_replayed(move) || (replayed(move).group_length == 0 && !replayed(move).is_end);
  }

  std::vector<Cluster> cluster_the_rest() const {
    std::vector<Cluster> clusters;
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      if (!is_open(move)) continue;
      const auto group =
          is_inside_group(move) ? std::optional(replay_.group_of_call[replayed(move).call]) : std::nullopt;
      const bool goes_on = !clusters.empty() && clusters.back().group == group &&
                           (group || moves_[clusters.back().moves.back()].track == moves_[move].track);
      if (!goes_on) clusters.push_back({group});
      clusters.back().moves.push_back(move);
    }
    return clusters;
  }

  std::optional<CannotTellCall> cannot_tell_cluster(const std::vector<Cluster>& clusters,
                                                    std::size_t index) const {
    const Cluster& cluster = clusters[index];
    const std::size_t first = cluster.moves.front();
    if (const auto own = cluster.group ? cannot_tell_group(cluster) : cannot_tell_extra_calls(cluster))
      return own;
    if (fit_.is_mixed && (cluster.group || cluster.moves.size() > 1) && has_crossed_an_end(cluster))
      return CannotTellCall::ObjectOrder;
    const bool is_unsettled = unsettled_ && (is_near(unsettled_->tick, group_near(first).tick) ||
                                             moves_[first].track == unsettled_->place);
    if (is_unsettled) return unsettled_->cannot_tell;
    // Calls that stand in for a group of the replay that we cannot tell.
    if (!cluster.group && index + 1 < clusters.size() && clusters[index + 1].group &&
        moves_[clusters[index + 1].moves.front()].track == moves_[first].track) {
      return cannot_tell_group(clusters[index + 1]);
    }
    return std::nullopt;
  }

  // Another order of the objects may carry a group past either end of the log, and bring one in from there.
  bool has_crossed_an_end(const Cluster& cluster) const {
    constexpr std::size_t kContext = 2;
    const CallGroup& group = group_near(cluster.moves.front());
    std::size_t first = cluster.moves.front(), last = cluster.moves.back();
    for (std::size_t more = 0; more < kContext && cluster.group; ++more) {
      if (first > 0 && &group_near(first - 1) == &group) --first;
      if (last + 1 < moves_.size() && &group_near(last + 1) == &group) ++last;
    }
    const auto calls = fit_.log.subspan(moves_[first].log,
                                        moves_[last].log + (has_logged(last) ? 1 : 0) - moves_[first].log);
    const auto is_in_reach = [&](std::uint32_t place) {
      return !fit_.track[place].is_end && is_near(replay_.group_at(fit_.track[place].call).tick, group.tick);
    };
    for (std::uint32_t place = moves_.front().track; place > 0 && is_in_reach(place - 1); --place) {
      if (stand_at(calls, place - 1)) return true;
    }
    for (std::uint32_t place = moves_.back().track; is_in_reach(place); ++place) {
      if (place > moves_.back().track && stand_at(calls, place)) return true;
    }
    return false;
  }

  bool stand_at(std::span<const LogToken> calls, std::uint32_t place) const {
    return std::ranges::all_of(calls, [&](const LogToken& call) {
      const TrackToken& there = fit_.track[place++];
      return !there.is_end && there.function == call.function &&
             classifier_.matcher_.differing(call, there) == 0;
    });
  }

  // What we cannot tell in a group changes all that follows from it. One wrong call amid right ones is real.
  std::optional<CannotTellCall> cannot_tell_group(const Cluster& cluster) const {
    const std::optional<CannotTellCall> cannot_tell = replay_.groups[*cluster.group].cannot_tell;
    if (!cannot_tell || subject(cluster.moves.front()).floats) return std::nullopt;
    const std::size_t first = cluster.moves.front();
    const bool is_whole_group = !has_logged(first) && stands_alone(first);
    if (cluster.moves.size() == 1 && !is_whole_group) {
      const bool is_steering =
          cannot_tell == CannotTellCall::MoveTo && moves_[first].kind == Move::Kind::Change &&
          (stands_alone(first) || is_float_only(subject(first).function, changed_fields(first)));
      return is_steering ? cannot_tell : std::nullopt;
    }
    // The commands that a MoveToState shows are certain, though not all that went with them.
    const auto changes_command = [this](std::size_t move) {
      return moves_[move].kind == Move::Kind::Change &&
             !is_float_only(subject(move).function, changed_fields(move));
    };
    const auto is_change = [this](std::size_t move) { return moves_[move].kind == Move::Kind::Change; };
    if (cannot_tell == CannotTellCall::PlayerInput && std::ranges::all_of(cluster.moves, is_change) &&
        std::ranges::any_of(cluster.moves, changes_command)) {
      return std::nullopt;
    }
    return cannot_tell;
  }

  // Whether the replay's call is all that is compared of its group, but for floating calls.
  bool stands_alone(std::size_t move) const {
    std::uint32_t place = moves_[move].track;
    while (fit_.track[place].group_length == 0) --place;
    std::size_t fixed = 0;
    for (std::uint32_t i = 0; i < fit_.track[place].group_length; ++i)
      fixed += fit_.track[place + i].floats ? 0 : 1;
    return fixed == 1;
  }

  std::optional<CannotTellCall> cannot_tell_extra_calls(const Cluster& cluster) const {
    const std::size_t first = cluster.moves.front();
    const std::uint32_t place = moves_[first].track;
    if (cluster.moves.size() == 1 && !classifier_.stand_alone_.has(subject(first).function))
      return std::nullopt;
    const bool opens_lane = place == 0 || fit_.track[place - 1].is_end;
    const CallGroup& after = group_near(first);
    const CallGroup& before = opens_lane ? after : replay_.group_at(fit_.track[place - 1].call);

    if (opens_lane && first == 0 &&
        (after.cannot_tell == CannotTellCall::OutsideCapture || is_near(after.tick, 0)))
      return CannotTellCall::OutsideCapture;
    if (replayed(first).is_end && cluster.moves.back() + 1 == moves_.size() &&
        is_near(before.tick, replay_.ticks)) {
      return CannotTellCall::OutsideCapture;
    }
    if (std::ranges::any_of(cluster.moves, [this](std::size_t move) { return shows_falling(logged(move)); }))
      return CannotTellCall::Ground;
    if (may_be_made_anew(before, after, replayed(first).is_end)) return CannotTellCall::FarAway;
    for (const CallGroup* beside : {&before, &after}) {
      if (beside->cannot_tell == CannotTellCall::MoveTo || beside->cannot_tell == CannotTellCall::FarAway)
        return beside->cannot_tell;
    }
    if (fit_.is_mixed || after.object == classifier_.player_) return CannotTellCall::PlayerInput;
    return std::nullopt;
  }

  bool may_be_made_anew(const CallGroup& before, const CallGroup& after, bool is_last) const {
    const auto& all = replay_.possible_creations;
    for (auto each = std::ranges::lower_bound(all, before.tick, {}, &from_capture::PossibleCreation::tick);
         each != all.end() && (is_last || each->tick <= after.tick); ++each) {
      if (fit_.is_mixed || each->object == after.object) return true;
    }
    return false;
  }

  bool shows_falling(const LogToken& call) const {
    return call.function == Function::CMotionInterp_HitGround ||
           call.function == Function::CMotionInterp_LeaveGround ||
           classifier_.matcher_.log()[call.call].field("motion") == FieldValue::of(Motion::Falling);
  }

  std::vector<Mismatch> mismatches() const {
    std::vector<Mismatch> found;
    std::optional<std::uint32_t> last_agreed;
    bool follows_on = false;
    std::size_t agreed = 0, in_step = 0;
    for (std::size_t move = 0; move < moves_.size(); ++move) {
      const Move& made = moves_[move];
      if (made.kind == Move::Kind::Match) {
        last_agreed = replayed(move).call;
        ++agreed;
        for (; in_step < found.size(); ++in_step) found[in_step].back_in_step = logged(move).call;
        follows_on = false;
      }
      if (made.kind == Move::Kind::Match || fates_[move].is_gap) continue;
      const bool log_goes_on = made.log < fit_.log.size();
      found.push_back({.kind = made.kind,
                       .logged = log_goes_on ? std::optional(logged(move).call) : std::nullopt,
                       .replayed = replayed(move).is_end ? std::nullopt : std::optional(replayed(move).call),
                       .near_logged = log_goes_on        ? logged(move).call
                                      : fit_.log.empty() ? 0
                                                         : fit_.log.back().call,
                       .near_replayed = replayed(move).call,
                       .last_agreed = last_agreed,
                       .agreed = agreed,
                       .fields = changed_fields(move),
                       .follows_on = follows_on && found.back().cannot_tell == fates_[move].cannot_tell,
                       .cannot_tell = fates_[move].cannot_tell});
      follows_on = true;
    }
    return found;
  }

  const MismatchClassifier& classifier_;
  const GroupedReplay& replay_;
  const LaneFit& fit_;
  const std::vector<Move>& moves_;
  std::vector<Fate> fates_;
  std::optional<Unsettled> unsettled_;
};

MismatchClassifier::MismatchClassifier(const GroupedReplay& replay, const TokenMatcher& matcher,
                                       std::span<const Token> calls, ObjectId player)
    : replay_(replay), matcher_(matcher), player_(player) {
  std::vector<std::uint32_t> fixed_calls(replay.groups.size());
  for (const Token& call : calls) fixed_calls[replay.group_of_call[call.call]] += call.floats ? 0 : 1;
  for (const Token& call : calls) {
    if (!call.floats && fixed_calls[replay.group_of_call[call.call]] == 1) stand_alone_.add(call.function);
  }
}

std::vector<Mismatch> MismatchClassifier::classify(const LaneFit& fit) const {
  return Pass(*this, fit).run();
}

}  // namespace acreplay::log_in_capture
