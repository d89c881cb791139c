
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "reports/check/call_line.h"
#include "reports/check/details.h"
#include "reports/check/movement_details.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {
namespace {

// The traits that a fault goes with: those of which the greatest share differs.
std::string worst_activities(const capture_check::Tally& tally, const TerminalStyle& style) {
  std::vector<std::size_t> activities;
  for (std::size_t activity = 0; activity < capture_check::kActivityCount; ++activity) {
    if (tally.differing_activities[activity] > 0) activities.push_back(activity);
  }
  const auto judged = [&](std::size_t activity) {
    return tally.differing_activities[activity] + tally.matched_activities[activity];
  };
  std::ranges::stable_sort(activities, std::greater(), [&](std::size_t activity) {
    return static_cast<double>(tally.differing_activities[activity]) / static_cast<double>(judged(activity));
  });
  std::vector<std::string> phrases;
  phrases.reserve(activities.size());
  for (const std::size_t activity : activities) {
    phrases.push_back(fmt::format("{} of {} {}", with_commas(tally.differing_activities[activity]),
                                  with_commas(judged(activity)),
                                  name_of(static_cast<capture_check::Activity>(activity))));
  }
  return phrases_in_lines(phrases, style);
}

class CaptureCheckText {
 public:
  CaptureCheckText(const capture_check::CaptureCheck& check, const TerminalStyle& style)
      : check_(check), found_(check.total), style_(style) {}

  std::string render() && {
    if (check_.parts.size() > 1) write_parts();
    if (!found_.differences.empty() && !found_.port_failure) write_first(found_.differences.front());
    if (!found_.port_failure)
      text_ += movement_difference_rows(check_, style_) + ground_rows(found_.ground, style_);
    write_senders();
    write_spread();
    write_caveats();
    return std::move(text_);
  }

 private:
  void row(std::string_view label, const std::string& text) {
    if (!text.empty()) text_ += labelled_row(label, text);
  }

  void write_parts() {
    text_ += '\n';
    for (const capture_check::CaptureCheck::Part& part : check_.parts) {
      const std::string_view verdict = part.error.empty() ? name_of(part.findings.verdict()) : "unreadable";
      text_ += fmt::format("  {:<13} {}: {}\n", verdict, printable(part.capture),
                           part.error.empty() ? part.findings.summary() : printable(part.error));
    }
    text_ += '\n';
  }

  void write_first(const capture_check::EvidenceDifference& first) {
    const capture_check::Question& question = first.question;
    row("first", fmt::format("the {} in frame {} of {}{}", name_of(question.kind), question.frame,
                             printable(first.capture),
                             found_.visits > 1 ? fmt::format(", visit {}", first.visit.number) : ""));
    row("keys",
        fmt::format("{} (frame {})", keys_in_words(question.sent, first.numbering), question.keys_frame));
    std::string inputs;
    for (const std::string& line : first.inputs) inputs += (inputs.empty() ? "" : "\n") + line;
    row("input", inputs);
    write_lines(first);
    if (found_.differing_in_keys() > 1) write_later();
    write_run_key_hint();
    text_ += '\n';
  }

  void write_lines(const capture_check::EvidenceDifference& first) {
    const CallLine::Form form{
        .hidden = ~first.expected.present, .marked = first.fields, .numbering = first.numbering};
    row("expected", CallLine(first.expected, form).text(style_, Tone::Good));
    if (first.kind == capture_check::EvidenceDifference::Kind::Changed) {
      row("actual", CallLine(*first.actual, form).marked_text(style_, Tone::Bad));
    } else {
      row("actual", missing_answer(first));
    }
  }

  void write_later() {
    std::string_view label = "differ";
    for (const capture_check::EvidenceKind kind : capture_check::kKindsOfKeys) {
      if (found_[kind].differ > 0)
        row(std::exchange(label, ""), fmt::format("{}: {}", capture_check::kEvidenceRows[raw(kind)].plural,
                                                  worst_activities(found_[kind], style_)));
    }
  }

  void write_run_key_hint() {
    const auto suspect =
        std::ranges::find_if(found_.differences, [](const capture_check::EvidenceDifference& difference) {
          return difference.question.run_key_moved;
        });
    if (suspect == found_.differences.end()) return;
    row("hint",
        fmt::format(
            "the run key had moved by the MoveToState after the jump in frame {}. It sends no message,\n"
            "so it may have moved before that jump, and the core may be right there",
            suspect->question.frame));
  }

  void write_spread() {
    const auto write = [&](std::string_view label, const capture_check::Tally& tally) {
      std::vector<std::string> phrases;
      for (std::size_t activity = 0; activity < capture_check::kActivityCount; ++activity) {
        if (tally.matched_activities[activity] == 0) continue;
        phrases.push_back(fmt::format("{} {}", with_commas(tally.matched_activities[activity]),
                                      name_of(static_cast<capture_check::Activity>(activity))));
      }
      if (tally.matched > 0)
        row(label,
            fmt::format("{} matched:\n{}", with_commas(tally.matched), phrases_in_lines(phrases, style_)));
    };
    for (const capture_check::EvidenceKind kind : capture_check::kKindsOfKeys)
      write(capture_check::kEvidenceRows[raw(kind)].plural, found_[kind]);
    text_ += movement_count_rows(found_.movement, style_);
    if (found_.compared() > 0) row("not shown", phrases_in_lines(found_.unseen_play(), style_));
  }

  void write_senders() {
    std::string_view label = "sender";
    for (const capture_check::SenderBreach& breach : check_.breaches) {
      text_ += style_.prose_row(
          std::exchange(label, ""),
          fmt::format("the {} breaks {} in frame {}{}{}: {}", name_of(breach.side), breach.rule->name,
                      breach.first.frame, which_capture(check_, breach.first.capture),
                      breach.exceptions > 1
                          ? fmt::format(", and {}", counted(breach.exceptions - 1, "more time"))
                          : "",
                      breach.first.fault));
    }
    if (const capture_check::SenderBreach* suspect = check_.suspect()) {
      row("", fmt::format("Retail does not send that, so the suspect is the {}, and not the core.",
                          name_of(suspect->side)));
    } else if (found_.differing() > found_.ground.differ && check_.engine == kCoreName) {
      row(std::exchange(label, ""),
          "If the client or the server is not retail's, suspect it before the core.");
    }
    if (label.empty()) row("", "More: acreplay audit " + printable(shell_word(check_.name)));
  }

  std::string of_visits(std::uint64_t count) const {
    return found_.visits > 1
               ? fmt::format(" ({} of {} visits)", with_commas(count), with_commas(found_.visits))
               : "";
  }

  void write_caveats() {
    if (found_.visits > 1) row("visits", with_commas(found_.visits) + ", summed; --client picks one");
    if (found_.of_ace > 0) {
      row("ACE", "the server is ACE" + of_visits(found_.of_ace) +
                     ", which works out its echoes in a simpler way than retail.\n"
                     "Correct code differs from them in long jumps, autorun and raw speeds.\nJumps and "
                     "movement come from the client, and still count");
    }
  }

  const capture_check::CaptureCheck& check_;
  const capture_check::Findings& found_;
  const TerminalStyle& style_;
  std::string text_;
};

std::string json_key(std::string_view words) {
  std::string key(words);
  std::ranges::replace(key, ' ', '_');
  return key;
}

Json counts_json(const auto& findings) {
  Json json;
  for (const capture_check::EvidenceRow& row : capture_check::kEvidenceRows) {
    if (!findings.offers(row.kind)) continue;
    const auto [matched, differ, cannot_tell] = findings.counts(row.kind);
    json[std::string(row.name)] = {{"matched", matched}, {"differ", differ}, {"cannot_tell", cannot_tell}};
  }
  return json;
}

Json reasons_json(const capture_check::Tally& tally) {
  Json json;
  for (std::uint8_t reason = 0; reason < capture_check::kCannotTellCount; ++reason) {
    json[json_key(name_of(capture_check::CannotTell{reason}))] = tally.cannot_tell_frames[reason].size();
  }
  return json;
}

Json frames_json(const capture_check::Tally& tally) {
  Json json;
  for (std::uint8_t reason = 0; reason < capture_check::kCannotTellCount; ++reason) {
    json[json_key(name_of(capture_check::CannotTell{reason}))] = tally.cannot_tell_frames[reason];
  }
  return json;
}

Json spread_json(const capture_check::Tally& tally) {
  Json json;
  for (std::uint8_t activity = 0; activity < capture_check::kActivityCount; ++activity) {
    json[json_key(name_of(capture_check::Activity{activity}))] = tally.matched_activities[activity];
  }
  return json;
}

Json for_echoes_and_jumps(const auto& findings, Json (*render)(const capture_check::Tally&)) {
  Json json;
  for (const capture_check::EvidenceKind kind : capture_check::kKindsOfKeys)
    json[std::string(name_of(kind))] = render(findings[kind]);
  return json;
}

Json difference_json(const capture_check::EvidenceDifference& difference) {
  return {{"expected", call_json(difference.expected)},
          {"actual", call_json(difference.actual)},
          {"fields", field_names(Function::Interp, difference.fields)},
          {"kind", name_of(difference.question.kind)},
          {"capture", difference.capture},
          {"visit", difference.visit.number},
          {"frame", difference.question.frame},
          {"keys_frame", difference.question.keys_frame},
          {"inputs", difference.inputs},
          {"repeated", difference.kind == capture_check::EvidenceDifference::Kind::Repeated},
          {"run_key_moved", difference.question.run_key_moved}};
}

Json part_json(const capture_check::CaptureCheck::Part& part) {
  if (!part.error.empty()) return {{"name", part.capture}, {"error", part.error}};
  return {{"name", part.capture},
          {"verdict", name_of(part.findings.verdict())},
          {"checks", counts_json(part.findings)},
          {"cannot_tell_frames", for_echoes_and_jumps(part.findings, frames_json)}};
}

}  // namespace

std::string keys_in_words(const capture_check::KeysSent& sent, Numbering numbering) {
  std::string text;
  for (const from_capture::AxisKey& key : sent.keys.axes) {
    if (!key.active()) continue;
    const std::string_view name = motion_name(key.command, numbering);
    text += text.empty() ? "" : " + ";
    text += name.empty() ? fmt::format("0x{:08X}", raw(key.command)) : std::string(name);
    if (key.speed != 1) text += fmt::format(" at {}", key.speed);
    if (key.hold_key != HoldKey::Invalid)
      text += sent.keys.runs(key) ? " (hold key Run)" : " (hold key None)";
  }
  return fmt::format("{}, {} the run key{}{}", text.empty() ? "no key" : text,
                     sent.keys.run ? "with" : "without", sent.on_ground ? "" : ", in the air",
                     sent.long_jump ? ", charging a long jump" : "");
}

std::string missing_answer(const capture_check::EvidenceDifference& difference) {
  return fmt::format(
      "{} Interp line with id={:08x}; each probe_interp must write exactly one",
      difference.kind == capture_check::EvidenceDifference::Kind::Missing ? "no" : "more than one",
      difference.question.id);
}

std::string detail_rows(const capture_check::CaptureCheck& check, const TerminalStyle& style) {
  return CaptureCheckText(check, style).render();
}

void add_details(const capture_check::CaptureCheck& check, Json& json) {
  const capture_check::Findings& found = check.total;
  json.update({{"first", found.differences.empty() ? first_movement_json(found.movement)
                                                   : difference_json(found.differences.front())},
               {"checks", counts_json(found)},
               {"movement", movement_json(found.movement)},
               {"pace", pace_json(found.movement)},
               {"reasons", for_echoes_and_jumps(found, reasons_json)},
               {"spread", for_echoes_and_jumps(found, spread_json)},
               {"compared_with", found.recorded_from()},
               {"engine", check.engine},
               {"visits", {{"all", found.visits}, {"ace", found.of_ace}, {"mid_play", found.in_mid_play}}},
               {"move_to_states",
                {{"sent", found.keys_sent}, {"paired", found.keys_paired}, {"stale", found.keys_stale}}},
               {"unusable_messages", found.unusable},
               {"skipped_fields", field_names(Function::Interp, found.unreported_fields)},
               {"differences", Json::array()}});
  for (const capture_check::EvidenceDifference& difference : found.differences)
    json["differences"].push_back(difference_json(difference));
  for (const capture_check::GroundMiss& miss : found.ground.misses)
    json["ground_misses"].push_back(ground_miss_json(miss));
  if (json["first"].is_null() && json.contains("ground_misses"))
    json["first"] = json["ground_misses"].front();
  json["sender_breaks"] = Json::array();
  for (const capture_check::SenderBreach& breach : check.breaches) {
    json["sender_breaks"].push_back({{"name", breach.rule->name},
                                     {"side", name_of(breach.side)},
                                     {"exceptions", breach.exceptions},
                                     {"first_frame", breach.first.frame},
                                     {"suspect", breach.explains_difference}});
  }
  for (const capture_check::CaptureCheck::Part& part : check.parts)
    json["captures"].push_back(part_json(part));
  const std::string reproduction = found.first_reproduction();
  if (!reproduction.empty()) json["reproduction"] = reproduction;
}

}  // namespace acreplay::check_report
