// The player's reports in the order in which the client made them, and what is known at each.
#pragma once

#include "harness/checks/movement/instances.h"

namespace acreplay::movement {

// The run key is down, and nothing but the forward key and a turn key may be.
struct PlainKeys {
  bool forward = false;
  Motion turn = Motion::None;
  Motion style = Motion::NonCombat;
};

struct KnownPositionReport : PositionReport {
  // No action of the client's is missing since the report before, and the server has not interfered.
  bool joined = false;
  std::optional<PlainKeys> plain;  // None if the keys are others, or are not known.
  double way = 0;                  // Metres from report to report, since the first.
};

std::vector<KnownPositionReport> reports_in_order(const MovementLog& log, const VisitFacts& visit_facts);

// Whether the object had been left alone for a while at `seconds`, by the last motion before `judged_at`.
bool is_calm(const Track& track, double seconds, const When& judged_at);

// Retail's second pose as seen from its first, to a hundredth of a millimetre.
PathExpectation pose_to_expect(PathExpectation::Kind kind, const paths::Pose& seen);
double rounded_metres(double metres);

// No client reports more often than this in the few seconds of an instance. It bounds the work for a capture
// whose clock stands still.
inline constexpr std::size_t kMostReportsInAnInstance = 200;

// Each adds the instances of its groups.
void find_key_instances(const std::vector<KnownPositionReport>& reports, const Track& player,
                        const VisitFacts& visit_facts, std::vector<Instance>& found);
void find_turn_tos(const std::vector<KnownPositionReport>& reports, const MovementLog& log,
                   const VisitFacts& visit_facts, std::vector<Instance>& found);

// Why a player who was created so is not judged, if it is not.
std::optional<WhyNotJudged> body_excuse(const Creation* creation);
// The last creation before that moment, or else the first; null if there is none.
const Creation* creation_at(const Track& track, const When& when);

}  // namespace acreplay::movement
