#include "harness/engine/replayer.h"

#include <fmt/format.h>

#include <utility>

#include "decoders/io/text.h"
#include "decoders/scenario/verbs.h"
#include "harness/engine/game_land.h"

namespace acreplay::inline engine {
namespace {

template <class Ids>
std::string some_ids(const Ids& ids) {
  constexpr std::size_t kMostListed = 8;
  std::string text;
  std::size_t listed = 0;
  for (const auto id : ids) {
    if (listed == kMostListed) return fmt::format("{} and {} more", text, ids.size() - listed);
    text += fmt::format("{}0x{:08X}", listed++ == 0 ? "" : ", ", raw(id));
  }
  return text;
}

std::string label_wanted_by(const Verb& verb) {
  if (const auto* custom = std::get_if<verb::SetAnimation>(&verb)) return in_quotes(custom->label);
  if (const auto* action = std::get_if<verb::DeckAction>(&verb))
    return "for " + in_quotes(action->action) + " in its deck";
  return "'air_idle', which the deck air needs";
}

std::string labels_to_use(const MotionLibrary& library, TableId table) {
  const Labels* labels = library.labels(table);
  if (labels == nullptr || labels->empty()) return fmt::format("table 0x{:08X} has no labels", raw(table));
  std::vector<std::string_view> names;
  for (const auto& [name, entry] : *labels) names.emplace_back(name);
  return "its labels are " + join_words(names);
}

}  // namespace

Replayer::Replayer(GameData data, ScenarioSource source, TraceSink* sink)
    : data_(std::move(data)), source_(std::move(source)), sink_(sink) {}

void Replayer::begin(const ScenarioHeader& header) {
  header_ = header;
  world_ = data_.world_for(header, sink_);
}

void Replayer::step(const Step& step) {
  const auto* input = std::get_if<Input>(&step.statement);
  if (input == nullptr) return;
  if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) note_ticks(tick->count, step.line);
  drift_.see(*world_, *input, step.line);
  if (const InputStatus status = world_->apply(*input); status != InputStatus::Applied)
    refuse(*input, status, step.line);
  if (const auto* spawn = std::get_if<verb::Spawn>(&input->verb)) note_spawn(*spawn, step.line);
  if (std::holds_alternative<verb::Obstacle>(input->verb)) note_spawn({}, step.line);
  if (std::holds_alternative<verb::Despawn>(input->verb)) --objects_;
  if (data_.dat() != nullptr && !numbering_told_) check_numbering(*input, step.line);
  if (input->object != ObjectId::None) note_queue(input->object, step.line);
  note_hazards(step.line);
}

void Replayer::note_ticks(std::uint32_t count, std::uint32_t line) {
  object_ticks_ += std::uint64_t{count} * objects_;
  if (object_ticks_ > kMostObjectTicks) {
    throw InputError(source_.place_of(line),
                     "objects times ticks come to more than " + with_commas(kMostObjectTicks),
                     "split it, or despawn what is not needed");
  }
}

void Replayer::note_spawn(const verb::Spawn& spawn, std::uint32_t line) {
  if (++objects_ > kMostObjects) {
    throw InputError(source_.place_of(line), "more than " + counted(kMostObjects, "object") + " at once",
                     "despawn some");
  }
  if (spawn.table == TableId::None) return;
  if (data_.is_built_in() || data_.library().table(spawn.table) == nullptr)
    stand_in_tables_.insert(spawn.table);
}

void Replayer::note_queue(ObjectId id, std::uint32_t line) {
  const Object* object = world_->find(id);
  const std::size_t most = kMostWaitingMotions + world_->ticks();
  if (object == nullptr || object->queue.pending_animations.size() <= most) return;
  throw InputError(source_.place_of(line),
                   fmt::format("object 0x{:08X} has more than {} motions waiting to be played", raw(id),
                               with_commas(most)),
                   "put 'tick' lines between its motions, so that they can end");
}

void Replayer::note_hazards(std::uint32_t line) {
  const auto& met = world_->scene().journal.hazards;
  if (met == hazards_told_) return;
  for (std::uint8_t hazard = 0; hazard < kHazardCount; ++hazard) {
    if (std::exchange(hazards_told_[hazard], met[hazard]) > 0 || met[hazard] == 0) continue;
    warnings_.push_back(fmt::format("{}: {}", source_.place_of(line), describe(Hazard{hazard})));
  }
}

// The scenario's numbering holds. It matters only once a command is used on which the two differ.
void Replayer::check_numbering(const Input& input, std::uint32_t line) {
  for (const Motion motion : motions_in(input)) {
    if (motion_name(motion, Numbering::Of2013) == motion_name(motion, Numbering::Late)) continue;
    numbering_told_ = true;
    if (data_.dat()->detected_numbering().value_or(header_.numbering) == header_.numbering) return;
    const bool late = header_.numbering == Numbering::Late;
    return warnings_.push_back(fmt::format(
        "{}: 0x{:08X} is in the {} numbering, but {} uses the {} one, where it is another command",
        source_.place_of(line), raw(motion), late ? "late" : "2013", data_.name(), late ? "2013" : "late"));
  }
}

void Replayer::refuse(const Input& input, InputStatus status, std::uint32_t line) const {
  const std::string where = source_.place_of(line);
  const std::string object = fmt::format("0x{:08X}", raw(input.object));
  if (status == InputStatus::NoSuchObject)
    throw InputError(where, "there is no object " + object, "spawn it first");
  if (status == InputStatus::ObjectExists) {
    throw InputError(where, "there is an object " + object + " already",
                     "despawn it first, or use another guid");
  }
  if (status == InputStatus::NoSuchShape) {
    const auto* obstacle = std::get_if<verb::Obstacle>(&input.verb);
    if (land() == nullptr)
      throw InputError(where, "this verb needs a land", "give --land, or begin with 'land builtin'");
    throw unknown_setup(
        *land(), obstacle != nullptr ? obstacle->setup : std::get<verb::Transition>(input.verb).setup, where);
  }
  const auto* spawn = std::get_if<verb::Spawn>(&input.verb);
  const TableId table = spawn ? spawn->table : world_->find(input.object)->traits.table;
  if (status == InputStatus::NoSuchLabel) {
    throw InputError(where, fmt::format("object {} has no label {}", object, label_wanted_by(input.verb)),
                     labels_to_use(*world_->scene().library, table));
  }
  throw InputError(where, fmt::format("{} has no motion table 0x{:08X}", data_.name(), raw(table)),
                   fmt::format("use one of {}; or give other --data; or begin with 'standin plausible'",
                               some_ids(data_.library_for(header_).table_ids())));
}

std::optional<std::string> Replayer::stand_in_note() const {
  if (!used_stand_in()) return std::nullopt;
  if (data_.is_built_in() && header_.stand_in == StandIn::Measured)
    return "ran on the measured stand-in data: a human's run and turn from published figures, and links "
           "measured from a capture";
  if (data_.is_built_in())
    return "ran on invented stand-in motion data; give --data client_portal.dat for the game's";
  return fmt::format("{} lacks {} ({}); an invented stand-in was used instead", data_.name(),
                     counted(stand_in_tables_.size(), "motion table"), some_ids(stand_in_tables_));
}

}  // namespace acreplay::inline engine
