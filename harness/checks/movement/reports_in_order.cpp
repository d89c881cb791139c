#include "harness/checks/movement/reports_in_order.h"

#include <cmath>

namespace acreplay::movement {
namespace {

std::optional<PlainKeys> plain_keys_of(const PositionReport& report) {
  const auto& [forward, sidestep, turn] = report.keys->axes;
  const auto is_plain = [](const from_capture::AxisKey& key) {
    return key.speed == 1 && key.hold_key != HoldKey::None;
  };
  const bool turns_plainly =
      !turn.active() || turn.command == Motion::TurnLeft || turn.command == Motion::TurnRight;
  if (!report.keys->run || report.does_more || sidestep.active() || !is_plain(forward) || !is_plain(turn) ||
      !turns_plainly || (forward.active() && forward.command != Motion::WalkForward)) {
    return std::nullopt;
  }
  return PlainKeys{forward.active(), turn.command, report.keys->style};
}

}  // namespace

std::vector<KnownPositionReport> reports_in_order(const MovementLog& log, const VisitFacts& visit_facts) {
  std::vector<KnownPositionReport> reports;
  reports.reserve(log.reports.size());
  for (const PositionReport* report : sorted_by(log.reports, &PositionReport::order))
    reports.push_back({*report});
  for (std::size_t i = 0; i < reports.size(); ++i) {
    KnownPositionReport& report = reports[i];
    if (i > 0) {
      const KnownPositionReport& before = reports[i - 1];
      const double step = distance(before.pose.position, report.pose.position);
      report.joined = report.stamps == before.stamps && std::isfinite(step) &&
                      visit_facts.has_all_orders(before.order, report.order);
      report.way = before.way + (std::isfinite(step) ? step : 0);
      if (report.joined) report.plain = before.plain;
    }
    if (report.keys) report.plain = plain_keys_of(report);
  }
  return reports;
}

bool is_calm(const Track& track, double seconds, const When& judged_at) {
  constexpr double kSecondsToSettle = 2;
  const ServerMotion* last = last_before(track.motions, judged_at);
  return last == nullptr || (!last->is_busy && seconds - last->when.seconds > kSecondsToSettle);
}

double rounded_metres(double metres) { return std::round(metres * 1e5) / 1e5 + 0.0; }

PathExpectation pose_to_expect(PathExpectation::Kind kind, const paths::Pose& seen) {
  return {.kind = kind,
          .object = kMover,
          .x = rounded_metres(seen.position.x),
          .y = rounded_metres(seen.position.y),
          .turn = std::round(seen.heading * 1e4) / 1e4 + 0.0};
}

const Creation* creation_at(const Track& track, const When& when) {
  if (const Creation* last = last_before(track.creations, when)) return last;
  return track.creations.empty() ? nullptr : &track.creations.front();
}

std::optional<WhyNotJudged> body_excuse(const Creation* creation) {
  if (creation == nullptr) return WhyNotJudged::UnknownBody;
  const bool is_human =
      creation->table == kHumanTable && creation->scale > 0 && std::isfinite(creation->scale);
  return is_human ? std::nullopt : std::optional(WhyNotJudged::AnotherBody);
}

}  // namespace acreplay::movement
