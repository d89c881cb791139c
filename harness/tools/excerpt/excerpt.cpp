#include "harness/tools/excerpt/excerpt.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

#include "core/messages.h"
#include "decoders/io/variants.h"
#include "harness/engine/replayer.h"

namespace acreplay::excerpt {
namespace {

std::optional<wire::MovementKind> movement_kind_of(const Verb& verb) {
  using enum wire::MovementKind;
  if (holds_one_of<verb::UpdateMotion, verb::WireMotion>(verb)) return Interpreted;
  if (holds_one_of<verb::MoveToObject>(verb)) return MoveToObject;
  if (holds_one_of<verb::MoveToPosition>(verb)) return MoveToPosition;
  if (holds_one_of<verb::TurnToObject>(verb)) return TurnToObject;
  return holds_one_of<verb::TurnToHeading>(verb) ? std::optional(TurnToHeading) : std::nullopt;
}

// The message that a verb stands for. None for those by which an object exists and is what it is.
std::optional<wire::Opcode> message_behind(const Verb& verb) {
  using namespace verb;
  if (holds_one_of<Spawn, Despawn, EnterWorld, LeaveWorld, SetState, SetRates, SetSkills>(verb))
    return std::nullopt;
  if (movement_kind_of(verb)) return wire::op::UpdateMotion;
  if (holds_one_of<UpdatePosition>(verb)) return wire::op::UpdatePosition;
  if (holds_one_of<VectorUpdate>(verb)) return wire::op::VectorUpdate;
  if (holds_one_of<ReportPosition>(verb)) return wire::op::action::AutonomousPosition;
  return holds_one_of<Jump>(verb) ? wire::op::action::Jump : wire::op::action::MoveToState;
}

// Runs the core up to the span, and keeps the inputs within it.
class SpanTaker final : public ScenarioSink {
 public:
  SpanTaker(const GameData& data, ScenarioSource source, const from_capture::Focus& focus)
      : before(data, std::move(source)), focus_(focus) {}

  Replayer before;
  std::map<ObjectId, Verb> last_moves;  // Before the span.
  Scenario span;
  double seconds = 0;

  void begin(const ScenarioHeader& header) override {
    before.begin(header);
    span.header = {header.numbering, header.stand_in};
  }

  void step(const Step& step) override {
    const auto* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) return;
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) return take_ticks(*tick, step.line);
    if (seconds < focus_.from_seconds - kSlackSeconds) {
      before.step(step);
      if (movement_kind_of(input->verb)) last_moves.insert_or_assign(input->object, input->verb);
    } else if (seconds <= focus_.to_seconds + kSlackSeconds) {
      span.step(step);
    }
  }

 private:
  static constexpr double kSlackSeconds = 1e-6;  // Ticks of 1/30 s do not add up exactly.

  void take_ticks(const verb::Tick& tick, std::uint32_t line) {
    const auto ticks_until = [&](double time) {
      return static_cast<std::uint32_t>(
          std::clamp<double>(std::ceil((time - kSlackSeconds - seconds) / tick.dt), 0, tick.count));
    };
    const std::uint32_t first = ticks_until(focus_.from_seconds), end = ticks_until(focus_.to_seconds);
    if (first > 0) before.step({Input{.verb = verb::Tick{first, tick.dt}}, line});
    if (end > first) span.step({Input{.verb = verb::Tick{end - first, tick.dt}}, line});
    seconds += tick.count * tick.dt;
  }

  const from_capture::Focus& focus_;
};

class ExcerptWriter {
 public:
  ExcerptWriter(SpanTaker& taken, const from_capture::Focus& focus) : taken_(taken), focus_(focus) {}

  // Those that --object names; or else those that do something in the span.
  void choose_objects(const InputFile& file) {
    std::set<ObjectId> present;
    for (const Object& object : objects()) present.insert(object.id);
    for (const Step& step : taken_.span.steps) {
      const Input& input = std::get<Input>(step.statement);
      if (input.object == ObjectId::None) continue;
      present.insert(input.object);
      const bool counts = !focus_.names_kinds() || message_behind(input.verb);
      if (focus_.objects.empty() && counts && is_of_wanted_kind(input.verb)) cast_.insert(input.object);
    }
    for (const ObjectId id : focus_.objects) {
      if (!present.contains(id))
        throw InputError(file.name(), fmt::format("it has no object {:08X} in that span of time", raw(id)),
                         "'acreplay timeline' shows who acts, and when");
      cast_.insert(id);
    }
    if (cast_.empty())
      throw InputError(file.name(), "nothing of that kind happens in that span of time",
                       "'acreplay timeline' shows who acts, and when");
  }

  Scenario write() && {
    std::map<ObjectId, StartingVerbs> openings;
    for (const Object& object : objects()) {
      if (!cast_.contains(object.id)) continue;
      const StartingVerbs& opening = openings[object.id] =
          starting_verbs_of(object, find_in(taken_.last_moves, object.id));
      for (const Verb& verb : opening.going_on) note_targets(verb);
      first_stamps_[object.id] = object.interp.server_action_stamp;
    }
    for (const Step& step : taken_.span.steps) {
      const Input& input = std::get<Input>(step.statement);
      if (cast_.contains(input.object) && is_of_wanted_kind(input.verb)) note_targets(input.verb);
    }

    result_.header = taken_.span.header;
    for (const Object& object : objects()) {
      if (!cast_.contains(object.id) && !targets_.contains(object.id)) continue;
      for (const Verb& verb : starting_verbs_of(object, find_in(taken_.last_moves, object.id)).creation)
        add({object.id, verb}, 0);
    }
    for (const auto& [id, opening] : openings) {
      for (const Verb& verb : opening.going_on) add({id, verb}, 0);
    }
    for (Step& step : taken_.span.steps) take(std::get<Input>(std::move(step.statement)), step.line);
    return std::move(result_);
  }

 private:
  const std::vector<Object>& objects() { return taken_.before.world().scene().objects(); }

  bool is_of_wanted_kind(const Verb& verb) const {
    const std::optional<wire::Opcode> message = message_behind(verb);
    return !message || focus_.has_kind(*message, movement_kind_of(verb));
  }

  void note_targets(const Verb& verb) {
    for_each_guid(verb, [this](ObjectId id) {
      if (id != ObjectId::None && !cast_.contains(id)) targets_.insert(id);
    });
  }

  void take(Input input, std::uint32_t line) {
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) return add_ticks(*tick, line);
    if (holds_one_of<verb::Despawn>(input.verb)) first_stamps_.erase(input.object);
    if (const auto* wire = std::get_if<verb::WireMotion>(&input.verb))
      input.verb = resolve(*wire, result_.header.numbering);
    // A new object's stamp is 0. So the actions that were played before the span are not played again.
    auto* update = std::get_if<verb::UpdateMotion>(&input.verb);
    if (const std::uint16_t* first = find_in(first_stamps_, input.object);
        first != nullptr && update != nullptr) {
      for (Action& action : update->actions)
        action.stamp = static_cast<std::uint16_t>((action.stamp - *first) & 0x7FFF);
    }
    if (targets_.contains(input.object) || is_of_wanted_kind(input.verb)) add(std::move(input), line);
  }

  void add(Input input, std::uint32_t line) {
    if (targets_.contains(input.object) ? keep_for_target(input.verb) : cast_.contains(input.object))
      result_.step({std::move(input), line});
  }

  // A target has no motion of its own: it is only put where it is said to be.
  static bool keep_for_target(Verb& verb) {
    if (auto* spawn = std::get_if<verb::Spawn>(&verb)) {
      spawn->table = TableId::None;
      spawn->kind = ObjectKind::Object;
      spawn->deck = Deck::Ground;
      spawn->sleeps = false;
    }
    if (const auto* update = std::get_if<verb::UpdatePosition>(&verb))
      verb = verb::ReportPosition{update->pos, update->heading};
    return holds_one_of<verb::Spawn, verb::Despawn, verb::EnterWorld, verb::ReportPosition>(verb);
  }

  void add_ticks(const verb::Tick& tick, std::uint32_t line) {
    constexpr std::uint32_t kMostInOneStep = 100'000;
    auto* last = result_.steps.empty()
                     ? nullptr
                     : std::get_if<verb::Tick>(&std::get<Input>(result_.steps.back().statement).verb);
    if (last == nullptr || last->dt != tick.dt || last->count + tick.count > kMostInOneStep)
      return result_.step({Input{.verb = tick}, line});
    last->count += tick.count;
  }

  SpanTaker& taken_;
  const from_capture::Focus& focus_;
  std::set<ObjectId> cast_, targets_;
  std::map<ObjectId, std::uint16_t> first_stamps_;
  Scenario result_;
};

}  // namespace

Scenario excerpt_of(const InputFile& file, const sources::SourceOptions& options,
                    const from_capture::Focus& focus) {
  SpanTaker taken(options.data, sources::source_of(file), focus);
  sources::stream_scenario(file, options, taken);
  if (focus.from_seconds > taken.seconds)
    throw InputError("--from", fmt::format("{} lasts only {:.1f} s", file.name(), taken.seconds),
                     "give an earlier time");
  ExcerptWriter writer(taken, focus);
  writer.choose_objects(file);
  return std::move(writer).write();
}

}  // namespace acreplay::excerpt
