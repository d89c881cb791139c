#include "harness/sources/log/log_pacing.h"

#include <algorithm>
#include <map>

namespace acreplay::from_log {
namespace {

// Nothing is left to play after this, and a damaged clock must not make a replay of years.
constexpr std::uint64_t kLongestPause = 120 * kTicksPerSecond;
constexpr std::uint64_t kClockUnitsPerSecond = 10'000'000;

std::optional<std::uint64_t> ticks_shown(const LoggedCall& line) {
  if (line.tick) return *line.tick;
  return line.time ? std::optional(*line.time / (kClockUnitsPerSecond / kTicksPerSecond)) : std::nullopt;
}

std::vector<std::uint64_t> pace_by_clock(std::span<const OutermostCall> calls, const Trace& log) {
  std::vector<std::uint64_t> ticks;
  std::uint64_t now = 0;
  std::optional<std::uint64_t> last_shown;
  if (log.has_ticks()) last_shown = 0;
  for (const OutermostCall& call : calls) {
    if (const std::optional<std::uint64_t> shown = ticks_shown(log[call.head().index])) {
      if (last_shown && *shown > *last_shown) now += std::min(*shown - *last_shown, kLongestPause);
      last_shown = shown;
    }
    ticks.push_back(now);
  }
  return ticks;
}

bool may_queue_links(std::span<const OutermostCall> ahead, const Trace& log) {
  const OutermostCall& call = ahead.front();
  if (!call.entry) return false;
  const bool may_be_gap_short = ahead.size() == 1 || ahead[1].follows_gap;
  if (may_be_gap_short && call.find(Function::MotionTableManager_add_to_queue) == nullptr) return true;
  if (!log.occurring().has(Function::MotionTableManager_add_to_queue)) return true;
  return std::ranges::any_of(call.lines, [](const Hit& line) {
    return line.is(Function::MotionTableManager_add_to_queue) && line.integer("num_anims") != 0U;
  });
}

// For each call, the last one that truncates to an entry which it queued; 0 if none does.
std::vector<std::size_t> truncations_to(std::span<const OutermostCall> calls) {
  struct LastTwo {
    std::optional<std::size_t> older, newer;
  };
  std::map<std::pair<ObjectId, Motion>, LastTwo> queued;
  std::vector<std::size_t> until(calls.size());
  for (std::size_t at = 0; at < calls.size(); ++at) {
    for (const Hit& line : calls[at].lines) {
      if (!line.motion()) continue;
      if (line.is(Function::MotionTableManager_truncate_animation_list)) {
        LastTwo& last = queued[{line.object, *line.motion()}];
        if (last.older) until[*last.older] = at;
        last.newer = last.older;
      } else if (line.is(Function::MotionTableManager_add_to_queue) &&
                 (line.integer("num_anims") != 0U || is_style(*line.motion()))) {
        LastTwo& last = queued[{line.object, *line.motion()}];
        last = {last.newer, at};
      }
    }
  }
  return until;
}

std::vector<std::uint64_t> pace_by_links(std::span<const OutermostCall> calls, const Trace& log) {
  const bool shows_ends = log.occurring().has(Function::MotionTableManager_AnimationDone);
  const std::vector<std::size_t> truncations = truncations_to(calls);
  std::vector<std::uint64_t> ticks;
  std::uint64_t now = 0;
  std::size_t no_pause_before = 0;
  bool links_play = false;
  for (std::size_t at = 0; at < calls.size(); ++at) {
    const OutermostCall& call = calls[at];
    const bool is_end =
        call.is(Function::MotionTableManager_AnimationDone) && call.head().integer("success") != 0U;
    const bool queues_links = may_queue_links(calls.subspan(at), log);
    if (links_play && at >= no_pause_before && (shows_ends ? is_end : queues_links)) {
      now += kTicksToSettle;
      links_play = false;
    } else if (call.is(Function::CMotionInterp_HitGround)) {
      now += kTicksPerSecond;
    }
    ticks.push_back(now);
    links_play |= queues_links;
    no_pause_before = std::max(no_pause_before, truncations[at]);
  }
  return ticks;
}

}  // namespace

Pacing pace(std::span<const OutermostCall> calls, const Trace& log) {
  if (log.has_ticks()) return {pace_by_clock(calls, log), "each of the log's ticks is 1/30 s"};
  if (!calls.empty() && log[calls.front().head().index].time) {
    return {pace_by_clock(calls, log), "the client ran 30 ticks for each second of the log's clock"};
  }
  return {pace_by_links(calls, log),
          "the log has no clock, so links get 3 s to end, except where a truncation shows that they had not"};
}

}  // namespace acreplay::from_log
