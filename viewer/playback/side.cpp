#include "viewer/playback/side.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace acreplay::viewer::inline playback {
namespace {

// A port's frame may lie outside its node, and then belongs to another entry.
bool is_in_range(const Playing& playing) {
  return playing.range && playing.frame >= playing.range->low && playing.frame < playing.range->high + 1.0;
}

// Adds one object's moments to its track.
class TrackWriter {
 public:
  explicit TrackWriter(Track& track) : track_(&track) {}

  void add(const ObjectState& object, Tick tick, const ClipFinder& clips) {
    track_->kind = object.kind;
    if (!object.visible || !object.is_known()) return;
    add_to_trail(object.frame.origin, tick);
    const Playing& now = object.playing;
    const bool follows = !track_->spans.empty() && track_->spans.back().last + 1 == tick;
    const bool same_node = now.anim == before_.anim && now.range == before_.range &&
                           now.framerate == before_.framerate && now.is_link == before_.is_link;
    const bool began_again = same_node && now.is_link && (now.frame - before_.frame) * now.framerate < 0;
    const bool is_same_clip = same_node && is_in_range(now) && is_in_range(before_);
    before_ = now;
    if (follows && is_same_clip && !began_again && object.substate == substate_before_) {
      ++track_->spans.back().last;
      return;
    }
    substate_before_ = object.substate;
    const std::optional<ClipPlace> place = clips.find(object);
    if (!place) return;
    if (follows && !began_again && track_->spans.back().clip == place->clip) {
      ++track_->spans.back().last;
    } else {
      track_->spans.push_back({tick, tick, place->clip});
    }
  }

 private:
  void add_to_trail(Vec3 position, Tick tick) {
    constexpr double kMetresBetweenPoints = 0.25;
    if (track_->trail.empty() || distance(track_->trail.back().position, position) > kMetresBetweenPoints) {
      track_->trail.push_back({tick, position});
    }
  }

  Track* track_;
  Playing before_;
  Motion substate_before_{};
};

}  // namespace

Side::Side(Source source, Trace trace, Tick last_tick, const ClipFinder& clips, const Progress& progress)
    : source_(std::move(source)), trace_(std::move(trace)) {
  std::unordered_map<ObjectId, TrackWriter> writers;
  for (Tick tick = 0; tick <= last_tick; ++tick) {
    const Moment moment = source_(tick);
    seconds_.push_back(moment.seconds);
    for (const ObjectState& object : moment.objects) {
      auto writer = writers.find(object.id);
      if (writer == writers.end()) writer = writers.emplace(object.id, tracks_[object.id]).first;
      writer->second.add(object, tick, clips);
    }
    if (progress && tick % 256 == 0) progress(tick, last_tick);
  }
  index_calls();
}

void Side::index_calls() {
  calls_by_tick_.resize(trace_.size());
  std::iota(calls_by_tick_.begin(), calls_by_tick_.end(), 0U);
  const auto tick_of = [this](std::uint32_t call) { return trace_.entries()[call].tick; };
  // A port may print its ticks in any order.
  if (!std::ranges::is_sorted(calls_by_tick_, {}, tick_of))
    std::ranges::stable_sort(calls_by_tick_, {}, tick_of);
  for (const std::uint32_t index : calls_by_tick_) {
    if (trace_.function(index) != Function::Hook) continue;
    const LoggedCall call = trace_[index];
    const auto track = tracks_.find(call.object.value_or(ObjectId::None));
    if (track == tracks_.end()) continue;
    track->second.hooks.push_back({tick_of(index), HookType{call.field("type").value_or(FieldValue{}).bits}});
  }
}

std::span<const std::uint32_t> Side::calls_at(Tick tick) const {
  return std::ranges::equal_range(calls_by_tick_, tick, {},
                                  [this](std::uint32_t call) { return trace_.entries()[call].tick; });
}

// Smooth play asks for two neighbouring ticks in each picture, which must not wind the replay back.
const Moment& Side::at(Tick tick) {
  if (recent_[newest_] && recent_[newest_]->tick == tick) return *recent_[newest_];
  newest_ = 1 - newest_;
  if (!recent_[newest_] || recent_[newest_]->tick != tick) recent_[newest_] = source_(tick);
  return *recent_[newest_];
}

}  // namespace acreplay::viewer::inline playback
