#include "reports/inspect/timeline_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

#include "decoders/io/text.h"
#include "reports/inspect/capture_report.h"
#include "reports/text/json_text.h"

namespace acreplay::inspect_report {
namespace {

std::string motions_phrase(const timeline::Episode& episode, Numbering numbering) {
  std::string text;
  for (const Motion motion : episode.motions)
    text += (text.empty() ? " " : ", ") + episode_motion_text(motion, numbering);
  return episode.speed == 1 || text.empty() ? text : text + fmt::format(" (speed {:.3g})", episode.speed);
}

std::string gait_phrase(const timeline::Episode& episode) {
  if (episode.motions.empty())
    return "moves to " + (episode.target.id == ObjectId::None ? "a place" : episode.target.text());
  std::vector<std::string_view> words;
  for (const Motion motion : episode.motions) {
    words.emplace_back(motion == Motion::RunForward      ? "runs"
                       : motion == Motion::WalkForward   ? "walks"
                       : motion == Motion::WalkBackwards ? "walks backwards"
                       : motion == Motion::SideStepLeft  ? "sidesteps left"
                                                         : "sidesteps right");
  }
  return join_words(words);
}

std::string deed_phrase(const timeline::Episode& episode, const std::string& motions) {
  const std::string target = episode.target.text();
  const std::string at_target = target.empty() ? "" : " at " + target;
  const Motion first = episode.motions.empty() ? Motion::None : episode.motions.front();
  switch (episode.kind) {
    case timeline::EpisodeKind::Stance: return "changes to" + motions;
    case timeline::EpisodeKind::Melee: return "swings" + motions + at_target;
    case timeline::EpisodeKind::Missile: return "shoots with" + motions + at_target;
    case timeline::EpisodeKind::Spell:
      return (motions.empty() ? "casts" : "casts with") + motions + at_target;
    case timeline::EpisodeKind::Use:
      return "uses " + (target.empty() ? "something" : target) + (motions.empty() ? "" : " with") + motions;
    case timeline::EpisodeKind::Door: return first == Motion::On ? "opens (On)" : "closes (Off)";
    case timeline::EpisodeKind::Emote:
      return motions.empty() ? "emotes in words" : (is_action(first) ? "plays" : "holds") + motions;
    case timeline::EpisodeKind::Death: return "dies";
    case timeline::EpisodeKind::Respawn: return "gets up again";
    case timeline::EpisodeKind::Teleport: return "teleports";
    case timeline::EpisodeKind::Blow:
      return episode.target.id == episode.actor.id ? "is attacked"
                                                   : "attacks" + (target.empty() ? "" : ' ' + target);
    case timeline::EpisodeKind::Action: return "plays" + motions;
    case timeline::EpisodeKind::Move: return gait_phrase(episode);
    case timeline::EpisodeKind::Jump: return "jumps";
  }
  return {};
}

// Each detail whole, with as many on a line as fit.
std::string detail_lines(const timeline::Episode& episode, const TerminalStyle& style) {
  const std::string indent(32, ' ');
  std::string lines, line;
  const auto end_line = [&] {
    if (!line.empty()) lines += indent + style.paint(Tone::Faint, std::exchange(line, {})) + '\n';
  };
  for (const timeline::EpisodeDetail& detail : episode.details) {
    const std::string text = fmt::format("[{}] {}", detail.at.place, printable(detail.words));
    if (indent.size() + line.size() + 2 + text.size() > style.width) end_line();
    line += (line.empty() ? "" : "  ") + text;
  }
  end_line();
  return lines;
}

std::string client_rows(const timeline::ClientReport& report) {
  std::string positions = counted(report.position_reports, "report");
  if (!report.moving_gaps.empty()) {
    positions += fmt::format(
        "; of {} while moving, half are within {:.2f} s, 95% within {:.2f} s, all within {:.2f} s\n"
        "(retail: about 1 s, but at once on a new cell or slope)",
        counted(report.moving_gaps.size(), "gap"), report.gap_at(0.5), report.gap_at(0.95), report.gap_at(1));
  }
  return labelled_row("keys",
                      fmt::format("{} MoveToState, {} of them the same as the one before; {}",
                                  with_commas(report.move_to_states), with_commas(report.repeated_states),
                                  counted(report.jumps, "jump"))) +
         labelled_row("echoes", with_commas(report.echoes) + " from the server, which are not listed above") +
         labelled_row("positions", positions);
}

std::string timeline_heading(const timeline::Timeline& timeline, const TerminalStyle& style) {
  std::string text = style.paint(Tone::Strong, printable(timeline.source.name)) + ": ";
  if (const std::optional<wire::Visit>& visit = timeline.visit) {
    text += fmt::format("{} from {}, ", visit->client.text(), utc_text(visit->first_time_us));
  }
  return text + counted(timeline.episodes.size(), "event") + '\n';
}

std::string render_timeline(const timeline::Timeline& timeline, const TerminalStyle& style) {
  std::vector<std::string> stories(1);  // The first is the player's.
  std::map<ObjectId, std::size_t> story_of{{timeline.player, 0}};
  for (const timeline::Episode& episode : timeline.episodes) {
    const std::size_t index = story_of.try_emplace(episode.actor.id, stories.size()).first->second;
    std::string& story = index < stories.size() ? stories[index] : stories.emplace_back();
    if (story.empty())
      story = '\n' + style.paint(Tone::Strong, printable(episode.actor.text())) +
              (index == 0 ? ", the player\n" : "\n");
    story += fmt::format("  {:8.2f}  {:>6}  {:<8}  {}\n", episode.at.seconds, episode.at.place,
                         timeline::episode_kind_name(episode.kind),
                         printable(episode_sentence(episode, timeline.numbering)));
    story += detail_lines(episode, style);
  }
  std::string text = timeline_heading(timeline, style);
  if (!timeline.episodes.empty()) {
    const bool frames = timeline.source.unit == SourceUnit::Frame;
    text +=
        '\n' + style.paint(Tone::Faint, fmt::format("  {:>8}  {:>6}", "seconds", frames ? "frame" : "line"));
  }
  for (const std::string& story : stories) text += story;
  if (timeline.client)
    text += '\n' + style.paint(Tone::Strong, "What the client sent") + '\n' + client_rows(*timeline.client);
  return text;
}

Json guid_or_null(ObjectId id) {
  return id == ObjectId::None ? Json() : Json(fmt::format("{:08X}", raw(id)));
}

double to_millionths(double value) { return std::round(value * 1e6) / 1e6; }

Json moment_json(const timeline::Moment& at, const timeline::Timeline& timeline) {
  return {{"seconds", to_millionths(at.seconds)},
          {timeline.source.unit == SourceUnit::Frame ? "frame" : "line", at.place}};
}

Json episode_json(const timeline::Episode& episode, const timeline::Timeline& timeline) {
  Json json = moment_json(episode.at, timeline);
  json["object"] = guid_or_null(episode.actor.id);
  json["name"] = episode.actor.name;
  json["kind"] = timeline::episode_kind_name(episode.kind);
  json["motions"] = Json::array();
  for (const Motion motion : episode.motions)
    json["motions"].push_back(episode_motion_text(motion, timeline.numbering));
  json["speed"] = to_millionths(episode.speed);
  json["target"] = guid_or_null(episode.target.id);
  json["outcome"] = timeline::outcome_name(episode.outcome);
  json["text"] = episode_sentence(episode, timeline.numbering);
  json["details"] = Json::array();
  for (const timeline::EpisodeDetail& detail : episode.details) {
    json["details"].emplace_back(moment_json(detail.at, timeline))["text"] = detail.words;
  }
  return json;
}

Json client_report_json(const timeline::ClientReport& report) {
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

Json timeline_source_json(const timeline::Timeline& timeline) {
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

std::string episode_motion_text(Motion motion, Numbering numbering) {
  const std::string_view name = motion_name(motion, numbering);
  return name.empty() ? fmt::format("0x{:08X}", raw(motion)) : std::string(name);
}

std::string episode_sentence(const timeline::Episode& episode, Numbering numbering) {
  const std::string deed = deed_phrase(episode, motions_phrase(episode, numbering));
  return episode.outcome == timeline::EpisodeOutcome::Unknown
             ? deed
             : fmt::format("{}: {}", deed, timeline::outcome_name(episode.outcome));
}

std::string render_timelines(std::span<const timeline::Timeline> timelines, const TerminalStyle& style) {
  std::string text;
  for (const timeline::Timeline& timeline : timelines)
    text += (text.empty() ? "" : "\n") + render_timeline(timeline, style);
  return text;
}

std::string timelines_json(std::span<const timeline::Timeline> timelines) {
  // Written a line at a time, since a tree of all the events would be many times their size.
  std::string visits, events;
  const auto add_line = [](std::string& list, const Json& item) {
    list += (list.empty() ? "\n    " : ",\n    ") + json_line(item);
  };
  for (std::size_t index = 0; index < timelines.size(); ++index) {
    add_line(visits, timeline_source_json(timelines[index]));
    for (const timeline::Episode& episode : timelines[index].episodes) {
      Json event = episode_json(episode, timelines[index]);
      event["visit"] = index;
      add_line(events, event);
    }
  }
  return "{\n  \"visits\": [" + visits + "\n  ],\n  \"events\": [" + events + "\n  ]\n}\n";
}

}  // namespace acreplay::inspect_report
