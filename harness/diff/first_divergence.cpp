#include <algorithm>

#include "harness/diff/pairing.h"

namespace acreplay::inline diff {
namespace {

constexpr std::uint32_t kLookAhead = 48;

struct Skip {
  std::uint32_t expected = 0, actual = 0;
};

// The fewest calls to skip, so that a few in a row are equal again, or all that are left.
std::optional<Skip> nearest_step(const SymbolStrings& strings, Region rest) {
  constexpr std::uint32_t kInStep = 3;
  for (std::uint32_t total = 1; total <= kLookAhead; ++total) {
    for (std::uint32_t expected = 0; expected <= std::min(total, rest.a_size()); ++expected) {
      const std::uint32_t actual = total - expected;
      if (actual > rest.b_size()) continue;
      const Region after{rest.a + expected, rest.a_end, rest.b + actual, rest.b_end};
      const std::uint32_t needed = std::min({kInStep, after.a_size(), after.b_size()});
      if (needed == 0 && after.a_size() + after.b_size() > 0) continue;
      if (common_start(strings, {after.a, after.a + needed, after.b, after.b_end}) == needed)
        return Skip{expected, actual};
    }
  }
  return std::nullopt;
}

// How many calls from `at` on come before `tick`.
std::uint32_t calls_before_tick(const Side& side, std::uint32_t at, std::uint32_t tick) {
  std::uint32_t end = at;
  while (end < side.size() && side.entry(end).tick < tick) ++end;
  return end - at;
}

// Another difference may follow too closely for the sides to be in step between them. Then the side whose
// call comes later on the other, and not the other way round, is the one that is behind.
Skip skip_within(const SymbolStrings& strings, Region rest, Skip step) {
  Skip found;
  for (std::uint32_t ahead = step.expected; ahead-- > 1;) {
    if (strings.equal(rest.a + ahead, rest.b)) found.expected = ahead;
  }
  for (std::uint32_t ahead = step.actual; ahead-- > 1;) {
    if (strings.equal(rest.a, rest.b + ahead)) found.actual = ahead;
  }
  return found.expected == 0 || found.actual == 0 ? found : Skip();
}

// What to skip on one side alone, where that explains the mismatch.
Skip one_sided_skip(const Alignment& sides, const CallMatcher& matcher, Region rest) {
  if (rest.a_size() == 0 || rest.b_size() == 0) return {rest.a_size(), rest.b_size()};
  const LoggedCall expected = sides.expected.call(rest.a);
  const LoggedCall actual = sides.actual.call(rest.b);
  const std::optional<Skip> step = nearest_step(matcher.strings(), rest);
  const bool is_one_sided = step && (step->expected == 0 || step->actual == 0);
  if (expected.name() == actual.name()) {
    // One changed call is the simpler account, unless the sides are then still out of step.
    const Region next{rest.a + 1, rest.a_end, rest.b + 1, rest.b_end};
    const bool in_step_after =
        std::min(next.a_size(), next.b_size()) > 0 && matcher.strings().equal(next.a, next.b);
    return is_one_sided && (!in_step_after || step->expected + step->actual == 1) ? *step : Skip();
  }
  if (is_one_sided) return *step;
  const Skip near = step ? skip_within(matcher.strings(), rest, *step) : Skip();
  if (near.expected + near.actual > 0) return near;
  const bool ticks_count = (sides.left_out.of(expected.function) & field_bit(kTickField)) == 0;
  if (!expected.tick || !actual.tick || !ticks_count) return {};
  return {calls_before_tick(sides.expected, rest.a, *actual.tick),
          calls_before_tick(sides.actual, rest.b, *expected.tick)};
}

}  // namespace

Divergence describe_mismatch(const Alignment& sides, const CallMatcher& matcher,
                             const FirstMismatch& mismatch) {
  const Region rest = mismatch.rest;
  Divergence divergence{.expected = sides.expected.placed(rest.a),
                        .actual = sides.actual.placed(rest.b),
                        .agreed = mismatch.agreed};
  if (mismatch.last_agreed) divergence.last_agreed = sides.actual.placed(*mismatch.last_agreed);
  const bool same_function = divergence.expected && divergence.actual &&
                             divergence.expected->call.name() == divergence.actual->call.name();
  if (same_function) divergence.fields = matcher.unexcused(rest.a, rest.b);
  if (mismatch.gap_excess) {
    divergence.kind = Divergence::Kind::Gap;
    divergence.gap_excess = *mismatch.gap_excess;
    return divergence;
  }
  const Skip skip = one_sided_skip(sides, matcher, rest);
  if (skip.expected + skip.actual == 0) {
    divergence.kind = same_function ? Divergence::Kind::Changed : Divergence::Kind::Replaced;
  } else {
    divergence.kind = skip.expected > 0 ? Divergence::Kind::Missing : Divergence::Kind::Extra;
    divergence.run = skip.expected + skip.actual;
  }
  return divergence;
}

}  // namespace acreplay::inline diff
