
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "decoders/io/text.h"
#include "reports/check/call_line.h"
#include "reports/check/details.h"

namespace acreplay::check_report {
namespace {

constexpr FieldMask kWhoAndWhen = field_bit(kObjectField) | field_bit(kTickField);

std::string place_of_call(const SideSummary& side, const std::optional<PlacedCall>& placed) {
  if (!placed) return "the end of " + printable(side.name);
  if (side.is_program_output) {
    const std::size_t number = placed->call.counter ? *placed->call.counter : placed->index + 1;
    return fmt::format("call {} of {}", number, printable(side.name));
  }
  return fmt::format("{}:{}", printable(side.name), placed->call.line);
}

class ComparisonPage {
 public:
  ComparisonPage(const Comparison& comparison, const Explanation& explanation, const TerminalStyle& style)
      : comparison_(comparison),
        explanation_(explanation),
        style_(style),
        numbering_(explanation.numbering) {}

  std::string divergence() && {
    if (comparison_.first) {
      visit_facts(explanation_);
      calls(*comparison_.first);
      differences(*comparison_.first);
      aftermath(comparison_.after);
    }
    if (comparison_.other_level) other_level(*comparison_.other_level);
    return std::move(page_);
  }

  std::string advice() && {
    prose("hint", explanation_.hint);
    offered_rule(comparison_.offered_rule);
    return std::move(page_);
  }

 private:
  void row(std::string_view label, const std::string& text) {
    if (!text.empty()) page_ += labelled_row(label, text);
  }

  void prose(std::string_view label, const std::string& text) { page_ += style_.prose_row(label, text); }

  void visit_facts(const Explanation& explanation) {
    page_ += input_rows(explanation, style_);
    prose("state", explanation.state);
    prose("queue", explanation.queue);
    prose("table", explanation.table_entry);
  }

  // The headline gives the object and the tick, so a call shows them only where they are others.
  CallLine::Form form_for(const Divergence& first) const {
    CallLine::Form form{
        .hidden = kWhoAndWhen, .most_columns = style_.text_columns(), .numbering = numbering_};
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
    const CallLine::Form form = form_for(first);
    if (first.last_agreed) {
      row("agreed",
          counted(first.agreed, "call") + (first.agreed == 1 ? "\n" : ", the last being\n") +
              style_.paint(Tone::Faint, CallLine(first.last_agreed->call, form).text({}, Tone::Faint)));
    }
    const auto show = [&](std::string_view label, const std::optional<PlacedCall>& placed, SideMarks marks) {
      row(label, placed ? marks.text_of(placed->call, first, form, style_) : "(no more calls)");
    };
    show("expected", first.expected, SideMarks::of_expected(first.kind));
    show("actual", first.actual, SideMarks::of_actual(first.kind));
  }

  void differences(const Divergence& first) {
    constexpr std::size_t kMostFieldRows = 3;
    if (first.kind != Divergence::Kind::Changed) {
      prose("what", first.in_words(numbering_));
    } else {
      const std::vector<std::size_t> fields = fields_in(first.fields);
      const std::vector<std::string_view> names = first.field_names();
      for (std::size_t i = 0; i < std::min(fields.size(), kMostFieldRows); ++i) {
        const bool is_label = names[i].size() <= kLabelColumns - 3;
        row(is_label ? names[i] : "field",
            (is_label ? "" : std::string(names[i]) + ' ') + first.change_of(fields[i], numbering_));
      }
      if (names.size() > kMostFieldRows) prose("also", join_words(std::span(names).subspan(kMostFieldRows)));
    }
    prose("where", places_of_both(comparison_));
  }

  void aftermath(const AfterDivergence& after) {
    if (after.differences == 0) return;
    std::string text;
    if (after.back_in_step) {
      const bool is_file = !comparison_.expected.is_program_output;
      text = fmt::format("the sides agree again from expected {} {}; ", is_file ? "line" : "call",
                         after.back_in_step->call.line);
    } else if (comparison_.first->kind != Divergence::Kind::Gap && comparison_.first->expected &&
               comparison_.first->actual) {
      text = "the sides never agree again; ";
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
      return prose(name_of(other.level),
                   fmt::format("all {} of state and results match, so this may be harmless",
                               counted(other.compared, "line")));
    }
    const Divergence& first = *other.first;
    const bool is_same_place = first.expected && comparison_.first->expected &&
                               first.expected->index == comparison_.first->expected->index;
    if (is_same_place && other.level == Level::Calls)
      return prose("calls", "all match up to here, so the fault is inside a call, or between two");
    if (is_same_place) return;
    prose(name_of(other.level),
          fmt::format("{} at {}: {}", other.level == Level::Calls ? "first differ" : "differs too, first",
                      place_of_call(comparison_.expected, first.expected), first.in_words(numbering_)));
  }

  void offered_rule(const std::string& rule) {
    constexpr std::ptrdiff_t kMostLines = 9;
    if (rule.empty()) return;
    if (std::ranges::count(rule, '\n') > kMostLines)
      return row("to accept", "the lines for a --rules file are long; --json has them");
    row("to accept", style_.paint(Tone::Faint,
                                  "# To pass over this, put these lines in a file for --rules. If it is a "
                                  "bug, begin with 'known':") +
                         '\n' + rule.substr(0, rule.size() - 1));
  }

  const Comparison& comparison_;
  const Explanation& explanation_;
  const TerminalStyle& style_;
  Numbering numbering_;
  std::string page_;
};

}  // namespace

std::string input_rows(const Explanation& explanation, const TerminalStyle& style) {
  std::size_t columns = 0;
  for (const Explanation::Step& step : explanation.inputs) columns = std::max(columns, step.place.size());
  std::string rows;
  for (const Explanation::Step& step : explanation.inputs)
    rows += style.prose_row(rows.empty() ? "input" : "",
                            fmt::format("{:<{}}  {}", step.place, columns, step.text));
  return rows;
}

std::string places_of_both(const Comparison& comparison) {
  return place_of_call(comparison.expected, comparison.first->expected) + " and " +
         place_of_call(comparison.actual, comparison.first->actual);
}

std::string comparison_rows(const Comparison& comparison, const Explanation& explanation,
                            const TerminalStyle& style) {
  return ComparisonPage(comparison, explanation, style).divergence();
}

std::string advice_rows(const Comparison& comparison, const Explanation& explanation,
                        const TerminalStyle& style) {
  return ComparisonPage(comparison, explanation, style).advice();
}

std::string detail_rows(const checks::TraceCheck& check, const TerminalStyle& style) {
  return comparison_rows(check.comparison, check.explanation, style);
}

}  // namespace acreplay::check_report
