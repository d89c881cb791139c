// One side of what is shown: its moments, its calls, and each object's past for the timeline and trails.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "decoders/io/progress.h"
#include "decoders/trace/trace.h"
#include "viewer/playback/clip.h"

namespace acreplay::viewer::inline playback {

struct Span {
  Tick first = 0, last = 0;
  Clip clip;
};

struct HookMark {
  Tick tick = 0;
  HookType type{};
};

struct TrailPoint {
  Tick tick = 0;
  Vec3 position;
};

// Each list is in order of time.
struct Track {
  ObjectKind kind{};
  std::vector<Span> spans;
  std::vector<HookMark> hooks;
  std::vector<TrailPoint> trail;
};

// A call that the other side lacks, or has with other values.
struct DifferingCall {
  std::optional<std::uint32_t> partner;  // Its index in the other side's trace.
  FieldMask fields = 0;
};
using DifferingCalls = std::map<std::uint32_t, DifferingCall>;  // By index in the trace.

class Side {
 public:
  using Source = std::function<Moment(Tick)>;

  // Plays through once. Every call of `trace` has a tick.
  Side(Source source, Trace trace, Tick last_tick, const ClipFinder& clips, const Progress& progress);

  std::string role;   // "expected" or "actual"; empty if it is the only side.
  std::string basis;  // What it is posed from, unless that is the core.
  DifferingCalls differing_calls;

  // Holds until the next call but one.
  const Moment& at(Tick tick);

  const Trace& trace() const { return trace_; }
  // The indices of the calls made by that tick's inputs, and in the step that follows them.
  std::span<const std::uint32_t> calls_at(Tick tick) const;

  const std::map<ObjectId, Track>& tracks() const { return tracks_; }
  double seconds_at(Tick tick) const { return seconds_[tick]; }

 private:
  void index_calls();

  Source source_;
  Trace trace_;
  std::vector<std::uint32_t> calls_by_tick_;
  std::map<ObjectId, Track> tracks_;
  std::vector<double> seconds_;
  std::array<std::optional<Moment>, 2> recent_;
  std::size_t newest_ = 0;
};

}  // namespace acreplay::viewer::inline playback
