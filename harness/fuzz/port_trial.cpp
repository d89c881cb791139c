#include "harness/fuzz/port_trial.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "decoders/scenario/verbs.h"
#include "harness/diff/port_comparison.h"
#include "harness/port/reach.h"

namespace acreplay::fuzzing {
namespace {

// Scales every time and speed by one factor, so that equal ones stay equal. Positions and headings are
// shifted unevenly, to break the exact symmetries of round numbers.
class Nudger {
 public:
  explicit Nudger(int ulps) : share_(ulps * double{std::numeric_limits<float>::epsilon()}) {}

  Scenario nudged(Scenario scenario) {
    std::vector<Key> keys;
    for (Step& step : scenario.steps) {
      auto* input = std::get_if<Input>(&step.statement);
      if (input == nullptr) continue;
      list_keys(*input, keys);
      for (const Key& key : keys) nudge(key);
    }
    return scenario;
  }

 private:
  void nudge(const Key& key) {
    if (const auto* speed = std::get_if<SpeedOf>(&key.target); speed && key.name != "fail_distance")
      scale(*speed->value);
    if (const auto* speed = std::get_if<OptionalSpeedOf>(&key.target); speed && *speed->value)
      scale(**speed->value);
    if (const auto* actions = std::get_if<std::vector<Action>*>(&key.target)) {
      for (Action& action : **actions) scale(action.speed);
    }
    if (key.name == "dt") *std::get<double*>(key.target) *= 1 + share_;
    if (const auto* number = std::get_if<float*>(&key.target)) {
      if (key.name == "heading") **number = static_cast<float>(shifted(**number));
      if (key.name == "run_rate" || key.name == "jump_vz") scale(**number);
    }
    if (key.name == "pos") {
      Vec3& position = *std::get<Vec3*>(key.target);
      position = {shifted(position.x), shifted(position.y), position.z};
    }
  }

  // A speed of exactly 1 is the absence of one, and multiplies nothing by a rounded number.
  void scale(float& value) const {
    if (value != 1) value = static_cast<float>(value * (1 + share_));
  }
  double shifted(double value) { return value + share_ * (1 + std::abs(value)) * (++shifts_ % 3 - 0.75); }

  double share_;
  int shifts_ = 0;
};

}  // namespace

std::string PortFinding::signature() const {
  return failure ? failure->signature() : divergence->signature();
}

bool PortFinding::is_same_as(const PortFinding& other) const {
  if (failure || other.failure) return failure && other.failure && failure->kind == other.failure->kind;
  const LoggedCall& own = divergence->subject();
  const LoggedCall& theirs = other.divergence->subject();
  if (own.function != theirs.function || own.field("motion") != theirs.field("motion")) return false;
  if (divergence->fields == 0) return signature() == other.signature();
  return (divergence->fields & other.divergence->fields) != 0;
}

PortTrial::PortTrial(Engine& port, GameData data, CompareOptions options)
    : port_(port), data_(std::move(data)), options_(std::move(options)) {}

TrialResult PortTrial::run(const Scenario& scenario) {
  const Replay core = run_on_core(scenario, data_);
  Replay port = port_.run(scenario, data_);
  cost_ += port.failure && port.failure->kind == PortFailure::Kind::Hung ? 100U : port.attempts;
  if (after_each_run) after_each_run();
  TrialResult result{.met_hazard = !core.warnings.empty(),
                     .unsupported_verbs = std::move(port.unsupported_verbs)};
  if (port.failure) result.finding = PortFinding{.failure = port.failure};
  if (port.failure || !result.unsupported_verbs.empty()) return result;

  const PortComparison found = compare_port_with_core(core.trace, port, options_);
  const Comparison& comparison = found.comparison;
  result.notes = notes_on_answers(port);
  for (const Note& note : comparison.notes) {
    if (note.is_excuse()) result.notes.push_back(note);
  }
  if (port.entry != Entry::World)
    result.notes.push_back({Note::Kind::LeftOut, std::string(port::reach_in_words(port.entry)), 1, "check"});
  result.compared = comparison.compared;
  if (const auto& first = comparison.first) {
    result.finding = PortFinding{.divergence = first,
                                 .step = first->expected && !found.is_in_answers
                                             ? core.step_of_call(first->expected->index)
                                             : std::nullopt};
  }
  return result;
}

bool PortTrial::survives_nudging(const Scenario& scenario, const PortFinding& finding) {
  if (finding.failure) return true;  // No rounding excuses a crash.
  // The larger nudges stand for the error that a port in floats gathers over a few hundred ticks.
  // There are many, because no nudge breaks some ties, such as a target that is dead astern: each run then
  // falls one way or the other by chance.
  constexpr std::array kUlps{3,   -3,   300, -300, 5,  -5,  200, -200, 7,  -7,
                             130, -130, 17,  -17,  70, -70, 31,  -31,  47, -47};
  return std::ranges::all_of(kUlps, [&](int ulps) {
    const std::optional<PortFinding> again = run(Nudger(ulps).nudged(scenario)).finding;
    return again && again->is_same_as(finding);
  });
}

Repeatability PortTrial::repeatability_of(const Scenario& scenario, const PortFinding& finding) {
  if (survives_nudging(scenario, finding)) return Repeatability::Repeats;
  const std::optional<PortFinding> again = run(scenario).finding;
  return again && again->is_same_as(finding) ? Repeatability::OnlyRounding : Repeatability::Erratic;
}

}  // namespace acreplay::fuzzing
