#include "viewer/playback/highlights.h"

#include <algorithm>
#include <set>

namespace acreplay::viewer::inline playback {
namespace {

// A held pose is shown where its link ends, since it may be left again at once.
std::optional<Tick> telling_tick(const Span& span, const Span* before, const Span* after) {
  const Clip& clip = span.clip;
  const Tick middle = span.first + (span.last - span.first) / 2;
  if (clip.kind == ClipKind::Action) return middle;
  if (clip.kind == ClipKind::Cycle) {
    const bool rests = clip.to == Motion::Ready && (before == nullptr || !is_style(before->clip.to));
    return rests ? std::nullopt : std::optional(middle);
  }
  if (clip.to == Motion::On || clip.to == Motion::Off || clip.to == Motion::Dead) return middle;
  const bool is_held = after != nullptr && after->clip.kind == ClipKind::Cycle;
  return is_held || clip.to == Motion::Ready || clip.to == Motion::NonCombat ? std::nullopt
                                                                             : std::optional(span.last);
}

enum class Gaits : std::uint8_t { Shown, LeftOut };

bool is_gait(Motion motion) {
  return motion == Motion::WalkForward || motion == Motion::RunForward || is_modifier(motion);
}

std::vector<Tick> telling_ticks(const Show& show, std::optional<ObjectId> only, Gaits gaits) {
  std::vector<Tick> ticks;
  for (const auto& [id, track] : show.actual().tracks()) {
    if (only && only != id) continue;
    for (std::size_t i = 0; i < track.spans.size(); ++i) {
      const Span* span = &track.spans[i];
      const auto tick =
          telling_tick(*span, i > 0 ? span - 1 : nullptr, i + 1 < track.spans.size() ? span + 1 : nullptr);
      if (tick && (gaits == Gaits::Shown || !is_gait(span->clip.to))) ticks.push_back(*tick);
    }
  }
  std::ranges::sort(ticks);
  ticks.erase(std::unique(ticks.begin(), ticks.end(), [](Tick a, Tick b) { return b - a < 2; }), ticks.end());
  return ticks;
}

// False if there is no gap.
bool fill_longest_gap(std::set<Tick>& ticks) {
  Tick start = 0, length = 0;
  for (auto tick = ticks.begin(); std::next(tick) != ticks.end(); ++tick) {
    if (*std::next(tick) - *tick > length)
      std::tie(start, length) = std::pair(*tick, *std::next(tick) - *tick);
  }
  return length > 1 && ticks.insert(start + length / 2).second;
}

// A capture begins before the player is in the world, and may end after.
TickRange ticks_worth_seeing(const Show& show) {
  const Track* track = find_in(show.actual().tracks(), show.protagonist());
  if (show.frames.empty() || track == nullptr || track->spans.empty()) return {0, show.last_tick};
  return {track->spans.front().first, track->spans.back().last};
}

// The opening comes first, since there may be room for nothing else.
std::set<Tick> ticks_that_go_wrong(const Show& show, std::size_t most) {
  std::set<Tick> ticks;
  if (!show.differences.empty() || !show.findings.empty()) ticks.insert(show.opening.tick);
  for (const Finding& finding : show.findings) {
    if (finding.fails() && ticks.size() < (show.differences.empty() ? most : most / 2))
      ticks.insert(finding.tick);
  }
  for (const Difference& difference : show.differences) {
    if (ticks.size() + 3 - ticks.count(difference.first) > most) break;
    ticks.insert({std::max<Tick>(difference.first, 1) - 1, difference.first,
                  std::min(difference.first + 1, show.last_tick)});
  }
  return ticks;
}

}  // namespace

std::vector<Tick> highlights(const Show& show, std::size_t most, std::optional<ObjectId> only) {
  std::set<Tick> ticks = ticks_that_go_wrong(show, most * 2 / 3);
  const TickRange whole = ticks_worth_seeing(show);
  for (const Tick end : {whole.first, whole.last}) {
    if (ticks.size() < most) ticks.insert(end);
  }
  // In a crowd only one object is framed, and in a long run there is no room for every step that it takes.
  constexpr std::size_t kLargestCast = 6;
  if (!only && show.actual().tracks().size() > kLargestCast) only = show.protagonist();
  std::vector<Tick> telling = telling_ticks(show, only, Gaits::Shown);
  if (telling.size() > most - ticks.size()) {
    std::vector<Tick> deeds = telling_ticks(show, only, Gaits::LeftOut);
    if (deeds.size() >= most / 2) telling = std::move(deeds);
  }
  const std::size_t room = std::min(telling.size(), most - ticks.size());
  for (std::size_t i = 0; i < room; ++i) ticks.insert(telling[i * telling.size() / room]);
  constexpr std::size_t kRow = 4, kLeast = 8;
  while (ticks.size() < most && (ticks.size() < kLeast || ticks.size() % kRow != 0) &&
         fill_longest_gap(ticks)) {
  }
  return {ticks.begin(), ticks.end()};
}

}  // namespace acreplay::viewer::inline playback
