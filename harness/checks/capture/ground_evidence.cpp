#include "harness/checks/capture/ground_evidence.h"

#include <fmt/format.h>

#include "harness/engine/game_land.h"

namespace acreplay::capture_check {
namespace {

using tables::EndColumn;

constexpr double kGroundMetres = 0.002;

// A report has no velocity and no contact plane, so the player is dropped from just above it, and must come
// to rest there.
tables::TransitionRow drop_onto(const movement::PositionReport& report, const movement::Creation& body,
                                double metres) {
  constexpr double kClearance = 2 * kGroundMetres;
  const CellPosition at{report.cell, {report.pose.position - landblock_corner(report.cell)}};
  const auto heading = static_cast<float>(report.pose.heading);
  tables::TransitionRow row{fmt::format("frame-{}", report.when.frame),
                            report.when.frame,
                            {.setup = body.setup,
                             .scale = body.scale,
                             .state = {raw(PhysicsFlag::Gravity)},
                             .cell = at.cell,
                             .origin = at.frame.origin + kUp * kClearance,
                             .heading = heading,
                             .offset = kUp * -metres,
                             .to_heading = heading},
                            tables::EndValues({collision::TransitionResult::Ok, at.cell, at.frame.origin})};
  row.end.unknown = ~tables::columns_from(EndColumn::Result, EndColumn::Z);
  return row;
}

std::optional<CellPosition> rest_in(const std::optional<tables::EndValues>& end) {
  const bool has_contact =
      end && (end->unknown[raw(EndColumn::Transient)] ||
              TransientState{end->bits(EndColumn::Transient)}.has(TransientFlag::Contact));
  return has_contact ? end->position() : std::nullopt;
}

bool is_as_reported(const tables::TransitionRow& row, const std::optional<tables::EndValues>& end) {
  const std::optional<CellPosition> rest = rest_in(end);
  return rest && rest->cell == row.asked.cell &&
         distance(rest->in_world(), row.end.position()->in_world()) <= kGroundMetres;
}

class GroundJudge {
 public:
  GroundJudge(const std::string& capture, const movement::MovementLog& log, ObjectId player,
              const GameData& data, Engine* port)
      : capture_(capture),
        log_(log),
        own_(log.tracks.at(player)),
        testbed_(data, {}),
        land_(data.land()->land()),
        port_(port) {}

  GroundFindings judge() && {
    constexpr double kShortDrop = 0.05;
    std::vector<const movement::PositionReport*> reports;
    std::vector<tables::TransitionRow> rows;
    for (const movement::PositionReport& report : log_.reports) {
      if (!report.grounded || !can_be_judged(report)) continue;
      reports.push_back(&report);
      rows.push_back(drop_onto(report, body_at(report), kShortDrop));
    }
    const transitions::Answers answers = testbed_.ask(port_, rows, capture_);
    found_.port_failure = answers.failure;
    for (std::size_t index = 0; index < rows.size() && !found_.port_failure; ++index) {
      const std::optional<tables::EndValues>& end = answers.ends[index];
      if (answers.skip_reason || (end && (end->unknown & ~rows[index].end.unknown).any())) {
        set_aside(answers.skip_reason.value_or("the port does not report where a transition ends"),
                  Note::Kind::Skipped);
      } else if (is_as_reported(rows[index], end)) {
        ++found_.matched;
      } else {
        look_again(*reports[index], rows[index], rest_in(end));
      }
    }
    return std::move(found_);
  }

 private:
  void set_aside(const std::string& reason, Note::Kind kind = Note::Kind::CannotTell) {
    add_note(found_.set_aside, {kind, reason, 1, "report"});
  }

  // One who is never created, or whose setup is not known, is taken for a human.
  movement::Creation body_at(const movement::PositionReport& report) const {
    const movement::Creation* created = last_before(own_.creations, report.when);
    movement::Creation body = created != nullptr ? *created : movement::Creation();
    const land::Model* model = land_.model(body.setup);
    if (model == nullptr || model->spheres.empty()) body.setup = SetupId{raw(land_.human().id)};
    if (!(body.scale >= 0.1 && body.scale <= 10)) body.scale = 1;
    return body;
  }

  bool can_be_judged(const movement::PositionReport& report) {
    if (land_.cell(report.cell) == nullptr) set_aside("the land lacks the cell that the player is in");
    return land_.cell(report.cell) != nullptr;
  }

  bool may_stand_on_an_object(const movement::PositionReport& report) const {
    return std::ranges::any_of(log_.tracks, [&](const auto& each) {
      const movement::Creation* created = last_before(each.second.creations, report.when);
      const movement::Place* place = last_before(each.second.places, report.when);
      if (&each.second == &own_ || created == nullptr || place == nullptr) return false;
      const land::Model* model = land_.model(created->setup);
      if (model != nullptr && !model->has_tree() && model->cylinders.empty() &&
          (model->spheres.empty() || created->is_creature))
        return false;
      if (model == nullptr && created->is_creature) return false;
      const double radius =
          model != nullptr ? model->sorting_sphere.centre.length() + model->sorting_sphere.radius : 0;
      return distance(place->pose.position, report.pose.position) < radius * created->scale + 1;
    });
  }

  // One who overhangs an edge touches it only on a longer drop. On the border of two cells, rounding decides.
  void look_again(const movement::PositionReport& report, const tables::TransitionRow& first,
                  std::optional<CellPosition> ground) {
    const movement::Creation body = body_at(report);
    const double radius = land_.model(body.setup)->spheres[0].radius * body.scale;
    std::vector<tables::TransitionRow> rows;
    for (const double share : {0.99, 0.5, 0.25}) rows.push_back(drop_onto(report, body, share * radius));
    for (const Vec3 way : {Vec3{1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}})
      rows.emplace_back(first).asked.origin += way * (kGroundMetres / 4);
    const transitions::Answers answers = testbed_.ask(port_, rows, capture_);
    if (answers.failure && answers.failure->kind != PortFailure::Kind::NoTrace)
      found_.port_failure = answers.failure;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      if (!is_as_reported(rows[index], answers.ends[index])) continue;
      ++found_.matched;
      return;
    }
    if (!ground) ground = rest_in(answers.ends.front());
    const movement::Place* told = last_before(own_.places, report.when);
    if (told != nullptr && told->is_imposed && distance(told->pose.position, report.pose.position) < kEpsilon)
      return set_aside("it only repeats where the server has just put the player");
    const GroundMiss miss{capture_, report.when.frame, *first.end.position(), ground, first};
    if (miss.is_above_the_ground() && may_stand_on_an_object(report))
      return set_aside("the player may be standing on an object from the server");
    if (++found_.differ <= GroundFindings::kMostMisses) found_.misses.push_back(miss);
  }

  const std::string& capture_;
  const movement::MovementLog& log_;
  const movement::Track& own_;
  transitions::Testbed testbed_;
  const land::Land& land_;
  Engine* port_;
  GroundFindings found_{.has_land = true};
};

}  // namespace

bool GroundMiss::is_above_the_ground() const {
  return !ground || ground->frame.origin.z < reported.frame.origin.z - kGroundMetres;
}

std::string GroundMiss::words() const {
  if (!ground) return "the land has nothing to stand on there";
  const double rise = ground->frame.origin.z - reported.frame.origin.z;
  if (std::abs(rise) > kGroundMetres)
    return fmt::format("the land's ground is {:.3g} m {}", std::abs(rise), rise > 0 ? "higher" : "lower");
  return ground->cell != reported.cell
             ? fmt::format("on the land that place is in cell {:08X}", raw(ground->cell))
             : "on the land the player slips from there";
}

std::uint64_t GroundFindings::cannot_tell() const {
  std::uint64_t count = 0;
  for (const Note& note : set_aside) count += note.count;
  return count;
}

GroundFindings& GroundFindings::operator+=(const GroundFindings& other) {
  has_land |= other.has_land;
  matched += other.matched;
  differ += other.differ;
  std::ranges::copy(std::span(other.misses).first(std::min(other.misses.size(), kMostMisses - misses.size())),
                    std::back_inserter(misses));
  for (const Note& note : other.set_aside) add_note(set_aside, note);
  return *this;
}

GroundFindings judge_ground(const std::string& capture, const movement::MovementLog& log, ObjectId player,
                            const GameData& data, Engine* port) {
  return GroundJudge(capture, log, player, data, port).judge();
}

}  // namespace acreplay::capture_check
