#include "harness/checks/expect/expectations.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/scenario/entry_lines.h"
#include "decoders/scenario/expectation.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/scenario/verbs.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/expect/call_index.h"
#include "harness/checks/expect/path_judge.h"
#include "harness/checks/expect/step_counter.h"
#include "harness/diff/notes.h"
#include "harness/diff/tolerance.h"
#include "harness/port/reach.h"

namespace acreplay::expect {
namespace {

using Fault = UnmetExpectation::Fault;

const Directive* expectation_in(const Step& step) {
  const auto* directive = std::get_if<Directive>(&step.statement);
  return directive && is_expectation(*directive) ? directive : nullptr;
}

bool holds(const Condition& condition, Function function, FieldValue value) {
  const bool equal = values_match(function, condition.field, condition.value, value);
  const auto number = [&](FieldValue bits) {
    return is_float_field(function, condition.field) ? double{bits.as_float()}
                                                     : static_cast<std::int32_t>(bits.bits);
  };
  switch (condition.test) {
    case Condition::Test::Equal: return equal;
    case Condition::Test::NotEqual: return !equal;
    case Condition::Test::Less: return !equal && number(value) < number(condition.value);
    case Condition::Test::Greater: return !equal && number(value) > number(condition.value);
  }
  return false;
}

// One call of the expectation's function and object.
struct Sighting {
  std::size_t index = 0;
  FieldMask failing = 0;
  bool lacks_a_field = false;
};

Sighting sighting_of(const Expectation& expectation, const LoggedCall& call, std::size_t index) {
  Sighting sighting{index};
  for (const Condition& condition : expectation.conditions) {
    const std::optional<FieldValue> value = call.field(condition.field);
    sighting.lacks_a_field = sighting.lacks_a_field || !value;
    if (value && !holds(condition, call.function, *value)) sighting.failing |= field_bit(condition.field);
  }
  return sighting;
}

FieldMask fields_tested_by(const Expectation& expectation) {
  FieldMask tested = 0;
  for (const Condition& each : expectation.conditions) tested |= field_bit(each.field);
  return tested;
}

LoggedCall call_described_by(const Expectation& expectation) {
  LoggedCall call{.function = expectation.function, .object = expectation.object};
  for (const Condition& each : expectation.conditions) {
    if (each.test == Condition::Test::Equal) call.set(each.field, each.value);
  }
  return call;
}

// The steps that an expectation speaks of. A span begins at each verb that acts, and after each group of
// expectations. What a gameplay verb sends later carries that verb's line, and so begins none.
struct ExpectedSteps {
  std::size_t start = 0;
  std::optional<std::size_t> acting_step;
  bool is_judged = false;

  // For an input that is no probe.
  void follow(const Scenario& scenario, std::size_t at) {
    const Step& step = scenario.steps[at];
    const bool acts = !std::holds_alternative<verb::Tick>(std::get<Input>(step.statement).verb) &&
                      (!acting_step || step.line > scenario.steps[*acting_step].line);
    if (acts) acting_step = at;
    if (acts || is_judged) start = at;
    is_judged = false;
  }
};

// Where the spans of the expectations about calls begin and end.
std::vector<std::size_t> ends_of_spans(const Scenario& scenario) {
  std::set<std::size_t> ends;
  ExpectedSteps span;
  for (std::size_t at = 0; at < scenario.steps.size(); ++at) {
    const auto* input = std::get_if<Input>(&scenario.steps[at].statement);
    if (input != nullptr && !is_probe(input->verb)) span.follow(scenario, at);
    const Directive* directive = expectation_in(scenario.steps[at]);
    span.is_judged |= directive != nullptr;
    if (directive != nullptr && !read_path_expectation(*directive)) ends.insert({span.start, at});
  }
  ends.erase(0);
  return {ends.begin(), ends.end()};
}

// Walks the scenario once, keeping track of which calls the next expectation speaks of.
class ExpectationJudge {
 public:
  ExpectationJudge(const Scenario& scenario, const Replay& replay, Engine& engine, const GameData& data)
      : scenario_(scenario),
        replay_(replay),
        data_(data),
        counter_(scenario, replay, engine, data,
                 replay.calls_before.empty() ? ends_of_spans(scenario) : std::vector<std::size_t>()) {}

  ExpectationReport judge_all() {
    for (std::size_t at = 0; at < scenario_.steps.size() && !report_.failure; ++at) {
      const Step& step = scenario_.steps[at];
      if (const auto* input = std::get_if<Input>(&step.statement)) {
        follow(*input, at);
      } else if (const Directive* directive = expectation_in(step)) {
        judge(*directive, at);
        report_.failure = counter_.failure();
      }
    }
    const auto count = [&](Note::Kind kind, const std::string& reason, std::size_t lines) {
      if (lines > 0) report_.notes.push_back({kind, reason, lines, "expectation"});
    };
    for (const auto& [reason, lines] : skipped_for_) count(Note::Kind::Skipped, reason, lines);
    count(Note::Kind::Unchecked,
          "the port prints nothing where the core makes calls, so this cannot be judged; print them, or list "
          "what you print in '# traced:'",
          report_.unanswered);
    add_notes_on_reading(replay_.trace, report_.notes);
    if (replay_.stand_in_note)
      report_.notes.push_back({Note::Kind::Assumed, printable(*replay_.stand_in_note)});
    return report_;
  }

 private:
  void follow(const Input& input, std::size_t at) {
    if (std::holds_alternative<verb::Spawn>(input.verb)) spawned_.insert(input.object);
    if (is_probe(input.verb)) return;
    span_.follow(scenario_, at);
    next_in_order_ = 0;
  }

  CallRange calls_between(std::size_t first_step, std::size_t end_step) {
    return {counter_.calls_before(first_step), counter_.calls_before(end_step)};
  }

  CallIndex::Places calls_of_its_object(const Expectation& expectation, CallRange range) {
    return expectation.object ? calls_.narrowed(expectation.function, kObjectField,
                                                FieldValue::of(*expectation.object), range)
                              : calls_.of(expectation.function, range);
  }

  // Leaves out most of those that cannot match.
  CallIndex::Places calls_that_may_match(const Expectation& expectation, CallRange range) {
    CallIndex::Places fewest = calls_of_its_object(expectation, range);
    for (const Condition& each : expectation.conditions) {
      if (fewest.size() <= 1 || each.test != Condition::Test::Equal ||
          is_float_field(expectation.function, each.field))
        continue;
      const CallIndex::Places equal = calls_.narrowed(expectation.function, each.field, each.value, range);
      if (equal.size() < fewest.size()) fewest = equal;
    }
    return fewest;
  }

  std::optional<Sighting> sighting_at(const Expectation& expectation, std::size_t index) const {
    const LoggedCall call = replay_.trace[index];
    if (expectation.object && call.object && call.object != expectation.object) return std::nullopt;
    return sighting_of(expectation, call, index);
  }

  std::vector<Sighting> sightings_among(const Expectation& expectation, CallIndex::Places places) const {
    std::vector<Sighting> seen;
    for (const std::size_t index : places) {
      if (const std::optional<Sighting> sighting = sighting_at(expectation, index)) seen.push_back(*sighting);
    }
    return seen;
  }

  // As many of the span's calls as it takes to judge the line.
  std::vector<Sighting> sightings(const Expectation& expectation, std::size_t at) {
    const CallRange range = calls_between(span_.start, at);
    if (expectation.is_about_state()) {
      const CallIndex::Places states = calls_of_its_object(expectation, range);
      for (auto index = states.rbegin(); index != states.rend(); ++index) {
        if (const std::optional<Sighting> last = sighting_at(expectation, *index)) return {*last};
      }
      return {};
    }
    const bool one_will_do =
        !expectation.forbids && !expectation.times &&
        (fields_tested_by(expectation) & ~calls_.always_given(expectation.function)) == 0;
    if (one_will_do) {
      for (const std::size_t index :
           calls_that_may_match(expectation, {std::max(range.begin, next_in_order_), range.end})) {
        if (const auto next = sighting_at(expectation, index); next && next->failing == 0) return {*next};
      }
    }
    std::vector<Sighting> seen = sightings_among(expectation, calls_that_may_match(expectation, range));
    const bool wants_none = expectation.forbids || expectation.times == 0U;
    if (wants_none || std::ranges::find(seen, FieldMask{0}, &Sighting::failing) != seen.end()) return seen;
    return sightings_among(expectation, calls_of_its_object(expectation, range));  // For the nearest miss.
  }

  bool port_lacks(const Expectation& expectation) const {
    const FieldMask lacking = replay_.unsupported.fields.of(expectation.function);
    return !replay_.unsupported_verbs.empty() || replay_.unsupported.functions.has(expectation.function) ||
           (lacking & fields_tested_by(expectation)) != 0;
  }

  std::string why_it_lacks(const Expectation& expectation) const {
    const std::string name(info(expectation.function).name);
    const std::string beyond = "the entry " + in_quotes(name_of(replay_.entry)) + " does not reach ";
    if (!port::functions_below(replay_.entry).has(expectation.function)) return beyond + name;
    if (replay_.unsupported.functions.has(expectation.function)) return "the port does not trace " + name;
    const FieldMask lacking =
        fields_tested_by(expectation) & replay_.unsupported.fields.of(expectation.function);
    if (lacking == 0) return "the port's " + name + " lacks a field";
    const std::string fields = name + "'s " + join_words(field_names(expectation.function, lacking));
    return (lacking & ~port::fields_that_may_lie_above(replay_.entry).of(expectation.function)) == 0
               ? beyond + fields + " here"
               : "the port lacks " + fields;
  }

  void skip(const std::string& reason) {
    ++report_.skipped;
    ++skipped_for_[replay_.skip_reason().value_or(reason)];
  }

  // Whether, in this span, the core makes calls of the kind that the line is about, and the port makes
  // none.
  bool is_silent(const Expectation& expectation, std::size_t at) {
    if (!replay_.calls_before.empty()) return false;
    if (!core_) core_calls_.emplace(core_.emplace(run_on_core(scenario_, data_)).trace);
    const FunctionSet supported = FunctionSet::all() - replay_.unsupported.functions;
    // A port that prints only states says nothing of its calls, unless it declares them.
    const bool needs_a_call = !replay_.trace.declared && !kBehaviourFunctions.has(expectation.function);
    const FunctionSet telling = needs_a_call ? supported - kBehaviourFunctions : supported;
    const auto core_makes = [&](FunctionSet functions, std::size_t from) {
      return core_calls_->has_any(functions, {core_->calls_before[from], core_->calls_before[at]});
    };
    const auto is_quiet_from = [&](std::size_t step) {
      return core_makes(telling, step) && !calls_.has_any(telling, calls_between(step, at));
    };
    // One that has declared nothing may print only some functions, and none of those need be due in the
    // span.
    return is_quiet_from(0) ||
           (is_quiet_from(span_.start) &&
            (replay_.trace.declared || core_makes(replay_.trace.occurring(), span_.start)));
  }

  void judge(const Directive& directive, std::size_t at) {
    span_.is_judged = true;
    if (const auto about_path = read_path_expectation(directive))
      return judge_path(*about_path, directive, at);
    const Expectation expectation = read_expectation(directive, scenario_.header.numbering);
    const bool wants_absence =
        !expectation.is_about_state() && (expectation.forbids || expectation.times == 0U);
    if (wants_absence && expectation.object && !spawned_.contains(*expectation.object)) {
      throw InputError(scenario_.source.place_of(scenario_.steps[at].line),
                       fmt::format("no object 0x{:08X} has been spawned, so this line cannot fail",
                                   raw(*expectation.object)),
                       "check the guid");
    }
    const std::vector<Sighting> seen =
        port_lacks(expectation) ? std::vector<Sighting>() : sightings(expectation, at);
    const auto undecided = [](const Sighting& each) { return each.lacks_a_field && each.failing == 0; };
    if (port_lacks(expectation) || std::ranges::any_of(seen, undecided)) {
      skip(why_it_lacks(expectation));
    } else if (std::optional<UnmetExpectation> unmet = find_fault(expectation, seen)) {
      unmet->tested_fields = fields_tested_by(expectation);
      unmet->described = call_described_by(expectation);
      unmet->first_step = span_.acting_step.value_or(0);
      add_unmet(*unmet, directive, at);
    } else if (wants_absence && is_silent(expectation, at)) {
      ++report_.unanswered;
    } else if (wants_absence && replay_.trace.empty()) {
      skip("the port prints nothing at all here");
    } else {
      ++report_.held;
    }
  }

  void judge_path(const PathExpectation& expectation, const Directive& directive, std::size_t at) {
    const PathVerdict verdict = paths_.judge(expectation, at);
    if (verdict.is_skipped) return skip("the port's State does not give this path");
    if (verdict.found.empty()) {
      ++report_.held;
    } else {
      add_unmet({.fault = expectation.kind == PathExpectation::Kind::Pace ? Fault::WrongPace : Fault::OffPath,
                 .found = verdict.found},
                directive, at);
    }
  }

  std::optional<UnmetExpectation> find_fault(const Expectation& expectation,
                                             const std::vector<Sighting>& seen) {
    std::vector<std::size_t> matches;
    for (const Sighting& sighting : seen) {
      if (sighting.failing == 0) matches.push_back(sighting.index);
    }
    if (expectation.is_about_state() && seen.empty())
      return UnmetExpectation{.found = "the probe printed nothing"};
    if (expectation.forbids || expectation.times) {
      if (matches.size() == expectation.times.value_or(0)) return std::nullopt;
      if (!matches.empty())
        return shown_by(
            expectation.forbids ? Fault::Forbidden : Fault::WrongCount, matches.back(),
            expectation.is_about_state() ? "it is so" : "it came " + counted(matches.size(), "time"));
    }
    if (matches.empty()) return nearest_miss(expectation, seen);
    if (expectation.is_about_state()) return std::nullopt;

    const auto in_order = std::ranges::lower_bound(matches, next_in_order_);
    if (in_order == matches.end())
      return shown_by(Fault::WrongOrder, matches.back(),
                      "it came, but not after the call that the line above expects");
    next_in_order_ = *in_order + 1;
    return std::nullopt;
  }

  UnmetExpectation nearest_miss(const Expectation& expectation, const std::vector<Sighting>& seen) const {
    if (seen.empty())
      return {.fault = Fault::NoCall, .found = fmt::format("no call of {}", info(expectation.function).name)};
    const Sighting& nearest =
        *std::ranges::min_element(seen, {}, [](const Sighting& each) { return std::popcount(each.failing); });
    const LoggedCall call = replay_.trace[nearest.index];
    std::string found =
        seen.size() > 1 ? fmt::format("the nearest of {} has", counted(seen.size(), "call")) : "";
    for (const std::size_t field : fields_in(nearest.failing)) {
      const std::string value =
          value_in_words(call.function, field, *call.field(field), scenario_.header.numbering);
      found += fmt::format("{}{}={}", found.empty() ? "" : " ", field_name(call.function, field), value);
    }
    return {.fault = Fault::WrongField, .found = found, .call = call, .fields = nearest.failing};
  }

  UnmetExpectation shown_by(Fault fault, std::size_t call, std::string found) const {
    return {.fault = fault, .found = std::move(found), .call = replay_.trace[call]};
  }

  void add_unmet(UnmetExpectation unmet, const Directive& directive, std::size_t at) {
    unmet.step = at;
    unmet.line = scenario_.steps[at].line;
    unmet.text = directive.verb + ' ' + directive.rest;
    if (span_.acting_step) {
      const Step& step = scenario_.steps[*span_.acting_step];
      unmet.input_line = step.line;
      unmet.input = input_text(std::get<Input>(step.statement), scenario_.header.numbering);
    }
    report_.unmet.push_back(std::move(unmet));
  }

  const Scenario& scenario_;
  const Replay& replay_;
  const GameData& data_;
  StepCounter counter_;
  CallIndex calls_{replay_.trace};
  std::map<std::string, std::size_t> skipped_for_;
  ExpectationReport report_{.source = scenario_.source,
                            .tested = replay_.trace.name,
                            .numbering = scenario_.header.numbering,
                            .expects_retail = scenario_.header.expects_retail,
                            .failure = replay_.failure};
  PathJudge paths_{scenario_, replay_};
  std::set<ObjectId> spawned_;
  std::optional<Replay> core_;
  std::optional<CallIndex> core_calls_;
  ExpectedSteps span_;
  std::size_t next_in_order_ = 0;
};

}  // namespace

bool has_expectations(const Scenario& scenario) {
  return std::ranges::any_of(scenario.steps, expectation_in);
}

ExpectationReport check_expectations(const Scenario& scenario, const Replay& replay, Engine& engine,
                                     const GameData& data) {
  return ExpectationJudge(scenario, replay, engine, data).judge_all();
}

}  // namespace acreplay::expect
