#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "reports/inspect/timeline_report.h"
#include "reports/text/json_text.h"

namespace acreplay {
namespace {

Json guid_or_null(ObjectId id) {
  return id == ObjectId::None ? Json() : Json(fmt::format("{:08X}", raw(id)));
}

double to_millionths(double value) { return std::round(value * 1e6) / 1e6; }

Json moment_json(const Moment& at, const Timeline& timeline) {
  return {{"seconds", to_millionths(at.seconds)},
          {timeline.source.unit == SourceUnit::Frame ? "frame" : "line", at.place}};
}

Json episode_json(const Episode& episode, const Timeline& timeline) {
  Json json = moment_json(episode.at, timeline);
  json["object"] = guid_or_null(episode.actor.id);
  json["name"] = episode.actor.name;
  json["kind"] = episode_kind_name(episode.kind);
  json["motions"] = Json::array();
  for (const Motion motion : episode.motions)
    json["motions"].push_back(episode_motion_text(motion, timeline.numbering));
  json["speed"] = to_millionths(episode.speed);
  json["target"] = guid_or_null(episode.target.id);
  json["outcome"] = outcome_name(episode.outcome);
  json["text"] = episode_sentence(episode, timeline.numbering);
  json["details"] = Json::array();
  for (const EpisodeDetail& detail : episode.details) {
    json["details"].emplace_back(moment_json(detail.at, timeline))["text"] = detail.words;
  }
  return json;
}

Json client_report_json(const ClientReport& report) {
  const std::vector<double>& gaps = report.moving_gaps;
  const auto gap = [&](double share) {
    return gaps.empty() ? Json() : Json(to_millionths(report.gap_at(share)));
  };
  return {{"move_to_states", report.move_to_states},
          {"repeated_states", report.repeated_states},
          {"echoes", report.echoes},
          {"jumps", report.jumps},
          {"position_reports", report.position_reports},
          {"moving_gaps",
           {{"count", gaps.size()},
            {"least", gap(0)},
            {"median", gap(0.5)},
            {"p95", gap(0.95)},
            {"most", gap(1)}}}};
}

Json timeline_source_json(const Timeline& timeline) {
  Json json{{"source", timeline.source.name},
            {"player", guid_or_null(timeline.player)},
            {"numbering", timeline.numbering == Numbering::Late ? "late" : "2013"}};
  if (timeline.visit) {
    json["client"] = timeline.visit->client.text();
    json["start_us"] = timeline.visit->first_time_us;
  }
  if (timeline.client) json["sent"] = client_report_json(*timeline.client);
  return json;
}

}  // namespace

std::string timelines_json(std::span<const Timeline> timelines) {
  // Written a line at a time, since a tree of all the events would be many times their size.
  std::string visits, events;
  const auto add_line = [](std::string& list, const Json& item) {
    list += (list.empty() ? "\n    " : ",\n    ") + json_line(item);
  };
  for (std::size_t index = 0; index < timelines.size(); ++index) {
    add_line(visits, timeline_source_json(timelines[index]));
    for (const Episode& episode : timelines[index].episodes) {
      Json event = episode_json(episode, timelines[index]);
      event["visit"] = index;
      add_line(events, event);
    }
  }
  return "{\n  \"visits\": [" + visits + "\n  ],\n  \"events\": [" + events + "\n  ]\n}\n";
}

}  // namespace acreplay
