#include "harness/checks/outcome.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/transitions/transition_words.h"

namespace acreplay::checks {
namespace {

DivergentCall divergent_call(const std::optional<PlacedCall>& placed) {
  return placed ? DivergentCall{placed->call.line, call_text(placed->call)} : DivergentCall{};
}

FirstDifference difference_of(const Divergence& first, std::string words) {
  return {
      first.signature(), std::move(words),    0, divergent_call(first.expected), divergent_call(first.actual),
      nullptr,           first.subject().tick};
}

std::string moment_of(const Divergence& first) {
  std::string text = "call " + with_commas(first.agreed + 1);
  const LoggedCall& subject = first.subject();
  const LoggedCall& other = first.actual ? first.actual->call : subject;
  if (const auto tick = subject.tick ? subject.tick : other.tick) text += fmt::format(", tick {}", *tick);
  if (const auto object = subject.object ? subject.object : other.object)
    text += fmt::format(", object {:08x}", raw(*object));
  return text;
}

std::string summary_of(const Comparison& found) {
  const std::string level =
      found.level == Level::Calls ? "" : fmt::format(" at the level of {}", name_of(found.level));
  if (found.first)
    return "first divergence at " + moment_of(*found.first) + (level.empty() ? "" : "," + level);
  if (!found.why_inconclusive.empty()) return "nothing could be compared" + level;
  if (!found.matches())
    return fmt::format("{} compared{}, but some were left unchecked", counted(found.compared, "call"), level);
  const auto known = static_cast<std::size_t>(std::ranges::count_if(
      found.rules, [](const RuleUse& rule) { return rule.is_known_bug && rule.fired > 0; }));
  return fmt::format("{} compared{}, and none differs{}", counted(found.compared, "call"), level,
                     known == 0 ? "" : " but for " + counted(known, "known bug"));
}

Outcome outcome_of(const Comparison& found, const Explanation& explanation) {
  const SideSummary& file = found.actual.is_program_output ? found.expected : found.actual;
  Outcome outcome{.summary = summary_of(found),
                  .subject = file.is_program_output ? "" : file.name,
                  .tested = found.actual.name,
                  .against = std::string(found.expected.description()),
                  .evidence = found.expected.name,
                  .compared_with = compared_with_of(found.expected),
                  .compared = found.compared,
                  .edits = found.edits,
                  .notes = found.notes,
                  .rules = found.rules,
                  .why_inconclusive = found.why_inconclusive,
                  .is_skipped = found.is_skipped};
  if (!found.first) return outcome;
  outcome.first = difference_of(*found.first, found.first->in_words(explanation.numbering));
  if (!explanation.inputs.empty()) outcome.first->input_line = explanation.inputs.back().line;
  return outcome;
}

std::string summary_of(const log_check::LogCheck& check) {
  if (check.first) {
    const LoggedCall& line = check.first->logged;
    return fmt::format("the core cannot make the call in line {}{}", line.line,
                       line.object ? fmt::format(", object {:08x}", raw(*line.object)) : "");
  }
  if (check.compared() == 0) return "no line could be checked";
  return fmt::format("{} of its {} could be checked, and {}", with_commas(check.compared()),
                     counted(check.log.selected, "line"),
                     check.compared() == 1   ? "it matches"
                     : check.compared() == 2 ? "both match"
                                             : "they all match");
}

FirstDifference difference_of(const capture_check::EvidenceDifference& first, const std::string& summary) {
  std::string fields;
  for (const std::string_view name : field_names(Function::Interp, first.fields))
    fields += ' ' + std::string(name);
  return {fmt::format("{} differs:{}", name_of(first.question.kind),
                      fields.empty() ? " no single Interp" : fields),
          summary,
          first.question.frame,
          {first.question.frame, call_text(first.expected)},
          {0, first.actual ? call_text(*first.actual) : ""}};
}

FirstDifference difference_of(movement::Group group, const movement::Miss& miss, const std::string& summary) {
  const std::uint32_t frame = miss.instance.last_frame;
  return {fmt::format("movement differs: {}", movement::row_of(group).name),
          summary,
          frame,
          {frame, line_of(miss.instance.retail)},
          {0, miss.found}};
}

FirstDifference difference_of(const capture_check::GroundMiss& miss, const std::string& summary) {
  return {"a report is not on the ground",
          summary,
          miss.frame,
          {miss.frame, transitions::words_of(miss.reported)},
          {0, miss.words()}};
}

std::optional<FirstDifference> first_difference_in(const capture_check::Findings& found) {
  using enum capture_check::Findings::First;
  switch (found.first()) {
    case Keys: return difference_of(found.differences.front(), found.summary());
    case Group: {
      const movement::Group group = found.movement.differing_groups().front();
      return difference_of(group, *found.movement.groups[raw(group)].first_miss, found.summary());
    }
    case Pace:
      return FirstDifference{fmt::format("movement differs: {}",
                                         movement::kPaceNames[raw(found.movement.differing_paces().front())]),
                             found.summary()};
    case Ground: return difference_of(found.ground.misses.front(), found.summary());
    case None: break;
  }
  return std::nullopt;
}

}  // namespace

ComparedWith compared_with_of(const SideSummary& side) {
  if (side.is_retail) return ComparedWith::Retail;
  if (side.origin == Origin::Reference) return ComparedWith::Reference;
  if (side.origin == Origin::Blessed) return ComparedWith::Blessed;
  if (side.is_client_log) return ComparedWith::ClientLog;
  return side.is_program_output ? ComparedWith::Core : ComparedWith::Unstated;
}

Outcome outcome_of(TraceCheck check) {
  Outcome outcome = outcome_of(check.comparison, check.explanation);
  outcome.details = std::move(check);
  return outcome;
}

Outcome outcome_of(log_in_capture::LogInCapture check) {
  Outcome outcome = outcome_of(check.comparison, check.explanation);
  outcome.summary = printable(outcome.evidence) + ": " + outcome.summary;
  outcome.lacking = check.unsupported;
  if (check.port_failure) take_failure(outcome, *check.port_failure);
  outcome.details = std::move(check);
  return outcome;
}

Outcome outcome_of(log_check::LogCheck check) {
  Outcome outcome{.summary = printable(check.log.name) + ": " + summary_of(check),
                  .subject = check.log.name,
                  .tested = kCoreName,
                  .against = std::string(check.log.description()),
                  .evidence = check.log.name,
                  .compared_with = compared_with_of(check.log),
                  .compared = check.compared(),
                  .edits = check.differing,
                  .notes = check.notes,
                  .why_inconclusive = check.compared() == 0 ? "no line of the log could be compared" : ""};
  if (check.first)
    outcome.first = difference_of(check.first->as_divergence(), check.first->in_words(check.numbering));
  outcome.details = std::move(check);
  return outcome;
}

Outcome outcome_of(capture_check::CaptureCheck check) {
  const capture_check::Findings& found = check.total;
  Outcome outcome{.summary = printable(check.name) + ": " + found.summary(),
                  .subject = check.name,
                  .tested = check.engine,
                  .against = found.recorded_from(),
                  .compared_with = found.is_of_retail() ? ComparedWith::Retail : ComparedWith::OtherServer,
                  .compared = found.compared(),
                  .edits = found.differing(),
                  .notes = notes_on(check),
                  .why_inconclusive = found.why_inconclusive(),
                  .is_skipped = found.is_skipped()};
  if (found.skip_reason && outcome.compared > 0)
    outcome.summary += "; the port cannot be tested on echoes or jumps";
  outcome.lacking.fields.add(Function::Interp, found.unreported_fields);
  outcome.first = first_difference_in(found);
  if (const capture_check::SenderBreach* suspect = check.suspect(); suspect != nullptr && outcome.first) {
    const std::string blame =
        fmt::format("the suspect is the {}, which breaks {}", name_of(suspect->side), suspect->rule->name);
    outcome.summary += "; " + blame;
    outcome.first->words += "; " + blame;
  }
  if (found.port_failure) take_failure(outcome, *found.port_failure);
  outcome.details = std::move(check);
  return outcome;
}

Outcome outcome_of(expect::ExpectationReport report) {
  const std::size_t judged = report.held + report.unmet.size();
  Outcome outcome{
      .summary = fmt::format("{}: {} of {} held{}", printable(report.source.name), report.held,
                             counted(judged + report.skipped + report.unanswered, "expectation"),
                             report.skipped > 0 ? fmt::format(", {} skipped", report.skipped) : ""),
      .subject = report.source.name,
      .tested = report.tested,
      .against = report.expects_retail
                     ? "the scenario's expect lines, whose numbers are from a retail recording"
                     : "the scenario's own expect and forbid lines, not a recording",
      .compared_with = report.expects_retail ? ComparedWith::Retail : ComparedWith::Expectations,
      .compared = judged,
      .edits = report.unmet.size(),
      .notes = report.notes,
      .why_inconclusive =
          judged + report.unanswered == 0 && report.skipped > 0 ? report.notes.front().reason : "",
      .is_skipped = judged + report.unanswered == 0};
  if (!report.unmet.empty()) {
    const expect::UnmetExpectation& first = report.unmet.front();
    outcome.first = FirstDifference{first.signature(),
                                    fmt::format("'{}' does not hold: {}", first.text, first.found),
                                    first.line,
                                    {first.line, first.text},
                                    {0, first.found}};
  }
  if (report.failure) take_failure(outcome, *report.failure);
  outcome.details = std::move(report);
  return outcome;
}

Outcome outcome_of(audit::Audit audit) {
  Outcome outcome{.summary = printable(audit.name) + ": " + audit.summary(),
                  .subject = audit.name,
                  .tested = audit.senders(),
                  .against = "the rules of what retail sends",
                  .compared_with = ComparedWith::SenderRules,
                  .compared = audit.judged(),
                  .notes = audit.notes(),
                  .why_inconclusive = audit.why_inconclusive()};
  for (const audit::RuleResult& row : audit.rows(audit::RuleStatus::Fails)) {
    outcome.edits += row.tally->exceptions;
    if (outcome.first) continue;
    const sender::Breach& first = *row.tally->first;
    outcome.first =
        FirstDifference{fmt::format("the {} breaks {}", name_of(row.side), row.rule->name),
                        fmt::format("{}; frame {}: {}", audit.summary(), first.frame, first.fault),
                        first.frame,
                        {first.frame, std::string(row.rule->sentence)},
                        {first.frame, first.fault},
                        row.rule};
  }
  outcome.details = std::move(audit);
  return outcome;
}

Outcome outcome_of(transitions::TableCheck check) {
  const ComparedWith compared_with =
      compared_with_of({.origin = check.origin, .is_retail = check.origin == Origin::Retail});
  if (check.skip_reason) return skipped_outcome(compared_with, *check.skip_reason);
  constexpr std::array<std::string_view, 4> kAgainst{
      "a table that does not say where it comes from", "a retail recording",
      "the reference, which is not a recording", "a table that the built-in core wrote"};
  const std::string rows = counted(check.compared, "transition");
  Outcome outcome{
      .summary = printable(check.name) + ": " +
                 (check.differing > 0 ? fmt::format("{} of {} {}", with_commas(check.differing), rows,
                                                    check.differing == 1 ? "differs" : "differ")
                                      : rows + " compared, and none differs"),
      .subject = check.name,
      .tested = check.tested,
      .against = std::string(kAgainst[raw(check.origin)]),
      .evidence = check.name,
      .compared_with = compared_with,
      .compared = check.compared,
      .edits = check.differing,
      .notes = check.notes,
      .why_inconclusive = check.compared == 0 ? "it has no transition that can be compared" : ""};
  if (!check.differences.empty()) {
    const transitions::RowDifference& first = check.differences.front();
    outcome.first =
        FirstDifference{first.cause(),
                        printable(first.row.name) + ": " + first.words(),
                        first.row.line,
                        {first.row.line, transitions::columns_in_words(first.row.end, first.columns)},
                        {0, first.actual ? transitions::columns_in_words(*first.actual, first.columns) : ""},
                        first.rule ? &transitions::entry_of(*first.rule) : nullptr};
  }
  if (check.failure) take_failure(outcome, *check.failure);
  outcome.details = std::move(check);
  return outcome;
}

Outcome skipped_outcome(ComparedWith compared_with, const std::string& reason) {
  return {.summary = "nothing could be compared",
          .compared_with = compared_with,
          .why_inconclusive = reason,
          .is_skipped = true};
}

void take_failure(Outcome& outcome, const PortFailure& failure) {
  outcome.summary = failure.signature();
  outcome.first = FirstDifference{failure.signature(), failure.what};
  outcome.failure = failure;
  outcome.compared = outcome.edits = 0;
  outcome.notes.clear();
  outcome.why_inconclusive.clear();
}

}  // namespace acreplay::checks
