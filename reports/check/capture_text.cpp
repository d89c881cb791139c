#include "reports/check/capture_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay {
namespace {

// Joins phrases with commas, and begins a new line before one that would not fit beside a label.
std::string phrases_in_lines(const std::vector<std::string>& phrases, const TerminalStyle& style) {
  constexpr std::size_t kLabelColumns = 14;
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

std::string keys_in_words(const KeysSent& sent, Numbering numbering) {
  std::string text;
  for (const AxisKey& key : sent.keys.axes) {
    if (!key.active()) continue;
    const std::string_view name = motion_name(key.command, numbering);
    text += text.empty() ? "" : " + ";
    text += name.empty() ? fmt::format("0x{:08X}", raw(key.command)) : std::string(name);
    if (key.speed != 1) text += fmt::format(" at {}", key.speed);
    if (key.hold_key != HoldKey::Invalid)
      text += sent.keys.runs(key) ? " (always running)" : " (never running)";
  }
  return fmt::format("{}, {} the run key{}{}", text.empty() ? "no key" : text,
                     sent.keys.run ? "with" : "without", sent.on_ground ? "" : ", in the air",
                     sent.long_jump ? ", charging a long jump" : "");
}

// The traits that a fault goes with: those of which the greatest share differs.
std::string worst_traits(const Tally& tally, const TerminalStyle& style) {
  std::vector<std::size_t> traits;
  for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
    if (tally.differing_traits[trait] > 0) traits.push_back(trait);
  }
  const auto judged = [&](std::size_t trait) {
    return tally.differing_traits[trait] + tally.matched_traits[trait];
  };
  std::ranges::stable_sort(traits, std::greater(), [&](std::size_t trait) {
    return static_cast<double>(tally.differing_traits[trait]) / static_cast<double>(judged(trait));
  });
  std::vector<std::string> phrases;
  phrases.reserve(traits.size());
  for (const std::size_t trait : traits) {
    phrases.push_back(fmt::format("{} of {} {}", with_commas(tally.differing_traits[trait]),
                                  with_commas(judged(trait)), name_of(static_cast<Trait>(trait))));
  }
  return phrases_in_lines(phrases, style);
}

class CaptureCheckText {
 public:
  CaptureCheckText(const CaptureCheck& check, const TerminalStyle& style)
      : check_(check), found_(check.total), style_(style) {}

  std::string render() && {
    text_ = fmt::format("{} {}: {}\n\n", style_.headline(check_.verdict()), printable(check_.name),
                        summary_of(found_));
    if (check_.parts.size() > 1) write_parts();
    if (found_.port_failure) row("failure", found_.port_failure->text());
    if (!found_.differences.empty() && !found_.port_failure) write_first(found_.differences.front());
    write_why();
    if (found_.compared() > 0)
      row("compared", fmt::format("{} with {}", printable(check_.engine), compared_with(found_)));
    write_spread();
    write_doubts();
    write_caveats();
    return std::move(text_);
  }

 private:
  void row(std::string_view label, const std::string& text) {
    if (!text.empty()) text_ += labelled_row(label, text);
  }

  // The cause, and under it the cure.
  void write_why() {
    std::string why = found_.why_inconclusive();
    if (const std::size_t cure = why.rfind("; "); cure != std::string::npos) why[cure + 1] = '\n';
    row("why", why);
  }

  void write_parts() {
    for (const CaptureCheck::Part& part : check_.parts) {
      const std::string_view verdict = part.error.empty() ? name_of(part.findings.verdict()) : "unreadable";
      text_ += fmt::format("  {:<13} {}: {}\n", verdict, printable(part.capture),
                           part.error.empty() ? summary_of(part.findings) : printable(part.error));
    }
    text_ += '\n';
  }

  void write_first(const EvidenceDifference& first) {
    const Question& question = first.question;
    row("first", fmt::format("the {} in frame {} of {}{}", name_of(question.kind), question.frame,
                             printable(first.capture),
                             found_.visits > 1 ? fmt::format(", visit {}", first.visit.number) : ""));
    row("keys",
        fmt::format("{} (frame {})", keys_in_words(question.sent, first.numbering), question.keys_frame));
    std::string inputs;
    for (const std::string& line : first.inputs) inputs += (inputs.empty() ? "" : "\n") + line;
    row("input", inputs);
    write_lines(first);
    if (found_.differing() > 1) write_later();
    write_run_key_hint();
    text_ += '\n';
  }

  // The two answers in columns, with the fields that differ marked and then named.
  void write_lines(const EvidenceDifference& first) {
    std::string expected, actual, marks;
    for (const std::size_t field : fields_in(first.expected.present)) {
      const auto word = [&](const LoggedCall& line) {
        const std::optional<FieldValue> value = line.field(field);
        return fmt::format("{}={}", field_name(Function::Interp, field),
                           value ? value_in_words(Function::Interp, field, *value, first.numbering) : "?");
      };
      const std::string left = word(first.expected), right = first.actual ? word(*first.actual) : "";
      const std::size_t width = std::max(left.size(), right.size());
      expected += fmt::format("{:<{}} ", left, width);
      actual += fmt::format("{:<{}} ", right, width);
      marks += std::string(width, (first.fields & field_bit(field)) != 0 ? '^' : ' ') + ' ';
    }
    row("expected", std::string(trim(expected)));
    if (first.kind == EvidenceDifference::Kind::Changed) {
      marks.erase(marks.find_last_not_of(' ') + 1);
      row("actual", std::string(trim(actual)) + "\n" + style_.paint(Tone::Bad, marks));
    } else {
      row("actual", fmt::format("{} Interp line with id={:08x}; each probe_interp must write exactly one",
                                first.kind == EvidenceDifference::Kind::Missing ? "no" : "more than one",
                                first.question.id));
    }
  }

  void write_later() {
    if (found_.echo.differ > 0) row("differ", "echoes: " + worst_traits(found_.echo, style_));
    if (found_.jump.differ > 0)
      row(found_.echo.differ > 0 ? "" : "differ", "jumps: " + worst_traits(found_.jump, style_));
  }

  void write_run_key_hint() {
    const auto suspect = std::ranges::find_if(found_.differences, [](const EvidenceDifference& difference) {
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
    const auto write = [&](std::string_view label, const Tally& tally) {
      std::vector<std::string> phrases;
      for (std::size_t trait = 0; trait < kTraitCount; ++trait) {
        if (tally.matched_traits[trait] == 0) continue;
        phrases.push_back(fmt::format("{} {}", with_commas(tally.matched_traits[trait]),
                                      name_of(static_cast<Trait>(trait))));
      }
      if (tally.matched > 0)
        row(label,
            fmt::format("{} matched:\n{}", with_commas(tally.matched), phrases_in_lines(phrases, style_)));
    };
    write("echoes", found_.echo);
    write("jumps", found_.jump);
    if (found_.compared() > 0) row("not shown", phrases_in_lines(unseen_play(), style_));
  }

  // What to play for a capture that says more.
  std::vector<std::string> unseen_play() const {
    const auto lacks = [](const Tally& tally, Trait trait) {
      return tally.matched_traits[raw(trait)] + tally.differing_traits[raw(trait)] == 0;
    };
    std::vector<std::string> unseen;
    for (std::uint8_t trait = 0; trait < kTraitCount; ++trait) {
      if (lacks(found_.echo, Trait{trait})) unseen.emplace_back(name_of(Trait{trait}));
    }
    if (lacks(found_.jump, Trait::RunningForward)) unseen.emplace_back("a running jump");
    if (lacks(found_.jump, Trait::Sidestepping)) unseen.emplace_back("a sideways jump");
    return unseen;
  }

  void write_doubts() {
    constexpr std::array<std::string_view, kDoubtCount> kMeanings{
        "it is not certain which keys came before", "the server was moving the player",
        "at a run rate that nothing else confirms", "the port does not report it"};
    std::string lines;
    for (const EvidenceKind kind : {EvidenceKind::Echo, EvidenceKind::Jump}) {
      const Tally& tally = kind == EvidenceKind::Echo ? found_.echo : found_.jump;
      for (std::uint8_t doubt = 0; doubt < kDoubtCount; ++doubt) {
        const std::vector<std::uint32_t>& frames = tally.doubted_frames[doubt];
        if (frames.empty()) continue;
        lines +=
            fmt::format("{}{}, {}: {}{}", lines.empty() ? "" : "\n",
                        counted(frames.size(), name_of(kind), kind == EvidenceKind::Echo ? "echoes" : ""),
                        name_of(Doubt{doubt}), kMeanings[doubt], first_frames(frames));
      }
    }
    row("not told", lines);
  }

  std::string first_frames(const std::vector<std::uint32_t>& frames) const {
    constexpr std::size_t kMostListed = 3;
    if (check_.parts.size() > 1) return {};
    std::string text = frames.size() > 1 ? " (frames " : " (frame ";
    for (std::size_t i = 0; i < std::min(frames.size(), kMostListed); ++i)
      text += fmt::format("{}{}", i > 0 ? ", " : "", frames[i]);
    return text + (frames.size() > kMostListed ? ", ...)" : ")");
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
                     ", so its echoes test ACE's shortcut, not retail.\n"
                     "A right core differs from it in long jumps, autorun and raw speeds. Jumps are still "
                     "the client's");
    }
    if (found_.in_mid_play > 0) {
      row("assumed",
          "play had begun" + of_visits(found_.in_mid_play) + ": the player is whoever gets the game events");
    }
    if (found_.unusable > 0) {
      row("damaged",
          counted(found_.unusable, "message") + " with an impossible number or a repeated order, left out");
    }
    if (found_.unreported_fields != 0) {
      row("skipped", "fields that the port does not report: " +
                         join_words(field_names(Function::Interp, found_.unreported_fields)));
    }
    if (found_.compared() > 0) {
      row("left out",
          "everything below the interpreter (links, queues, frames, the order of calls), and other objects;\n"
          "run rate, jump height and style are taken from the capture. No game data is used");
    }
  }

  const CaptureCheck& check_;
  const Findings& found_;
  const TerminalStyle& style_;
  std::string text_;
};

}  // namespace

std::string summary_of(const Findings& findings) {
  const std::uint64_t doubted = findings.echo.cannot_tell() + findings.jump.cannot_tell();
  if (findings.compared() + doubted == 0) return "no echo and no jump to compare";
  const auto both = [](std::uint64_t echoes, std::uint64_t jumps) {
    return counted(echoes, "echo", "echoes") + " and " + counted(jumps, "jump");
  };
  return fmt::format("{} matched, {}, {} cannot be told", both(findings.echo.matched, findings.jump.matched),
                     findings.differing() == 0 ? "none differs"
                                               : both(findings.echo.differ, findings.jump.differ) + " differ",
                     with_commas(doubted));
}

std::string compared_with(const Findings& findings) {
  if (findings.of_ace == 0 && findings.of_unknown_server == 0) return "a retail recording";
  if (findings.of_ace == findings.visits) return "a recording of an ACE server";
  if (findings.of_unknown_server == findings.visits) return "a recording of an unknown server";
  return "recordings of several kinds of server";
}

std::string render_capture_check(const CaptureCheck& check, const TerminalStyle& style) {
  return CaptureCheckText(check, style).render();
}

}  // namespace acreplay
