#include "harness/fuzz/shrink.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/fuzz/simpler_forms.h"

namespace acreplay::fuzzing {
namespace {

// A run of a longer scenario is dear, so it is cut roughly before anything else is done.
constexpr std::size_t kLongScenario = 200;
// With more lines than this, they are first changed all together, and only then one at a time.
constexpr std::size_t kManyLines = 40;
// For the run that made the finding, and for the last attempt with its nudges.
constexpr std::uint64_t kRunsHeldBack = 32;
constexpr std::uint64_t kRunsKeptForCare = 500;

// Equal lines are one Input, so that a scenario is cheap to copy and to recognise.
using Line = const Input*;
using Lines = std::vector<Line>;

template <class Kind>
bool is_verb(Line line) {
  return std::holds_alternative<Kind>(line->verb);
}

class Shrinker {
 public:
  Shrinker(const Scenario& scenario, const PortFinding& finding, PortTrial& trial,
           const OnSmaller& on_smaller)
      : whole_(scenario),
        original_(finding),
        trial_(trial),
        on_smaller_(on_smaller),
        last_cost_(trial.cost() + kMostShrinkRuns - kRunsHeldBack) {
    Lines lines;
    for (std::size_t at = 0; at < scenario.steps.size(); ++at) {
      if (const auto* input = std::get_if<Input>(&scenario.steps[at].statement))
        lines.push_back(line_of(*input));
      if (at == finding.step) lines_needed_ = lines.size();
    }
    lines_at_first_ = lines.size();
    take({std::move(lines), finding});
  }

  ShrinkResult run() {
    if (const Repeatability repeatability = cut_and_nudge(); repeatability != Repeatability::Repeats)
      return {repeatability, {whole_, original_, false, repeatability == Repeatability::Erratic}};
    const Candidate firm = best_;
    reduce();
    // Dropping keys makes numbers round, which can land the result exactly on a threshold.
    const bool is_firm = trial_.survives_nudging(scenario_of(best_.lines), best_.finding);
    if (!is_firm || !has_budget()) {
      if (!is_firm) take(firm);
      is_careful_ = true;
      reduce();
    }
    return {Repeatability::Repeats, {scenario_of(best_.lines), best_.finding, has_budget()}};
  }

 private:
  struct Candidate {
    Lines lines;
    PortFinding finding;
  };

  Repeatability cut_and_nudge() {
    if (size() > kLongScenario) {
      const Candidate whole = best_;
      drop_what_follows();
      keep_culprit_alone();
      drop_verbs();
      drop_large_parts();
      if (size() < whole.lines.size()) {
        if (trial_.survives_nudging(scenario_of(best_.lines), best_.finding)) return Repeatability::Repeats;
        take(whole);
      }
    }
    return trial_.repeatability_of(whole_, original_);
  }

  void reduce() {
    drop_what_follows();
    if (!keep_culprit_alone()) {
      if (size() > kLongScenario) give_all_to_culprit();
      drop_objects();
    }
    drop_large_parts();
    if (size() > kManyLines) {
      give_all_to_culprit();
      make_lines_alike();
    }
    improved_ = false;
    do {
      drop_lines();
      simplify_lines();
      join_ticks();
      drop_pairs();
    } while (std::exchange(improved_, false) && has_budget());
  }

  std::size_t size() const { return best_.lines.size(); }
  bool has_budget() const { return trial_.cost() + (is_careful_ ? 0 : kRunsKeptForCare) < last_cost_; }

  Line line_of(const Input& input) {
    return &known_lines_.try_emplace(input_text(input, whole_.header.numbering), input).first->second;
  }

  Scenario scenario_of(const Lines& lines) const {
    Scenario scenario;
    scenario.header = whole_.header;
    // Past the comment and the header, as Shrunk::text() will have it.
    auto number = static_cast<std::uint32_t>(1 + std::ranges::count(scenario_text(scenario), '\n'));
    scenario.steps.reserve(lines.size());
    for (const Line line : lines) scenario.steps.push_back({*line, ++number});
    return scenario;
  }

  void take(Candidate candidate) {
    best_ = std::move(candidate);
    if (on_smaller_) on_smaller_({scenario_of(best_.lines), best_.finding, false});
  }

  bool try_instead(Lines lines) {
    if (!has_budget() || lines.empty() || lines == best_.lines) return false;
    const std::size_t hash = std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(lines.data()), std::span(lines).size_bytes()});
    if (failed_.contains(hash)) return false;
    const std::optional<PortFinding> found = same_finding_in(scenario_of(lines));
    if (!found) {
      failed_.insert(hash);
      return false;
    }
    take({std::move(lines), *found});
    improved_ = true;
    return true;
  }

  std::optional<PortFinding> same_finding_in(const Scenario& scenario) try {
    const std::optional<PortFinding> found = trial_.run(scenario).finding;
    const bool is_same =
        found && found->is_same_as(original_) && (!is_careful_ || trial_.survives_nudging(scenario, *found));
    return is_same ? found : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // A line that the rest needed is gone, such as a spawn.
  }

  bool try_without(std::size_t first, std::size_t end) {
    if (first >= end) return false;
    Lines rest = best_.lines;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first),
               rest.begin() + static_cast<std::ptrdiff_t>(end));
    return try_instead(std::move(rest));
  }

  template <class Predicate>
  bool try_without_all(Predicate unwanted) {
    Lines rest = best_.lines;
    return std::erase_if(rest, unwanted) > 0 && try_instead(std::move(rest));
  }

  // The last line is left as it is, since the difference mostly shows there.
  template <class Change>
  void try_changing_all(Change change) {
    Lines changed = best_.lines;
    for (Line& line : std::span(changed).first(changed.size() - 1)) line = change(line);
    try_instead(std::move(changed));
  }

  // A call that is missing may be known only by what comes in its place, a few lines on.
  void drop_what_follows() {
    if (lines_needed_ == 0 || size() != lines_at_first_) return;
    for (const std::size_t more : {0U, 16U, 256U}) {
      if (try_without(lines_needed_ + more, size()) || size() <= kLongScenario) return;
    }
  }

  std::optional<ObjectId> culprit() const {
    return best_.finding.divergence ? best_.finding.divergence->subject().object : std::nullopt;
  }

  bool keep_culprit_alone() {
    const std::optional<ObjectId> kept = culprit();
    return kept &&
           try_without_all([&](Line line) { return line->object != ObjectId::None && line->object != kept; });
  }

  // A fault that needs many lines may not mind whose they are.
  void give_all_to_culprit() {
    const ObjectId kept = culprit().value_or(best_.lines.back()->object);
    const auto spawn = std::find_if(best_.lines.rbegin(), best_.lines.rend(), [&](Line line) {
      return line->object == kept && is_verb<verb::Spawn>(line);
    });
    if (spawn == best_.lines.rend()) return;
    Lines given{*spawn};
    for (const Line line : best_.lines) {
      if (!is_verb<verb::Spawn>(line) && !is_verb<verb::Despawn>(line))
        given.push_back(line->object == ObjectId::None ? line : line_of({kept, line->verb}));
    }
    try_instead(std::move(given));
  }

  void drop_objects() {
    constexpr std::size_t kFewObjects = 8;
    std::set<ObjectId> named;
    for (const Line line : best_.lines) named.insert(line->object);
    const std::vector<ObjectId> objects(named.begin(), named.end());
    for (std::size_t count = objects.size() > kFewObjects ? std::bit_floor(objects.size() / 2) : 1; count > 0;
         count /= 2) {
      for (std::size_t first = 0; first < objects.size() && has_budget(); first += count) {
        const ObjectId last = objects[std::min(first + count, objects.size()) - 1];
        try_without_all([&](Line line) { return line->object >= objects[first] && line->object <= last; });
      }
    }
  }

  // The first line of each verb, the commonest first.
  Lines one_of_each_verb() const {
    std::array<std::size_t, std::variant_size_v<Verb>> counts{};
    Lines firsts;
    for (const Line line : best_.lines) {
      if (counts[line->verb.index()]++ == 0) firsts.push_back(line);
    }
    std::ranges::stable_sort(firsts, std::greater(), [&](Line line) { return counts[line->verb.index()]; });
    return firsts;
  }

  void drop_verbs() {
    for (const Line first : one_of_each_verb()) {
      if (size() <= kManyLines) return;
      try_without_all([&](Line line) { return line->verb.index() == first->verb.index(); });
    }
  }

  // Where lines are alike, one run says for all of them whether one can go.
  void make_lines_alike() {
    for (const Line first : one_of_each_verb()) {
      const auto is_of_verb = [&](Line line) { return line->verb.index() == first->verb.index(); };
      for (std::size_t key = 0, keys = key_count_of(*first); key < keys; ++key) {
        try_changing_all([&](Line line) {
          const std::optional<Input> plainer = is_of_verb(line) ? without_key(*line, key) : std::nullopt;
          return plainer ? line_of(*plainer) : line;
        });
      }
      const auto model = std::ranges::find_if(best_.lines, is_of_verb);
      if (model != best_.lines.end())
        try_changing_all([&, model = *model](Line line) { return is_of_verb(line) ? model : line; });
    }
  }

  // From the end, where fewer lines depend on them.
  void drop_runs_of(std::size_t length) {
    for (std::size_t end = size(); end > 0 && has_budget(); end -= std::min(end, length))
      try_without(end - std::min(end, length), end);
  }

  void drop_large_parts() {
    for (std::size_t length = std::bit_floor(size()); size() > kManyLines && 8 * length >= size();
         length /= 2)
      drop_runs_of(length);
  }

  void drop_lines() {
    for (std::size_t length = std::bit_floor(size()); length > 0; length /= 2) drop_runs_of(length);
  }

  // A press and its release, or a change and its undoing, can only go together.
  void drop_pairs() {
    constexpr std::size_t kWorthwhileFrom = 5;
    constexpr std::size_t kAffordableUpTo = 16;
    if (size() < kWorthwhileFrom || size() > kAffordableUpTo) return;
    for (std::ptrdiff_t second = std::ssize(best_.lines) - 1; second > 1; --second) {
      for (std::ptrdiff_t first = second - 1; first > 0; --first) {
        Lines rest = best_.lines;
        rest.erase(rest.begin() + second);
        rest.erase(rest.begin() + first);
        if (try_instead(std::move(rest))) return;
      }
    }
  }

  void simplify_lines() {
    for (std::size_t at = 0; at < size(); ++at) {
      const auto works = [&](const Input& form) {
        Lines changed = best_.lines;
        changed[at] = line_of(form);
        return try_instead(std::move(changed));
      };
      while (has_budget() && std::ranges::any_of(simpler_forms(*best_.lines[at]), works)) continue;
    }
  }

  // Hands one tick line's time to another, so that the first can go.
  void join_ticks() {
    std::optional<std::size_t> later;
    for (std::size_t at = size(); at-- > 0 && has_budget();) {
      if (!is_verb<verb::Tick>(best_.lines[at])) continue;
      if (later) {
        Lines joined = best_.lines;
        verb::Tick both = std::get<verb::Tick>(joined[at]->verb);
        both.count += std::get<verb::Tick>(joined[*later]->verb).count;
        joined[at] = line_of({.verb = both});
        joined.erase(joined.begin() + static_cast<std::ptrdiff_t>(*later));
        try_instead(std::move(joined));
      }
      later = at;
    }
  }

  const Scenario& whole_;
  PortFinding original_;
  PortTrial& trial_;
  const OnSmaller& on_smaller_;
  std::uint64_t last_cost_;
  std::map<std::string, Input> known_lines_;  // By their text.
  std::unordered_set<std::size_t> failed_;    // The hashes of scenarios that did not show it.
  std::size_t lines_at_first_ = 0, lines_needed_ = 0;
  Candidate best_;
  bool is_careful_ = false;  // Every step is tried under nudging too, which takes five times the runs.
  bool improved_ = false;
};

}  // namespace

std::string Shrunk::text() const {
  if (transition)
    return tables::table_text({.origin = Origin::Blessed, .rows = {transition->row}},
                              "A port differs here: " + cause());
  return "# " + printable(cause()) + '\n' + scenario_text(scenario);
}

ShrinkResult shrink(const Scenario& scenario, const PortFinding& finding, PortTrial& trial,
                    const OnSmaller& on_smaller) {
  return Shrinker(scenario, finding, trial, on_smaller).run();
}

}  // namespace acreplay::fuzzing
