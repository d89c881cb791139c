// Retail moves in whole frames, so an object can be only at certain points, whatever the clock says.
// Those points are its path. This finds a core's path, and tests a pose of retail's against it.
#pragma once

#include <optional>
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
  };

  std::vector<Point> points;  // One for each State line.
  std::size_t probes = 0;     // How many there should be.
  FieldMask fields = 0;       // Those of State that every line has, and that the port supports.
};

// Of the probes before the step `end`. `replay` is a run of `scenario`.
Path path_of(ObjectId object, const Scenario& scenario, std::size_t end, const Replay& replay);

FieldMask fields_needed_by(const PathExpectation& expectation);

struct Fit {
  bool holds = false;
  std::optional<Pose> nearest;  // Of a flight: where it is after going forward. None if it is never there.
  // The core's time to that point over the expectation's `seconds`, if it holds and has some.
  std::optional<double> pace;
};

// A path with too many or too few points fits nothing. Not for Kind::Pace.
Fit fit_of(const PathExpectation& expectation, const Path& path);

// What the path has in place of the expected pose: "its nearest point is x=0 y=0.3733 turn=0".
std::string miss_in_words(const PathExpectation& expectation, const Path& path);

inline constexpr std::size_t kFewestPaces = 10;
double median_of(std::vector<double> paces);
bool is_right_pace(double median);

}  // namespace acreplay::paths
