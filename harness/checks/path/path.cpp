#include "harness/checks/path/path.h"

#include <fmt/format.h>

#include <algorithm>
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

// Counted in steps, so that it does not matter how far into a frame the path began.
std::optional<double> seconds_to_reach(const Pose& wanted, const Path& path) {
  std::vector<const Path::Point*> steps;
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    if (tolerances_between(path.points[i].pose, path.points[i - 1].pose) > 1)
      steps.push_back(&path.points[i]);
  }
  const auto reached = std::ranges::find_if(
      steps, [&](const Path::Point* step) { return tolerances_between(step->pose, wanted) <= 1; });
  if (reached == steps.end() || steps.size() < 2) return std::nullopt;
  const double seconds_a_step =
      (steps.back()->seconds - steps.front()->seconds) / static_cast<double>(steps.size() - 1);
  return static_cast<double>(reached - steps.begin() + 1) * seconds_a_step;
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

Fit fit_of_flight(const PathExpectation& flight, const Path& path) {
  constexpr double kSameHeight = 0.002;
  Fit fit;
  const auto miss = [&](Vec3 point) { return std::abs(point.z - flight.z); };
  for (const Vec3 start : flight.from_z ? crossings(path, &Vec3::z, *flight.from_z) : std::vector<Vec3>(1)) {
    for (const Vec3 end : crossings(path, &Vec3::y, start.y + flight.y)) {
      if (!fit.nearest || miss(end) < miss(fit.nearest->position)) fit.nearest = Pose{end};
    }
  }
  fit.holds = fit.nearest && miss(fit.nearest->position) <= kSameHeight;
  return fit;
}

}  // namespace

double turn_between(double from_degrees, double to_degrees) {
  return std::remainder(to_degrees - from_degrees, 360);
}

Pose Pose::seen_from(const Pose& origin) const {
  return {level_rotation(-origin.heading).rotate(position - origin.position),
          turn_between(origin.heading, heading)};
}

Path path_of(ObjectId object, const Scenario& scenario, std::size_t end, const Replay& replay) {
  std::vector<double> times;
  std::size_t all_probes = 0;
  Pose spawned;  // It stands in for a field that the port lacks, and that the expectation does not need.
  double now = 0;
  for (std::size_t at = 0; at < scenario.steps.size(); ++at) {
    const auto* input = std::get_if<Input>(&scenario.steps[at].statement);
    if (input == nullptr) continue;
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) now += tick->count * tick->dt;
    if (input->object != object) continue;
    if (const auto* spawn = std::get_if<verb::Spawn>(&input->verb); spawn && all_probes == 0)
      spawned = {spawn->pos, spawn->heading};
    if (!std::holds_alternative<verb::Probe>(input->verb)) continue;
    ++all_probes;
    if (at < end) times.push_back(now);
  }

  Path path{.probes = times.size(), .fields = ~replay.unsupported.fields.of(Function::State)};
  for (std::size_t index = 0; index < replay.trace.size(); ++index) {
    if (replay.trace.function(index) != Function::State) continue;
    const LoggedCall line = replay.trace[index];
    if (line.object.value_or(object) != object) continue;
    const auto value = [&](std::size_t field, double otherwise) -> double {
      return (line.present & path.fields & field_bit(field)) != 0 ? line.values[field].as_float() : otherwise;
    };
    const Vec3 at = spawned.position;
    path.points.push_back({{{value(kXField, at.x), value(kYField, at.y), value(kZField, at.z)},
                            value(kHeadingField, spawned.heading)}});
    path.fields &= line.present;
  }
  if (path.points.size() != all_probes) {
    path.probes = all_probes;
    return path;
  }
  path.points.resize(times.size());
  const Pose first = times.empty() ? Pose() : path.points.front().pose;
  for (std::size_t i = 0; i < times.size(); ++i)
    path.points[i] = {path.points[i].pose.seen_from(first), times[i]};
  return path;
}

FieldMask fields_needed_by(const PathExpectation& expectation) {
  return field_bit(kYField) |
         (expectation.kind == PathKind::Flies ? field_bit(kZField)
                                              : field_bit(kXField) | field_bit(kHeadingField));
}

Fit fit_of(const PathExpectation& expectation, const Path& path) {
  if (path.points.empty() || path.points.size() != path.probes ||
      (fields_needed_by(expectation) & ~path.fields) != 0)
    return {};
  if (expectation.kind == PathKind::Flies) return fit_of_flight(expectation, path);
  const Pose wanted{{expectation.x, expectation.y}, expectation.turn};
  const auto apart = [&](const Path::Point& point) { return tolerances_between(point.pose, wanted); };
  const Path::Point& nearest = expectation.kind == PathKind::Ends
                                   ? path.points.back()
                                   : *std::ranges::min_element(path.points, {}, apart);
  Fit fit{apart(nearest) <= 1, nearest.pose};
  if (!fit.holds || !expectation.seconds) return fit;
  if (const std::optional<double> seconds = seconds_to_reach(wanted, path))
    fit.pace = *seconds / *expectation.seconds;
  return fit;
}

std::string miss_in_words(const PathExpectation& expectation, const Path& path) {
  if (path.points.size() != path.probes)
    return fmt::format("{} for {}; each must write one", counted(path.points.size(), "State line"),
                       counted(path.probes, "probe"));
  if (const FieldMask lacking = fields_needed_by(expectation) & ~path.fields)
    return "a State line that lacks " + join_words(field_names(Function::State, lacking));
  const std::optional<Pose> nearest = fit_of(expectation, path).nearest;
  if (!nearest) return "its flight never gets there";
  const auto shown = [](double value) { return std::round(value * 10'000) / 10'000 + 0.0; };
  const Vec3 at = nearest->position;
  if (expectation.kind == PathKind::Flies) return fmt::format("it gets to_z={}", shown(at.z));
  return fmt::format("{} x={} y={} turn={}",
                     expectation.kind == PathKind::Ends ? "it ends at" : "its nearest point is", shown(at.x),
                     shown(at.y), shown(nearest->heading));
}

double median_of(std::vector<double> paces) {
  std::ranges::sort(paces);
  return (paces[paces.size() / 2] + paces[(paces.size() - 1) / 2]) / 2;
}

bool is_right_pace(double median) { return std::abs(median - 1) <= 0.08; }

}  // namespace acreplay::paths
