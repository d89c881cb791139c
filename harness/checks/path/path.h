// Retail moves in whole frames, so an object can be only at certain points, whatever the clock says.
// Those points are its path. This finds a core's path, and tests a pose of retail's against it.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "decoders/scenario/path_expectation.h"
#include "harness/engine/engine.h"

namespace acreplay::paths {

inline constexpr double kSameMetres = 0.001;
inline constexpr double kSameDegrees = 0.01;

struct Pose {
  Vec3 position;
  double heading = 0;  // Degrees, clockwise.

  // In the axes of `origin`: x right, y forward, z up. The heading is then a turn, from -180 to 180.
  Pose seen_from(const Pose& origin) const;
};

// The shorter way from one heading to another; negative to the left.
double turn_between(double from_degrees, double to_degrees);

struct Path {
  struct Point {
    Pose pose;  // Seen from the first.
    double seconds = 0;
    bool is_step = false;  // It is another pose than the one before, beyond the tolerances.
  };

  std::vector<Point> points;  // One for each State line, but for those that only repeat the one before.
  std::size_t lines = 0;
  std::size_t probes = 0;  // How many lines there should be.
  FieldMask fields = 0;    // Those of State that every line has, and that the port supports.
};

// Takes an object's poses in the world, one for each probe.
class PathMaker {
 public:
  void add(const Pose& pose, double seconds);
  void repeat(std::size_t times) { path_.lines = path_.probes += times; }
  Path finish(FieldMask fields) &&;

 private:
  Path path_;
  Pose first_, last_;
};

// The paths of all the objects of one run.
class RunPaths {
 public:
  // `replay` is a run of `scenario`, and is borrowed.
  RunPaths(const Scenario& scenario, const Replay& replay);

  // Of the probes before the step `end`.
  Path of(ObjectId object, std::size_t end = SIZE_MAX) const;

 private:
  struct Probed {
    Pose spawned;  // It stands in for a field that the port lacks, and that the expectation does not need.
    std::vector<std::size_t> steps;
    std::vector<double> times;
    std::vector<std::size_t> lines;  // Its States, in the trace.
  };

  const Replay& replay_;
  std::unordered_map<ObjectId, Probed> objects_;
  std::vector<std::size_t> unnamed_lines_;  // Those without `obj` count for every object.
};

FieldMask fields_needed_by(const PathExpectation& expectation);

struct Fit {
  bool holds = false;
  // The core's time to that point over the expectation's `seconds`, if it holds and has some.
  std::optional<double> pace;
};

// A path with too many or too few points fits nothing. Not for Kind::Pace.
Fit fit_of(const PathExpectation& expectation, const Path& path);

// Of a flight: where it is after going forward. None if it is never there, or if the path fits nothing.
std::optional<Pose> nearest_pose(const PathExpectation& expectation, const Path& path);

// What the path has in place of the expected pose: "its nearest point is x=0 y=0.3733 turn=0".
std::string miss_in_words(const PathExpectation& expectation, const Path& path);

inline constexpr std::size_t kFewestPaces = 10;
double median_of(std::vector<double> paces);
bool is_right_pace(double median);

}  // namespace acreplay::paths
