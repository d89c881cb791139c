#include "reports/check/movement_details.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"

namespace acreplay::check_report {
namespace {

std::string share_on_path(const movement::GroupRow& row, const movement::GroupFindings& group) {
  return fmt::format("{} {} of {}", row.words(), with_commas(group.on_path), with_commas(group.instances()));
}

std::string without_comments(const std::string& scenario) {
  std::string kept;
  for (const std::string_view line : split(scenario, '\n')) {
    if (!line.empty() && !line.starts_with('#')) kept += (kept.empty() ? "" : "\n") + std::string(line);
  }
  return kept;
}

std::string some_frames(const movement::MovementFindings& found) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::uint32_t> frames;
  for (const movement::GroupRow& row : movement::kGroupRows) {
    if (found.verdict_of(row.group) == Verdict::Match)
      std::ranges::copy(found.groups[raw(row.group)].frames_off_path, std::back_inserter(frames));
  }
  if (frames.empty()) return "";
  std::ranges::sort(frames);
  return fmt::format("perhaps because of a wall or an unseen animation: frame{} {}{}",
                     frames.size() > 1 ? "s" : "",
                     fmt::join(std::span(frames).first(std::min(frames.size(), kMostListed)), ", "),
                     frames.size() > kMostListed ? "; --json has them all" : "");
}

Json miss_json(const movement::Miss& miss) {
  const PathExpectation& retail = miss.instance.retail;
  Json json{{"capture", miss.capture},
            {"frames", {miss.instance.first_frame, miss.instance.last_frame}},
            {"retail", {{"x", retail.x}, {"y", retail.y}, {"z", retail.z}, {"turn", retail.turn}}},
            {"nearest", nullptr},
            {"found", miss.found},
            {"reproduction", miss.reproduction()}};
  if (retail.from_z) json["retail"]["from_z"] = *retail.from_z;
  if (!miss.nearest) return json;
  const auto [x, y, z] = miss.nearest->position;
  json["nearest"] = {{"x", x}, {"y", y}, {"z", z}, {"turn", miss.nearest->heading}};
  return json;
}

}  // namespace

std::string retail_pose_in_words(const PathExpectation& pose) {
  if (pose.kind != PathExpectation::Kind::Flies)
    return fmt::format("x={} y={} turn={}", pose.x, pose.y, pose.turn);
  return fmt::format("from_z={} forward={} to_z={}", pose.from_z.value_or(0), pose.y, pose.z);
}

std::string which_capture(const capture_check::CaptureCheck& check, const std::string& capture) {
  return check.parts.size() > 1 ? " of " + printable(capture) : "";
}

std::string phrases_in_lines(const std::vector<std::string>& phrases, const TerminalStyle& style) {
  const std::size_t room = std::clamp<std::size_t>(style.width, 60, 110) - kLabelColumns;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& phrase : phrases) {
    if (!text.empty()) {
      const bool fits = text.size() - line_start + phrase.size() + 2 <= room;
      text += fits ? ", " : ",\n";
      if (!fits) line_start = text.size();
    }
    text += phrase;
  }
  return text;
}

std::string movement_difference_rows(const capture_check::CaptureCheck& check, const TerminalStyle& style) {
  const movement::MovementFindings& found = check.total.movement;
  const std::vector<movement::Group> groups = found.differing_groups();
  std::string rows;
  for (const movement::Group group : groups) {
    const movement::GroupFindings& own = found.groups[raw(group)];
    const movement::Miss& miss = *own.first_miss;
    rows +=
        style.prose_row("differs", fmt::format("{} on the path. First off it: frames {} to {}{}",
                                               share_on_path(row_of(group), own), miss.instance.first_frame,
                                               miss.instance.last_frame, which_capture(check, miss.capture)));
    rows += labelled_row("", fmt::format("retail is at {}; {}",
                                         style.paint(Tone::Good, retail_pose_in_words(miss.instance.retail)),
                                         style.paint(Tone::Bad, miss.found)));
  }
  for (const movement::Pace pace : found.differing_paces()) {
    rows += style.prose_row(
        "differs",
        fmt::format("{}: it takes {:.3f} times as long as retail, and may be off by 0.08",
                    movement::kPaceNames[raw(pace)], paths::median_of(found.paces[raw(pace)].paces)));
  }
  if (rows.empty()) return rows;
  rows += labelled_row(
      "scenario", groups.empty() ? "--json has one that shows it" : without_comments(found.reproduction()));
  const auto runs_and_turns = [](movement::Group group) { return row_of(group).runs_and_turns; };
  if (check.total.of_ace > 0 && !groups.empty() && std::ranges::all_of(groups, runs_and_turns))
    rows += style.prose_row(
        "hint", "these depend on the run rate that ACE reported, and the client may have used another");
  return rows + own_data_hint_row(check, style) + '\n';
}

std::string own_data_hint_row(const capture_check::CaptureCheck& check, const TerminalStyle& style) {
  if (check.data.empty()) return "";
  return style.prose_row("hint",
                         "retail moves by the game's own animations; if --data holds others, leave it out");
}

std::string movement_count_rows(const movement::MovementFindings& found, const TerminalStyle& style) {
  std::vector<std::string> shares, paces;
  std::uint64_t on_path = 0, instances = 0;
  for (const movement::GroupRow& row : movement::kGroupRows) {
    const movement::GroupFindings& group = found.groups[raw(row.group)];
    if (group.instances() > 0) shares.push_back(share_on_path(row, group));
    on_path += group.on_path;
    instances += group.instances();
  }
  if (instances == 0) return "";
  for (std::size_t pace = 0; pace < found.paces.size(); ++pace) {
    const std::vector<double>& own = found.paces[pace].paces;
    if (own.size() >= paths::kFewestPaces)
      paces.push_back(fmt::format("{} {:.3f} (the median of {})", movement::kPaceNames[pace],
                                  paths::median_of(own), with_commas(own.size())));
  }
  return labelled_row(
             "movement",
             fmt::format("{} of {} end in a position that the tested code can reach:\n{}",
                         with_commas(on_path), with_commas(instances), phrases_in_lines(shares, style))) +
         (paces.empty() ? "" : labelled_row("", phrases_in_lines(paces, style))) +
         style.prose_row("off path", some_frames(found));
}

Json movement_json(const movement::MovementFindings& found) {
  Json json = Json::array();
  for (const movement::GroupRow& row : movement::kGroupRows) {
    const movement::GroupFindings& group = found.groups[raw(row.group)];
    const Verdict verdict = found.verdict_of(row.group);
    Json each{{"group", row.name},
              {"instances", group.instances()},
              {"on_path", group.on_path},
              {"verdict", group.is_shown() ? name_of(verdict) : "not_shown"},
              {"frames_off_path", group.frames_off_path}};
    for (std::size_t reason = 0; reason < movement::kWhyNotJudgedCount; ++reason)
      each["set_aside"][std::string(movement::kWhyNotJudgedNames[reason])] = group.set_aside[reason];
    if (verdict == Verdict::Diverged) each["first"] = miss_json(*group.first_miss);
    json.push_back(std::move(each));
  }
  return json;
}

Json pace_json(const movement::MovementFindings& found) {
  Json json = Json::array();
  for (const movement::Pace pace : {movement::Pace::Turning, movement::Pace::Running}) {
    const movement::PaceFindings& own = found.paces[raw(pace)];
    const Verdict verdict = found.verdict_of(pace);
    json.push_back({{"group", movement::kPaceNames[raw(pace)]},
                    {"instances", own.paces.size()},
                    {"median", own.paces.empty() ? Json() : Json(paths::median_of(own.paces))},
                    {"verdict", own.paces.empty() ? "not_shown" : name_of(verdict)}});
    if (verdict == Verdict::Diverged) json.back()["reproduction"] = own.reproduction();
  }
  return json;
}

Json first_movement_json(const movement::MovementFindings& found) {
  const std::vector<movement::Group> groups = found.differing_groups();
  const std::vector<movement::Pace> paces = found.differing_paces();
  if (groups.empty() && paces.empty()) return nullptr;
  const movement::Miss* miss = groups.empty() ? nullptr : &*found.groups[raw(groups.front())].first_miss;
  const auto side = [](const Json& line, const std::string& text) {
    return Json{{"line", line}, {"function", info(Function::State).name}, {"call", text}, {"text", text}};
  };
  const Json frame = miss != nullptr ? Json(miss->instance.last_frame) : Json();
  return {{"expected", miss != nullptr ? side(frame, retail_pose_in_words(miss->instance.retail)) : Json()},
          {"actual", miss != nullptr ? side(nullptr, miss->found) : Json()},
          {"fields", miss != nullptr
                         ? Json(field_names(Function::State, paths::fields_needed_by(miss->instance.retail)))
                         : Json::array()},
          {"kind", "movement"},
          {"group", miss != nullptr ? row_of(groups.front()).name : movement::kPaceNames[raw(paces.front())]},
          {"capture", miss != nullptr ? Json(miss->capture) : Json()},
          {"frame", frame}};
}

}  // namespace acreplay::check_report
