#include "harness/tools/timeline/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "decoders/io/input_kind.h"
#include "decoders/wire/inspection.h"
#include "harness/sources/source.h"
#include "harness/tools/timeline/capture_cues.h"
#include "harness/tools/timeline/scenario_cues.h"

namespace acreplay::timeline {
namespace {

// Narrows each timeline as it is finished.
class TimelineShelf {
 public:
  explicit TimelineShelf(const TimelineFilter& filter) : filter_(filter), unseen_(filter.objects) {}

  const TimelineFilter& filter() const { return filter_; }

  void add(auto& cues, const auto& source) {
    std::erase_if(unseen_, [&](ObjectId object) { return cues.knows(object); });
    Timeline& timeline = timelines_.emplace_back(cues.finish(source));
    std::erase_if(timeline.episodes, [&](const Episode& episode) {
      return !filter_.has(episode.actor.id) || !filter_.has_time(episode.at.seconds);
    });
    if (!filter_.has(timeline.player)) timeline.client.reset();
  }

  std::vector<Timeline> finish(const InputFile& file) {
    if (timelines_.empty())
      throw InputError(file.name(), "no client enters the world in it",
                       "record some play, not only the login");
    if (unseen_.empty()) return std::move(timelines_);
    throw InputError(file.name(), fmt::format("it has no object {:08X}", raw(unseen_.front())),
                     "leave out --object to see who acts");
  }

 private:
  const TimelineFilter& filter_;
  std::vector<ObjectId> unseen_;
  std::vector<Timeline> timelines_;
};

using from_capture::Previews;

class VisitTeller final : public wire::MessageSink {
 public:
  VisitTeller(const std::string& capture, const Previews& previews, const Warn& warn, TimelineShelf& shelf)
      : capture_(capture), previews_(previews), malformed_(capture, warn), shelf_(shelf) {}

  void message(const wire::Message& message, const wire::Visit* visit) override {
    if (visit == nullptr) return;
    const wire::Body body = decode(message);
    malformed_.note(message, body);
    open_.try_emplace(visit->number, previews_.at(visit->number), shelf_.filter())
        .first->second.offer(message, body);
  }

  void end_visit(const wire::Visit& visit) override {
    shelf_.add(open_.extract(visit.number).mapped(), capture_);
  }

 private:
  const std::string& capture_;
  const Previews& previews_;
  wire::MalformedLog malformed_;
  TimelineShelf& shelf_;
  std::map<std::uint32_t, CaptureCues> open_;
};

void tell_captures(const InputFile& file, const sources::SourceOptions& options, TimelineShelf& shelf) {
  wire::CaptureSummary with_traffic;
  const auto tell = [&](const Capture& capture, const wire::ReadOptions& reading) {
    const Previews previews = from_capture::preview_visits(capture, reading);
    VisitTeller teller(capture.name, previews, reading.warn, shelf);
    wire::CaptureSummary summary = read_messages(capture, reading, teller);
    if (with_traffic.traffic.all_packets() == 0) with_traffic = std::move(summary);
  };
  wire::for_each_selected(file, options.client, {.warn = options.warn, .progress = options.progress}, tell);
  require_game_traffic(with_traffic);
}

}  // namespace

std::string_view episode_kind_name(EpisodeKind kind) {
  constexpr std::array kNames{"stance", "melee",   "missile",  "spell", "use",    "door", "emote",
                              "death",  "respawn", "teleport", "blow",  "action", "move", "jump"};
  return kNames.at(raw(kind));
}

std::string_view outcome_name(EpisodeOutcome outcome) {
  constexpr std::array kNames{"unknown", "hit", "evaded", "killed", "released", "fizzled", "done", "failed"};
  return kNames.at(raw(outcome));
}

std::string Party::text() const {
  if (id == ObjectId::None) return name;
  return fmt::format("{}{}{:08X}", name, name.empty() ? "" : " ", raw(id));
}

std::vector<Timeline> read_timelines(const InputFile& file, const sources::SourceOptions& options,
                                     const TimelineFilter& filter) {
  TimelineShelf shelf(filter);
  if (kind_of(file) == InputKind::Capture) {
    tell_captures(file, options, shelf);
  } else {
    ScenarioCues cues;
    sources::stream_scenario(file, options, cues);
    shelf.add(cues, sources::source_of(file));
  }
  return shelf.finish(file);
}

Timeline timeline_of(const Scenario& scenario) {
  ScenarioCues cues;
  scenario.send_to(cues);
  return cues.finish(scenario.source);
}

}  // namespace acreplay::timeline
