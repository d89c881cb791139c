#include "harness/diff/pairing.h"

#include <algorithm>
#include <utility>

namespace acreplay::inline diff {
namespace {

Region mirrored(Region region) { return {region.b, region.b_end, region.a, region.a_end}; }

std::uint32_t end_of_tick(const Side& side, std::uint32_t at, std::uint32_t tick) {
  while (at < side.size() && side.entry(at).tick == tick) ++at;
  return at;
}

// Calls of different ticks are never equal, so aligning each tick by itself is still minimal.
void align_tick_by_tick(const Alignment& sides, Aligner& aligner, Region rest, std::vector<MatchRun>& runs) {
  while (rest.a_size() > 0 && rest.b_size() > 0) {
    const std::uint32_t tick = std::min(sides.expected.entry(rest.a).tick, sides.actual.entry(rest.b).tick);
    const Region part{rest.a, end_of_tick(sides.expected, rest.a, tick), rest.b,
                      end_of_tick(sides.actual, rest.b, tick)};
    aligner.align(part, runs);
    rest.a = part.a_end;
    rest.b = part.b_end;
  }
}

// Works with the window as a and its host as b.
class WindowPairer {
 public:
  WindowPairer(const Side& window, const Side& host, const SymbolStrings& strings, const WindowLayout& layout)
      : window_(window), host_(host), strings_(strings), layout_(layout), aligner_(strings) {}

  Pairing pair(bool first_only) {
    const Placement placement = place_window(strings_, layout_);
    pairing_.is_best_place = placement.is_exhaustive;
    std::size_t index = 0;
    for (; index < layout_.sections.size() && layout_.sections[index].end <= placement.matched; ++index) {
      add_equal(layout_.sections[index], placement.starts[index], layout_.sections[index].end);
    }
    if (index == layout_.sections.size()) return std::move(pairing_);
    const WindowSection& section = layout_.sections[index];
    const std::uint32_t start =
        index < placement.starts.size() ? part_inside(section, placement) : part_after_gap(section);
    if (first_only) {
      add_equal(section, start, placement.matched);
      return std::move(pairing_);
    }
    add_aligned(section, start);
    for (++index; index < layout_.sections.size(); ++index) {
      const WindowSection& next = layout_.sections[index];
      add_aligned(next, find_section_near(strings_, next, host_done(), nominal_start(next)).b);
    }
    pairing_.is_minimal = aligner_.is_minimal();
    return std::move(pairing_);
  }

 private:
  std::uint32_t host_done() const { return pairing_.spans.back().region.b_end; }

  void add_gap(const WindowSection& section, std::uint32_t start) {
    if (pairing_.spans.empty()) return;
    pairing_.spans.push_back({AlignedSpan::Kind::Gap, {section.begin, section.begin, host_done(), start}});
  }

  void add_equal(const WindowSection& section, std::uint32_t start, std::uint32_t end) {
    add_gap(section, start);
    pairing_.spans.push_back(
        {AlignedSpan::Kind::Equal, {section.begin, end, start, start + (end - section.begin)}});
  }

  void add_aligned(const WindowSection& section, std::uint32_t start) {
    add_gap(section, start);
    align_section(strings_, aligner_, section, start, pairing_.spans);
  }

  // Where the counter puts a section. Of several places, the furthest that has its first function.
  std::uint32_t nominal_start(const WindowSection& section) const {
    if (host_done() == 0 || section.most == WindowSection::kAnyDistance) return host_done();
    const auto [first, end] = layout_.starts_after(section, host_done());
    for (std::uint32_t at = end; at > first; --at) {
      if (host_.kind(at - 1) == window_.kind(section.begin)) return at - 1;
    }
    return end == host_.size() && section.least < section.most ? end : std::max(first + 1, end) - 1;
  }

  // These two set the mismatch, and return where the section is taken to begin.
  std::uint32_t part_inside(const WindowSection& section, const Placement& placement) {
    const std::uint32_t start = placement.starts.back();
    const std::uint32_t at = start + (placement.matched - section.begin);
    FirstMismatch& mismatch = pairing_.mismatch.emplace(
        FirstMismatch{{placement.matched, section.end, at, host_.size()}, placement.matched});
    if (at > start) mismatch.last_agreed = at - 1;
    if (at > start && std::ranges::binary_search(layout_.host_gaps, at)) {
      mismatch.gap_excess =
          static_cast<std::int64_t>(layout_.host_counts[at] - layout_.host_counts[at - 1] - 1);
    }
    return start;
  }

  std::uint32_t part_after_gap(const WindowSection& section) {
    constexpr std::uint32_t kConvincing = 3;
    const std::uint32_t nominal = nominal_start(section);
    FirstMismatch& mismatch = pairing_.mismatch.emplace(
        FirstMismatch{{section.begin, section.end, nominal, host_.size()}, section.begin, host_done() - 1});
    const MatchRun found = find_section_near(strings_, section, host_done(), nominal);
    const bool looks_changed = nominal < host_.size() && host_.kind(nominal) == window_.kind(section.begin);
    if (found.length == 0 || (looks_changed && found.b != nominal && found.length < kConvincing))
      return nominal;
    const std::uint64_t distance = layout_.host_counts[found.b] - layout_.host_counts[host_done() - 1] - 1;
    mismatch.gap_excess = static_cast<std::int64_t>(distance) - static_cast<std::int64_t>(section.most);
    return found.b;
  }

  const Side& window_;
  const Side& host_;
  const SymbolStrings& strings_;
  const WindowLayout& layout_;
  Aligner aligner_;
  Pairing pairing_;
};

}  // namespace

Pairing pair_whole_runs(const Alignment& sides, const CallMatcher& matcher, bool first_only) {
  Pairing pairing;
  const Region all{0, sides.expected.size(), 0, sides.actual.size()};
  const std::uint32_t agreed = common_start(matcher.strings(), all);
  const Region rest{agreed, all.a_end, agreed, all.b_end};
  std::vector<MatchRun> runs{{0, 0, agreed}};
  if (rest.a_size() > 0 || rest.b_size() > 0) {
    pairing.mismatch = {rest, agreed, agreed > 0 ? std::optional(agreed - 1) : std::nullopt};
  }
  if (pairing.mismatch && !first_only) {
    Aligner aligner(matcher.strings());
    if (matcher.splits_by_tick()) {
      align_tick_by_tick(sides, aligner, rest, runs);
    } else {
      aligner.align(rest, runs);
    }
    pairing.is_minimal = aligner.is_minimal();
  }
  append_spans(first_only ? Region{0, agreed, 0, agreed} : all, runs, pairing.spans);
  return pairing;
}

Pairing pair_window(const Alignment& sides, const CallMatcher& matcher, const WindowPlan& plan,
                    bool first_only) {
  if (plan.is_expected)
    return WindowPairer(sides.expected, sides.actual, matcher.strings(), plan.layout).pair(first_only);
  const SymbolStrings strings = matcher.strings().swapped();
  Pairing pairing = WindowPairer(sides.actual, sides.expected, strings, plan.layout).pair(first_only);
  for (AlignedSpan& span : pairing.spans) span.region = mirrored(span.region);
  if (!pairing.mismatch) return pairing;
  FirstMismatch& mismatch = *pairing.mismatch;
  mismatch.rest = mirrored(mismatch.rest);
  if (mismatch.last_agreed) mismatch.last_agreed = mismatch.agreed - 1;
  if (mismatch.gap_excess) mismatch.gap_excess = -*mismatch.gap_excess;
  return pairing;
}

}  // namespace acreplay::inline diff
