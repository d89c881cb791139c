#include "harness/checks/log_in_capture/path_search.h"

#include <algorithm>
#include <deque>
#include <set>

namespace acreplay::log_in_capture {
namespace {

// A changed call must cost less than dropping one and adding one, however those are counted.
constexpr std::uint32_t kWholeCost = 2;  // Each call of a whole group, and a floating call anywhere.
constexpr std::uint32_t kChangeCost = 3;
constexpr std::uint32_t kInsideCost = 4;

// A longer gap is crossed by finding the rest of the log afresh.
constexpr std::uint32_t kLongestSmallGap = 256;

// A way of having laid the log so far, and what it cost.
struct Cell {
  std::uint32_t place = 0;  // Of the replay's next call.
  std::uint32_t cost = 0;
  std::uint32_t origin = 0;  // While locating, the place where it began; after that, a cell of the last row.
  bool paired = false;       // The last call of the log took one of the replay.
};
using Row = std::vector<Cell>;  // By place.

struct Beam {
  std::uint32_t margin;  // Cells that cost more than the best by this are dropped.
  std::size_t width;
};

const Cell& cheapest(const Row& row) { return *std::ranges::min_element(row, {}, &Cell::cost); }

void offer(Row& row, const Cell& cell) {
  if (row.empty() || row.back().place != cell.place) return row.push_back(cell);
  if (cell.cost < row.back().cost) row.back() = cell;
}

// Keeps the cheapest, and of equal ones the earliest.
void narrow(Row& row, std::size_t width) {
  if (row.size() <= width) return;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranks;
  ranks.reserve(row.size());
  for (const Cell& cell : row) ranks.emplace_back(cell.cost, cell.place);
  const auto limit = ranks.begin() + static_cast<std::ptrdiff_t>(width);
  std::ranges::nth_element(ranks, limit);
  std::erase_if(row, [&](const Cell& cell) { return std::pair(cell.cost, cell.place) >= *limit; });
}

class PathSearch {
 public:
  PathSearch(std::span<const LogToken> log, const Track& track, const TokenMatcher& matcher,
             std::int64_t& budget)
      : log_(log), track_(track), matcher_(matcher), budget_(budget) {}

  Path run(Starts starts) && {
    std::uint64_t gap_left = 0;
    while (path_.log_reached < log_.size() && budget_ > 0) {
      const std::size_t begin = path_.log_reached, end = end_of_section(begin);
      if (begin > 0) {
        starts = {place_, place_};
        while (starts.last - place_ < gap_left && !track_[starts.last].is_end) ++starts.last;
      }
      const std::uint32_t start = locate(begin, starts);
      if (begin > 0) gap_left -= start - place_;
      // What earlier gaps did not use is kept, in case a section was laid too early.
      for (std::size_t next = begin + 1; next <= end && next < log_.size(); ++next)
        gap_left += log_[next].gap_before;
      place_ = start;
      while (path_.log_reached < end && budget_ > 0) lay(end);
    }
    return std::move(path_);
  }

 private:
  std::size_t end_of_section(std::size_t begin) const {
    std::size_t end = begin + 1;
    while (end < log_.size() && log_[end].gap_before <= kLongestSmallGap) ++end;
    return end;
  }

  bool may_pair(const LogToken& logged, const TrackToken& replayed) const {
    return !replayed.is_end && logged.function == replayed.function &&
           (logged.object == ObjectId::None || logged.object == replayed.object);
  }

  // The three steps from one row to the next.

  // Each place within `count` after a cell costs no more than that cell.
  Row cross_gap(const Row& row, std::uint32_t count) const {
    Row next;
    std::deque<Cell> in_reach;  // Rising in place and in cost.
    auto coming = row.begin();
    for (std::uint32_t place = 0; coming != row.end() || !in_reach.empty(); ++place) {
      if (in_reach.empty()) place = coming->place;
      if (coming != row.end() && coming->place == place) {
        while (!in_reach.empty() && in_reach.back().cost > coming->cost) in_reach.pop_back();
        in_reach.push_back(*coming++);
      }
      next.push_back(in_reach.front());
      next.back().place = place;
      if (place - in_reach.front().place == count) in_reach.pop_front();
      if (track_[place].is_end) in_reach.clear();
    }
    return next;
  }

  Row skip_replay_calls(const Row& row, std::uint32_t limit) const {
    Row next;
    next.reserve(row.size() + 1);
    std::optional<Cell> one_on, group_on;
    for (auto coming = row.begin(); coming != row.end() || one_on || group_on;) {
      Cell cell = one_on                                                                  ? *one_on
                  : group_on && (coming == row.end() || group_on->place <= coming->place) ? *group_on
                                                                                          : *coming;
      if (group_on && group_on->place == cell.place) {
        if (group_on->cost <= cell.cost) cell = *group_on;
        group_on.reset();
      }
      if (coming != row.end() && coming->place == cell.place) {
        if (coming->cost <= cell.cost) cell = *coming;
        ++coming;
      }
      one_on.reset();
      if (cell.cost > limit) continue;
      next.push_back(cell);
      const TrackToken& call = track_[cell.place];
      if (call.is_end) continue;
      one_on = {cell.place + 1, cell.cost + (call.floats ? kWholeCost : kInsideCost), cell.origin,
                cell.paired};
      if (const std::uint32_t length = call.group_length; length > 0) {
        group_on = {cell.place + length, cell.cost + length * kWholeCost, cell.origin, cell.paired};
      }
    }
    return next;
  }

  Row take_log_call(const Row& row, const LogToken& logged) const {
    Row next;
    next.reserve(row.size() + 1);
    for (const Cell& cell : row) {
      const TrackToken& replayed = track_[cell.place];
      const bool is_free_standing = logged.floats || replayed.is_end || replayed.group_length > 0;
      offer(next,
            {cell.place, cell.cost + (is_free_standing ? kWholeCost : kInsideCost), cell.origin, false});
      if (!may_pair(logged, replayed)) continue;
      const bool same = matcher_.differing(logged, replayed) == 0;
      offer(next, {cell.place + 1, cell.cost + (same ? 0 : kChangeCost), cell.origin, true});
    }
    return next;
  }

  // Takes the log's call `index`, and whatever of the replay may lie between it and the next.
  Row advance(const Row& row, std::size_t index, std::size_t end, Beam beam) {
    Row next = take_log_call(row, log_[index]);
    if (index + 1 < end) {
      if (const std::uint32_t gap = log_[index + 1].gap_before; gap > 0) next = cross_gap(next, gap);
      next = skip_replay_calls(next, cheapest(next).cost + beam.margin);
    }
    budget_ -= static_cast<std::int64_t>(next.size());
    narrow(next, beam.width);
    return next;
  }

  // Tries every start at once, until only one is left. It reads on past long gaps, as a section may be short.
  std::uint32_t locate(std::size_t begin, const Starts& starts) {
    constexpr std::uint32_t kMargin = 100;
    constexpr std::size_t kLeastWidth = 1024, kWidthAtFirst = 64;  // The second in rows of all starts.
    Row row;
    for (std::uint32_t place = starts.first; place <= starts.last; ++place) {
      row.push_back({place, starts.preferred.value_or(place) == place ? 0U : 1U, place});
    }
    std::size_t places = row.size(), steps = 0;  // Since the last long gap.
    const auto has_one_start = [&] {
      return std::ranges::all_of(row, [&](const Cell& cell) { return cell.origin == row.front().origin; });
    };
    for (std::size_t index = begin; index < log_.size() && !has_one_start() && budget_ > 0; ++index) {
      if (index + 1 < log_.size() && log_[index + 1].gap_before > kLongestSmallGap) {
        places = std::min<std::size_t>(track_.size(), row.size() * log_[index + 1].gap_before);
        steps = 0;
      }
      row = advance(row, index, log_.size(),
                    {kMargin, std::max(kLeastWidth, places * kWidthAtFirst / ++steps)});
    }
    const Cell best = cheapest(row);
    if (begin == 0) {
      std::set<std::uint32_t> calls;  // One call may stand in two lanes.
      for (const Cell& cell : row) {
        if (cell.cost == best.cost) calls.insert(track_[cell.origin].call);
      }
      path_.equal_starts = calls.size();
    }
    return best.origin;
  }

  // Lays a part of the log from `place_`, and keeps the part that what follows is unlikely to change.
  void lay(std::size_t section_end) {
    constexpr std::size_t kRows = 4096, kRowsKept = 3584;
    constexpr Beam kBeam{600, 768};
    const std::size_t begin = path_.log_reached, end = std::min(section_end, begin + kRows);
    std::vector<Row> rows{{{.place = place_}}};
    for (std::size_t index = begin; index < end; ++index) {
      Row row = rows.back();
      for (std::uint32_t cell = 0; cell < row.size(); ++cell) row[cell].origin = cell;
      rows.push_back(advance(row, index, section_end, kBeam));
    }
    std::vector<Cell> way(rows.size(), cheapest(rows.back()));
    for (std::size_t row = rows.size() - 1; row > 0; --row) way[row - 1] = rows[row - 1][way[row].origin];

    const std::size_t kept = end == section_end ? end - begin : kRowsKept;
    for (std::size_t row = 1; row <= kept; ++row) record(way[row]);
    path_.cost += way[kept].cost;
  }

  void record(const Cell& cell) {
    const auto index = static_cast<std::uint32_t>(path_.log_reached++);
    if (cell.paired) {
      const bool same = matcher_.differing(log_[index], track_[place_]) == 0;
      path_.moves.push_back({same ? Move::Kind::Match : Move::Kind::Change, index, place_++});
    } else {
      path_.moves.push_back({Move::Kind::OnlyInLog, index, place_});
    }
    for (; place_ < cell.place; ++place_)
      path_.moves.push_back({Move::Kind::OnlyInReplay, index + 1, place_});
  }

  std::span<const LogToken> log_;
  const Track& track_;
  const TokenMatcher& matcher_;
  std::int64_t& budget_;
  std::uint32_t place_ = 0;
  Path path_;
};

}  // namespace

void Track::add_lane(std::span<const Token> calls, const GroupedReplay& replay) {
  std::size_t group_begin = tokens_.size();
  for (std::size_t i = 0; i < calls.size(); ++i) {
    if (i > 0 && replay.group_of_call[calls[i].call] != replay.group_of_call[calls[i - 1].call])
      group_begin = tokens_.size();
    tokens_.push_back({calls[i]});
    ++tokens_[group_begin].group_length;
  }
  tokens_.push_back({calls.empty() ? Token{} : calls.back(), 0, true});
}

Path find_path(std::span<const LogToken> log, const Track& track, Starts starts, const TokenMatcher& matcher,
               std::int64_t& budget) {
  return PathSearch(log, track, matcher, budget).run(starts);
}

}  // namespace acreplay::log_in_capture
