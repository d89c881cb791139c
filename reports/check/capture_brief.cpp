#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "harness/checks/transitions/transition_words.h"
#include "reports/check/details.h"
#include "reports/check/game_words.h"
#include "reports/check/movement_details.h"

namespace acreplay::check_report {
namespace {

using capture_check::CaptureCheck, capture_check::EvidenceDifference;

std::string breach_in_words(const capture_check::SenderBreach& breach, const CaptureCheck& check) {
  return fmt::format("breaks {} in frame {}{}", breach.rule->name, breach.first.frame,
                     which_capture(check, breach.first.capture));
}

Brief brief_of_keys(const EvidenceDifference& first, const CaptureCheck& check, const TerminalStyle& style) {
  const capture_check::Question& question = first.question;
  const bool is_jump = question.kind == capture_check::EvidenceKind::Jump;
  const std::string rows =
      style.prose_row(
          "input",
          fmt::format(
              "frame {}{}{}: the player holds {}", question.keys_frame, which_capture(check, first.capture),
              check.total.visits > check.parts.size() ? fmt::format(", visit {}", first.visit.number) : "",
              keys_in_words(question.sent, first.numbering))) +
      labelled_row("where", fmt::format("frame {}, in {}", question.frame,
                                        is_jump ? "the client's jump" : "the server's echo of those keys"));
  if (first.kind != EvidenceDifference::Kind::Changed) {
    return {"the port does not tell how the player moves",
            rows + labelled_row("actual", missing_answer(first))};
  }
  const Divergence change{.expected = PlacedCall{0, first.expected},
                          .actual = PlacedCall{0, *first.actual},
                          .fields = first.fields};
  return {(is_jump ? "in a jump, " : "") + in_game_words(change, "the player", first.numbering),
          rows + both_sides_rows(change, first.numbering, style)};
}

Brief brief_of_group(movement::Group group, const CaptureCheck& check, const TerminalStyle& style) {
  const movement::GroupFindings& found = check.total.movement.groups[raw(group)];
  const movement::Miss& miss = *found.first_miss;
  return {fmt::format("{} never gets to the place and heading that the capture shows, in {} of {} of '{}'",
                      core_or_port(check.engine), with_commas(found.frames_off_path.size()),
                      counted(found.instances(), "instance"), row_of(group).words()),
          style.prose_row("input", fmt::format("frames {} to {}{}. {}", miss.instance.first_frame,
                                               miss.instance.last_frame, which_capture(check, miss.capture),
                                               row_of(group).story)) +
              labelled_row("expected", style.paint(Tone::Good, retail_pose_in_words(miss.instance.retail)) +
                                           " (metres and degrees, from where it began)") +
              labelled_row("actual", style.paint(Tone::Bad, miss.found)),
          own_data_hint_row(check, style)};
}

Brief brief_of_pace(movement::Pace pace, const CaptureCheck& check) {
  const std::vector<double>& paces = check.total.movement.paces[raw(pace)].paces;
  const double median = paths::median_of(paces);
  return {fmt::format("{} too {}", pace == movement::Pace::Turning ? "objects turn" : "the player runs",
                      median > 1 ? "slowly" : "fast"),
          labelled_row("input", counted(paces.size(), "movement") + " whose time the capture shows") +
              labelled_row("expected", "the same time as in the capture, within 8%") +
              labelled_row("actual", fmt::format("{:.3f} times as long, at the median", median))};
}

Brief brief_of_ground(const capture_check::GroundMiss& miss, const CaptureCheck& check,
                      const TerminalStyle& style) {
  return {"the player stands where the land would not let anybody stand",
          style.prose_row("input", fmt::format("frame {}{}: the player stands in {}", miss.frame,
                                               which_capture(check, miss.capture),
                                               transitions::words_of(miss.reported))) +
              style.prose_row("actual", miss.words()) + scenery_hint_row(miss, style)};
}

Brief brief_of_first(const CaptureCheck& check, const TerminalStyle& style) {
  using enum capture_check::Findings::First;
  const capture_check::Findings& found = check.total;
  switch (found.first()) {
    case Keys: return brief_of_keys(found.differences.front(), check, style);
    case Group: return brief_of_group(found.movement.differing_groups().front(), check, style);
    case Pace: return brief_of_pace(found.movement.differing_paces().front(), check);
    case Ground: return brief_of_ground(found.ground.misses.front(), check, style);
    case None: break;
  }
  return {};
}

}  // namespace

Brief brief_of(const CaptureCheck& check, const TerminalStyle& style) {
  const capture_check::Findings& found = check.total;
  Brief brief = brief_of_first(check, style);
  brief.amount = counted(found.compared(), "instance");
  brief.tested = core_or_port(check.engine);
  brief.remark = and_so_many_differ(found.differing());
  const std::string audit = "acreplay audit " + printable(shell_word(check.name));
  if (const capture_check::SenderBreach* suspect = check.suspect();
      suspect != nullptr && !brief.headline.empty()) {
    brief.last_rows +=
        style.prose_row("suspect", fmt::format("the {}, and not {}: it {}", name_of(suspect->side),
                                               brief.tested, breach_in_words(*suspect, check)));
    brief.headline = fmt::format("the {} seems to be at fault, for it sends what retail does not: {}",
                                 name_of(suspect->side), suspect->first.fault);
    brief.next = audit;
  } else if (!check.breaches.empty()) {
    const capture_check::SenderBreach& breach = check.breaches.front();
    brief.last_rows += style.prose_row("sender", fmt::format("the {} {}; see {}", name_of(breach.side),
                                                             breach_in_words(breach, check), audit));
  }
  if (found.of_ace > 0 && brief.next.empty()) {
    brief.last_rows += style.prose_row(
        "ACE", "the server is ACE, whose echoes differ from retail's in long jumps, autorun and raw speeds");
  }
  if (check.parts.size() > 1) {
    const auto differing = std::ranges::count_if(check.parts, [](const CaptureCheck::Part& part) {
      return part.findings.verdict() == Verdict::Diverged;
    });
    brief.last_rows +=
        labelled_row("captures", fmt::format("{}, with differences in {} (--verbose lists them)",
                                             with_commas(check.parts.size()),
                                             differing == 0 ? "none" : std::to_string(differing)));
  }
  return brief;
}

}  // namespace acreplay::check_report
