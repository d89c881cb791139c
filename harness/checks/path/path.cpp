#include "harness/checks/path/path.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "decoders/io/text.h"

namespace acreplay::paths {
namespace {

using PathKind = PathExpectation::Kind;

consteval std::size_t state_field(std::string_view name) { return *info(Function::State).find_field(name); }
constexpr std::size_t kXField = state_field("x"), kYField = state_field("y"), kZField = state_field("z"),
                      kHeadingField = state_field("heading");

// How far apart two poses are on the level, in tolerances. At most 1 is the same pose.
double tolerances_between(const Pose& a, const Pose& b) {
  const double metres = std::hypot(a.position.x - b.position.x, a.position.y - b.position.y);
  const double degrees = std::abs(turn_between(a.heading, b.heading));
  return std::isfinite(metres + degrees) ? std::max(metres / kSameMetres, degrees / kSameDegrees) : HUGE_VAL;
}

bool is_same_pose(const Pose& a, const Pose& b) {
  // Nearly all are far apart, which is quickly seen.
  const double degrees = std::abs(a.heading - b.heading);
  const bool is_far = std::abs(a.position.y - b.position.y) > 2 * kSameMetres ||
                      std::abs(a.position.x - b.position.x) > 2 * kSameMetres ||
                      (degrees > 2 * kSameDegrees && degrees < 360 - 2 * kSameDegrees);
  return !is_far && tolerances_between(a, b) <= 1;
}

// Counted in steps, so that it does not matter how far into a frame the path began.
std::optional<double> seconds_to_reach(const Pose& wanted, const Path& path) {
  std::size_t steps = 0, steps_to_reach = 0;
  double first_seconds = 0, last_seconds = 0;
  for (const Path::Point& point : path.points) {
    if (!point.is_step) continue;
    if (++steps == 1) first_seconds = point.seconds;
    last_seconds = point.seconds;
    if (steps_to_reach == 0 && is_same_pose(point.pose, wanted)) steps_to_reach = steps;
  }
  if (steps_to_reach == 0 || steps < 2) return std::nullopt;
  return static_cast<double>(steps_to_reach) *
         ((last_seconds - first_seconds) / static_cast<double>(steps - 1));
}

// With the points joined by lines: all the places at which the path has that value along one axis.
std::vector<Vec3> crossings(const Path& path, double Vec3::* axis, double value) {
  std::vector<Vec3> found;
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Vec3 from = path.points[i - 1].pose.position, to = path.points[i].pose.position;
    const double share = (value - from.*axis) / (to.*axis - from.*axis);
    if (share >= 0 && share <= 1) found.push_back(from + (to - from) * share);
  }
  return found;
}

std::optional<Pose> nearest_in_flight(const PathExpectation& flight, const Path& path) {
  std::optional<Pose> nearest;
  const auto miss = [&](Vec3 point) { return std::abs(point.z - flight.z); };
  for (const Vec3 start : flight.from_z ? crossings(path, &Vec3::z, *flight.from_z) : std::vector<Vec3>(1)) {
    for (const Vec3 end : crossings(path, &Vec3::y, start.y + flight.y)) {
      if (!nearest || miss(end) < miss(nearest->position)) nearest = Pose{end};
    }
  }
  return nearest;
}

bool can_fit(const PathExpectation& expectation, const Path& path) {
  return path.lines > 0 && path.lines == path.probes && (fields_needed_by(expectation) & ~path.fields) == 0;
}

Pose pose_wanted_by(const PathExpectation& expectation) {
  return {{expectation.x, expectation.y}, expectation.turn};
}

}  // namespace

double turn_between(double from_degrees, double to_degrees) {
  const double turn = to_degrees - from_degrees;
  return std::abs(turn) <= 180 ? turn : std::remainder(turn, 360);
}

Pose Pose::seen_from(const Pose& origin) const {
  return {level_rotation(-origin.heading).rotate(position - origin.position),
          turn_between(origin.heading, heading)};
}

void PathMaker::add(const Pose& pose, double seconds) {
  using Bits = std::array<std::uint64_t, 4>;
  repeat(1);
  if (path_.points.empty()) {
    first_ = pose;
  } else if (std::bit_cast<Bits>(pose) == std::bit_cast<Bits>(last_) && pose.position.is_finite() &&
             std::isfinite(pose.heading)) {
    return;
  }
  last_ = pose;
  const Pose seen = pose.seen_from(first_);
  path_.points.push_back(
      {seen, seconds, !path_.points.empty() && !is_same_pose(seen, path_.points.back().pose)});
}

Path PathMaker::finish(FieldMask fields) && {
  path_.fields = fields;
  path_.points.shrink_to_fit();
  return std::move(path_);
}

RunPaths::RunPaths(const Scenario& scenario, const Replay& replay) : replay_(replay) {
  double now = 0;
  for (std::size_t at = 0; at < scenario.steps.size(); ++at) {
    const auto* input = std::get_if<Input>(&scenario.steps[at].statement);
    if (input == nullptr) continue;
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) now += tick->count * tick->dt;
    Probed& object = objects_[input->object];
    if (const auto* spawn = std::get_if<verb::Spawn>(&input->verb); spawn && object.steps.empty())
      object.spawned = {spawn->pos, spawn->heading};
    if (!std::holds_alternative<verb::Probe>(input->verb)) continue;
    object.steps.push_back(at);
    object.times.push_back(now);
  }
  for (std::size_t index = 0; index < replay.trace.size(); ++index) {
    const Trace::Entry& entry = replay.trace.entries()[index];
    const Trace::Shape& shape = replay.trace.shapes()[entry.shape];
    if (shape.function != Function::State) continue;
    const bool is_named = (shape.fields & field_bit(kObjectField)) != 0;
    (is_named ? objects_[ObjectId{entry.object}].lines : unnamed_lines_).push_back(index);
  }
}

Path RunPaths::of(ObjectId object, std::size_t end) const {
  const Probed nothing;
  const Probed& probed = objects_.contains(object) ? objects_.at(object) : nothing;
  std::vector<std::size_t> lines;
  std::ranges::merge(probed.lines, unnamed_lines_, std::back_inserter(lines));

  FieldMask fields = ~replay_.unsupported.fields.of(Function::State);
  PathMaker path;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const LoggedCall line = replay_.trace[lines[i]];
    const auto value = [&](std::size_t field, double otherwise) -> double {
      return (line.present & fields & field_bit(field)) != 0 ? line.values[field].as_float() : otherwise;
    };
    const Vec3 at = probed.spawned.position;
    if (i < probed.steps.size() && probed.steps[i] < end) {
      path.add({{value(kXField, at.x), value(kYField, at.y), value(kZField, at.z)},
                value(kHeadingField, probed.spawned.heading)},
               probed.times[i]);
    }
    fields &= line.present;
  }
  if (lines.size() != probed.steps.size())
    return {.lines = lines.size(), .probes = probed.steps.size(), .fields = fields};
  return std::move(path).finish(fields);
}

FieldMask fields_needed_by(const PathExpectation& expectation) {
  return field_bit(kYField) |
         (expectation.kind == PathKind::Flies ? field_bit(kZField)
                                              : field_bit(kXField) | field_bit(kHeadingField));
}

std::optional<Pose> nearest_pose(const PathExpectation& expectation, const Path& path) {
  if (!can_fit(expectation, path)) return std::nullopt;
  if (expectation.kind == PathKind::Flies) return nearest_in_flight(expectation, path);
  if (expectation.kind == PathKind::Ends) return path.points.back().pose;
  const Pose wanted = pose_wanted_by(expectation);
  const auto apart = [&](const Path::Point& point) { return tolerances_between(point.pose, wanted); };
  return std::ranges::min(path.points, {}, apart).pose;
}

Fit fit_of(const PathExpectation& expectation, const Path& path) {
  constexpr double kSameHeight = 0.002;
  if (!can_fit(expectation, path)) return {};
  if (expectation.kind == PathKind::Flies) {
    const std::optional<Pose> nearest = nearest_in_flight(expectation, path);
    return {nearest && std::abs(nearest->position.z - expectation.z) <= kSameHeight};
  }
  const Pose wanted = pose_wanted_by(expectation);
  const auto is_there = [&](const Path::Point& point) { return is_same_pose(point.pose, wanted); };
  Fit fit{expectation.kind == PathKind::Ends ? is_there(path.points.back())
                                             : std::ranges::any_of(path.points, is_there)};
  if (!fit.holds || !expectation.seconds) return fit;
  if (const std::optional<double> seconds = seconds_to_reach(wanted, path))
    fit.pace = *seconds / *expectation.seconds;
  return fit;
}

std::string miss_in_words(const PathExpectation& expectation, const Path& path) {
  if (path.lines != path.probes)
    return fmt::format("{} for {}; each must write one", counted(path.lines, "State line"),
                       counted(path.probes, "probe"));
  if (const FieldMask lacking = fields_needed_by(expectation) & ~path.fields)
    return "a State line that lacks " + join_words(field_names(Function::State, lacking));
  const std::optional<Pose> nearest = nearest_pose(expectation, path);
  if (!nearest) return "its flight never gets there";
  const auto shown = [](double value) { return std::round(value * 10'000) / 10'000 + 0.0; };
  const Vec3 at = nearest->position;
  if (expectation.kind == PathKind::Flies) return fmt::format("it gets to_z={}", shown(at.z));
  return fmt::format("{} x={} y={} turn={}",
                     expectation.kind == PathKind::Ends ? "it ends at" : "its nearest point is", shown(at.x),
                     shown(at.y), shown(nearest->heading));
}

double median_of(std::vector<double> paces) {
  const auto upper = paces.begin() + std::ssize(paces) / 2;
  std::ranges::nth_element(paces, upper);
  return (*upper + (paces.size() % 2 == 1 ? *upper : *std::max_element(paces.begin(), upper))) / 2;
}

bool is_right_pace(double median) { return std::abs(median - 1) <= 0.08; }

}  // namespace acreplay::paths
