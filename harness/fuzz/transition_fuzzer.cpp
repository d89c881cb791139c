#include "harness/fuzz/transition_fuzzer.h"

#include "harness/checks/transitions/check_table.h"
#include "harness/engine/game_land.h"
#include "harness/fuzz/walks.h"

namespace acreplay::fuzzing {
namespace {

using transitions::EndColumns, transitions::RowDifference, transitions::Testbed, transitions::TransitionRow;

// Ways to make it plainer, the boldest first.
std::vector<verb::Transition> plainer_than(const verb::Transition& asked, Testbed& testbed) {
  std::vector<verb::Transition> ways;
  const std::size_t slices = testbed.story_of(asked).planned_slices;
  for (const std::size_t kept : {std::size_t{1}, slices / 2, slices - 1}) {
    if (slices < 2) break;
    verb::Transition beginning = asked;
    beginning.offset =
        rounded_to(asked.offset * (static_cast<double>(kept) / static_cast<double>(slices)), 1e6);
    ways.push_back(beginning);
    ways.emplace_back(going_on_from(asked, testbed.end_of(beginning))).offset =
        rounded_to(asked.offset - beginning.offset, 1e6);
  }
  ways.emplace_back(asked).to_heading = asked.heading;
  ways.emplace_back(asked).heading = 0;
  ways.back().to_heading = 0;
  ways.emplace_back(asked).velocity = {};
  ways.emplace_back(asked).scale = 1;
  ways.emplace_back(asked).state.bits =
      raw(PhysicsFlag::Gravity) | (asked.state.bits & raw(PhysicsFlag::EdgeSlide));
  ways.emplace_back(asked).contacts.flags.bits &= raw(TransientFlag::StalledOnce) - 1;
  ways.emplace_back(asked).contacts.flags.set(TransientFlag::Sliding, false);
  ways.back().contacts.sliding_normal = {};
  for (const double steps : {10.0, 100.0, 1000.0}) {
    ways.emplace_back(asked).offset = rounded_to(asked.offset, steps);
    ways.emplace_back(asked).velocity = rounded_to(asked.velocity, steps);
    ways.emplace_back(asked).origin = rounded_to(asked.origin, steps);
    ways.back().origin.z = asked.origin.z;
  }
  return ways;
}

class RowShrinker {
 public:
  RowShrinker(Testbed& testbed, Engine& port, OnSmaller on_smaller = {})
      : testbed_(testbed), port_(port), on_smaller_(std::move(on_smaller)) {}

  Shrunk shrink(RowDifference best) {
    constexpr int kMostRounds = 30;
    std::set<std::string> tried{text_of(best.row.asked)};
    for (int round = 0; round < kMostRounds; ++round) {
      if (on_smaller_) on_smaller_(shrunk_to(best));
      if (!take_a_step(best, tried)) break;
    }
    return shrunk_to(best);
  }

  // The port has failed on these together. The halves are tried until one row is left.
  Shrunk find_failing(std::span<const TransitionRow> rows, PortFailure failure) {
    while (rows.size() > 1) {
      const std::span<const TransitionRow> first = rows.first(rows.size() / 2);
      rows = testbed_.ask(&port_, first).failure ? first : rows.subspan(first.size());
    }
    const std::optional<PortFailure> alone = testbed_.ask(&port_, rows).failure;
    failure = alone.value_or(failure);
    return {.is_erratic = !alone,
            .transition = ShrunkTransition{rows.front(), failure.signature(), failure.text()}};
  }

 private:
  static Shrunk shrunk_to(const RowDifference& best) {
    const std::string cause =
        best.rule ? "breaks the rule " + std::string(transitions::entry_of(*best.rule).name) : best.cause();
    return {.transition = ShrunkTransition{best.row, cause, best.words()}};
  }

  static std::string text_of(const verb::Transition& asked) {
    return tables::table_text({.rows = {{.asked = asked}}}, "");
  }

  bool take_a_step(RowDifference& best, std::set<std::string>& tried) {
    std::vector<TransitionRow> rows;
    for (const verb::Transition& asked : plainer_than(best.row.asked, testbed_)) {
      if (tried.contains(text_of(asked)) || (best.rule && !testbed_.story_of(asked).rules[raw(*best.rule)]))
        continue;
      rows.push_back({best.row.name, 0, asked, tables::EndValues(testbed_.end_of(asked))});
    }
    const transitions::Answers answers = testbed_.ask(&port_, rows);
    for (std::size_t index = 0; index < rows.size() && !answers.failure; ++index) {
      const std::optional<tables::EndValues>& end = answers.ends[index];
      const EndColumns columns = end           ? differing_columns(rows[index].end, *end)
                                 : best.actual ? EndColumns()
                                               : best.columns;
      if ((columns & best.columns).none() || transitions::is_tie(testbed_, rows[index].asked)) continue;
      best = {rows[index], end, columns, best.rule};
      tried.insert(text_of(best.row.asked));
      return true;
    }
    return false;
  }

  Testbed& testbed_;
  Engine& port_;
  OnSmaller on_smaller_;
};

}  // namespace

FuzzResult fuzz_transitions(Testbed& testbed, Engine& port, const FuzzOptions& options,
                            const std::function<void(const FuzzCause&)>& found) {
  constexpr std::uint64_t kWalksAtOnce = 500;
  const WalkGenerator generator(testbed, options.seed);
  RowShrinker shrinker(testbed, port);
  FuzzResult result{.is_of_transitions = true};
  std::map<std::string, std::size_t> cause_places;
  while (result.scenarios < options.count && result.why_stopped_early.empty()) {
    if (options.progress) options.progress(result.scenarios, options.count);
    tables::TransitionTable table{"the random transitions"};
    for (std::uint64_t left = kWalksAtOnce; left > 0 && result.scenarios < options.count; --left)
      std::ranges::move(generator.make(result.scenarios++), std::back_inserter(table.rows));
    const transitions::TableCheck check =
        check_table(table, testbed, &port, ignore_warning, transitions::Ties::LeftOut);
    result.calls_compared += check.compared;
    result.dropped_as_rounding += check.ties_left_out;
    for (const Note& note : check.notes) add_note(result.notes, note);
    result.why_stopped_early = check.skip_reason.value_or(check.failure ? "the port did not finish" : "");
    if (check.failure)
      found(result.causes.emplace_back(FuzzCause{shrinker.find_failing(table.rows, *check.failure)}));
    for (const RowDifference& difference : check.differences) {
      const std::string kind = difference.rule ? std::to_string(raw(*difference.rule)) : difference.cause();
      const auto [known, is_new] = cause_places.try_emplace(kind, result.causes.size());
      if (is_new) found(result.causes.emplace_back(FuzzCause{shrinker.shrink(difference), 0}));
      ++result.causes[known->second].scenarios;
    }
  }
  result.notes.push_back({Note::Kind::Assumed, testbed.land().caveat()});
  return result;
}

std::optional<Shrunk> shrink_transitions(tables::TransitionTable table, Testbed& testbed, Engine& port,
                                         std::string& why_not, const OnSmaller& on_smaller) {
  table.origin = Origin::Blessed;
  for (TransitionRow& row : table.rows) {
    testbed.require_fit(row, table.name);
    row.end = tables::EndValues(testbed.end_of(row.asked));
  }
  const transitions::TableCheck check =
      check_table(table, testbed, &port, ignore_warning, transitions::Ties::LeftOut);
  RowShrinker shrinker(testbed, port, on_smaller);
  if (check.failure) return shrinker.find_failing(table.rows, *check.failure);
  if (!check.differences.empty()) return shrinker.shrink(check.differences.front());
  why_not =
      check.skip_reason.value_or(check.ties_left_out > 0 ? "the port differs only where rounding decides"
                                                         : "the port agrees with the core");
  return std::nullopt;
}

}  // namespace acreplay::fuzzing
