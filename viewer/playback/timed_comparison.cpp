#include "viewer/playback/timed_comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "decoders/io/text.h"
#include "harness/diff/alignment.h"
#include "harness/diff/parting.h"

namespace acreplay::viewer::inline playback {
namespace {

// What an alignment says of each call of one trace.
struct Pairing {
  const Trace& trace;
  std::vector<std::optional<std::uint32_t>> partners =
      std::vector<std::optional<std::uint32_t>>(trace.size());
  std::vector<bool> differing = std::vector<bool>(trace.size());

  // At the level of cycles a side is a reduced trace, whose calls keep the lines of those that caused them.
  std::uint32_t index_of(const acreplay::Side& side, std::uint32_t at) const {
    if (side.trace == &trace) return side.calls[at];
    const auto cause =
        std::ranges::lower_bound(trace.entries(), side.entry(at).line, {}, &Trace::Entry::line);
    return static_cast<std::uint32_t>(std::min(cause, trace.entries().end() - 1) - trace.entries().begin());
  }
};

void pair_calls(const Alignment& alignment, Pairing& expected, Pairing& actual) {
  const auto join = [&](MatchRun run) {
    for (std::uint32_t i = 0; i < run.length; ++i) {
      const std::uint32_t a = expected.index_of(alignment.expected, run.a + i);
      const std::uint32_t b = actual.index_of(alignment.actual, run.b + i);
      expected.partners[a] = b;
      actual.partners[b] = a;
    }
  };
  for (const auto& [kind, region] : alignment.stretches) {
    if (kind == Stretch::Kind::Equal) join({region.a, region.b, region.a_size()});
    if (kind != Stretch::Kind::Differing) continue;
    std::ranges::for_each(changed_pairs(alignment, region), join);
    for (std::uint32_t a = region.a; a < region.a_end; ++a)
      expected.differing[expected.index_of(alignment.expected, a)] = true;
    for (std::uint32_t b = region.b; b < region.b_end; ++b)
      actual.differing[actual.index_of(alignment.actual, b)] = true;
  }
}

// A copy in which calls have the tick and object of their partners, or of the nearest call before with one.
TimedTrace placed_by_partners(const Pairing& pairing, const Trace& other) {
  TimedTrace timed{pairing.trace, pairing.differing, {1, 0}};
  const auto first =
      std::ranges::find_if(pairing.partners, [](const auto& partner) { return partner.has_value(); });
  if (first == pairing.partners.end()) return timed;
  timed.trace.clear_calls();
  std::set<ObjectId> objects;
  LoggedCall guide = other[**first];
  for (std::size_t i = 0; i < pairing.trace.size(); ++i) {
    if (pairing.partners[i]) guide = other[*pairing.partners[i]];
    LoggedCall call = pairing.trace[i];
    if (!call.tick) call.tick = guide.tick;
    if (!call.object) call.object = guide.object;
    objects.insert(call.object.value_or(ObjectId::None));
    timed.trace.push_back(call);
  }
  if (timed.trace.has_ticks())
    timed.covered = {timed.trace.entries().front().tick, timed.trace.entries().back().tick};
  if (!pairing.trace.has_objects() && objects.size() == 1) timed.subject = *objects.begin();
  return timed;
}

TimedTrace in_time(const Pairing& pairing, const Trace& other, bool is_window, Tick last_tick) {
  if (pairing.trace.has_ticks() && pairing.trace.has_objects() && !is_window) {
    return {pairing.trace, pairing.differing, {0, last_tick}};
  }
  TimedTrace timed = placed_by_partners(pairing, other);
  if (!is_window && timed.trace.has_ticks()) timed.covered = {0, last_tick};
  return timed;
}

std::vector<Difference> differences_of(const std::vector<const TimedTrace*>& sides, Tick last_tick) {
  std::map<Tick, ObjectId> ticks;
  for (const TimedTrace* side : sides) {
    for (std::size_t i = 0; i < side->differing.size(); ++i) {
      const Trace::Entry& call = side->trace.entries()[i];
      if (side->differing[i]) ticks.emplace(std::min(call.tick, last_tick), ObjectId{call.object});
    }
  }
  std::vector<Difference> differences;
  for (const auto& [tick, object] : ticks) {
    if (differences.empty() || differences.back().last + 1 < tick)
      differences.push_back({tick, tick, object});
    differences.back().last = tick;
  }
  return differences;
}

std::string verdict_of(const Comparison& comparison, const std::vector<Difference>& differences) {
  if (comparison.verdict == Verdict::Inconclusive) {
    const Note* unaccounted = find_note(comparison.notes, Note::Kind::Unaccounted);
    return "INCONCLUSIVE: " + (unaccounted != nullptr ? unaccounted->text() : comparison.why_inconclusive);
  }
  const std::string with = fmt::format("{} compared with {}", counted(comparison.compared, "call"),
                                       comparison.expected.description());
  if (!comparison.first) return "MATCH: " + with;
  return fmt::format("DIVERGED at tick {}: {} ({}; {})", differences.empty() ? 0 : differences.front().first,
                     comparison.first->signature(),
                     counted(std::max<std::size_t>(differences.size(), 1), "place"), with);
}

TimedComparison sides_in_time(const Comparison& comparison, const Trace& expected, const Trace& actual,
                              Tick last_tick) {
  Pairing of_expected{expected}, of_actual{actual};
  if (comparison.alignment) pair_calls(*comparison.alignment, of_expected, of_actual);
  return {in_time(of_expected, actual, comparison.expected.is_window, last_tick),
          in_time(of_actual, expected, comparison.actual.is_window, last_tick)};
}

}  // namespace

TimedComparison compare_in_time(const Trace& expected, const Replay& actual, const CompareOptions& options,
                                Tick last_tick) {
  Comparison comparison = compare(expected, actual, options);
  TimedComparison compared = sides_in_time(comparison, expected, actual.trace, last_tick), answers;
  // A port that is entered below the world may be wrong in nothing but what it hands back.
  if (std::optional<Comparison> of_answers = compare_answers(actual, options);
      of_answers && of_answers->first) {
    answers = sides_in_time(*of_answers, actual.answers->expected, actual.answers->actual, last_tick);
    if (parts_sooner(*of_answers, comparison)) comparison = std::move(*of_answers);
  }
  compared.differences =
      differences_of({&compared.actual, &compared.expected, &answers.actual, &answers.expected}, last_tick);
  compared.verdict = verdict_of(comparison, compared.differences);
  if (actual.failure) {
    compared.verdict = "DIVERGED: " + actual.failure->what;
    compared.actual.covered.last = actual.trace.empty() ? 0 : compared.actual.trace.entries().back().tick;
  }
  return compared;
}

}  // namespace acreplay::viewer::inline playback
