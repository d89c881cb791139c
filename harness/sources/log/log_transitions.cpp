#include "harness/sources/log/log_transitions.h"

#include <fmt/format.h>

#include "core/collision/body_on_land.h"
#include "decoders/io/input_error.h"
#include "decoders/land/land_records.h"

namespace acreplay::from_log {
namespace {

// The values of one hit. It remembers whether any that was asked for is missing or impossible.
class HitValues {
 public:
  explicit HitValues(LoggedCall call) : call_(std::move(call)) {}

  const LoggedCall& call() const { return call_; }
  bool is_whole() const { return is_whole_; }
  bool is_level() const { return is_level_; }

  std::uint32_t bits(const std::string& name) {
    const std::optional<FieldValue> value = call_.field(name);
    is_whole_ &= value.has_value();
    return value.value_or(FieldValue()).bits;
  }
  float number(const std::string& name) {
    const float value = FieldValue{bits(name)}.as_float();
    is_whole_ &= std::abs(value) <= kMostLandMetres;
    return value;
  }
  Vec3 vector(const std::string& prefix) {
    return {number(prefix + 'x'), number(prefix + 'y'), number(prefix + 'z')};
  }
  float heading(const std::string& prefix) {
    const Vec3 axis = vector(prefix + 'q');
    is_level_ &= Vec3{axis.x, axis.y, 0}.is_tiny();
    return heading_of({number(prefix + "qw"), 0, 0, axis.z});
  }
  // Retail leaves old numbers in those that are not in use.
  void read_surfaces(Contacts& contacts) {
    if (contacts.flags.has(TransientFlag::Contact)) {
      contacts.plane = {vector("n"), number("d")};
      contacts.plane_cell = CellId{bits("plane_cell")};
    }
    if (contacts.flags.has(TransientFlag::Sliding))
      contacts.sliding_normal = {number("slide_x"), number("slide_y"), 0};
  }

 private:
  LoggedCall call_;
  bool is_whole_ = true, is_level_ = true;
};

verb::Transition start_in(HitValues& hit) {
  constexpr std::uint32_t kBitsOfCollision = 0x7F;
  verb::Transition asked{.setup = SetupId{hit.call().field("setup").value_or(FieldValue()).bits},
                         .scale = hit.number("scale"),
                         .state = {hit.bits("state")},
                         .cell = CellId{hit.bits("cell")},
                         .origin = hit.vector(""),
                         .heading = hit.heading(""),
                         .velocity = hit.vector("v"),
                         .contacts = {{hit.bits("transient") & kBitsOfCollision}}};
  hit.read_surfaces(asked.contacts);
  asked.offset = hit.vector("to_") + block_offset(asked.cell, CellId{hit.bits("to_cell")}) - asked.origin;
  asked.to_heading = hit.heading("to_");
  return asked;
}

// The hit is on entry, so it has neither the bounce nor the flags. The flags follow from what it has.
tables::EndValues end_in(HitValues& hit, TransientState flags, const land::Land* land) {
  using enum tables::EndColumn;
  collision::TransitionEnd end{collision::TransitionResult::Ok, CellId{hit.bits("cell")}, hit.vector(""),
                               hit.heading("")};
  if (land != nullptr && land->cell(end.cell) == nullptr)
    return tables::EndValues({collision::TransitionResult::Lost});
  flags.set(TransientFlag::Contact, hit.bits("contact") != 0);
  flags.set(TransientFlag::Sliding, hit.bits("sliding") != 0);
  flags.set(TransientFlag::Water, hit.bits("water") != 0);
  collision::take_stalls(static_cast<int>(hit.bits("stalls")), flags);
  end.contacts.flags = flags;
  hit.read_surfaces(end.contacts);
  end.contacts.flags.set(TransientFlag::OnWalkable, end.contacts.plane.normal.z >= collision::kFloorZ);
  if (hit.bits("hit") != 0) end.hit_normal = hit.vector("hit_");
  end.hit_environment = hit.bits("environment") != 0;
  tables::EndValues values(end);
  values.unknown = tables::columns_from(VelocityX, VelocityZ) | tables::columns_from(Touched, Cells);
  return values;
}

class TransitionFinder {
 public:
  TransitionFinder(const Trace& log, const SetupsByObject& movers, const land::Land* land)
      : log_(log), movers_(movers), land_(land) {
    found_.table = {log.name, log.is_retail()                 ? Origin::Retail
                              : log.origin == Origin::Blessed ? log.origin
                                                              : Origin::Unstated};
    for (const CounterBreak& gap : log.counter_breaks()) gaps_.push_back(gap.next_call);
  }

  LoggedTransitions find() && {
    std::optional<std::size_t> open;
    for (std::size_t index = 0; index < log_.size(); ++index) {
      const Function function = log_.function(index);
      if (!kStartsAndEnds.has(function)) {
        if (kCollisionFunctions.has(function))
          leave_out("calls inside a transition, of which only the end is compared");
        continue;
      }
      const bool is_its_end = open && function == Function::CPhysicsObj_SetPositionInternal &&
                              log_.entries()[index].object == log_.entries()[*open].object;
      if (open) add_row(*open, index, is_its_end);
      open = function == Function::CPhysicsObj_transition ? std::optional(index) : std::nullopt;
      if (!open && !is_its_end) leave_out("placings, and ends whose beginning the log lacks");
    }
    if (open) add_row(*open, log_.size(), false);
    return std::move(found_);
  }

 private:
  static constexpr FunctionSet kStartsAndEnds{Function::CPhysicsObj_transition,
                                              Function::CPhysicsObj_SetPositionInternal,
                                              Function::CPhysicsObj_SetPosition};

  void leave_out(const std::string& reason) {
    add_note(found_.notes, {Note::Kind::LeftOut, reason, 1, "hit"});
  }
  void cannot_tell(const std::string& reason) {
    add_note(found_.notes, {Note::Kind::CannotTell, reason, 1, "transition"});
  }

  SetupId setup_of(ObjectId object) {
    constexpr SetupId kHuman{0x02000001};
    for (const ObjectId key : {object, ObjectId::None}) {
      if (const SetupId* given = find_in(movers_, key)) return *given;
    }
    const bool may_be_a_player = object == ObjectId::None || raw(object) >> 28 == 5;
    if (may_be_a_player)
      add_note(found_.notes,
               {Note::Kind::Assumed, "a player has a human's shape; --mover gives another", 1, "transition"});
    return may_be_a_player ? kHuman : SetupId::None;
  }

  bool has_other_steps(const verb::Transition& asked, const LoggedCall& end) const {
    const land::Model* model = land_ != nullptr ? land_->model(asked.setup) : nullptr;
    const auto differs = [&](std::string_view field, double height) {
      return end.field(field) && std::abs(end.field(field)->as_float() - height * asked.scale) > 0.001;
    };
    return model != nullptr && (differs("step_up", model->step_up) || differs("step_down", model->step_down));
  }

  // A transition with no end after it has failed, if the end would have been seen.
  void add_row(std::size_t index, std::size_t next, bool has_end) {
    const auto gap = std::ranges::upper_bound(gaps_, index);
    const bool may_lack_its_end = !shows_ends_ || (next == log_.size() && !log_.is_whole_run());
    if ((gap != gaps_.end() && *gap <= next) || (!has_end && may_lack_its_end))
      return cannot_tell("the log does not show how it ended");
    HitValues start(log_[index]), end(log_[has_end ? next : index]);
    const ObjectId object = start.call().object.value_or(ObjectId::None);
    tables::TransitionRow row{fmt::format("{:08X}-line-{}", raw(object), start.call().line),
                              start.call().line, start_in(start)};
    row.end = has_end ? end_in(end, row.asked.contacts.flags, land_)
                      : tables::EndValues({collision::TransitionResult::Fails});
    if (!start.is_whole() || !end.is_whole() || row.asked.scale < tables::kLeastScale ||
        row.asked.scale > tables::kMostScale)
      return cannot_tell("a value is missing or impossible; record with 'acreplay cdb-script --collision'");
    if (!start.is_level() || !end.is_level())
      return cannot_tell("the object is tilted, and a table has only headings");
    if (row.asked.setup == SetupId::None) row.asked.setup = setup_of(object);
    if (row.asked.setup == SetupId::None)
      return cannot_tell("the object's setup is not known; give --mover GUID=SETUP");
    if (has_end && has_other_steps(row.asked, end.call()))
      return cannot_tell("the object steps higher or lower than its setup does; give --mover GUID=SETUP");
    if (found_.table.rows.size() == tables::kMostRows)
      throw InputError(place(log_.name, row.line), "the log has over 500,000 transitions", "split it");
    found_.table.rows.push_back(std::move(row));
  }

  const Trace& log_;
  const SetupsByObject& movers_;
  const land::Land* land_;
  bool shows_ends_ = log_.traced().functions.has(Function::CPhysicsObj_SetPositionInternal);
  std::vector<std::size_t> gaps_;
  LoggedTransitions found_;
};

}  // namespace

LoggedTransitions transitions_in(const Trace& log, const SetupsByObject& movers, const land::Land* land) {
  if (!has_transitions(log))
    throw InputError(log.name, "it has no hit of CPhysicsObj::transition",
                     "record one with 'acreplay cdb-script --collision'");
  return TransitionFinder(log, movers, land).find();
}

PlacedByLog::PlacedByLog(const Trace& log, ScenarioSink& next) : next_(next) {
  for (std::size_t index = 0; index < log.size(); ++index) {
    if (log.function(index) != Function::CPhysicsObj_transition) continue;
    HitValues hit(log[index]);
    const verb::Transition start = start_in(hit);
    if (hit.is_whole() && start.scale > 0)
      tracks_[hit.call().object.value_or(ObjectId::None)].sightings.push_back({hit.call().line, start});
  }
}

void PlacedByLog::step(const Step& step) {
  const auto* input = std::get_if<Input>(&step.statement);
  if (input == nullptr || input->object == ObjectId::None) return next_.step(step);
  Track& track = tracks_[input->object];
  const auto later = std::ranges::upper_bound(track.sightings, step.line, {}, &Sighting::line);
  const auto seen = static_cast<std::size_t>(later - track.sightings.begin());
  const auto place_of = [](const verb::Transition& at) { return landblock_corner(at.cell) + at.origin; };
  if (const auto* given = std::get_if<verb::Spawn>(&input->verb)) {
    verb::Spawn spawn = *given;
    spawn.pos = {};
    if (seen < track.sightings.size()) {
      const verb::Transition& first = later->start;
      std::tie(spawn.pos, spawn.heading, spawn.scale, spawn.setup, spawn.cell) =
          std::tuple(place_of(first), first.heading, first.scale, first.setup, first.cell);
    }
    track.told = seen;
    return next_.step({Input{input->object, spawn}, step.line});
  }
  if (std::exchange(track.told, seen) < seen) {
    const verb::Transition& last = std::prev(later)->start;
    const bool stands = last.contacts.flags.has(TransientFlag::OnWalkable);
    next_.step({Input{input->object, verb::ReportPosition{place_of(last), last.heading, stands,
                                                          is_room(last.cell), last.cell}},
                step.line});
  }
  next_.step(step);
}

}  // namespace acreplay::from_log
