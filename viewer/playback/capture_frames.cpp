#include "viewer/playback/capture_frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "decoders/wire/selection.h"
#include "harness/sources/capture/replay_clock.h"

namespace acreplay::viewer::inline playback {
namespace {

using SeeMessage = std::function<void(const wire::Message&, const wire::Visit&)>;

void for_each_message(const Capture& capture, const wire::ReadOptions& options, SeeMessage see) {
  struct Sink final : wire::MessageSink {
    SeeMessage see;

    void message(const wire::Message& message, const wire::Visit* visit) override {
      if (visit != nullptr) see(message, *visit);
    }
  } sink;
  sink.see = std::move(see);
  wire::read_messages(capture, options, sink);
}

}  // namespace

CaptureFrames::CaptureFrames(const InputFile& capture, const std::optional<std::string>& client) {
  const wire::ChosenVisit chosen = wire::choose_visit(capture, client, {});
  from_capture::ReplayClock clock;
  for_each_message(
      chosen.capture, {chosen.selection()}, [&](const wire::Message& message, const wire::Visit&) {
        const auto tick = static_cast<Tick>(from_capture::ticks_in(clock.advance_to(message.time_us)));
        if (messages_.empty() || messages_.back().frame < message.frame)
          messages_.push_back({message.frame, tick});
      });
}

Tick CaptureFrames::tick_of(std::uint32_t frame) const {
  return std::ranges::lower_bound(messages_, std::min(frame, last_frame()), {}, &Message::frame)->tick;
}

std::string CaptureFrames::words_at(Tick tick) const {
  const auto [first, end] = std::ranges::equal_range(messages_, tick, {}, &Message::tick);
  // The very first message is of tick 0, so there always is one before `end`.
  const std::uint32_t last = std::prev(end)->frame;
  if (first == end) return fmt::format("after frame {}", last);
  return first->frame == last ? fmt::format("frame {}", last)
                              : fmt::format("frames {}-{}", first->frame, last);
}

std::optional<std::string> visit_at_frame(const InputFile& capture, const std::optional<std::string>& client,
                                          std::uint32_t frame) {
  // Each capture of a folder or archive has a frame of that number.
  if (holds_several_captures(capture)) return client;
  std::set<std::uint32_t> visits;
  std::uint32_t nearest = 0;
  wire::for_each_selected(capture, client, {}, [&](const Capture& one, const wire::ReadOptions& options) {
    for_each_message(one, options, [&](const wire::Message& message, const wire::Visit& visit) {
      visits.insert(visit.number);
      if (nearest == 0 || message.frame <= frame) nearest = visit.number;
    });
  });
  return visits.size() > 1 ? std::to_string(nearest) : client;
}

}  // namespace acreplay::viewer::inline playback
