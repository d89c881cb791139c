#include "harness/checks/rule_behind.h"

#include <stdexcept>

#include "harness/checks/signs/signs.h"
#include "harness/diff/scope.h"

namespace acreplay::checks {
namespace {

using signs::DifferenceSite, signs::RuleName, signs::CallCursor;

const catalogue::RetailRule* rule_named(RuleName name) {
  const catalogue::RetailRule* rule = catalogue::find_rule(name);
  if (rule == nullptr && !name.empty())
    throw std::logic_error("the catalogue has no rule " + std::string(name));
  return rule;
}

RuleName sign_in(const DifferenceSite& site) {
  for (const auto sign :
       {signs::sign_in_interpreter, signs::sign_in_table, signs::sign_in_move_to, signs::sign_in_behaviour}) {
    if (const RuleName rule = sign(site); !rule.empty()) return rule;
  }
  return {};
}

// Goes along both sides, call for call, to the first difference that can change what the object does.
// None if the expected side gets past `last` first.
std::optional<DifferenceSite> first_that_matters(DifferenceSite site, FunctionSet shared, std::size_t last) {
  if (site.expected && !site.expected.is_one_of(shared)) site.expected = site.expected.next(shared);
  if (site.actual && !site.actual.is_one_of(shared)) site.actual = site.actual.next(shared);
  while (site.expected && site.expected.index() <= last) {
    // A wrong jump_error shows by itself once a jump meets it.
    if (site.is_same() || site.changes_only(Function::CMotionInterp_add_to_queue, {"jump_error"})) {
      site.expected = site.expected.next(shared);
    } else if (!signs::sign_in_interpreter(site).starts_with("inlined-")) {
      return site;
    }
    site.actual = site.actual.next(shared);
  }
  return std::nullopt;
}

FunctionSet functions_of_both(const Trace& expected, const Trace& actual) {
  // A function that a port declares counts even where it never calls it.
  return actual.declared.value_or(actual.occurring()) & expected.traced().functions;
}

// The rule behind the first difference between a port and the core, if that lies within the steps given.
RuleName sign_beside_core(const Scenario& scenario, const Replay& port, const GameData& data,
                          std::size_t first_step, std::size_t last_step) {
  const Replay core = run_on_core(scenario, data);
  if (core.calls_before[last_step] == 0) return {};
  const MotionLibrary& library = data.library_for(scenario.header);
  const std::optional<DifferenceSite> found =
      first_that_matters({{core.trace, 0, {}}, {port.trace, 0, {}}, {&library}},
                         functions_of_both(core.trace, port.trace), core.calls_before[last_step] - 1);
  if (!found || found->expected.index() < core.calls_before[first_step]) return {};
  const std::optional<ObjectId> object = found->expected.call().object;
  return sign_in({{core.trace, found->expected.index(), object},
                  {port.trace, found->actual.index(), object},
                  signs::context_of(object, &scenario, library)});
}

RuleName sign_in_keys(const capture_check::EvidenceDifference& first) {
  const capture_check::Question& question = first.question;
  if (!first.actual || first.kind != capture_check::EvidenceDifference::Kind::Changed) return {};
  const auto field = [](std::string_view name) { return *find_field(Function::Interp, name); };
  if (question.kind == capture_check::EvidenceKind::Jump) {
    // A wrong backward factor would lead here as well.
    const bool is_level_part = (first.fields & ~(field_bit(field("vx")) | field_bit(field("vy")))) == 0;
    return is_level_part &&
                   question.sent.keys.axes[from_capture::kForwardAxis].command != Motion::WalkBackwards
               ? "take-off-velocity"
               : "";
  }
  if (first.fields == field_bit(field("long_jump"))) return "standing-long-jump";
  for (const std::size_t command : {field("forward"), field("sidestep"), field("turn")}) {
    const auto axis_in = [&](const LoggedCall& line) {
      return Axis{Motion{line.values[command].bits}, line.values[command + 1].as_float()};
    };
    if ((first.fields & (field_bit(command) | field_bit(command + 1))) != 0 &&
        (first.expected.present & field_bit(command)) != 0)
      return signs::sign_in_adjusted_key(axis_in(first.expected), axis_in(*first.actual));
  }
  return {};
}

}  // namespace

const catalogue::RetailRule* rule_behind(const Divergence& first, const Trace& expected, const Trace& actual,
                                         const Scenario* scenario, const GameData& data) {
  if (first.kind == Divergence::Kind::Gap || !first.actual) return nullptr;
  // Retail's rules say nothing of a user's own functions and fields.
  const Function function = first.subject().function;
  if (function == Function::Other || (first.fields & ~all_fields(function)) != 0) return nullptr;
  const std::optional<ObjectId> object =
      first.subject().object ? first.subject().object : first.actual->call.object;
  const MotionLibrary& library = scenario != nullptr ? data.library_for(scenario->header) : data.library();
  DifferenceSite site{{expected, first.expected ? first.expected->index : expected.size(), object},
                      {actual, first.actual->index, object},
                      signs::context_of(object, scenario, library)};
  // Two objects' calls in each other's place are not one call that has changed.
  if (first.expected && first.expected->call.object != first.actual->call.object && expected.has_objects() &&
      actual.has_objects() && site.changed() != 0 && first.kind == Divergence::Kind::Extra)
    return nullptr;
  const bool is_behaviour = kBehaviourFunctions.has(first.subject().function);
  const RuleName on_the_spot = sign_in(site);
  if (!expected.is_whole_run() || !actual.is_whole_run() ||
      (!is_behaviour && (!on_the_spot.empty() || !first.last_agreed)))
    return rule_named(on_the_spot);

  // The cause may lie in calls that were not compared, since the object was last seen to be right.
  const Function last_seen = is_behaviour ? Function::State : first.last_agreed->call.function;
  const auto since_last_seen = [&](const CallCursor& spot, const Trace& trace) {
    const CallCursor seen = spot.previous({last_seen});
    return CallCursor(trace, seen ? seen.index() + 1 : 0, object);
  };
  const std::optional<DifferenceSite> earlier = first_that_matters(
      {since_last_seen(site.expected, expected), since_last_seen(site.actual, actual), site.context},
      functions_of_both(expected, actual), site.expected.index());
  return rule_named(earlier ? sign_in(*earlier) : on_the_spot);
}

const catalogue::RetailRule* rule_behind(const expect::ExpectationReport& report, const Scenario& scenario,
                                         const Replay& tested, const GameData& data) {
  if (report.unmet.empty() || report.failure || !tested.calls_before.empty()) return nullptr;
  // A difference before the line's own verb may have nothing to do with it.
  const expect::UnmetExpectation& unmet = report.unmet.front();
  return rule_named(sign_beside_core(scenario, tested, data, unmet.first_step, unmet.step));
}

const catalogue::RetailRule* rule_behind(const capture_check::Findings& found, Engine* port,
                                         const GameData& data) {
  if (found.port_failure) return nullptr;
  if (!found.differences.empty()) return rule_named(sign_in_keys(found.differences.front()));
  const std::vector<movement::Group> groups = found.movement.differing_groups();
  if (groups.empty() || port == nullptr) return nullptr;
  const Scenario scenario =
      movement::scenario_of(found.movement.groups[raw(groups.front())].first_miss->instance.question, data);
  return rule_named(
      sign_beside_core(scenario, port->run(scenario, data), data, 0, scenario.steps.size() - 1));
}

}  // namespace acreplay::checks
