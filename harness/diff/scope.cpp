#include "harness/diff/scope.h"

#include <algorithm>

#include "harness/diff/tolerance.h"

namespace acreplay::inline diff {
namespace {

// A call that does not show its object may be anybody's.
bool is_of_object(const Trace& trace, const Trace::Entry& entry, const std::optional<ObjectId>& object) {
  return !object || entry.object == raw(*object) ||
         (trace.shapes()[entry.shape].fields & field_bit(kObjectField)) == 0;
}

bool is_among(const Trace& trace, std::size_t index, FunctionSet functions, const Dropped& dropped,
              const std::optional<ObjectId>& object) {
  return functions.has(trace.function(index)) && (dropped.empty() || !dropped[index]) &&
         is_of_object(trace, trace.entries()[index], object);
}

// One side, as the counting of gaps sees it.
struct CountedSide {
  const Side& side;
  const SideSummary& summary;
  const Dropped& dropped;
  bool may_have_own_calls;  // A rule allows it calls that the other side lacks.
};

// Whether a jump of N in this side's counter is N calls that the other side would show too.
bool has_exact_gaps(const CountedSide& counted, const Scope& scope, const CompareOptions& options) {
  const Trace& trace = *counted.side.trace;
  const auto is_wanted = [&](const Trace::Entry& entry) {
    return is_of_object(trace, entry, options.object);
  };
  return counted.summary.traced.by != TracedBy::Guess && !trace.traces_foreign &&
         !counted.may_have_own_calls &&
         scope.shared.has_all(counted.summary.traced.functions | trace.occurring()) &&
         (!options.object || std::ranges::all_of(trace.entries(), is_wanted));
}

// What lies between two neighbouring selected calls.
struct Interval {
  std::uint64_t shown = 0, lost = 0;
  bool is_gap = false, restarts = false;
};

// Calls `visit(at, interval)` for each selected call, with what lies before it.
template <class Visit>
void walk_intervals(const CountedSide& counted, const std::vector<CounterBreak>& breaks, const Scope& scope,
                    const CompareOptions& options, Visit visit) {
  auto next_break = breaks.begin();
  std::uint32_t index = 0;
  for (std::uint32_t at = 0; at < counted.side.size(); ++at, ++index) {
    Interval interval;
    for (; index < counted.side.calls[at]; ++index) {
      if (is_among(*counted.side.trace, index, scope.shared, counted.dropped, options.object))
        ++interval.shown;
    }
    for (; next_break != breaks.end() && next_break->next_call <= index; ++next_break) {
      interval.is_gap = true;
      interval.restarts = interval.restarts || !next_break->lost;
      interval.lost += next_break->lost.value_or(0);
    }
    visit(at, interval);
  }
}

std::vector<CounterBreak> breaks_of(const CountedSide& counted, const CompareOptions& options) {
  const bool has_gaps = counted.summary.is_window && options.level != Level::Cycles;
  return has_gaps ? counted.side.trace->counter_breaks() : std::vector<CounterBreak>();
}

void lay_out(WindowPlan& plan, const CountedSide& window, const CountedSide& host, const Scope& scope,
             const CompareOptions& options) {
  const std::vector<CounterBreak> host_breaks = breaks_of(host, options);
  const bool host_is_exact = host_breaks.empty() || has_exact_gaps(host, scope, options);
  plan.gaps_are_exact = host_is_exact && has_exact_gaps(window, scope, options);
  std::vector<WindowSection>& sections = plan.layout.sections;
  walk_intervals(window, breaks_of(window, options), scope, options,
                 [&](std::uint32_t at, const Interval& before) {
                   if (at == 0 || before.is_gap) sections.push_back({.begin = at});
                   sections.back().end = at + 1;
                   if (at == 0 || !before.is_gap || before.restarts) return;
                   sections.back().most = before.shown + before.lost;
                   sections.back().least = plan.gaps_are_exact ? sections.back().most : 0;
                 });
  if (sections.size() <= 1 && host_breaks.empty()) return;
  const bool host_gaps_hide_calls = host_is_exact && scope.compared == scope.shared;
  std::vector<std::uint64_t>& counts = plan.layout.host_counts;
  counts.reserve(host.side.size());
  walk_intervals(host, host_breaks, scope, options, [&](std::uint32_t at, const Interval& before) {
    counts.push_back(at == 0 ? 0 : counts.back() + 1 + before.shown + (host_is_exact ? before.lost : 0));
    if (host_gaps_hide_calls && before.lost > 0) plan.layout.host_gaps.push_back(at);
  });
}

}  // namespace

SideSummary summary_of(const Trace& trace, const CompareOptions& options) {
  return {.name = trace.name,
          .origin = trace.origin,
          .is_program_output = trace.is_program_output,
          .is_debugger_log = !trace.is_whole_run() && !trace.empty() && trace.shapes()[0].has_counter,
          .is_retail = trace.is_retail(),
          .is_client_log = trace.is_client_log,
          .is_window = !trace.is_whole_run() && options.extent != Extent::Whole,
          .traced = trace.traced(options.traced),
          .calls = trace.size()};
}

Scope scope_of(const Trace& expected, const Trace& actual, const CompareOptions& options) {
  Scope scope{.expected = summary_of(expected, options), .actual = summary_of(actual, options)};
  if (options.extent == Extent::Window && !scope.expected.is_window && !scope.actual.is_window) {
    scope.expected.is_window = !expected.is_program_output || actual.is_program_output;
    scope.actual.is_window = !actual.is_program_output || expected.is_program_output;
  }
  // A run on level ground has no collision to show.
  const auto spare_level_run = [](const Trace& run, const Trace& other, FunctionSet& traced) {
    if (run.is_whole_run() && !other.is_whole_run() && !run.is_on_land &&
        (run.occurring() & kLandFunctions).empty())
      traced = traced - kLandFunctions;
  };
  spare_level_run(expected, actual, scope.expected.traced.functions);
  spare_level_run(actual, expected, scope.actual.traced.functions);
  scope.shared =
      scope.expected.traced.functions & (scope.actual.traced.functions - options.unsupported.functions);
  // A user's own functions have been through the filters already.
  const FunctionSet wanted = options.only.value_or(FunctionSet::all()) | FunctionSet{Function::Other};
  scope.compared = (scope.shared & wanted) - options.ignored.functions;
  if (options.level == Level::Behaviour) scope.compared = scope.compared & kBehaviourFunctions;
  if (options.stand_in_data && expected.may_be_of_the_game()) scope.stand_in_fields = data_dependent_fields();
  scope.left_out = scope.stand_in_fields;
  scope.left_out.add(options.ignored.fields);
  scope.left_out.add(options.unsupported.fields);
  return scope;
}

Side select_calls(const Trace& trace, const Dropped& dropped, const Scope& scope,
                  const CompareOptions& options) {
  Side side{&trace, {}};
  side.calls.reserve(trace.size());
  for (std::uint32_t index = 0; index < trace.size(); ++index) {
    if (is_among(trace, index, scope.compared, dropped, options.object)) side.calls.push_back(index);
  }
  return side;
}

std::optional<WindowPlan> plan_window(const Scope& scope, const Alignment& sides, const RuleMatcher& rules,
                                      const CompareOptions& options) {
  if (!scope.expected.is_window && !scope.actual.is_window) return std::nullopt;
  WindowPlan plan;
  plan.is_expected =
      scope.expected.is_window && (!scope.actual.is_window || sides.expected.size() <= sides.actual.size());
  const CountedSide expected{sides.expected, scope.expected, rules.dropped_from_expected(),
                             rules.lets_only_expected_have(scope.shared)};
  const CountedSide actual{sides.actual, scope.actual, rules.dropped_from_actual(),
                           rules.lets_only_actual_have(scope.shared)};
  lay_out(plan, plan.is_expected ? expected : actual, plan.is_expected ? actual : expected, scope, options);
  return plan;
}

}  // namespace acreplay::inline diff
