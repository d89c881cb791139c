// Pivots, strides, arcs, starts, stops and reversals: what the player does by its keys.
#include <cmath>

#include "harness/checks/movement/reports_in_order.h"

namespace acreplay::movement {
namespace {

constexpr double kMetresToReachRun = 2;  // This and the last are at scale 1.
constexpr double kSecondsToComeToRest = 0.7;
constexpr double kLongestSeconds = 1.5;
constexpr double kShortestTimedSeconds = 0.3;
constexpr double kMetresInsideALink = 0.7;

class KeyInstances {
 public:
  KeyInstances(const std::vector<KnownPositionReport>& reports, const Track& player,
               const VisitFacts& visit_facts)
      : reports_(reports), player_(player), visit_facts_(visit_facts) {
    earliest_from_.resize(reports.size());
    for (std::size_t i = reports.size(); i-- > 0;) {
      earliest_from_[i] = reports[i].when.index;
      if (i + 1 < reports.size()) earliest_from_[i] = std::min(earliest_from_[i], earliest_from_[i + 1]);
    }
    // Reports are nearly always in the order of the file, and then one sweep finds the place before each.
    std::size_t passed = 0;
    std::uint32_t furthest = 0;
    for (const KnownPositionReport& report : reports) {
      furthest = std::max(furthest, report.when.index);
      while (passed < player.places.size() && player.places[passed].when.index < furthest) ++passed;
      const bool is_swept = passed > 0 && report.when.index == furthest;
      place_before_.push_back(is_swept ? &player.places[passed - 1]
                                       : last_before(player.places, report.when));
    }
  }

  void find(std::vector<Instance>& found) const {
    // The reports from `steady_since` up to the one before `a` all have the same forward key.
    std::size_t steady_since = 0;
    for (std::size_t a = 1; a < reports_.size(); ++a) {
      const KnownPositionReport &before = reports_[a - 1], &report = reports_[a];
      if (!report.joined || !report.grounded || !before.grounded || !before.plain) {
        steady_since = a;
        continue;
      }
      if (before.plain->forward != reports_[steady_since].plain->forward) steady_since = a - 1;
      if (!report.plain) continue;
      if (const std::optional<Instance> instance = instance_from(a, reports_[steady_since]))
        found.push_back(*instance);
    }
  }

 private:
  struct KeySpan {
    std::size_t last = 0;
    int changes = 0;  // Of the forward key.
  };

  std::optional<Instance> instance_from(std::size_t a, const KnownPositionReport& steady_since) const {
    const KnownPositionReport& first = reports_[a];
    const Creation* creation = creation_at(player_, first.when);
    const float scale = body_excuse(creation) ? 1 : creation->scale;
    const bool runs = steady_since.plain->forward;
    const bool has_settled = runs ? first.way - steady_since.way >= kMetresToReachRun * scale
                                  : first.when.seconds - steady_since.when.seconds >= kSecondsToComeToRest;
    const std::optional<KeySpan> span = has_settled ? span_from(a, runs, scale) : std::nullopt;
    if (!span) return std::nullopt;

    const KnownPositionReport& last = reports_[span->last];
    const paths::Pose seen = last.pose.seen_from(first.pose);
    KeysQuestion question{1, scale, runs, first.plain->turn, span->changes};
    const bool has_moved = std::hypot(seen.position.x, seen.position.y) >= paths::kSameMetres;
    if (!runs && span->changes == 0) {
      if (question.turn_key == Motion::None || has_moved || std::abs(seen.heading) < paths::kSameDegrees)
        return std::nullopt;
    } else {
      const std::optional<float> rate = visit_facts_.confirmed_run_rate(first.when.frame);
      // Other stances have the same run and turn, but other links.
      if (!has_moved || !rate || (span->changes > 0 && first.plain->style != Motion::NonCombat))
        return std::nullopt;
      question.run_rate = *rate;
    }
    Instance instance{group_of(question),
                      first.when.frame,
                      last.when.frame,
                      question,
                      pose_to_expect(PathExpectation::Kind::Passes, seen),
                      body_excuse(creation)};
    const double seconds = last.when.seconds - first.when.seconds;
    if (row_of(instance.group).pace && seconds >= kShortestTimedSeconds)
      instance.retail.seconds = std::round(seconds * 1e6) / 1e6;
    return instance;
  }

  static Group group_of(const KeysQuestion& question) {
    const bool turns = question.turn_key != Motion::None, left = question.turn_key == Motion::TurnLeft;
    if (question.changes == 2) return Group::Reversal;
    if (question.changes == 1 && question.runs) return turns ? Group::StopTurning : Group::Stop;
    if (question.changes == 1) return turns ? Group::StartTurning : Group::Start;
    if (!question.runs) return left ? Group::PivotLeft : Group::PivotRight;
    if (!turns) return Group::Stride;
    return left ? Group::ArcLeft : Group::ArcRight;
  }

  std::optional<KeySpan> span_from(std::size_t a, bool runs, float scale) const {
    const KnownPositionReport& first = reports_[a];
    const bool turns = first.plain->turn != Motion::None;
    std::optional<KeySpan> span;
    int changes = first.plain->forward != runs ? 1 : 0;
    for (std::size_t b = a + 1; b < std::min(reports_.size(), a + kMostReportsInAnInstance); ++b) {
      if (!is_undisturbed(a, b) || ((changes > 0 || runs) && may_be_constrained(a, b))) break;
      span = {b, changes};
      const KnownPositionReport& report = reports_[b];
      if (changes == 0 || report.plain->turn != first.plain->turn) break;
      if (report.plain->forward == reports_[b - 1].plain->forward) continue;
      // Only inside a link does the moment of a second change leave the path as it is.
      if (changes == 2 || turns || report.way - first.way >= kMetresInsideALink * scale) break;
      changes = 2;
    }
    return span;
  }

  bool is_undisturbed(std::size_t a, std::size_t b) const {
    const KnownPositionReport &first = reports_[a], &report = reports_[b];
    const bool may_be = report.joined && report.grounded && report.plain &&
                        report.when.seconds - first.when.seconds <= kLongestSeconds;
    if (!may_be) return false;
    const Vec3 offset = report.pose.seen_from(first.pose).position;
    const bool keeps_its_line = first.plain->turn != Motion::None || std::abs(offset.x) < paths::kSameMetres;
    return std::abs(offset.z) < paths::kSameMetres && keeps_its_line &&
           is_calm(player_, first.when.seconds, report.when);
  }

  // The constraint slows a player who has gone far since the server last gave its place.
  bool may_be_constrained(std::size_t a, std::size_t b) const {
    const Place *place = place_before_[a], *last = place_before_[b];
    if (place == nullptr || last == nullptr || last - place > std::ptrdiff_t{kMostReportsInAnInstance})
      return true;
    for (; place <= last; ++place) {
      const KnownPositionReport* then = last_report_before(place->when, b);
      if (then == nullptr) return true;
      const double slack_used =
          distance(place->pose.position, then->pose.position) + reports_[b].way - then->way;
      if (!(slack_used < (then->indoors ? 5 : 10))) return true;
    }
    return false;
  }

  const KnownPositionReport* last_report_before(const When& when, std::size_t at_most) const {
    std::size_t end = at_most + 1;
    for (int steps = 0; steps < 4 && end > 0 && earliest_from_[end - 1] >= when.index; ++steps) --end;
    if (end > 0 && earliest_from_[end - 1] >= when.index)
      end = static_cast<std::size_t>(std::ranges::lower_bound(earliest_from_, when.index) -
                                     earliest_from_.begin());
    for (std::size_t tried = 0; end > 0 && tried < kMostReportsInAnInstance; --end, ++tried) {
      if (reports_[end - 1].when.index < when.index) return &reports_[end - 1];
    }
    return nullptr;
  }

  const std::vector<KnownPositionReport>& reports_;
  const Track& player_;
  const VisitFacts& visit_facts_;
  std::vector<const Place*> place_before_;  // For each report; or null.
  std::vector<std::uint32_t>
      earliest_from_;  // For each report, the first place in the file of it or a later one.
};

}  // namespace

void find_key_instances(const std::vector<KnownPositionReport>& reports, const Track& player,
                        const VisitFacts& visit_facts, std::vector<Instance>& found) {
  KeyInstances(reports, player, visit_facts).find(found);
}

}  // namespace acreplay::movement
