#include "harness/diff/alignment.h"

namespace acreplay::inline diff {
namespace {

std::vector<Symbol> functions_of(const Side& side, std::uint32_t from, std::uint32_t to) {
  std::vector<Symbol> functions;
  functions.reserve(to - from);
  for (std::uint32_t at = from; at < to; ++at) functions.push_back(side.kind(at));
  return functions;
}

}  // namespace

std::optional<PlacedCall> Side::placed(std::uint32_t at) const {
  if (at >= size()) return std::nullopt;
  return PlacedCall{calls[at], call(at)};
}

void append_spans(Region region, const std::vector<MatchRun>& runs, std::vector<AlignedSpan>& spans) {
  const auto differ_until = [&](std::uint32_t a, std::uint32_t b) {
    if (a > region.a || b > region.b)
      spans.push_back({AlignedSpan::Kind::Differing, {region.a, a, region.b, b}});
  };
  for (const MatchRun& run : runs) {
    if (run.length == 0) continue;
    differ_until(run.a, run.b);
    region.a = run.a + run.length;
    region.b = run.b + run.length;
    spans.push_back({AlignedSpan::Kind::Equal, {run.a, region.a, run.b, region.b}});
  }
  differ_until(region.a_end, region.b_end);
}

std::vector<MatchRun> changed_pairs(const Alignment& alignment, Region region) {
  constexpr std::uint64_t kStepsACall = 64;  // This is only for show, so it must never cost much.
  std::vector<MatchRun> runs;
  if (region.a_size() == 0 || region.b_size() == 0) return runs;
  const std::vector<Symbol> expected = functions_of(alignment.expected, region.a, region.a_end);
  const std::vector<Symbol> actual = functions_of(alignment.actual, region.b, region.b_end);
  const SymbolStrings strings{expected, actual, {}};
  Aligner(strings, kStepsACall * (expected.size() + actual.size()))
      .align({0, region.a_size(), 0, region.b_size()}, runs);
  for (MatchRun& run : runs) run = {run.a + region.a, run.b + region.b, run.length};
  return runs;
}

std::vector<AlignedRow> rows_of(const Alignment& alignment, const AlignedSpan& span) {
  Region rest = span.region;
  std::vector<MatchRun> pairs{{rest.a, rest.b, rest.a_size()}};
  if (span.kind != AlignedSpan::Kind::Equal) pairs = changed_pairs(alignment, rest);
  pairs.push_back({rest.a_end, rest.b_end, 0});
  std::vector<AlignedRow> rows;
  for (const MatchRun& run : pairs) {
    while (rest.a < run.a) rows.push_back({rest.a++, std::nullopt});
    while (rest.b < run.b) rows.push_back({std::nullopt, rest.b++});
    while (rest.a < run.a + run.length) rows.push_back({rest.a++, rest.b++});
  }
  return rows;
}

}  // namespace acreplay::inline diff
