// What the viewer shows of the tested side. A run works it out too, to tell whether an approval still holds.
#pragma once

#include "harness/suite/case_plan.h"
#include "harness/suite/results.h"

namespace acreplay::suite {

// Past this many State lines, only the followed object is probed at every tick. Stored approvals depend on
// it.
inline constexpr std::uint64_t kMostProbes = 200'000;

struct ProbedReplay {
  Scenario scenario;  // With the probes, unless the port lacks that verb.
  Replay replay;
};

// By default it is the player that is followed. With no port, the built-in core is run.
ProbedReplay replay_with_probes(const Scenario& scenario, const GameData& data, Engine* port,
                                std::optional<ObjectId> followed);

// A dat's models count only once note_data() has hashed it.
ShownPoses shown_poses_of(const ProbedReplay& probed, const CasePlan& plan);

}  // namespace acreplay::suite
