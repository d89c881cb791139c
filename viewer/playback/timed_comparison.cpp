#include "viewer/playback/timed_comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "decoders/io/text.h"
#include "harness/diff/alignment.h"
#include "harness/diff/port_comparison.h"
#include "harness/diff/tolerance.h"

namespace acreplay::viewer::inline playback {
namespace {

// What an alignment says of each call of one trace.
struct Pairing {
  const Trace& trace;
  std::vector<std::optional<std::uint32_t>> partners =
      std::vector<std::optional<std::uint32_t>>(trace.size());
  DifferingCalls differing;

  // At the level of cycles a side is a reduced trace, whose calls keep the lines of those that caused them.
  std::uint32_t index_of(const acreplay::Side& side, std::uint32_t at) const {
    if (side.trace == &trace) return side.calls[at];
    const auto cause =
        std::ranges::lower_bound(trace.entries(), side.entry(at).line, {}, &Trace::Entry::line);
    return static_cast<std::uint32_t>(std::min(cause, trace.entries().end() - 1) - trace.entries().begin());
  }
};

// At the level of cycles, it is not the calls themselves that were compared.
void note_changes(const Alignment& alignment, MatchRun run, Pairing& expected, Pairing& actual) {
  if (alignment.expected.trace != &expected.trace) return;
  for (std::uint32_t i = 0; i < run.length; ++i) {
    const std::uint32_t a = alignment.expected.calls[run.a + i], b = alignment.actual.calls[run.b + i];
    const FieldMask fields = differing_fields(expected.trace[a], actual.trace[b]) &
                             ~alignment.left_out.of(expected.trace.function(a));
    expected.differing[a] = {b, fields};
    actual.differing[b] = {a, fields};
  }
}

void pair_calls(const Alignment& alignment, Pairing& expected, Pairing& actual) {
  const auto join = [&](MatchRun run) {
    for (std::uint32_t i = 0; i < run.length; ++i) {
      const std::uint32_t a = expected.index_of(alignment.expected, run.a + i);
      const std::uint32_t b = actual.index_of(alignment.actual, run.b + i);
      expected.partners[a] = b;
      actual.partners[b] = a;
    }
  };
  for (const auto& [kind, region] : alignment.spans) {
    if (kind == AlignedSpan::Kind::Equal) join({region.a, region.b, region.a_size()});
    if (kind != AlignedSpan::Kind::Differing) continue;
    for (const MatchRun run : changed_pairs(alignment, region)) {
      join(run);
      note_changes(alignment, run, expected, actual);
    }
    for (std::uint32_t a = region.a; a < region.a_end; ++a)
      expected.differing.try_emplace(expected.index_of(alignment.expected, a));
    for (std::uint32_t b = region.b; b < region.b_end; ++b)
      actual.differing.try_emplace(actual.index_of(alignment.actual, b));
  }
}

// A copy in which calls have the tick and object of their partners, or of the nearest call before with one.
TimedTrace placed_by_partners(const Pairing& pairing, const Trace& other) {
  TimedTrace timed{pairing.trace, pairing.differing, {1, 0}};
  const auto first =
      std::ranges::find_if(pairing.partners, [](const auto& partner) { return partner.has_value(); });
  if (first == pairing.partners.end()) return timed;
  timed.trace.clear_calls();
  // With ticks it would pass for a whole trace, which shows every function.
  if (!pairing.trace.is_whole_run()) timed.trace.declared = pairing.trace.traced().functions;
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
    for (const auto& [index, how] : side->differing) {
      const Trace::Entry& call = side->trace.entries()[index];
      ticks.emplace(std::min(call.tick, last_tick), ObjectId{call.object});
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

// A verdict must not seem to cover what the user has left out.
std::string scope_in_words(const CompareOptions& options) {
  std::vector<std::string> limits;
  if (options.object) limits.push_back("object " + guid_text(*options.object) + " only (--object)");
  if (options.level != Level::Calls)
    limits.push_back(fmt::format("{} only (--level)", name_of(options.level)));
  if (options.only) limits.emplace_back("some functions only (--only)");
  if (!options.ignored.functions.empty() || !options.ignored.fields.empty())
    limits.emplace_back("what --ignore leaves");
  if (options.rules) limits.emplace_back("what your rules leave (--rules)");
  return limits.empty() ? ""
                        : " for " + join_words(std::vector<std::string_view>(limits.begin(), limits.end()));
}

std::string divergence_in_words(const Divergence& first, Numbering numbering) {
  if (first.kind != Divergence::Kind::Changed) return first.signature();
  const std::size_t field = fields_in(first.fields).front();
  const std::string name =
      first.fields == field_bit(field) ? "" : std::string(first.subject().field_name(field)) + ": ";
  return fmt::format("{} ({}{})", first.signature(), name, first.change_of(field, numbering));
}

std::string words_of(const Comparison& comparison, const std::vector<Difference>& differences,
                     const CompareOptions& options, Numbering numbering) {
  const std::string scope = scope_in_words(options);
  if (comparison.verdict == Verdict::Inconclusive) {
    const Note* unchecked = find_note(comparison.notes, Note::Kind::Unchecked);
    return scope + ": " + (unchecked != nullptr ? unchecked->text() : comparison.why_inconclusive);
  }
  const std::string with =
      fmt::format("{} compared with {}", counted(comparison.compared, "call"),
                  comparison.expected.name == kCoreName ? kCoreName : comparison.expected.description());
  if (!comparison.first) return scope + ": " + with;
  return fmt::format(" at tick {}{}: {}. {} in {}", differences.empty() ? 0 : differences.front().first,
                     scope, divergence_in_words(*comparison.first, numbering),
                     counted(std::max<std::size_t>(differences.size(), 1), "divergence"), with);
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
                                Tick last_tick, Numbering numbering) {
  Comparison comparison = compare(expected, actual, options);
  TimedComparison compared = sides_in_time(comparison, expected, actual.trace, last_tick), answers;
  // A port that is entered below the world may be wrong in nothing but what it hands back.
  if (std::optional<Comparison> of_answers = compare_answers(actual, options);
      of_answers && of_answers->first) {
    answers = sides_in_time(*of_answers, actual.answers->expected, actual.answers->actual, last_tick);
    if (diverges_sooner(*of_answers, comparison)) comparison = std::move(*of_answers);
  }
  compared.differences =
      differences_of({&compared.actual, &compared.expected, &answers.actual, &answers.expected}, last_tick);
  compared.verdict = comparison.verdict;
  compared.words = words_of(comparison, compared.differences, options, numbering);
  if (actual.failure) {
    compared.verdict = Verdict::Diverged;
    compared.words = ": " + actual.failure->what;
    compared.actual.covered.last = actual.trace.empty() ? 0 : compared.actual.trace.entries().back().tick;
  }
  return compared;
}

}  // namespace acreplay::viewer::inline playback
