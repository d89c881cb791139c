#include "harness/diff/edit_script.h"

#include <boost/config.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace acreplay::inline diff {
namespace {

constexpr std::uint32_t kSymbolsAStep = 16;
constexpr std::int64_t kStepsAConfirmation = 8;

void append_run(std::vector<MatchRun>& runs, MatchRun run) {
  if (run.length == 0) return;
  const bool continues = !runs.empty() && runs.back().a + runs.back().length == run.a &&
                         runs.back().b + runs.back().length == run.b;
  if (continues) {
    runs.back().length += run.length;
  } else {
    runs.push_back(run);
  }
}

// How many of the first `most` symbols are the same and beyond doubt.
std::uint32_t sure_run(const Symbol* a, const Symbol* b, std::uint32_t most) {
  constexpr std::uint32_t kBlock = 8;
  std::uint32_t length = 0;
  for (; length + kBlock <= most; length += kBlock) {
    Symbol trouble = 0;
    for (std::size_t i = 0; i < kBlock; ++i)
      trouble |= ((a + length)[i] ^ (b + length)[i]) | ((a + length)[i] & kNeedsConfirming);
    if (trouble != 0) break;
  }
  while (length < most && a[length] == b[length] && (a[length] & kNeedsConfirming) == 0) ++length;
  return length;
}

std::uint32_t equal_run(const SymbolStrings& strings, Region region, std::int64_t& steps) {
  const std::uint32_t most = std::min(region.a_size(), region.b_size());
  const Symbol* a = strings.a.data() + region.a;
  const Symbol* b = strings.b.data() + region.b;
  std::uint32_t length = 0;
  for (;; ++length) {
    length += sure_run(a + length, b + length, most - length);
    if (length == most || a[length] != b[length]) break;
    steps += kStepsAConfirmation;
    if (!strings.confirm(region.a + length, region.b + length)) break;
  }
  steps += length / kSymbolsAStep;
  return length;
}

// One O(NP) search of a region whose a is no longer than its b. Diagonal k holds the points with y - x = k,
// where x counts in a and y in b. Instead of its whole path, each remembers where that crossed a few evenly
// spaced values of y; the spans between those are aligned afterwards.
class WaypointSearch {
 public:
  struct Waypoint {
    std::int32_t x, y, previous;
  };

  WaypointSearch(const SymbolStrings& strings, Region region)
      : strings_(strings),
        region_(region),
        n_(static_cast<std::int32_t>(region.a_size())),
        m_(static_cast<std::int32_t>(region.b_size())),
        shift_(std::max(0, static_cast<int>(std::bit_width(region.b_size())) - kSpanBits)) {}

  // False if the steps ran out.
  bool run(std::int64_t& steps_left) {
    const std::int32_t delta = m_ - n_;
    for (std::int32_t p = 0; steps_left >= steps_; ++p) {
      if (p + 1 >= margin_) widen();
      Front* const fronts = fronts_.data() + margin_;
      const Front below = sweep<1>(fronts, -p, delta);
      const Front above = sweep<-1>(fronts, delta + p, delta);
      fronts[delta] = advance(delta, below, above);
      steps_ += delta + 2 * p + 1;
      if (fronts[delta].y < m_) continue;
      last_ = fronts[delta].waypoint;
      break;
    }
    steps_left -= steps_;
    return last_.has_value();
  }

  // From the last to the first, all strictly between the ends in y.
  std::vector<Waypoint> path() const {
    std::vector<Waypoint> points;
    for (std::int32_t at = *last_; at >= 0; at = points.back().previous) {
      points.push_back(waypoints_[static_cast<std::size_t>(at)]);
    }
    return points;
  }

 private:
  static constexpr int kSpanBits = 4;  // 8 to 16 spans.

  struct Front {
    std::int32_t y = -1;  // The furthest reached.
    std::int32_t waypoint = -1;
  };

  void widen() {
    const std::int32_t added = std::max(margin_, 16);
    if (fronts_.empty()) fronts_.resize(static_cast<std::size_t>(m_ - n_) + 1);
    fronts_.insert(fronts_.begin(), static_cast<std::size_t>(added), Front());
    fronts_.resize(fronts_.size() + static_cast<std::size_t>(added));
    margin_ += added;
  }

  // Advances the diagonals from `first` up to `end`, and returns the last of them.
  template <int kStep>
  Front sweep(Front* fronts, std::int32_t first, std::int32_t end) {
    Front behind;
    for (std::int32_t k = first; k != end; k += kStep) {
      behind = kStep > 0 ? advance(k, behind, fronts[k + 1]) : advance(k, fronts[k - 1], behind);
      fronts[k] = behind;
    }
    return behind;
  }

  BOOST_FORCEINLINE Front advance(std::int32_t k, Front below, Front above) {
    const bool from_below = below.y >= above.y;
    const std::int32_t from_y = from_below ? below.y : above.y;
    Front front{std::max(below.y + 1, above.y), from_below ? below.waypoint : above.waypoint};
    const auto i = region_.a + static_cast<std::uint32_t>(front.y - k);
    const auto j = region_.b + static_cast<std::uint32_t>(front.y);
    if (i < region_.a_end && j < region_.b_end && strings_.a[i] == strings_.b[j]) [[unlikely]] {
      front.y += static_cast<std::int32_t>(equal_run(strings_, {i, region_.a_end, j, region_.b_end}, steps_));
    }
    if ((from_y ^ front.y) >> shift_ != 0) [[unlikely]]
      front.waypoint = cross(k, from_y, front);
    return front;
  }

  std::int32_t cross(std::int32_t k, std::int32_t from_y, Front front) {
    const std::int32_t y = std::min(front.y, m_ - 1) >> shift_ << shift_;
    if (y <= std::max(from_y, 0)) return front.waypoint;
    waypoints_.push_back({y - k, y, front.waypoint});
    return static_cast<std::int32_t>(waypoints_.size() - 1);
  }

  const SymbolStrings& strings_;
  const Region region_;
  const std::int32_t n_, m_;
  const int shift_;
  std::int32_t margin_ = 0;  // The index of diagonal 0.
  std::int64_t steps_ = 0;
  std::vector<Front> fronts_;
  std::vector<Waypoint> waypoints_;
  std::optional<std::int32_t> last_;
};

}  // namespace

SymbolStrings SymbolStrings::swapped() const {
  return {b, a, [this](std::uint32_t i, std::uint32_t j) { return confirm(j, i); }};
}

std::uint32_t common_start(const SymbolStrings& strings, Region region) {
  std::int64_t steps = 0;
  return equal_run(strings, region, steps);
}

void Aligner::align(Region region, std::vector<MatchRun>& runs) {
  const std::uint32_t start = common_start(strings_, region);
  append_run(runs, {region.a, region.b, start});
  Region middle{region.a + start, region.a_end, region.b + start, region.b_end};
  while (middle.a_size() > 0 && middle.b_size() > 0 && strings_.equal(middle.a_end - 1, middle.b_end - 1)) {
    --middle.a_end;
    --middle.b_end;
  }
  const bool may_match = middle.a_size() > 0 && middle.b_size() > 0 && middle.a_size() + middle.b_size() > 2;
  if (may_match) align_trimmed(middle, runs);
  append_run(runs, {middle.a_end, middle.b_end, region.a_end - middle.a_end});
}

void Aligner::align_trimmed(Region region, std::vector<MatchRun>& runs) {
  const std::optional<std::vector<Point>> points = waypoints(region);
  if (!points) return align_by_blocks(region, runs);
  Point from{region.a, region.b};
  for (const Point to : *points) {
    align({from.a, to.a, from.b, to.b}, runs);
    from = to;
  }
  align({from.a, region.a_end, from.b, region.b_end}, runs);
}

std::optional<std::vector<Aligner::Point>> Aligner::waypoints(Region region) {
  const bool swap = region.a_size() > region.b_size();
  const SymbolStrings swapped = swap ? strings_.swapped() : SymbolStrings();
  WaypointSearch search(swap ? swapped : strings_,
                        swap ? Region{region.b, region.b_end, region.a, region.a_end} : region);
  if (!search.run(steps_left_)) return std::nullopt;
  std::vector<Point> points;
  for (const WaypointSearch::Waypoint& point : search.path()) {
    const auto x = static_cast<std::uint32_t>(point.x);
    const auto y = static_cast<std::uint32_t>(point.y);
    points.push_back({region.a + (swap ? y : x), region.b + (swap ? x : y)});
  }
  std::ranges::reverse(points);
  return points;
}

// Aligns the next block of each side, and keeps the runs that begin in its first half.
void Aligner::align_by_blocks(Region region, std::vector<MatchRun>& runs) {
  constexpr std::uint32_t kBlock = 64;
  const std::uint32_t last_a = region.a_end;
  const std::uint32_t last_b = region.b_end;
  is_minimal_ = is_minimal_ && std::max(region.a_size(), region.b_size()) <= kBlock;
  std::vector<MatchRun> found;
  for (Point at{region.a, region.b}; at.a < last_a && at.b < last_b;) {
    const Region block{at.a, std::min(at.a + kBlock, last_a), at.b, std::min(at.b + kBlock, last_b)};
    const bool is_last = block.a_end == last_a && block.b_end == last_b;
    found.clear();
    Aligner(strings_).align(block, found);
    if (found.empty()) at = {at.a + (block.a_size() + 1) / 2, at.b + (block.b_size() + 1) / 2};
    for (const MatchRun& run : found) {
      if (!is_last && &run != found.data() && (run.a - block.a) + (run.b - block.b) > kBlock) break;
      append_run(runs, run);
      at = {run.a + run.length, run.b + run.length};
    }
    if (is_last) break;
  }
}

std::optional<std::uint32_t> cheapest_end(const SymbolStrings& strings, Region region,
                                          std::uint32_t most_edits) {
  // Myers' search. The diagonal at `k` has k - middle more of b than of a, and holds how much of a it has
  // used.
  const std::int64_t middle = std::int64_t{most_edits} + 1;
  std::vector<std::int64_t> used(static_cast<std::size_t>(2 * middle + 1), -2);
  std::int64_t* const on = used.data() + middle;
  for (std::int64_t edits = 0; edits < middle; ++edits) {
    for (std::int64_t k = edits; k >= -edits; k -= 2) {
      const std::int64_t x = edits == 0 ? 0 : std::max(on[k - 1], on[k + 1] + 1);
      if (x < 0 || x + k > region.b_size()) continue;
      const auto a = region.a + static_cast<std::uint32_t>(x);
      const auto b = region.b + static_cast<std::uint32_t>(x + k);
      on[k] = x + common_start(strings, {a, region.a_end, b, region.b_end});
      if (on[k] == region.a_size()) return region.b + static_cast<std::uint32_t>(on[k] + k);
    }
  }
  return std::nullopt;
}

}  // namespace acreplay::inline diff
