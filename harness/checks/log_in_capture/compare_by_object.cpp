#include "harness/checks/log_in_capture/compare_by_object.h"

#include <algorithm>
#include <map>
#include <set>

namespace acreplay::log_in_capture {
namespace {

constexpr std::uint32_t kPlacingTicks =
    150;  // How far an object's calls may lie from where the whole log put them.
constexpr std::uint32_t kEdgeTicks = 60;  // Within this of the log's ends, it may rightly lack a call.

// The log's calls of one object, or of all, with the gaps between them.
struct LogLane {
  std::vector<LogToken> calls;
  std::uint64_t lost_before_last = 0;  // Calls that the whole log had lost by then.

  void add(const Token& call, std::uint64_t lost) {
    const std::uint64_t gap = std::min<std::uint64_t>(lost - lost_before_last, LogToken::kAnyNumber);
    calls.push_back({call, static_cast<std::uint32_t>(gap)});
    lost_before_last = lost;
  }
};

class ObjectComparer {
 public:
  ObjectComparer(const Trace& log, const GroupedReplay& replay, ObjectId player,
                 const CompareOptions& options, std::int64_t steps)
      : log_(log),
        replay_(replay),
        player_(player),
        options_(options),
        matcher_(log, replay.replay.trace, options),
        steps_(steps) {}

  ByObject compare() && {
    choose_functions();
    select_replay_calls();
    select_log_calls();
    if (all_logged_.calls.empty() || all_replayed_.empty()) return std::move(result_);
    classifier_.emplace(replay_, matcher_, all_replayed_, player_);
    result_.by_guid ? compare_with_guids() : compare_without_guids();
    std::ranges::stable_sort(result_.mismatches, {}, &Mismatch::near_logged);
    result_.rules = matcher_.rules().uses(result_.functions);
    return std::move(result_);
  }

 private:
  bool is_whole() const { return options_.extent == Extent::Whole; }
  std::uint32_t tick_of(const Token& call) const { return replay_.group_at(call.call).tick; }

  void choose_functions() {
    result_.traced = log_.traced(options_.traced);
    FunctionSet functions = result_.traced.functions & replay_.replay.trace.traced().functions &
                            options_.only.value_or(FunctionSet::all());
    functions = functions - options_.ignored.functions - options_.unsupported.functions;
    FunctionSet with_guids, without_guids;
    for (const Trace::Shape& shape : log_.shapes()) {
      if (!functions.has(shape.function)) continue;
      ((shape.fields & field_bit(kObjectField)) != 0 ? with_guids : without_guids).add(shape.function);
    }
    result_.by_guid = !(with_guids - without_guids).empty();
    if (result_.by_guid) result_.without_guids = without_guids;
    result_.functions = functions - result_.without_guids;
  }

  std::optional<Token> token_of(const Trace& trace, std::uint32_t index, bool heed_guid) const {
    const Trace::Entry& entry = trace.entries()[index];
    const Function function = trace.function(index);
    const ObjectId object{heed_guid ? entry.object : 0};
    const Dropped& dropped =
        &trace == &log_ ? matcher_.rules().dropped_from_expected() : matcher_.rules().dropped_from_actual();
    if (!dropped.empty() && dropped[index]) return std::nullopt;
    if (!result_.functions.has(function) || (heed_guid && options_.object.value_or(object) != object))
      return std::nullopt;
    return Token{index, entry.shape, object, function,
                 cannot_tell_of(function, options_.stand_in_data).has_value()};
  }

  void select_replay_calls() {
    const Trace& trace = replay_.replay.trace;
    for (std::uint32_t index = 0; index < trace.size(); ++index) {
      if (const std::optional<Token> call = token_of(trace, index, true)) {
        replayed_[call->object].push_back(*call);
        all_replayed_.push_back(*call);
      }
    }
  }

  void select_log_calls() {
    const std::vector<CounterBreak> breaks = log_.counter_breaks();
    auto next_break = breaks.begin();
    for (std::uint32_t index = 0; index < log_.size(); ++index) {
      for (; next_break != breaks.end() && next_break->next_call == index; ++next_break) {
        lost_ += next_break->lost.value_or(LogToken::kAnyNumber);
      }
      const std::optional<Token> call = token_of(log_, index, result_.by_guid);
      if (!call) continue;
      ++result_.selected;
      if (result_.by_guid && !replayed_.contains(call->object)) {
        ++result_.of_unknown_objects;
        continue;
      }
      all_logged_.add(*call, lost_);
      if (result_.by_guid) logged_[call->object].add(*call, lost_);
    }
  }

  // Each object is tried, and last all of them together.
  void compare_without_guids() {
    Track track;
    if (!is_whole()) {
      for (const auto& [object, calls] : replayed_) track.add_lane(calls, replay_);
    }
    const std::uint32_t mixed_lane = track.size();
    track.add_lane(all_replayed_, replay_);
    const std::uint32_t last = is_whole() ? 0 : track.size() - 1;
    Path path = find_path(all_logged_.calls, track, {0, last}, matcher_, budget_);
    if (path.moves.empty()) {
      result_.past_budget = all_logged_.calls.size();
      return;
    }
    result_.is_mixed = path.moves.front().track >= mixed_lane && replayed_.size() > 1;

    // Objects in another order can cost more than the busiest one alone, and still explain the log better.
    if (const Account alone = account_of(track, path, false);
        !result_.is_mixed && alone.real > 0 && replayed_.size() > 1) {
      Path mixed = find_path(all_logged_.calls, track, {mixed_lane, last}, matcher_, budget_);
      const Account together = account_of(track, mixed, true);
      result_.is_mixed = together.found > alone.found && together.real < alone.real;
      if (result_.is_mixed) path = std::move(mixed);
    }
    note_place(path, track);
    if (is_whole()) extend(path, track, 0, replay_.ticks);

    std::set<ObjectId> objects;
    for (const Move& move : path.moves) {
      if (move.kind == Move::Kind::Match) objects.insert(track[move.track].object);
    }
    result_.objects.assign(objects.begin(), objects.end());
    take(all_logged_, track, path);
  }

  struct Account {
    std::size_t found = 0;  // Calls of the log, in place or out of order.
    std::size_t real = 0;   // Mismatches.
  };

  Account account_of(const Track& track, const Path& path, bool is_mixed) const {
    Account account{.found = path.log_reached};
    for (const Mismatch& mismatch : classifier_->classify({all_logged_.calls, track, path, 0, is_mixed})) {
      if (mismatch.kind != Move::Kind::OnlyInReplay && mismatch.cannot_tell != CannotTellCall::ObjectOrder)
        --account.found;
      if (!mismatch.cannot_tell) ++account.real;
    }
    return account;
  }

  // All the log's objects together say where it lies, so that one with few calls is not matched just
  // anywhere.
  void compare_with_guids() {
    std::vector<Token> of_logged_objects;
    std::ranges::copy_if(all_replayed_, std::back_inserter(of_logged_objects),
                         [this](const Token& call) { return logged_.contains(call.object); });
    Track together;
    together.add_lane(of_logged_objects, replay_);
    const Path guide =
        find_path(all_logged_.calls, together, {0, is_whole() ? 0 : together.size() - 1}, matcher_, budget_);
    note_place(guide, together);

    std::map<ObjectId, Token> anchors;  // Where each object's first call was put.
    for (const Move& move : guide.moves) {
      if (move.kind != Move::Kind::OnlyInReplay)
        anchors.try_emplace(all_logged_.calls[move.log].object, together[move.track]);
    }
    budget_ = steps_;
    for (const auto& [object, calls] : replayed_) {
      if (logged_.contains(object) || is_whole()) compare_one(object, calls, find_in(anchors, object));
    }
  }

  void compare_one(ObjectId object, const std::vector<Token>& calls, const Token* anchor) {
    const LogLane& lane = logged_[object];
    Track track;
    track.add_lane(calls, replay_);
    Path path;
    if (anchor != nullptr)
      path = find_path(lane.calls, track, is_whole() ? Starts{} : starts_near(*anchor, calls), matcher_,
                       budget_);
    if (path.log_reached == lane.calls.size() && is_whole()) {
      extend(path, track, 0, replay_.ticks);
    } else if (path.log_reached == lane.calls.size() && result_.span) {
      const std::uint32_t last_tick = replay_.group_at(result_.span->second).tick;
      extend(path, track, replay_.group_at(result_.span->first).tick + kEdgeTicks,
             last_tick - std::min(last_tick, kEdgeTicks));
    }
    result_.objects.push_back(object);
    take(lane, track, path);
  }

  Starts starts_near(const Token& anchor, const std::vector<Token>& calls) const {
    const auto place = [&](auto found) { return static_cast<std::uint32_t>(found - calls.begin()); };
    const auto tick = [this](const Token& call) { return tick_of(call); };
    const std::uint32_t at = tick_of(anchor);
    const std::uint32_t preferred = place(std::ranges::lower_bound(calls, anchor.call, {}, &Token::call));
    return {std::min(preferred,
                     place(std::ranges::lower_bound(calls, at - std::min(at, kPlacingTicks), {}, tick))),
            std::max(preferred, place(std::ranges::upper_bound(calls, at + kPlacingTicks, {}, tick))),
            preferred};
  }

  // Adds the calls before and after a path that the log should have had, since it was being recorded then.
  void extend(Path& path, const Track& track, std::uint32_t first_tick, std::uint32_t last_tick) const {
    const auto is_due = [&](std::uint32_t place) {
      return !track[place].is_end && tick_of(track[place]) >= first_tick &&
             tick_of(track[place]) <= last_tick;
    };
    std::uint32_t end = 0;
    if (!path.moves.empty()) {
      end = path.moves.back().track + (path.moves.back().kind == Move::Kind::OnlyInLog ? 0 : 1);
      std::vector<Move> before;
      for (std::uint32_t place = path.moves.front().track; place > 0 && is_due(place - 1); --place) {
        before.push_back({Move::Kind::OnlyInReplay, 0, place - 1});
      }
      path.moves.insert(path.moves.begin(), before.rbegin(), before.rend());
    }
    for (; is_due(end); ++end)
      path.moves.push_back({Move::Kind::OnlyInReplay, static_cast<std::uint32_t>(path.log_reached), end});
  }

  void note_place(const Path& path, const Track& track) {
    result_.equal_places = path.equal_starts;
    for (const Move& move : path.moves) {
      if (move.kind != Move::Kind::Match) continue;
      const std::uint32_t call = track[move.track].call;
      result_.span = {result_.span ? result_.span->first : call, call};
    }
  }

  void take(const LogLane& lane, const Track& track, const Path& path) {
    for (const Move& move : path.moves) {
      if (move.kind == Move::Kind::Match) ++result_.matched;
      if (move.kind == Move::Kind::Match || move.kind == Move::Kind::Change)
        matcher_.count_excuses(lane.calls[move.log], track[move.track]);
    }
    result_.past_budget += lane.calls.size() - path.log_reached;
    result_.cost += path.cost;
    std::ranges::copy(
        classifier_->classify({lane.calls, track, path, lost_ - lane.lost_before_last, result_.is_mixed}),
        std::back_inserter(result_.mismatches));
  }

  const Trace& log_;
  const GroupedReplay& replay_;
  ObjectId player_;
  const CompareOptions& options_;
  TokenMatcher matcher_;
  std::optional<MismatchClassifier> classifier_;
  std::int64_t steps_, budget_ = steps_;

  std::vector<Token> all_replayed_;
  std::map<ObjectId, std::vector<Token>> replayed_;
  LogLane all_logged_;
  std::map<ObjectId, LogLane> logged_;
  std::uint64_t lost_ = 0;  // Calls that the log's counter shows to be missing.
  ByObject result_;
};

}  // namespace

ByObject compare_by_object(const Trace& log, const GroupedReplay& replay, ObjectId player,
                           const CompareOptions& options, std::int64_t steps) {
  return ObjectComparer(log, replay, player, options, steps).compare();
}

}  // namespace acreplay::log_in_capture
