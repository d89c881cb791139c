#include "harness/diff/window.h"

#include <algorithm>

namespace acreplay::inline diff {
namespace {

// Depth first and earliest first, so that the places tried for each section only ever rise. No place need be
// tried twice, and Gusfield's Z method can carry what it has matched from one place to the next.
class WindowSearch {
 public:
  WindowSearch(const SymbolStrings& strings, const WindowLayout& layout)
      : strings_(strings),
        layout_(layout),
        has_doubts_(
            std::ranges::any_of(strings.a, [](Symbol symbol) { return (symbol & kNeedsConfirming) != 0; })),
        self_match_(strings.a.size()),
        states_(layout.sections.size()) {}

  Placement run() {
    constexpr std::uint64_t kMostSteps = 400'000'000;
    constexpr std::uint64_t kStepsAGap = 8;
    states_[0].end = static_cast<std::uint32_t>(strings_.b.size());
    for (std::size_t depth = 0; best_.matched < strings_.a.size();) {
      SectionState& state = states_[depth];
      best_.is_exhaustive = ++steps_ < kMostSteps;
      if (!best_.is_exhaustive || (depth == 0 && state.next >= state.end)) break;
      if (state.next >= state.end) {
        --depth;
      } else if (try_place(depth, state.next++) && depth + 1 < states_.size()) {
        const std::uint32_t after = state.next - 1 + size_of(depth);
        const auto [first, end] = layout_.starts_after(layout_.sections[++depth], after);
        states_[depth].next = std::max(states_[depth].next, first);
        states_[depth].end = end;
        steps_ += kStepsAGap;
      }
    }
    return best_;
  }

 private:
  // The section's first `end - begin` symbols are those at `begin`.
  struct Box {
    std::uint32_t begin = 0, end = 0;
  };

  struct SectionState {
    std::uint32_t next = 0, end = 0;  // The places that are left to try.
    Box box;
    bool is_prepared = false;
  };

  std::uint32_t size_of(std::size_t depth) const {
    return layout_.sections[depth].end - layout_.sections[depth].begin;
  }

  // How many symbols at `at` in `text` are the section's first ones.
  std::uint32_t extend(std::size_t depth, std::span<const Symbol> text, std::uint32_t at, Box& box) const {
    const std::uint32_t begin = layout_.sections[depth].begin;
    std::uint32_t length = 0;
    if (at < box.end) {
      length = std::min(self_match_[begin + at - box.begin], box.end - at);
      if (at + length < box.end) return length;
    }
    const auto most = static_cast<std::uint32_t>(std::min<std::size_t>(size_of(depth), text.size() - at));
    while (length < most && strings_.a[begin + length] == text[at + length]) ++length;
    box = {at, at + length};
    return length;
  }

  void prepare(std::size_t depth) {
    const std::uint32_t begin = layout_.sections[depth].begin;
    const std::span<const Symbol> section = strings_.a.subspan(begin, size_of(depth));
    Box box;
    for (std::uint32_t at = 1; at < section.size(); ++at)
      self_match_[begin + at] = extend(depth, section, at, box);
    states_[depth].is_prepared = true;
  }

  // True if the whole section is at `at`.
  bool try_place(std::size_t depth, std::uint32_t at) {
    SectionState& state = states_[depth];
    const std::uint32_t begin = layout_.sections[depth].begin;
    kept_depth_ = std::min(kept_depth_, depth);
    if (strings_.a[begin] != strings_.b[at]) return false;
    if (!state.is_prepared && at < state.box.end) prepare(depth);
    std::uint32_t length = extend(depth, strings_.b, at, state.box);
    const auto gap = std::ranges::upper_bound(layout_.host_gaps, at);
    if (gap != layout_.host_gaps.end()) length = std::min(length, *gap - at);
    if (has_doubts_ && (length == size_of(depth) || begin + length > best_.matched)) {
      length = common_start(strings_, {begin, begin + length, at, at + length});
      steps_ += 4 * std::uint64_t{length};
    }
    if (length > 0 && begin + length > best_.matched) keep_as_best(depth, begin + length);
    return length == size_of(depth);
  }

  void keep_as_best(std::size_t depth, std::uint32_t matched) {
    best_.matched = matched;
    best_.starts.resize(depth + 1);
    for (; kept_depth_ <= depth; ++kept_depth_) best_.starts[kept_depth_] = states_[kept_depth_].next - 1;
  }

  const SymbolStrings& strings_;
  const WindowLayout& layout_;
  bool has_doubts_;
  std::vector<std::uint32_t> self_match_;  // How far each section matches itself from each of its places.
  std::vector<SectionState> states_;
  Placement best_{.starts = {0}};
  std::size_t kept_depth_ = 0;  // The sections before this one still stand where `best_` has them.
  std::uint64_t steps_ = 0;
};

// Drops the last runs while reaching them costs more edits than they save.
void trim_far_runs(Region& region, std::vector<MatchRun>& runs) {
  std::int64_t saved = 0;
  std::int64_t best_gain = 0;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    saved += 2 * std::int64_t{runs[i].length};
    const std::int64_t gain = saved - (runs[i].b + runs[i].length - region.b);
    if (gain < best_gain) continue;
    best_gain = gain;
    kept = i + 1;
  }
  runs.resize(kept);
  region.b_end = runs.empty() ? region.b : runs.back().b + runs.back().length;
}

}  // namespace

std::pair<std::uint32_t, std::uint32_t> WindowLayout::starts_after(const WindowSection& section,
                                                                   std::uint32_t from) const {
  const std::uint64_t next = host_counts[from - 1] + 1;
  const auto index = [&](std::uint64_t count) {
    return static_cast<std::uint32_t>(std::lower_bound(host_counts.begin() + from, host_counts.end(), count) -
                                      host_counts.begin());
  };
  return {index(next + section.least), index(next + section.most + 1)};
}

Placement place_window(const SymbolStrings& strings, const WindowLayout& layout) {
  return WindowSearch(strings, layout).run();
}

MatchRun find_section_near(const SymbolStrings& strings, const WindowSection& section, std::uint32_t from,
                           std::uint32_t nominal) {
  constexpr std::uint32_t kReach = 256;
  constexpr std::uint32_t kEnough = 32;
  const auto host_end = static_cast<std::uint32_t>(strings.b.size());
  const std::uint32_t end = std::min(section.end, section.begin + kEnough);
  MatchRun best{section.begin, nominal, 0};
  const auto consider = [&](std::uint32_t at) {
    const std::uint32_t length =
        at < host_end ? common_start(strings, {section.begin, end, at, host_end}) : 0;
    if (length > best.length) best = {section.begin, at, length};
  };
  for (std::uint32_t distance = 0; distance <= kReach && best.length < end - section.begin; ++distance) {
    consider(nominal + distance);
    if (nominal >= from + distance) consider(nominal - distance);
  }
  return best;
}

void align_section(const SymbolStrings& strings, Aligner& aligner, const WindowSection& section,
                   std::uint32_t start, std::vector<AlignedSpan>& spans) {
  constexpr std::uint32_t kMostEditsToSearch = 1000;
  const std::uint32_t size = section.end - section.begin;
  const auto host_end = static_cast<std::uint32_t>(strings.b.size());
  Region region{section.begin, section.end, start, std::min(host_end, start + 2 * size)};
  const std::optional<std::uint32_t> end = cheapest_end(strings, region, std::min(size, kMostEditsToSearch));
  if (end) region.b_end = *end;
  std::vector<MatchRun> runs;
  aligner.align(region, runs);
  if (!end) trim_far_runs(region, runs);
  // What the host has in place of the section's last calls belongs to the difference.
  const std::uint32_t a_done = runs.empty() ? region.a : runs.back().a + runs.back().length;
  const std::uint32_t b_done = runs.empty() ? region.b : runs.back().b + runs.back().length;
  region.b_end = std::min(host_end, std::max(region.b_end, b_done + (region.a_end - a_done)));
  if (a_done < region.a_end) {
    runs.clear();
    aligner.align(region, runs);
  }
  append_spans(region, runs, spans);
}

}  // namespace acreplay::inline diff
