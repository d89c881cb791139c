#include "harness/checks/symptom.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/scenario/verbs.h"
#include "harness/checks/rule_behind.h"
#include "harness/diff/port_comparison.h"
#include "harness/diff/scope.h"
#include "harness/engine/replayer.h"

namespace acreplay::checks {
namespace {

constexpr std::string_view kInFlight = "while it flies or slides", kByFrames = "as its frames move it",
                           kVelocityPart = "the sequence's velocity or omega";

std::string wrong_pose(std::string_view when) { return fmt::format("wrong place or heading {}", when); }

std::string name_in_words(Motion motion, Numbering numbering) { return key_text(&motion, numbering); }

// Commands that the interpreter turns into each other are one.
std::string family_of(Motion motion, Numbering numbering) {
  switch (motion) {
    case Motion::WalkForward:
    case Motion::WalkBackwards:
    case Motion::RunForward: return "walking or running";
    case Motion::TurnLeft:
    case Motion::TurnRight: return "a turn";
    case Motion::SideStepLeft:
    case Motion::SideStepRight: return "a sidestep";
    default: return name_in_words(motion, numbering);
  }
}

std::string_view class_in_words(Motion motion) {
  if (is_style(motion)) return "a stance";
  if (has_class(motion, MotionClass::ChatEmote)) return "an emote";
  return is_action(motion) ? "an action" : is_modifier(motion) ? "a turn or a sidestep" : "a substate";
}

std::vector<std::string> ways_to_say(const Input& input, Numbering numbering) {
  if (is_probe(input.verb) || std::holds_alternative<verb::Tick>(input.verb)) return {};
  const std::string verb(verb_name(input.verb));
  std::vector<Motion> motions = motions_in(input);
  const std::vector<Motion> usual = motions_in({.verb = default_verb(input.verb.index())});
  std::erase_if(motions, [&](Motion motion) { return std::ranges::count(usual, motion) > 0; });

  std::vector<std::string> ways;
  for (const Motion motion : motions) ways.push_back(family_of(motion, numbering));
  for (const Motion motion : motions) ways.push_back(verb + " of " + family_of(motion, numbering));
  ways.push_back(verb);
  if (verb.starts_with("move_to") || verb.starts_with("turn_to"))
    ways.push_back("a " + verb.substr(0, 4) + "-to");
  for (const Motion motion : motions) {
    ways.push_back(name_in_words(motion, numbering));
    ways.emplace_back(class_in_words(motion));
    ways.push_back(fmt::format("{} of {}", verb, class_in_words(motion)));
  }
  const std::string text = input_text(input, numbering);
  for (const std::string_view word : split(text, ' ')) {
    if (const std::size_t equals = word.find('='); equals != std::string_view::npos)
      for (const std::string& which : {verb, std::string("any input")})
        ways.push_back(fmt::format("{} with {}", which, word.substr(0, equals)));
  }
  return ways;
}

// Notes those before `end` as having worked. But of one that makes no call of its own in `core`, only the
// whole case can tell that, so it is a suspect too.
void note_inputs(const Scenario& scenario, std::size_t end, const Replay* core, Symptom& symptom) {
  constexpr std::size_t kMostLookedAt = 2000;
  for (std::size_t at = 0, looked_at = 0; at < end && looked_at < kMostLookedAt; ++at) {
    const auto* input = std::get_if<Input>(&scenario.steps[at].statement);
    if (input == nullptr) continue;
    const bool is_silent = core != nullptr && core->calls_before[at] == core->calls_before[at + 1];
    for (std::string& way : ways_to_say(*input, scenario.header.numbering)) {
      ++looked_at;
      if (!is_silent) {
        symptom.inputs_that_worked.insert(std::move(way));
      } else if (!symptom.input_is_lost && way == verb_name(input->verb)) {
        symptom.input.push_back(std::move(way));
      }
    }
  }
}

// None if that would make it too long.
std::optional<Scenario> closely_probed(const Scenario& scenario) {
  constexpr std::size_t kMostSteps = 30'000;
  Scenario probed;
  std::tie(probed.source, probed.header) = std::tie(scenario.source, scenario.header);
  std::set<ObjectId> moving;
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) continue;
    const auto* spawn = std::get_if<verb::Spawn>(&input->verb);
    if (spawn != nullptr && spawn->table != TableId::None) moving.insert(input->object);
    if (std::holds_alternative<verb::Despawn>(input->verb)) moving.erase(input->object);
    const auto* tick = std::get_if<verb::Tick>(&input->verb);
    for (std::uint32_t left = tick != nullptr ? tick->count : 1; left > 0; --left) {
      probed.steps.push_back(tick != nullptr ? Step{Input{.verb = verb::Tick{1, tick->dt}}, step.line}
                                             : step);
      for (const ObjectId object : moving) {
        if (tick != nullptr || (object == input->object && !is_probe(input->verb)))
          probed.steps.push_back({Input{object, verb::Probe{}}, step.line});
      }
      if (probed.steps.size() > kMostSteps) return std::nullopt;
    }
  }
  return probed;
}

// What moves the object in the built-in core as that step begins.
std::string_view mover_at(const Scenario& scenario, const GameData& data, std::size_t step, ObjectId id) {
  Replayer replayer(data, scenario.source);
  replayer.begin(scenario.header);
  for (const Step& each : std::span(scenario.steps).first(step)) replayer.step(each);
  const Object* object = replayer.world().find(id);
  if (object == nullptr) return "as it appears";
  if (object->stick) return "while it sticks to a target";
  if (!object->glide.nodes.empty()) return "while it glides";
  if (object->constraint && object->constraint->slack_used >= object->constraint->start)
    return "under the constraint";
  if (!object->body.on_ground() || !object->body.velocity.is_zero()) return kInFlight;
  return kByFrames;
}

// One fault spreads to several fields, so they are taken by their part of the object, the upstream ones
// first.
std::string_view part_that_differs(const Divergence& first) {
  struct Part {
    std::string_view words;
    std::vector<std::string_view> fields;
  };
  static const std::array<Part, 5> kParts{{
      {"the interpreter's state",
       {"forward", "forward_speed", "sidestep", "sidestep_speed", "turn", "turn_speed", "long_jump",
        "interp_actions"}},
      {"the move-to", {"moving_to"}},
      {"the table's state",
       {"style", "substate", "speed", "modifiers", "mod1", "mod1_speed", "mod2", "mod2_speed", "actions"}},
      {"what is queued or playing",
       {"pending_anims", "pending_motions", "anim", "nodes", "framerate", "frame"}},
      {kVelocityPart, {"vx", "vy", "vz", "wx", "wy", "wz"}},
  }};
  const std::vector<std::string_view> fields = first.field_names();
  for (const Part& part : kParts) {
    if (std::ranges::find_first_of(fields, part.fields) != fields.end()) return part.words;
  }
  return {};
}

std::vector<std::string> sights_of(const Divergence& first, const std::function<std::string_view()>& mover) {
  const Function function = first.subject().function;
  const auto name = [](const PlacedCall& placed) { return std::string(placed.call.name()); };
  const bool is_changed = first.kind == Divergence::Kind::Changed;
  if (is_changed && function == Function::Answer_Offset) return {wrong_pose(kByFrames)};
  if (is_changed && function == Function::Answer_TakeOff) return {wrong_pose(kInFlight)};
  if (is_changed && (function == Function::State || function == Function::Interp)) {
    const std::string_view part = part_that_differs(first);
    // Interp's is the body's own.
    if (part == kVelocityPart && function == Function::Interp) return {wrong_pose(kInFlight)};
    if (!part.empty()) return {fmt::format("wrong values in {}", part)};
    // In the air too, it is the frames that turn it.
    const std::string_view when = mover();
    return {wrong_pose(when == kInFlight && std::ranges::count(first.field_names(), "heading") > 0 ? kByFrames
                                                                                                   : when)};
  }
  // Whether a call is missing, extra or changed often hangs on what happens to come next.
  std::vector<std::string> sights;
  const auto add = [&](const std::string& words, const std::optional<PlacedCall>& side) {
    if (side && side->call.function != Function::State) sights.push_back(words + name(*side));
  };
  if (is_changed) add("changed ", first.expected);
  if (first.kind == Divergence::Kind::Extra) add("extra ", first.actual);
  add("missing ", first.expected);
  add("extra ", first.actual);
  if (first.last_agreed && !kBehaviourFunctions.has(first.last_agreed->call.function))
    add("goes astray after ", first.last_agreed);
  if (sights.empty()) sights.push_back(first.signature());
  return sights;
}

bool is_harmless(const Divergence& first, const catalogue::RetailRule* rule) {
  return (rule != nullptr && rule->name.starts_with("inlined-")) ||
         first.field_names() == std::vector<std::string_view>{"jump_error"};
}

// False if the port does not diverge from the core.
bool look_beside_core(const Scenario& scenario, const Replay& port, const CheckPlan& plan, bool must_matter,
                      Symptom& symptom) {
  const Replay core = run_on_core(scenario, plan.data);
  const auto rule_of = [&](const PortComparison& found) {
    return rule_behind(*found.comparison.first, *found.expected, *found.actual, &scenario, plan.data);
  };
  CompareOptions options = plan.options;
  if (options.level == Level::Cycles) options.level = Level::Calls;
  PortComparison found = compare_port_with_core(core.trace, port, options);
  if (must_matter && found.comparison.first && is_harmless(*found.comparison.first, rule_of(found))) {
    options.level = Level::Behaviour;
    if (PortComparison later = compare_port_with_core(core.trace, port, options); later.comparison.first)
      found = std::move(later);
  }
  if (!found.comparison.first) return false;
  const Divergence& first = *found.comparison.first;
  symptom.rule = rule_of(found);

  const std::size_t place =
      first.expected && !found.is_in_answers ? first.expected->index : core.trace.size();
  std::size_t step = std::min(core.step_of_call(place).value_or(0), scenario.steps.size() - 1);
  const auto input_at = [&](std::size_t at) { return std::get_if<Input>(&scenario.steps[at].statement); };
  while (step > 0 && (input_at(step) == nullptr || is_probe(input_at(step)->verb))) --step;
  symptom.sights = sights_of(first, [&] {
    return mover_at(scenario, plan.data, step, first.subject().object.value_or(ObjectId::None));
  });
  if (symptom.sights.front().starts_with(wrong_pose(""))) symptom.if_alone = wrong_pose(kByFrames);
  if (place == core.trace.size() || input_at(step) == nullptr) return true;
  symptom.input = ways_to_say(*input_at(step), scenario.header.numbering);
  symptom.input_is_lost = !symptom.input.empty() && place == core.calls_before[step] &&
                          first.kind != Divergence::Kind::Extra &&
                          !kBehaviourFunctions.has(first.subject().function);
  note_inputs(scenario, step, &core, symptom);
  return true;
}

// Without a port there is only what the check itself saw.
std::vector<std::string> sights_in(const Outcome& outcome) {
  if (outcome.failure) return {outcome.first->cause};
  if (const auto* check = std::get_if<TraceCheck>(&outcome.details))
    return sights_of(*check->comparison.first, [] { return "after the right calls"; });
  const auto* report = std::get_if<expect::ExpectationReport>(&outcome.details);
  if (report == nullptr) return {outcome.first->cause};
  std::string_view line = report->unmet.front().text;
  const std::string_view verb = take_word(line);
  return {outcome.first->cause, fmt::format("unmet: {} {}", verb, take_word(line))};
}

}  // namespace

Symptom symptom_of(const CheckPlan& plan, const CheckRun& run, Engine* port) {
  Symptom symptom;
  if (run.outcomes.empty()) return symptom;
  const Outcome& outcome = run.deciding();
  if (!outcome.first) {
    // An expect line looks at too little to say that all the inputs before it worked.
    if (run.scenario && outcome.verdict() == Verdict::Match &&
        outcome.compared_with != ComparedWith::Expectations &&
        std::holds_alternative<TraceCheck>(outcome.details))
      note_inputs(*run.scenario, run.scenario->steps.size(), nullptr, symptom);
    return symptom;
  }
  if (!outcome.failure && run.scenario && !run.scenario->steps.empty() && run.replay &&
      run.replay->calls_before.empty()) {
    const bool must_matter = !std::holds_alternative<TraceCheck>(outcome.details);
    const std::optional<Scenario> probed = port != nullptr ? closely_probed(*run.scenario) : std::nullopt;
    const Replay again = probed ? port->run(*probed, plan.data) : Replay();
    if ((probed && !again.failure && look_beside_core(*probed, again, plan, must_matter, symptom)) ||
        look_beside_core(*run.scenario, *run.replay, plan, must_matter, symptom)) {
      if (symptom.rule == nullptr) symptom.rule = outcome.first->rule;
      return symptom;
    }
  }
  return {.rule = outcome.first->rule, .sights = sights_in(outcome)};
}

}  // namespace acreplay::checks
