// Turns that the server orders: the player's as its client reports them, and others' as the server does.
#include <cmath>

#include "harness/checks/movement/reports_in_order.h"

namespace acreplay::movement {
namespace {

constexpr double kLongestTurnSeconds = 3;

bool has_moved(const paths::Pose& a, const paths::Pose& b) {
  return !(distance(a.position, b.position) < paths::kSameMetres);
}
bool has_turned(double from, double to) {
  return std::abs(paths::turn_between(from, to)) >= paths::kSameDegrees;
}

// One turn-to, which takes the poses after its message in turn.
class Turn {
 public:
  Turn(const Track& track, const ServerMotion& message, const Place& start, TurnToQuestion question,
       std::optional<WhyNotJudged> set_aside)
      : message_(message),
        later_motions_(all_after(track.motions, message.when)),
        start_(start),
        question_(question),
        set_aside_(set_aside),
        heading_(start.pose.heading) {
    question_.heading = static_cast<float>(start.pose.heading);
    question_.has_target = message.turn->target.has_value();
    question_.flags = message.turn->flags;
  }

  // False once the turn is over.
  bool take(const Place& place, std::vector<Instance>& found) {
    const bool is_overruled = !later_motions_.empty() && later_motions_.front().when.index < place.when.index;
    if (is_overruled || place.when.seconds - message_.when.seconds > kLongestTurnSeconds ||
        has_moved(place.pose, start_.pose))
      return false;
    const bool has_arrived = !has_turned(place.pose.heading, question_.goal);
    if (has_turned(std::exchange(heading_, place.pose.heading), place.pose.heading)) {
      const Group on_the_way = paths::turn_between(start_.pose.heading, question_.goal) < 0
                                   ? Group::TurnToLeft
                                   : Group::TurnToRight;
      const auto kind = has_arrived ? PathExpectation::Kind::Ends : PathExpectation::Kind::Passes;
      found.push_back({has_arrived ? Group::TurnToEnd : on_the_way, start_.when.frame, place.when.frame,
                       question_, pose_to_expect(kind, place.pose.seen_from(start_.pose)), set_aside_});
    }
    return !has_arrived;
  }

 private:
  const ServerMotion& message_;
  std::span<const ServerMotion> later_motions_;
  Place start_;
  TurnToQuestion question_;
  std::optional<WhyNotJudged> set_aside_;
  double heading_;
};

// The client aims at where it believes the target to be, which is certain only if that stands still.
std::optional<float> goal_of_player(const ServerMotion& message, const paths::Pose& start,
                                    const MovementLog& log) {
  constexpr double kStillSeconds = 2;
  if (!message.turn->target) return message.turn->heading;
  const Track* target = find_in(log.tracks, *message.turn->target);
  const Place* last = target != nullptr ? last_before(target->places, message.when) : nullptr;
  if (last == nullptr) return std::nullopt;
  const auto seconds_of = [](const Place& place) { return place.when.seconds; };
  const auto first =
      std::ranges::lower_bound(target->places, message.when.seconds - kStillSeconds, {}, seconds_of);
  const auto end =
      std::ranges::upper_bound(target->places, message.when.seconds + kStillSeconds, {}, seconds_of);
  if (end - first > std::ptrdiff_t{kMostReportsInAnInstance} ||
      std::any_of(first, end, [&](const Place& place) { return has_moved(place.pose, last->pose); })) {
    return std::nullopt;
  }
  return heading_between(start.position, last->pose.position);
}

void find_turn_of_player(const ServerMotion& message, const std::vector<KnownPositionReport>& reports,
                         const MovementLog& log, const VisitFacts& visit_facts,
                         std::vector<Instance>& found) {
  const PositionReport* start = last_before(log.reports, message.when);
  if (start == nullptr) return;
  const std::optional<PlainKeys>& keys =
      std::ranges::lower_bound(reports, start->order, {}, &PositionReport::order)->plain;
  if (!keys || keys->forward || keys->turn != Motion::None) return;
  const std::optional<float> goal = goal_of_player(message, start->pose, log);
  if (!goal) return;

  const Track& track = log.tracks.at(visit_facts.player);
  Turn turn(track, message, {start->when, start->pose}, {.kind = ObjectKind::Player, .goal = *goal},
            body_excuse(creation_at(track, message.when)));
  for (const PositionReport& report : all_after(log.reports, message.when)) {
    const auto [first, last] = std::minmax(start->order, report.order);
    if (!visit_facts.has_all_orders(first, last) || !turn.take({report.when, report.pose}, found) ||
        report.keys)
      break;
  }
}

void find_turn_of_other(const ServerMotion& message, const Track& track, const VisitFacts& visit_facts,
                        std::vector<Instance>& found) {
  const Creation* creation = last_before(track.creations, message.when);
  const Place* start = last_before(track.places, message.when);
  if (creation == nullptr || creation->table != kHumanTable || start == nullptr) return;
  Turn turn(track, message, *start, {.kind = ObjectKind::Creature, .goal = message.turn->heading},
            visit_facts.server_is_emulator ? std::optional(WhyNotJudged::AceServer) : std::nullopt);
  for (const Place& place : all_after(track.places, message.when)) {
    if (!turn.take(place, found)) break;
  }
}

}  // namespace

void find_turn_tos(const std::vector<KnownPositionReport>& reports, const MovementLog& log,
                   const VisitFacts& visit_facts, std::vector<Instance>& found) {
  for (const auto& [object, track] : log.tracks) {
    for (const ServerMotion& message : track.motions) {
      if (!message.turn || !is_calm(track, message.when.seconds, message.when)) continue;
      object == visit_facts.player ? find_turn_of_player(message, reports, log, visit_facts, found)
                                   : find_turn_of_other(message, track, visit_facts, found);
    }
  }
}

}  // namespace acreplay::movement
