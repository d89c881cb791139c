#include "harness/checks/expect/expectations.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "decoders/io/text.h"
#include "decoders/scenario/expectation.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "harness/diff/tolerance.h"
#include "harness/sources/state_probes.h"

namespace acreplay {
namespace {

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

// Walks the scenario once, keeping track of which calls the next expectation speaks of.
class ExpectationJudge {
 public:
  ExpectationJudge(const Scenario& scenario, const Replay& replay, Engine& engine, const GameData& data)
      : scenario_(scenario), replay_(replay), engine_(engine), data_(data) {}

  ExpectationReport judge_all() {
    for (std::size_t at = 0; at < scenario_.steps.size(); ++at) {
      const Step& step = scenario_.steps[at];
      if (const auto* input = std::get_if<Input>(&step.statement)) {
        follow(*input, at);
      } else if (const Directive* directive = expectation_in(step)) {
        judge(*directive, at);
      }
    }
    return report_;
  }

 private:
  // A stretch begins at each verb that acts, and after each group of expectations. What a gameplay
  // verb sends later carries that verb's line, and so begins none.
  void follow(const Input& input, std::size_t at) {
    if (is_probe(input)) return;
    const std::uint32_t line = scenario_.steps[at].line;
    const bool acts = !std::holds_alternative<verb::Tick>(input.verb) &&
                      (!acting_step_ || line > scenario_.steps[*acting_step_].line);
    if (acts) acting_step_ = at;
    if (acts || stretch_judged_) stretch_start_ = at;
    stretch_judged_ = false;
    next_in_order_ = 0;
  }

  std::size_t calls_before(std::size_t step) {
    if (!replay_.calls_before.empty()) return replay_.calls_before[step];
    const auto [known, is_new] = counted_.try_emplace(step, 0);
    if (is_new && step > 0) {
      Scenario beginning = scenario_;
      beginning.steps.resize(step);
      known->second = std::min(engine_.run(beginning, data_).trace.size(), replay_.trace.size());
    }
    return known->second;
  }

  std::vector<Sighting> sightings(const Expectation& expectation, std::size_t at) {
    std::vector<Sighting> seen;
    for (std::size_t index = calls_before(stretch_start_), end = calls_before(at); index < end; ++index) {
      if (replay_.trace.function(index) != expectation.function) continue;
      const LoggedCall call = replay_.trace[index];
      if (expectation.object && call.object && call.object != expectation.object) continue;
      Sighting& sighting = seen.emplace_back(Sighting{index});
      for (const Condition& condition : expectation.conditions) {
        const std::optional<FieldValue> value = call.field(condition.field);
        sighting.lacks_a_field = sighting.lacks_a_field || !value;
        if (value && !holds(condition, call.function, *value)) sighting.failing |= field_bit(condition.field);
      }
    }
    if (expectation.is_about_state() && !seen.empty()) seen.erase(seen.begin(), seen.end() - 1);
    return seen;
  }

  bool port_lacks(const Expectation& expectation) const {
    const FieldMask lacking = replay_.unsupported.fields.of(expectation.function);
    return !replay_.unsupported_verbs.empty() || replay_.unsupported.functions.has(expectation.function) ||
           std::ranges::any_of(expectation.conditions,
                               [&](const Condition& each) { return (lacking & field_bit(each.field)) != 0; });
  }

  void judge(const Directive& directive, std::size_t at) {
    stretch_judged_ = true;
    const Expectation expectation = read_expectation(directive, scenario_.header.numbering);
    const std::vector<Sighting> seen =
        port_lacks(expectation) ? std::vector<Sighting>() : sightings(expectation, at);
    const auto undecided = [](const Sighting& each) { return each.lacks_a_field && each.failing == 0; };
    if (port_lacks(expectation) || std::ranges::any_of(seen, undecided)) {
      ++report_.skipped;
    } else if (std::optional<UnmetExpectation> unmet = find_fault(expectation, seen)) {
      unmet->line = scenario_.steps[at].line;
      unmet->text = directive.verb + ' ' + directive.rest;
      name_input(*unmet);
      report_.unmet.push_back(*unmet);
    } else {
      ++report_.held;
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
        return shown_by(matches.back(), expectation.is_about_state()
                                            ? "it is so"
                                            : "it came " + counted(matches.size(), "time"));
    }
    if (matches.empty()) return nearest_miss(expectation, seen);
    if (expectation.is_about_state()) return std::nullopt;

    const auto in_order = std::ranges::lower_bound(matches, next_in_order_);
    if (in_order == matches.end())
      return shown_by(matches.back(), "it came, but not after the call that the line above expects");
    next_in_order_ = *in_order + 1;
    return std::nullopt;
  }

  UnmetExpectation nearest_miss(const Expectation& expectation, const std::vector<Sighting>& seen) const {
    if (seen.empty()) return {.found = fmt::format("no call of {}", info(expectation.function).name)};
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
    return shown_by(nearest.index, found);
  }

  UnmetExpectation shown_by(std::size_t call, std::string found) const {
    return {.found = std::move(found), .call = replay_.trace[call]};
  }

  void name_input(UnmetExpectation& unmet) const {
    if (!acting_step_) return;
    const Step& step = scenario_.steps[*acting_step_];
    unmet.input_line = step.line;
    unmet.input = input_text(std::get<Input>(step.statement), scenario_.header.numbering);
  }

  const Scenario& scenario_;
  const Replay& replay_;
  Engine& engine_;
  const GameData& data_;
  ExpectationReport report_;
  std::optional<std::size_t> acting_step_;
  std::size_t stretch_start_ = 0;
  bool stretch_judged_ = false;
  std::size_t next_in_order_ = 0;
  std::map<std::size_t, std::size_t> counted_;
};

}  // namespace

Verdict ExpectationReport::verdict() const {
  if (!unmet.empty()) return Verdict::Diverged;
  return held > 0 ? Verdict::Match : Verdict::Inconclusive;
}

bool has_expectations(const Scenario& scenario) {
  return std::ranges::any_of(scenario.steps, expectation_in);
}

ExpectationReport check_expectations(const Scenario& scenario, const Replay& replay, Engine& engine,
                                     const GameData& data) {
  return ExpectationJudge(scenario, replay, engine, data).judge_all();
}

}  // namespace acreplay
