#include "harness/diff/compare.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "harness/diff/cycles.h"
#include "harness/diff/notes.h"
#include "harness/diff/pairing.h"
#include "harness/diff/rule_matching.h"

namespace acreplay::inline diff {
namespace {

void count_calls(const Alignment& alignment, Comparison& result) {
  AfterDivergence& after = result.after;
  for (const auto& [kind, region] : alignment.spans) {
    if (kind == AlignedSpan::Kind::Equal) {
      result.matched += region.a_size();
      if (after.differences > 0 && !after.back_in_step)
        after.back_in_step = alignment.expected.placed(region.a);
    } else if (kind == AlignedSpan::Kind::Differing) {
      std::size_t changed = 0;
      for (const MatchRun& run : changed_pairs(alignment, region)) changed += run.length;
      after.changed += changed;
      after.missing += region.a_size() - changed;
      after.extra += region.b_size() - changed;
      ++after.differences;
    }
  }
  if (result.first && result.first->kind == Divergence::Kind::Gap) {
    const std::int64_t excess = result.first->gap_excess;
    (excess > 0 ? after.extra : after.missing) += static_cast<std::size_t>(std::abs(excess));
    ++after.differences;
    after.back_in_step.reset();
  }
  result.edits = 2 * after.changed + after.missing + after.extra;
  after.is_minimal = alignment.is_minimal;
}

void count_excuses(const Alignment& alignment, const CallMatcher& matcher, RuleMatcher& rules) {
  if (rules.excusable().empty()) return;
  for (const auto& [kind, region] : alignment.spans) {
    for (std::uint32_t i = 0; kind == AlignedSpan::Kind::Equal && i < region.a_size(); ++i) {
      if ((matcher.strings().a[region.a + i] & kNeedsConfirming) == 0) continue;
      const FieldMask differing = matcher.differing(region.a + i, region.b + i);
      if (differing == 0) continue;
      rules.count_excuses(alignment.expected.calls[region.a + i], alignment.actual.calls[region.b + i],
                          differing);
    }
  }
}

// How many calls from the divergence on are missing or extra, and have no other call between them.
std::size_t unbroken_run(const Alignment& alignment, const Divergence& first, const FirstMismatch& mismatch) {
  const bool is_extra = first.kind == Divergence::Kind::Extra;
  const std::span<const std::uint32_t> calls =
      std::span((is_extra ? alignment.actual : alignment.expected).calls)
          .subspan(is_extra ? mismatch.rest.b : mismatch.rest.a);
  std::size_t length = 1;
  while (length < std::min(first.run, calls.size()) && calls[length] == calls[0] + length) ++length;
  return length;
}

// Fills in the verdict and all that the calls say of it.
void pair_calls(Alignment& alignment, RuleMatcher& rules, const std::optional<WindowPlan>& window,
                const CompareOptions& options, Comparison& result) {
  const CallMatcher matcher(alignment, rules);
  Pairing pairing = window ? pair_window(alignment, matcher, *window, options.first_only)
                           : pair_whole_runs(alignment, matcher, options.first_only);
  alignment.spans = std::move(pairing.spans);
  alignment.is_minimal = pairing.is_minimal;
  result.verdict = pairing.mismatch ? Verdict::Diverged : Verdict::Match;
  if (pairing.mismatch) {
    result.first = describe_mismatch(alignment, matcher, *pairing.mismatch);
    Divergence offered = *result.first;
    offered.run = unbroken_run(alignment, offered, *pairing.mismatch);
    result.offered_rule =
        offer_rule(offered, *alignment.expected.trace, *alignment.actual.trace, options.rules.get());
  }
  if (!pairing.is_best_place) {
    result.notes.push_back(
        {Note::Kind::Assumed, "the search for the window's place ran out of steps; a later one may fit"});
  }
  count_excuses(alignment, matcher, rules);
  count_calls(alignment, result);
  if (result.first) result.edits = options.first_only ? 1 : std::max<std::size_t>(result.edits, 1);
}

Comparison compare_calls(const Trace& expected, const Trace& actual, const CompareOptions& options,
                         const std::shared_ptr<Alignment>& alignment = std::make_shared<Alignment>()) {
  Scope scope = scope_of(expected, actual, options);
  RuleMatcher rules(options.rules.get(), expected, actual,
                    !scope.expected.is_window && !scope.actual.is_window);
  alignment->expected = select_calls(expected, rules.dropped_from_expected(), scope, options);
  alignment->actual = select_calls(actual, rules.dropped_from_actual(), scope, options);
  alignment->left_out = scope.left_out;
  alignment->in_landblocks = expected.may_be_of_the_game() && actual.is_whole_run();
  scope.expected.selected = alignment->expected.size();
  scope.actual.selected = alignment->actual.size();
  const std::optional<WindowPlan> window = plan_window(scope, *alignment, rules, options);

  Comparison result{.level = options.level, .expected = scope.expected, .actual = scope.actual};
  const bool counts_expected = window ? window->is_expected : scope.expected.selected > 0;
  result.compared = counts_expected ? scope.expected.selected : scope.actual.selected;
  if (result.compared > 0) pair_calls(*alignment, rules, window, options, result);
  const NoteSubject subject{scope, *alignment, window, options};
  for (Note& note : notes_on(subject)) result.notes.push_back(std::move(note));
  if (result.compared == 0) {
    result.why_inconclusive = why_nothing_compared(subject);
    const bool lacks_level = options.level == Level::Behaviour && !expected.empty() &&
                             (expected.occurring() & kBehaviourFunctions).empty();
    result.is_skipped = lacks_level || find_note(result.notes, Note::Kind::Skipped) != nullptr;
  }
  if (result.matches() && find_note(result.notes, Note::Kind::Unchecked) != nullptr)
    result.verdict = Verdict::Inconclusive;
  result.rules = rules.uses(scope.compared);
  if (!options.first_only) result.alignment = alignment;
  return result;
}

std::optional<OtherLevel> other_level_of(const Trace& expected, const Trace& actual, CompareOptions options) {
  const FunctionSet both =
      expected.occurring() & actual.occurring() & options.only.value_or(FunctionSet::all());
  if ((both & kBehaviourFunctions).empty() || (both - kBehaviourFunctions).empty()) return std::nullopt;
  options.level = options.level == Level::Calls ? Level::Behaviour : Level::Calls;
  options.first_only = true;
  const Comparison other = compare_calls(expected, actual, options);
  if (other.verdict == Verdict::Inconclusive) return std::nullopt;
  return OtherLevel{other.level, other.verdict, other.compared, other.first};
}

void point_at_cause(std::optional<PlacedCall>& event, const Cycles& side) {
  if (event) event->index = side.causes[event->index];
}

Comparison compare_cycles(const Trace& expected, const Trace& actual, CompareOptions options) {
  const auto sides = std::make_shared<const CycleSides>(
      reduce_to_cycles(expected, actual, std::exchange(options.traced, {})));
  const auto alignment = std::make_shared<Alignment>();
  alignment->reduced_expected = {sides, &sides->expected.trace};
  alignment->reduced_actual = {sides, &sides->actual.trace};
  Comparison result = compare_calls(sides->expected.trace, sides->actual.trace, options, alignment);
  for (const std::string& text : sides->left_out) result.notes.push_back({Note::Kind::LeftOut, text});
  const Scope sources = scope_of(expected, actual, options);
  result.is_skipped |= result.compared == 0 && !expected.empty() && sides->expected.trace.empty();
  result.expected.is_retail = sources.expected.is_retail;
  result.expected.is_client_log = sources.expected.is_client_log;
  result.expected.is_program_output = sources.expected.is_program_output;
  for (const Trace* side : {&expected, &actual}) add_notes_on_reading(*side, result.notes);
  result.expected.is_debugger_log = sources.expected.is_debugger_log;
  result.actual.is_debugger_log = sources.actual.is_debugger_log;
  point_at_cause(result.after.back_in_step, sides->expected);
  if (!result.first) return result;
  point_at_cause(result.first->expected, sides->expected);
  point_at_cause(result.first->actual, sides->actual);
  point_at_cause(result.first->last_agreed, sides->actual);
  return result;
}

}  // namespace

Comparison compare(const Trace& expected, const Trace& actual, const CompareOptions& options) {
  if (options.level == Level::Cycles) return compare_cycles(expected, actual, options);
  Comparison result = compare_calls(expected, actual, options);
  if (result.first && !options.first_only) result.other_level = other_level_of(expected, actual, options);
  return result;
}

CompareOptions options_for(const Replay& actual, CompareOptions options) {
  options.unsupported = actual.unsupported;
  options.stand_in_data = actual.stand_in_data;
  return options;
}

Comparison compare(const Trace& expected, const Replay& actual, const CompareOptions& options) {
  const std::optional<std::string> skipped = actual.skip_reason();
  if (!skipped) return compare(expected, actual.trace, options_for(actual, options));
  const Scope scope = scope_of(expected, actual.trace, options);
  return {.level = options.level,
          .expected = scope.expected,
          .actual = scope.actual,
          .notes = {{Note::Kind::Skipped, *skipped, expected.size(), "call"}},
          .why_inconclusive = *skipped,
          .is_skipped = true};
}

}  // namespace acreplay::inline diff
