#include "harness/fuzz/shrink.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/scenario/verbs.h"

namespace acreplay::fuzzing {
namespace {

constexpr std::uint64_t kMostShrinkRuns = 3000;

using Inputs = std::vector<Input>;

verb::Tick* tick_in(Input& input) { return std::get_if<verb::Tick>(&input.verb); }

// Copies one key's value to another of the same type.
struct KeyCopier {
  const KeyTarget& from;

  template <class Value>
  void operator()(Value* to) const {
    *to = *std::get<Value*>(from);
  }
  template <class Speed>
  void operator()(Speed to) const {
    *to.value = *std::get<Speed>(from).value;
  }
};

// The input with one optional key back at its default, for each that is not.
Inputs without_one_key(const Input& input) {
  Input usual{.verb = default_verb(input.verb.index())};
  std::vector<Key> defaults;
  list_keys(usual, defaults);
  Inputs simpler;
  std::vector<Key> keys;
  for (std::size_t i = 0; i < defaults.size(); ++i) {
    if (defaults[i].role != KeyRole::Optional && defaults[i].role != KeyRole::Rare) continue;
    Input changed = input;
    list_keys(changed, keys);
    if (key_text(keys[i].target, {}) == key_text(defaults[i].target, {})) continue;
    std::visit(KeyCopier{defaults[i].target}, keys[i].target);
    simpler.push_back(std::move(changed));
  }
  return simpler;
}

Inputs simpler_forms(Input input) {
  Inputs forms = without_one_key(input);
  if (const verb::Tick* tick = tick_in(input); tick && tick->count > 1) {
    for (const std::uint32_t count : std::set{1U, tick->count / 2, tick->count - (tick->count + 7) / 8}) {
      forms.push_back({.verb = verb::Tick{count, tick->dt}});
    }
  }
  if (const auto* message = std::get_if<verb::UpdateMotion>(&input.verb);
      message && message->actions.size() > 1) {
    for (std::ptrdiff_t dropped = 0; dropped < std::ssize(message->actions); ++dropped) {
      auto& actions = std::get<verb::UpdateMotion>(forms.emplace_back(input).verb).actions;
      actions.erase(actions.begin() + dropped);
    }
  }
  return forms;
}

class Shrinker {
 public:
  // `careful` has every step tried under nudging too, which takes five times the runs.
  Shrinker(const Scenario& scenario, const PortFinding& finding, PortTrial& trial, bool careful)
      : trial_(trial),
        original_(finding),
        finding_(finding),
        careful_(careful),
        header_(scenario.header),
        last_cost_(trial.cost() + kMostShrinkRuns) {
    std::size_t needed = 0;
    for (std::size_t at = 0; at < scenario.steps.size(); ++at) {
      if (const auto* input = std::get_if<Input>(&scenario.steps[at].statement)) inputs_.push_back(*input);
      if (at == finding.step) needed = inputs_.size();
    }
    if (needed > 0) try_without(needed, inputs_.size());
  }

  Shrunk run() {
    drop_objects();
    improved_ = false;
    do {
      drop_lines();
      simplify_lines();
      join_ticks();
      drop_pairs();
    } while (std::exchange(improved_, false) && has_budget());
    return {scenario_of(inputs_, header_), finding_, has_budget()};
  }

 private:
  bool has_budget() const { return trial_.cost() < last_cost_; }

  static Scenario scenario_of(const Inputs& inputs, const ScenarioHeader& header) {
    Scenario scenario;
    scenario.header = header;
    // Past the comment and the header, as Shrunk::text() will have it.
    auto line = static_cast<std::uint32_t>(1 + std::ranges::count(scenario_text(scenario), '\n'));
    for (const Input& input : inputs) scenario.steps.push_back({input, ++line});
    return scenario;
  }

  bool try_instead(Inputs inputs) {
    if (!has_budget() || inputs.empty()) return false;
    const Scenario scenario = scenario_of(inputs, header_);
    try {
      const std::optional<PortFinding> found = trial_.run(scenario).finding;
      if (!found || !found->is_same_as(original_) || (careful_ && !trial_.survives_nudging(scenario, *found)))
        return false;
      finding_ = *found;
    } catch (const InputError&) {
      return false;  // A line that the rest needed is gone, such as a spawn.
    }
    inputs_ = std::move(inputs);
    improved_ = true;
    return true;
  }

  bool try_without(std::size_t first, std::size_t end) {
    if (first >= end) return false;
    Inputs rest = inputs_;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first),
               rest.begin() + static_cast<std::ptrdiff_t>(end));
    return try_instead(std::move(rest));
  }

  template <class Predicate>
  bool try_without_all(Predicate unwanted) {
    Inputs rest = inputs_;
    return std::erase_if(rest, unwanted) > 0 && try_instead(std::move(rest));
  }

  void drop_objects() {
    const std::optional<ObjectId> culprit =
        finding_.divergence ? finding_.divergence->subject().object : std::nullopt;
    if (culprit && try_without_all([&](const Input& each) {
          return each.object != ObjectId::None && each.object != culprit;
        }))
      return;
    std::set<ObjectId> objects;
    for (const Input& input : inputs_) objects.insert(input.object);
    for (const ObjectId object : objects)
      try_without_all([&](const Input& each) { return each.object == object; });
  }

  // Ever shorter runs of lines, from the end, where fewer lines depend on them.
  void drop_lines() {
    for (std::size_t length = std::bit_floor(inputs_.size()); length > 0; length /= 2) {
      for (std::size_t end = inputs_.size(); end > 0 && has_budget(); end -= std::min(end, length)) {
        try_without(end - std::min(end, length), end);
      }
    }
  }

  // A press and its release, or a change and its undoing, can only go together.
  void drop_pairs() {
    constexpr std::size_t kWorthwhileFrom = 5;
    constexpr std::size_t kAffordableUpTo = 16;
    if (inputs_.size() < kWorthwhileFrom || inputs_.size() > kAffordableUpTo) return;
    for (std::ptrdiff_t second = std::ssize(inputs_) - 1; second > 1; --second) {
      for (std::ptrdiff_t first = second - 1; first > 0; --first) {
        Inputs rest = inputs_;
        rest.erase(rest.begin() + second);
        rest.erase(rest.begin() + first);
        if (try_instead(std::move(rest))) return;
      }
    }
  }

  void simplify_lines() {
    for (std::size_t at = 0; at < inputs_.size(); ++at) {
      const auto works = [&](const Input& form) {
        Inputs changed = inputs_;
        changed[at] = form;
        return try_instead(std::move(changed));
      };
      while (has_budget() && std::ranges::any_of(simpler_forms(inputs_[at]), works)) continue;
    }
  }

  // Hands one tick line's time to another, so that the first can go.
  void join_ticks() {
    std::optional<std::size_t> later;
    for (std::size_t at = inputs_.size(); at-- > 0 && has_budget();) {
      if (tick_in(inputs_[at]) == nullptr) continue;
      if (later) {
        Inputs joined = inputs_;
        tick_in(joined[at])->count += tick_in(joined[*later])->count;
        joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(*later));
        try_instead(std::move(joined));
      }
      later = at;
    }
  }

  PortTrial& trial_;
  PortFinding original_;
  PortFinding finding_;
  bool careful_;
  ScenarioHeader header_;
  std::uint64_t last_cost_;
  Inputs inputs_;
  bool improved_ = false;
};

}  // namespace

std::string Shrunk::text() const {
  if (transition)
    return tables::table_text({.origin = Origin::Blessed, .rows = {transition->row}},
                              "A port differs here: " + cause());
  return "# " + printable(cause()) + '\n' + scenario_text(scenario);
}

Shrunk shrink(const Scenario& scenario, const PortFinding& finding, PortTrial& trial) {
  Shrunk quick = Shrinker(scenario, finding, trial, false).run();
  // Dropping keys makes numbers round, which can land the result exactly on a threshold.
  return trial.survives_nudging(quick.scenario, quick.finding)
             ? quick
             : Shrinker(scenario, finding, trial, true).run();
}

}  // namespace acreplay::fuzzing
