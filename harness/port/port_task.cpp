#include "harness/port/port_task.h"

#include "decoders/io/input_error.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/scenario/verbs.h"
#include "harness/engine/replayer.h"
#include "harness/port/entry_answers.h"
#include "harness/port/reach.h"

namespace acreplay::port {
namespace {

struct CallCounter final : TraceSink {
  void on_call(const Call& /*call*/) override { ++calls; }

  std::uint64_t calls = 0;
};

EntryScript plain_script(const Scenario& scenario) {
  EntryScript script{Entry::World};
  ScenarioWriter writer([&](std::string_view line) { script.text += line; }, ScenarioForm::Plain);
  writer.begin({scenario.header.numbering});
  if (scenario.header.numbering == Numbering::Late) script.verbs.insert("numbering");
  for (const Step& step : scenario.steps) {
    writer.step(step);
    if (const auto* input = std::get_if<Input>(&step.statement))
      script.verbs.insert(is_of_collision_alone(input->verb) ? kTransitionVerb : verb_name(input->verb));
  }
  return script;
}

bool has_only_transitions(const Scenario& scenario) {
  return std::ranges::all_of(scenario.steps, [](const Step& step) {
    const auto* input = std::get_if<Input>(&step.statement);
    return input == nullptr || is_of_collision_alone(input->verb);
  });
}

// Without these the answers could not be told apart.
FieldSet fields_that_answers_need() {
  FieldSet fields;
  for (const Function function : kAnswers.list())
    fields.add(function, catalogue_fields(function) | field_bit(kObjectField));
  fields.add(Function::State, field_bit(kObjectField));
  fields.add(Function::Interp, field_bit(kObjectField));
  return fields;
}

}  // namespace

PortTask::PortTask(const Scenario& scenario, const GameData& data, Entry entry)
    : entry_(entry), land_(data.land_for(scenario.header)) {
  CallCounter counter;
  Replayer replayer(data, scenario.source, &counter);
  replayer.begin(scenario.header);
  for (const Step& step : scenario.steps) {
    const std::uint64_t before = replayer.world().ticks();
    replayer.step(step);
    const std::uint64_t ticks = replayer.world().ticks() - before;
    if (ticks > 0) object_ticks_ += ticks * replayer.world().scene().objects().size();
  }
  calls_ = counter.calls;
  rehearsed_ = {.stand_in_data = replayer.used_stand_in(),
                .stand_in_note = replayer.stand_in_note(),
                .warnings = replayer.warnings(),
                .entry = land_ != nullptr && has_only_transitions(scenario) ? Entry::World : entry};
  script_ = rehearsed_.entry == Entry::World ? plain_script(scenario) : script_for(scenario, data, entry);
  if (land() != nullptr) script_.verbs.insert(has_only_transitions(scenario) ? kTransitionVerb : kLandVerb);
}

PortLimits PortTask::limits(double timeout_seconds) const {
  constexpr double kWorkInOneTimeout = 100'000;
  constexpr std::uint64_t kLeastBytes = std::uint64_t{16} << 20;
  constexpr std::uint64_t kBytesPerLine = 1000;
  const std::uint64_t lines = calls_ + script_.told.size() + script_.marks.size();
  return {timeout_seconds * (1 + static_cast<double>(lines + object_ticks_) / kWorkInOneTimeout),
          kLeastBytes + kBytesPerLine * lines};
}

Replay PortTask::conclude(const PortDeclarations& port, PrintedTrace printed,
                          std::optional<PortFailure> failure) const {
  Replay replay = rehearsed_;
  replay.unsupported = port.unsupported(script_.entry);
  if (land_ == nullptr) replay.unsupported.functions = replay.unsupported.functions - kLandFunctions;
  replay.is_beyond_entry = !script_.beyond.empty();
  replay.unsupported_verbs =
      replay.is_beyond_entry
          ? std::vector<std::string>(script_.beyond.begin(), script_.beyond.end())
          : port.unsupported_verbs(script_.verbs, failure && failure->kind == PortFailure::Kind::Crashed);
  if (replay.unsupported_verbs.empty()) {
    replay.trace = std::move(printed.trace);
    replay.failure = std::move(failure);
  }
  if (port.forgets_its_entry()) {
    const InputError error("the port's '# verbs:' line", "'step' is no verb of the entry 'world'",
                           "print '# entry: object' or '# entry: table' too");
    replay.unsupported_verbs.clear();
    replay.failure = PortFailure{PortFailure::Kind::Garbled, error.what()};
  }
  if (replay.trace.name.empty()) replay.trace.name = kPortName;
  replay.trace.is_program_output = true;
  replay.trace.is_on_land = land_ != nullptr;
  replay.trace.declared = port.functions();
  require_fields(replay, port.fields());
  if (script_.entry == Entry::World || !replay.unsupported_verbs.empty()) return replay;
  require_fields(replay, fields_that_answers_need());
  take_answers(script_, printed.mark_lines, replay);
  return replay;
}

}  // namespace acreplay::port
