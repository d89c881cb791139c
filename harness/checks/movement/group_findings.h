// How the instances of movement fared. These add up: over the visits of a capture, and over captures.
#pragma once

#include <set>

#include "harness/checks/movement/instances.h"
#include "harness/checks/movement/path_finder.h"
#include "harness/diff/verdict.h"

namespace acreplay::movement {

// An instance that is off the path.
struct Miss {
  std::string capture;
  Instance instance;
  std::string found;  // "its nearest point is x=0 y=0.3733 turn=0".
  std::optional<paths::Pose> nearest;

  // A scenario that shows it without the capture.
  std::string reproduction() const;
};

struct GroupFindings {
  std::uint64_t on_path = 0;
  std::vector<std::uint32_t> frames_off_path;  // The last of each instance.
  std::optional<Miss> first_miss;
  std::array<std::uint64_t, kWhyNotJudgedCount> set_aside{};
  bool differs_in_one_capture = false;  // Then no sum of captures hides it.

  std::uint64_t instances() const { return on_path + frames_off_path.size(); }  // That were judged.
  bool is_shown() const;
};

struct PaceFindings {
  std::vector<double> paces;          // For each timed instance on the path: the core's time over retail's.
  std::vector<Instance> first_timed;  // Enough of them for a reproduction.
  bool differs_in_one_capture = false;

  std::string reproduction() const;
};

struct MovementFindings {
  std::array<GroupFindings, kGroupCount> groups;
  std::array<PaceFindings, kPaceNames.size()> paces;
  std::set<std::string> skip_reasons;
  std::optional<PortFailure> port_failure;

  // Inconclusive is "cannot be told", or "not shown".
  Verdict verdict_of(Group group) const;
  Verdict verdict_of(Pace pace) const;
  std::vector<Group> differing_groups() const;
  std::vector<Pace> differing_paces() const;
  std::string reproduction() const;  // Of the first of those; or empty.

  // Call it once all the visits of one capture have been added.
  void close_capture();
  MovementFindings& operator+=(const MovementFindings& other);
};

MovementFindings judge_instances(const std::string& capture, const std::vector<Instance>& instances,
                                 PathFinder& finder);

// A scenario in which these timed instances are run side by side, and must keep retail's pace.
std::string pace_scenario(std::span<const Instance> timed);

}  // namespace acreplay::movement
