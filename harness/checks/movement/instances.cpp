#include "harness/checks/movement/instances.h"

#include <cmath>

#include "harness/checks/movement/reports_in_order.h"

namespace acreplay::movement {
namespace {

bool is_plain_take_off(const wire::Vector& velocity) {
  const auto [x, y, z] = velocity;
  return std::abs(x) <= 0.001 && std::abs(y) >= 1 && std::isfinite(y) && z > 0 && z < 15;
}

// A take-off may lose some way against the ground, so a flight is judged from each report to the next.
void find_flight(std::span<const KnownPositionReport> from_jump, std::vector<Instance>& found) {
  constexpr double kLongestFlightSeconds = 2.5, kLeastMetres = 0.05;
  const KnownPositionReport& jump = from_jump.front();
  const FlightQuestion question{(*jump.take_off)[1], (*jump.take_off)[2]};
  for (std::size_t i = 1; i < from_jump.size(); ++i) {
    const KnownPositionReport &before = from_jump[i - 1], &report = from_jump[i];
    if (!report.joined || report.when.seconds - jump.when.seconds > kLongestFlightSeconds ||
        report.take_off || (report.grounded && report.keys)) {
      return;
    }
    const Vec3 from = before.pose.seen_from(jump.pose).position,
               to = report.pose.seen_from(jump.pose).position;
    if (std::abs(to.x - from.x) < paths::kSameMetres && std::abs(to.y - from.y) >= kLeastMetres) {
      found.push_back({Group::Flight,
                       before.when.frame,
                       report.when.frame,
                       question,
                       {.kind = PathExpectation::Kind::Flies,
                        .object = kMover,
                        .y = rounded_metres(to.y - from.y),
                        .z = rounded_metres(to.z),
                        .from_z = i > 1 ? std::optional(rounded_metres(from.z)) : std::nullopt}});
    }
    if (report.grounded) return;
  }
}

void keep_the_first_of_each_group(std::vector<Instance>& instances) {
  std::ranges::stable_sort(instances, {}, &Instance::first_frame);
  std::array<std::size_t, kGroupCount> counts{};
  std::erase_if(instances,
                [&](const Instance& instance) { return ++counts[raw(instance.group)] > kMostInAGroup; });
}

// A player who is never created counts as a human at scale 1 if its strides are whole steps of a human's run.
void recognise_a_human(std::vector<Instance>& instances) {
  constexpr double kHumanStep = 0.133333;
  std::size_t strides = 0, whole = 0;
  for (const Instance& instance : instances) {
    if (instance.group != Group::Stride) continue;
    ++strides;
    if (std::abs(std::remainder(instance.retail.y, kHumanStep)) <= paths::kSameMetres) ++whole;
  }
  if (whole < 5 || 2 * whole < strides) return;
  for (Instance& instance : instances) {
    if (instance.set_aside == WhyNotJudged::UnknownBody) instance.set_aside.reset();
  }
}

}  // namespace

const std::array<GroupRow, kGroupCount> kGroupRows{{
    {Group::PivotLeft, "pivot left", "The player stands, and turns left by its key.", Pace::Turning},
    {Group::PivotRight, "pivot right", "The player stands, and turns right by its key.", Pace::Turning},
    {Group::Stride, "stride", "The player runs straight on.", Pace::Running},
    {Group::ArcLeft, "arc left", "The player runs, and holds the key that turns left.", Pace::Running, false,
     true},
    {Group::ArcRight, "arc right", "The player runs, and holds the key that turns right.", Pace::Running,
     false, true},
    {Group::Start, "start", "The player stands, and then runs off.", {}, true},
    {Group::StartTurning,
     "start turning",
     "The player turns on the spot, and runs off while it turns.",
     {},
     true,
     true},
    {Group::Stop, "stop", "The player runs, and lets go of the forward key.", {}, true},
    {Group::StopTurning,
     "stop turning",
     "The player runs in an arc, and lets go of the forward key alone.",
     {},
     true,
     true},
    {Group::Reversal,
     "reversal",
     "The forward key changes, and changes back before its link has played.",
     {},
     true},
    {Group::TurnToLeft, "turn-to left",
     "The server orders a turn whose shorter way is to the left. It is under way."},
    {Group::TurnToRight, "turn-to right",
     "The server orders a turn whose shorter way is to the right. It is under way."},
    {Group::TurnToEnd, "turn-to end", "The server orders a turn, which ends exactly on its goal."},
    {Group::Flight, "flight",
     "The player jumps while it moves, and is seen twice on its way through the air."},
}};

std::vector<Instance> instances_in(const MovementLog& log, const VisitFacts& visit_facts) {
  const std::vector<KnownPositionReport> reports = reports_in_order(log, visit_facts);
  std::vector<Instance> found;
  find_key_instances(reports, log.tracks.at(visit_facts.player), visit_facts, found);
  find_turn_tos(reports, log, visit_facts, found);
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (reports[i].take_off && is_plain_take_off(*reports[i].take_off))
      find_flight(std::span(reports).subspan(i), found);
  }
  keep_the_first_of_each_group(found);
  recognise_a_human(found);
  return found;
}

}  // namespace acreplay::movement
