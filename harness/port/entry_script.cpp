#include "harness/port/entry_script.h"

#include <cmath>

#include "core/position_managers.h"
#include "core/qualities.h"
#include "decoders/io/text.h"
#include "decoders/io/variants.h"
#include "decoders/scenario/expectation.h"
#include "decoders/scenario/path_expectation.h"
#include "decoders/scenario/verbs.h"
#include "harness/engine/replayer.h"
#include "harness/port/reach.h"

namespace acreplay::port {
namespace {

constexpr std::uint64_t kMostStepsGiven = 20'000'000;
constexpr std::uint64_t kStepsBeforeCounting = kMostStepsGiven / 100;

// Decks act on the sequence from outside. The others test only what lies above the entry.
bool is_beyond(const Verb& verb, Entry entry) {
  return holds_one_of<verb::SetDeck, verb::DeckAction, verb::SetAnimation, verb::SetSkills, verb::WireMotion,
                      verb::Transition>(verb) ||
         (entry == Entry::Object && holds_one_of<verb::SetCycle, verb::PlayAction>(verb));
}

bool counts_calls(const Step& step) {
  const auto* directive = std::get_if<Directive>(&step.statement);
  return directive != nullptr && is_expectation(*directive) && !read_path_expectation(*directive);
}

// The script for too many steps would fill gigabytes before it was refused, so a long one is counted first.
class DryRun final : TraceSink, EntryWatcher {
 public:
  DryRun(const Scenario& scenario, const GameData& data)
      : scenario_(scenario), replayer_(data, scenario.source, this) {}

  void refuse_too_many_steps() {
    replayer_.begin(scenario_.header);
    replayer_.world().scene().watcher = this;
    for (const Step& step : scenario_.steps) {
      line_ = step.line;
      replayer_.step(step);
    }
  }

 private:
  void on_request(Object& /*object*/, const Request& /*asked*/) override {}
  void on_return(Object& /*object*/) override {}
  void on_call(const Call& call) override {
    if (call.function != Function::Answer_Offset || ++steps_ <= kMostStepsGiven) return;
    throw InputError(scenario_.source.place_of(line_),
                     "its objects take more than " + with_commas(kMostStepsGiven) +
                         " steps, each of which an entry is given",
                     "split it, or use the entry 'world'");
  }

  const Scenario& scenario_;
  Replayer replayer_;
  std::uint64_t steps_ = 0;
  std::uint32_t line_ = 0;
};

class ScriptWriter final : public TraceSink, public EntryWatcher {
 public:
  ScriptWriter(const Scenario& scenario, const GameData& data, Entry entry)
      : scenario_(scenario), data_(data), replayer_(data, scenario.source, this), script_{entry} {
    script_.told.is_program_output = true;
  }

  EntryScript write() && {
    replayer_.begin(scenario_.header);
    scene().watcher = this;
    if (scenario_.header.numbering == Numbering::Late && script_.entry == Entry::Object) {
      script_.text = "numbering late\n";
      script_.verbs.insert("numbering");
    }
    const bool needs_marks = std::ranges::any_of(scenario_.steps, counts_calls);
    for (std::size_t at = 0; at < scenario_.steps.size(); ++at) {
      const Step& step = scenario_.steps[at];
      const auto* input = std::get_if<Input>(&step.statement);
      if (needs_marks && (input != nullptr ? !is_probe(input->verb) : counts_calls(step))) mark(at);
      if (input != nullptr) follow(*input, step);
    }
    for (std::size_t i = 0; i < is_used_.size(); ++i) {
      if (is_used_[i]) script_.verbs.insert(request_names()[i]);
    }
    return std::move(script_);
  }

 private:
  // What the port has been told of an object, and still believes.
  struct Known {
    std::optional<request::Body> body;
    std::optional<request::Place> place;
    int depth = 0;
  };

  Scene& scene() { return replayer_.world().scene(); }

  void mark(std::size_t step) {
    if (marked_size_ != script_.text.size()) {
      add({}, request::Mark{});
      ++marks_;
    }
    marked_size_ = script_.text.size();
    script_.marks[step] = marks_ - 1;
  }

  void follow(const Input& input, const Step& step) {
    if (is_beyond(input.verb, script_.entry)) script_.beyond.insert(verb_name(input.verb));
    if (const auto* spawn = std::get_if<verb::Spawn>(&input.verb); spawn && spawn->table != TableId::None) {
      if (spawn->deck != Deck::Ground) script_.beyond.insert("set_deck");
      add(input.object, request::Create{spawn->table, spawn->kind});
      known_[input.object] = {};
      script_.objects[input.object].spawns.push_back({spawn->pos, level_rotation(spawn->heading)});
    }
    replayer_.step(step);
    if (std::holds_alternative<verb::Despawn>(input.verb) && known_.erase(input.object) > 0)
      add(input.object, request::Destroy{});
  }

  void on_request(Object& object, const Request& asked) override {
    Known* known = find_known(object.id);
    if (known == nullptr || (script_.entry == Entry::Table && !reaches_the_table(asked))) {
      levels_.push_back(nullptr);
      return;
    }
    levels_.push_back(known);
    // A target answers from inside the call that asks it, but as the last thing that happens there.
    if (known->depth++ > 0 && !std::holds_alternative<request::TargetMoved>(asked)) return;
    if (script_.entry == Entry::Object) tell_of_body(object, asked, *known);
    ask(object.id, asked);
    is_performing_ = std::holds_alternative<request::PerformMovement>(asked);
    was_queued_ = false;
  }

  void on_return(Object& object) override {
    Known* known = levels_.back();
    levels_.pop_back();
    if (known == nullptr || --known->depth > 0) return;
    if (std::exchange(is_performing_, false)) {
      const std::array code{FieldValue::of(was_queued_ ? Code::Ok : Code::NoSuchMotion)};
      script_.told.push_back(Call{Function::Answer_Performed, object.id, scene().journal.tick, code});
    }
    // The port has made these changes itself, so it must be told if the world takes them back.
    if (known->body && known->body->walkable != object.body.walkable) known->body.reset();
    if (std::exchange(has_moved_itself_, false)) known->place.reset();
  }

  void tell_of_body(Object& object, const Request& asked, Known& known) {
    if (reaches_the_table(asked)) return;
    const Body& body = object.body;
    const auto* jump = std::get_if<request::Jump>(&asked);
    const float extent = std::min(jump != nullptr ? jump->extent : object.interp.jump_extent, 1.0F);
    const request::Body now{.cell = body.has_cell(),
                            .contact = body.contact,
                            .walkable = body.walkable,
                            .gravity = body.gravity,
                            .constrained = ConstraintManager({scene(), object}).is_fully_constrained(),
                            .autonomous = object.last_move_was_autonomous,
                            .run_rate = InqRunRate(object),
                            .jump_speed = InqJumpVelocity(object, extent),
                            .radius = object.as_target().radius,
                            .height = object.as_target().height};
    if (std::exchange(known.body, now) != now) add(object.id, now);
    const request::Place place{body.frame.origin, body.frame.get_heading(),
                               body.frame.to_local(body.velocity)};
    if (std::exchange(known.place, place) != place) add(object.id, place);
  }

  void on_call(const Call& call) override {
    if (find_known(call.object) == nullptr) {
      if (!kAnswers.has(call.function)) script_.beyond.insert(kObjectsWithNoTable);
      return;
    }
    was_queued_ |= call.function == Function::MotionTableManager_add_to_queue;
    has_moved_itself_ |=
        call.function == Function::Answer_TakeOff || call.function == Function::Answer_Facing;
    const bool is_probe = call.function == Function::State || call.function == Function::Interp;
    if ((!is_probe && !kAnswers.has(call.function)) || !functions_below(script_.entry).has(call.function))
      return;
    script_.told.push_back(call);
    if (call.function == Function::Interp) return ask(call.object, request::ProbeInterp{call.fields[0].bits});

    EntryScript::Lives& lives = script_.objects[call.object];
    if (call.function == Function::State) {
      ask(call.object, request::Probe{});
      lives.probes.push_back(lives.spawns.size() - 1);
    } else if (call.function == Function::Answer_Offset) {
      const Object& object = *scene().find(call.object);
      lives.steps.push_back({lives.spawns.size() - 1, object.body.walkable ? object.traits.scale : 0,
                             std::abs(std::remainder(object.sequence.frame_number, 1)) < 0.001});
      if (++steps_ == kStepsBeforeCounting) DryRun(scenario_, data_).refuse_too_many_steps();
    }
  }

  Known* find_known(ObjectId id) {
    const auto found = known_.find(id);
    return found == known_.end() ? nullptr : &found->second;
  }

  void ask(ObjectId object, const Request& asked) {
    const request::Clock now{scene().journal.tick, scene().clock};
    if (std::exchange(clock_, now) != now) add({}, now);
    add(object, asked);
    is_used_[asked.index()] = true;
  }
  void add(ObjectId object, const Request& asked) { format_.append({object, asked}, script_.text); }

  const Scenario& scenario_;
  const GameData& data_;
  Replayer replayer_;
  EntryScript script_;
  EntryLineFormat format_;
  std::map<ObjectId, Known> known_;  // Objects with a table.
  std::vector<Known*> levels_;       // Of the requests under way; null for one that is above the entry.
  std::array<bool, std::variant_size_v<Request>> is_used_{};
  request::Clock clock_;
  std::optional<std::size_t> marked_size_;
  std::size_t marks_ = 0;
  std::uint64_t steps_ = 0;
  bool is_performing_ = false, was_queued_ = false, has_moved_itself_ = false;
};

}  // namespace

EntryScript script_for(const Scenario& scenario, const GameData& data, Entry entry) {
  return ScriptWriter(scenario, data, entry).write();
}

}  // namespace acreplay::port
