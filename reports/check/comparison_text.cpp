#include "reports/check/comparison_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "reports/check/call_line.h"

namespace acreplay {
namespace {

constexpr std::size_t kLabelColumns = 12;
constexpr FieldMask kWhoAndWhen = field_bit(kObjectField) | field_bit(kTickField);

std::size_t text_columns(const TerminalStyle& style) {
  return std::max<std::size_t>(style.width, 60) - kLabelColumns;
}

// Breaks a paragraph at blanks. Its further lines are indented a little.
std::string wrapped(std::string_view text, std::size_t columns) {
  std::string result;
  for (std::size_t end = text.rfind(' ', columns); text.size() > columns && end != std::string_view::npos;
       end = text.rfind(' ', columns - 2)) {
    result.append(text.substr(0, end)).append("\n  ");
    text.remove_prefix(end + 1);
    if (text.size() <= columns - 2) break;
  }
  return result.append(text);
}

std::string field_change(const Divergence& divergence, std::size_t field, Numbering numbering) {
  const auto words = [&](const LoggedCall& call) {
    return value_in_words(call.function, field, *call.field(field), numbering);
  };
  return fmt::format("expected {}, got {}", words(divergence.expected->call), words(divergence.actual->call));
}

// "CMotionTable::DoObjectMotion of RunForward".
std::string call_in_words(const LoggedCall& call, Numbering numbering) {
  std::string text(info(call.function).name);
  const std::optional<std::size_t> motion = find_field(call.function, "motion");
  if (!motion || !call.field(*motion)) return text;
  return text + " of " + value_in_words(call.function, *motion, *call.field(*motion), numbering);
}

std::string place_of_call(const SideSummary& side, const std::optional<PlacedCall>& placed) {
  if (!placed) return "the end of " + printable(side.name);
  if (side.is_program_output) return fmt::format("call {} of {}", placed->index + 1, printable(side.name));
  return fmt::format("{}:{}", printable(side.name), placed->call.line);
}

std::string side_in_words(const SideSummary& side) {
  if (side.is_program_output && side.origin == Origin::Unstated) return printable(side.name);
  if (side.origin == Origin::Unstated && !side.is_debugger_log) return printable(side.name);
  return fmt::format("{} ({})", printable(side.name), side.description());
}

std::string how_often(std::uint64_t count) { return count == 1 ? "once" : counted(count, "time"); }

class ComparisonPage {
 public:
  ComparisonPage(const Comparison& comparison, const TerminalStyle& style, const ReportContext& context)
      : comparison_(comparison),
        style_(style),
        context_(context),
        numbering_(context.explanation.numbering) {}

  std::string render() {
    const std::string title = context_.title.empty() ? "" : printable(context_.title) + ": ";
    page_ = fmt::format("{} {}{}\n\n", style_.headline(comparison_.verdict), title, summary());
    prose("compared", side_in_words(comparison_.actual) + " with " + side_in_words(comparison_.expected));
    row("failure", comparison_.failure);
    if (comparison_.first) {
      circumstances(context_.explanation);
      calls(*comparison_.first);
      differences(*comparison_.first);
      aftermath(comparison_.after);
    }
    if (comparison_.other_level) other_level(*comparison_.other_level);
    prose("why", comparison_.why_inconclusive);
    notes("skipped", Note::Kind::Skipped);
    notes("left out", Note::Kind::LeftOut);
    notes("assumed", Note::Kind::Assumed);
    page_ += render_rule_uses(comparison_.rules, style_);
    prose("hint", context_.explanation.hint);
    offered_rule(comparison_.offered_rule);
    row("next", context_.next.empty() ? "" : style_.paint(Tone::Strong, printable(context_.next)));
    return page_;
  }

 private:
  void row(std::string_view label, const std::string& text) {
    if (!text.empty()) page_ += labelled_row(label, text);
  }
  void prose(std::string_view label, const std::string& text) {
    row(label, wrapped(text, text_columns(style_)));
  }

  std::string summary() const {
    const std::string level = comparison_.level == Level::Calls
                                  ? ""
                                  : fmt::format(" at the level of {}", name_of(comparison_.level));
    if (!comparison_.failure.empty()) return "the port did not finish";
    if (comparison_.verdict == Verdict::Inconclusive) return "nothing could be compared" + level;
    if (comparison_.first)
      return "first divergence at " + moment(*comparison_.first) + (level.empty() ? "" : "," + level);
    const auto known = static_cast<std::size_t>(std::ranges::count_if(
        comparison_.rules, [](const RuleUse& rule) { return rule.is_known_bug && rule.fired > 0; }));
    return fmt::format("{} compared{}, and none differs{}", counted(comparison_.compared, "call"), level,
                       known == 0 ? "" : " but for " + counted(known, "known bug"));
  }

  static std::string moment(const Divergence& first) {
    std::string text = "call " + with_commas(first.agreed + 1);
    const LoggedCall& subject = first.subject();
    const LoggedCall& other = first.actual ? first.actual->call : subject;
    if (const auto tick = subject.tick ? subject.tick : other.tick) text += fmt::format(", tick {}", *tick);
    if (const auto object = subject.object ? subject.object : other.object)
      text += fmt::format(", object {:08x}", raw(*object));
    return text;
  }

  void circumstances(const Explanation& explanation) {
    std::size_t columns = 0;
    for (const Explanation::Step& step : explanation.inputs) columns = std::max(columns, step.place.size());
    std::string_view label = "input";
    for (const Explanation::Step& step : explanation.inputs) {
      prose(std::exchange(label, ""), fmt::format("{:<{}}  {}", step.place, columns, step.text));
    }
    prose("state", explanation.state);
    prose("queue", explanation.queue);
    prose("table", explanation.table_entry);
  }

  // The headline gives the object and the tick, so a call shows them only where they are others.
  CallLine::Form form_for(const Divergence& first) const {
    CallLine::Form form{.hidden = kWhoAndWhen, .most_columns = text_columns(style_), .numbering = numbering_};
    const LoggedCall& subject = first.subject();
    for (const std::optional<PlacedCall>& placed : {first.last_agreed, first.expected, first.actual}) {
      if (!placed) continue;
      const LoggedCall& call = placed->call;
      if (call.counter)
        form.counter_columns = std::max(form.counter_columns, std::to_string(*call.counter).size() + 2);
      if (call.tick && subject.tick && call.tick != subject.tick) form.hidden &= ~field_bit(kTickField);
      if (call.object && subject.object && call.object != subject.object)
        form.hidden &= ~field_bit(kObjectField);
    }
    return form;
  }

  void calls(const Divergence& first) {
    CallLine::Form form = form_for(first);
    if (first.last_agreed) {
      row("agreed",
          counted(first.agreed, "call") + (first.agreed == 1 ? "\n" : ", the last being\n") +
              style_.paint(Tone::Faint, CallLine(first.last_agreed->call, form).text({}, Tone::Faint)));
    }
    const bool is_changed = first.kind == Divergence::Kind::Changed;
    form.marked = is_changed ? first.fields : 0;
    const auto show = [&](std::string_view label, const std::optional<PlacedCall>& placed, Tone tone,
                          bool is_marked) {
      if (!placed) return row(label, "(no more calls)");
      form.marks_name = is_marked && !is_changed;
      const CallLine line(placed->call, form);
      const bool has_carets = is_marked && (tone == Tone::Bad || first.kind == Divergence::Kind::Missing);
      row(label, line.text(style_, tone) + (has_carets ? '\n' + style_.paint(tone, line.marks()) : ""));
    };
    const bool is_cut = first.kind == Divergence::Kind::Cut;
    show("expected", first.expected, Tone::Good, !is_cut && first.kind != Divergence::Kind::Extra);
    show("actual", first.actual, Tone::Bad, !is_cut && first.kind != Divergence::Kind::Missing);
  }

  void differences(const Divergence& first) {
    constexpr std::size_t kMostFieldRows = 3;
    if (first.kind != Divergence::Kind::Changed) {
      prose("what", divergence_in_words(first, numbering_));
    } else {
      const std::vector<std::size_t> fields = fields_in(first.fields);
      const std::vector<std::string_view> names = first.field_names();
      for (std::size_t i = 0; i < std::min(fields.size(), kMostFieldRows); ++i) {
        const bool is_label = names[i].size() <= kLabelColumns - 3;
        row(is_label ? names[i] : "field",
            (is_label ? "" : std::string(names[i]) + ' ') + field_change(first, fields[i], numbering_));
      }
      if (names.size() > kMostFieldRows) prose("also", join_words(std::span(names).subspan(kMostFieldRows)));
    }
    prose("where", place_of_call(comparison_.expected, first.expected) + " and " +
                       place_of_call(comparison_.actual, first.actual));
  }

  void aftermath(const Aftermath& after) {
    if (after.differences == 0) return;
    std::string text;
    if (after.back_in_step) {
      const bool is_file = !comparison_.expected.is_program_output;
      text = fmt::format("back in step at expected {} {}; ", is_file ? "line" : "call",
                         after.back_in_step->call.line);
    } else if (comparison_.first->kind != Divergence::Kind::Cut && comparison_.first->expected &&
               comparison_.first->actual) {
      text = "never back in step; ";
    }
    text +=
        after.differences == 1 ? "no later difference" : counted(after.differences - 1, "later difference");
    text += fmt::format("; {} of {} match", with_commas(comparison_.matched),
                        counted(comparison_.compared, "call"));
    std::string tally;
    for (const auto& [count, word] :
         {std::pair(after.changed, "changed"), {after.missing, "missing"}, {after.extra, "extra"}}) {
      if (count > 0) tally += fmt::format("{}{} {}", tally.empty() ? "" : ", ", with_commas(count), word);
    }
    prose("after", text + " (" + tally +
                       (after.is_minimal ? ")" : "; too many to align exactly, so this may not be minimal)"));
  }

  void other_level(const OtherLevel& other) {
    if (!other.first) {
      return prose(
          name_of(other.level),
          fmt::format("the same in all {} of State, Hook, Result and Interp, so this may be harmless",
                      counted(other.compared, "line")));
    }
    const Divergence& first = *other.first;
    const bool is_same_place = first.expected && comparison_.first->expected &&
                               first.expected->index == comparison_.first->expected->index;
    if (is_same_place && other.level == Level::Calls)
      return prose("calls", "all agree up to here, so the fault is inside one, or between them");
    if (is_same_place) return;
    prose(name_of(other.level),
          fmt::format("{} at {}: {}", other.level == Level::Calls ? "first differ" : "differs too, first",
                      place_of_call(comparison_.expected, first.expected),
                      divergence_in_words(first, numbering_)));
  }

  void notes(std::string_view label, Note::Kind kind) {
    for (const Note& note : comparison_.notes) {
      if (note.kind == kind) prose(std::exchange(label, ""), note.text);
    }
  }

  void offered_rule(const std::string& rule) {
    constexpr std::ptrdiff_t kMostLines = 9;
    if (rule.empty()) return;
    if (std::ranges::count(rule, '\n') > kMostLines)
      return row("rule", "the one that would accept this is long; --json has it");
    row("rule", style_.paint(Tone::Faint,
                             "# To pass over this, put in a file for --rules ('known' if it is a bug):") +
                    '\n' + rule.substr(0, rule.size() - 1));
  }

  const Comparison& comparison_;
  const TerminalStyle& style_;
  const ReportContext& context_;
  Numbering numbering_;
  std::string page_;
};

}  // namespace

std::string render_comparison(const Comparison& comparison, const TerminalStyle& style,
                              const ReportContext& context) {
  return ComparisonPage(comparison, style, context).render();
}

std::string divergence_in_words(const Divergence& divergence, Numbering numbering) {
  const std::string call = call_in_words(divergence.subject(), numbering);
  const std::string more = divergence.run > 1 ? ", the first of " + counted(divergence.run, "call") : "";
  const auto excess = static_cast<std::uint64_t>(std::abs(divergence.cut_excess));
  switch (divergence.kind) {
    case Divergence::Kind::Missing: return call + " is missing" + more;
    case Divergence::Kind::Extra: return call + " is extra" + more;
    case Divergence::Kind::Replaced:
      return call_in_words(divergence.actual->call, numbering) + " stands in place of " + call;
    case Divergence::Kind::Cut:
      return fmt::format("{} comes {} {} than the counter says", call, counted(excess, "call"),
                         divergence.cut_excess > 0 ? "later" : "sooner");
    case Divergence::Kind::Changed: break;
  }
  const std::vector<std::size_t> fields = fields_in(divergence.fields);
  const Function function = divergence.subject().function;
  const bool motion_differs = field_name(function, fields.front()) == "motion";
  return fmt::format("{}: {} {}{}", motion_differs ? std::string(info(function).name) : call,
                     field_name(function, fields.front()),
                     field_change(divergence, fields.front(), numbering),
                     fields.size() > 1 ? " (and " + counted(fields.size() - 1, "more field") + ")" : "");
}

std::string render_rule_uses(const std::vector<RuleUse>& rules, const TerminalStyle& style) {
  std::string rows;
  for (const RuleUse& rule : rules) {
    const std::size_t columns = text_columns(style);
    if (rule.fired > 0 && rule.is_known_bug) {
      rows += labelled_row(
          "known bug",
          wrapped(fmt::format("{}, {}: {}", rule.name, how_often(rule.fired), rule.reason), columns));
    } else if (rule.fired > 0) {
      rows += labelled_row("accepted", fmt::format("{}, {}", rule.name, how_often(rule.fired)));
    } else {
      rows += labelled_row("unused",
                           style.paint(Tone::Doubtful, rule.name + " never fired") +
                               (rule.in_view ? ": is it still needed?" : "; its function was not compared"));
    }
  }
  return rows;
}

}  // namespace acreplay
