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
    for (; index < layout_.pieces.size() && layout_.pieces[index].end <= placement.matched; ++index) {
      add_equal(layout_.pieces[index], placement.starts[index], layout_.pieces[index].end);
    }
    if (index == layout_.pieces.size()) return std::move(pairing_);
    const WindowPiece& piece = layout_.pieces[index];
    const std::uint32_t start =
        index < placement.starts.size() ? part_inside(piece, placement) : part_after_cut(piece);
    if (first_only) {
      add_equal(piece, start, placement.matched);
      return std::move(pairing_);
    }
    add_aligned(piece, start);
    for (++index; index < layout_.pieces.size(); ++index) {
      const WindowPiece& next = layout_.pieces[index];
      add_aligned(next, find_piece_near(strings_, next, host_done(), nominal_start(next)).b);
    }
    pairing_.is_minimal = aligner_.is_minimal();
    return std::move(pairing_);
  }

 private:
  std::uint32_t host_done() const { return pairing_.stretches.back().region.b_end; }

  void add_cut(const WindowPiece& piece, std::uint32_t start) {
    if (pairing_.stretches.empty()) return;
    pairing_.stretches.push_back({Stretch::Kind::Cut, {piece.begin, piece.begin, host_done(), start}});
  }

  void add_equal(const WindowPiece& piece, std::uint32_t start, std::uint32_t end) {
    add_cut(piece, start);
    pairing_.stretches.push_back(
        {Stretch::Kind::Equal, {piece.begin, end, start, start + (end - piece.begin)}});
  }

  void add_aligned(const WindowPiece& piece, std::uint32_t start) {
    add_cut(piece, start);
    align_piece(strings_, aligner_, piece, start, pairing_.stretches);
  }

  // Where the counter puts a piece. Of several places, the furthest that has its first function.
  std::uint32_t nominal_start(const WindowPiece& piece) const {
    if (host_done() == 0 || piece.most == WindowPiece::kAnyDistance) return host_done();
    const auto [first, end] = layout_.starts_after(piece, host_done());
    for (std::uint32_t at = end; at > first; --at) {
      if (host_.kind(at - 1) == window_.kind(piece.begin)) return at - 1;
    }
    return end == host_.size() && piece.least < piece.most ? end : std::max(first + 1, end) - 1;
  }

  // These two set the mismatch, and return where the piece is taken to begin.
  std::uint32_t part_inside(const WindowPiece& piece, const Placement& placement) {
    const std::uint32_t start = placement.starts.back();
    const std::uint32_t at = start + (placement.matched - piece.begin);
    FirstMismatch& mismatch = pairing_.mismatch.emplace(
        FirstMismatch{{placement.matched, piece.end, at, host_.size()}, placement.matched});
    if (at > start) mismatch.last_agreed = at - 1;
    if (at > start && std::ranges::binary_search(layout_.host_cuts, at)) {
      mismatch.cut_excess =
          static_cast<std::int64_t>(layout_.host_counts[at] - layout_.host_counts[at - 1] - 1);
    }
    return start;
  }

  std::uint32_t part_after_cut(const WindowPiece& piece) {
    constexpr std::uint32_t kConvincing = 3;
    const std::uint32_t nominal = nominal_start(piece);
    FirstMismatch& mismatch = pairing_.mismatch.emplace(
        FirstMismatch{{piece.begin, piece.end, nominal, host_.size()}, piece.begin, host_done() - 1});
    const MatchRun found = find_piece_near(strings_, piece, host_done(), nominal);
    const bool looks_changed = nominal < host_.size() && host_.kind(nominal) == window_.kind(piece.begin);
    if (found.length == 0 || (looks_changed && found.b != nominal && found.length < kConvincing))
      return nominal;
    const std::uint64_t distance = layout_.host_counts[found.b] - layout_.host_counts[host_done() - 1] - 1;
    mismatch.cut_excess = static_cast<std::int64_t>(distance) - static_cast<std::int64_t>(piece.most);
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
  append_stretches(first_only ? Region{0, agreed, 0, agreed} : all, runs, pairing.stretches);
  return pairing;
}

Pairing pair_window(const Alignment& sides, const CallMatcher& matcher, const WindowPlan& plan,
                    bool first_only) {
  if (plan.is_expected)
    return WindowPairer(sides.expected, sides.actual, matcher.strings(), plan.layout).pair(first_only);
  const SymbolStrings strings = matcher.strings().swapped();
  Pairing pairing = WindowPairer(sides.actual, sides.expected, strings, plan.layout).pair(first_only);
  for (Stretch& stretch : pairing.stretches) stretch.region = mirrored(stretch.region);
  if (!pairing.mismatch) return pairing;
  FirstMismatch& mismatch = *pairing.mismatch;
  mismatch.rest = mirrored(mismatch.rest);
  if (mismatch.last_agreed) mismatch.last_agreed = mismatch.agreed - 1;
  if (mismatch.cut_excess) mismatch.cut_excess = -*mismatch.cut_excess;
  return pairing;
}

}  // namespace acreplay::inline diff
