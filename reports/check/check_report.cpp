#include "reports/check/check_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "reports/check/details.h"
#include "reports/check/rule_report.h"

namespace acreplay::check_report {
namespace {

std::string how_often(std::uint64_t count) { return count == 1 ? "once" : counted(count, "time"); }

std::string against_in_words(const checks::Outcome& outcome) {
  const bool is_unlabelled_retail = outcome.compared_with == checks::ComparedWith::Retail &&
                                    outcome.against.find("retail") == std::string::npos;
  std::string against = outcome.against + (is_unlabelled_retail ? " of the retail client" : "");
  if (outcome.evidence.empty()) return against;
  return outcome.compared_with == checks::ComparedWith::Core ? outcome.evidence
                                                             : outcome.evidence + " (" + against + ')';
}

std::string advice_on(const checks::Outcome& outcome, const TerminalStyle& style) {
  return std::visit(
      [&](const auto& details) -> std::string {
        if constexpr (requires { details.comparison; })
          return advice_rows(details.comparison, details.explanation, style);
        return "";
      },
      outcome.details);
}

std::string next_row(const std::string& command, const TerminalStyle& style) {
  return command.empty() ? "" : labelled_row("next", style.paint(Tone::Strong, printable(command)));
}

std::string headline_row(const checks::Outcome& outcome, const Brief& brief, const TerminalStyle& style) {
  const std::string subject = outcome.subject.empty() ? "" : printable(outcome.subject) + ": ";
  return fmt::format("{} {}\n\n", style.headline(outcome.verdict()),
                     brief.headline.empty() ? outcome.summary : subject + brief.headline);
}

// To see all the differences of two traces.
std::string with_context(const checks::Outcome& outcome, const std::string& command) {
  const auto* check = std::get_if<checks::TraceCheck>(&outcome.details);
  const bool has_more = outcome.first && check != nullptr && check->comparison.alignment != nullptr;
  return has_more && !outcome.failure && !command.empty() ? command + " --context 20" : "";
}

// To watch the first difference of a lone capture. `view` takes the options of `check` and `audit`.
std::string with_viewer(const checks::Outcome& outcome, const std::string& command) {
  const auto* check = std::get_if<capture_check::CaptureCheck>(&outcome.details);
  const auto* audit = std::get_if<audit::Audit>(&outcome.details);
  const bool is_lone_capture =
      check != nullptr ? check->parts.size() <= 1 : audit != nullptr && audit->captures == 1;
  if (!is_lone_capture || !outcome.first || outcome.first->input_line == 0 || command.empty()) return "";
  const std::size_t arguments = command.find(' ', command.find(' ') + 1);
  return fmt::format("acreplay view{} --frame {}", command.substr(arguments), outcome.first->input_line);
}

std::string next_command(const checks::Outcome& outcome, const Brief& brief, const std::string& command) {
  if (!brief.next.empty()) return brief.next;
  if (outcome.first->rule != nullptr) return "acreplay explain " + std::string(outcome.first->rule->name);
  const std::string more = with_context(outcome, command);
  return !more.empty() || command.empty() ? more : command + " --verbose";
}

std::string tested_and_against(const checks::Outcome& outcome) {
  return printable(outcome.tested + " with " + against_in_words(outcome));
}

// A verdict that is no divergence rests on what was excused and assumed, so that is all listed.
std::string brief_report_on(const checks::Outcome& outcome, const TerminalStyle& style,
                            const std::string& others, const std::string& command) {
  const Brief brief = brief_of(outcome, style);
  std::string text = headline_row(outcome, brief, style);
  if (!outcome.first) {
    return text + style.prose_row("compared", outcome.tested.empty() ? "" : tested_and_against(outcome)) +
           brief.rows + style.prose_row("why", outcome.why_inconclusive) + note_rows(outcome.notes, style) +
           rule_rows(outcome.rules, style) + others;
  }
  text += brief.rows;
  if (const Note* unchecked = find_note(outcome.notes, Note::Kind::Unchecked))
    text += note_rows({unchecked, 1}, style);
  const std::string& tested = brief.tested.empty() ? outcome.tested : brief.tested;
  const std::string compared = tested == outcome.subject
                                   ? brief.amount + " with " + outcome.against
                                   : tested + " with " + outcome.against + ": " + brief.amount;
  if (!outcome.failure)
    text += style.prose_row(
        "compared", printable(compared) + brief.remark + excuses_in_short(outcome.notes, outcome.rules));
  return text + others + next_row(next_command(outcome, brief, command), style);
}

std::string full_report_on(const checks::Outcome& outcome, const TerminalStyle& style,
                           const std::string& others, const std::string& command) {
  const Brief brief = brief_of(outcome, style);
  std::string text = headline_row(outcome, brief, style);
  if (outcome.first && !outcome.failure) text += style.prose_row("summary", outcome.summary);
  if (!outcome.tested.empty()) text += style.prose_row("compared", tested_and_against(outcome));
  if (outcome.failure) text += labelled_row("failure", outcome.failure->text());
  // What a port printed before it ended shows how far it got. After a line that cannot be read, it would
  // mislead.
  if (!outcome.failure || outcome.failure->kind != PortFailure::Kind::Garbled)
    text += std::visit([&](const auto& details) { return detail_rows(details, style); }, outcome.details);
  // A rule about messages is among the details, with its breach.
  if (outcome.first && outcome.first->rule != nullptr && !outcome.first->rule->audit_facts)
    text += broken_rule_rows(*outcome.first->rule, style);
  text += style.prose_row("why", outcome.why_inconclusive) + note_rows(outcome.notes, style) +
          rule_rows(outcome.rules, style);
  if (outcome.failure) return text + others;
  return text + others + advice_on(outcome, style) +
         next_row(with_context(outcome, command) + with_viewer(outcome, command), style);
}

Json outcome_json(const checks::Outcome& outcome) {
  Json json{{"verdict", name_of(outcome.verdict())},
            {"compared", outcome.compared},
            {"edits", outcome.edits},
            {"first", nullptr},
            {"tested", outcome.tested},
            {"against", outcome.against},
            {"origin", name_of(outcome.compared_with)},
            {"excused", excused_json(outcome.notes)},
            {"rules", rule_uses_json(outcome.rules)}};
  for (const Note::Kind kind :
       {Note::Kind::LeftOut, Note::Kind::Assumed, Note::Kind::Skipped, Note::Kind::Unchecked}) {
    Json& texts = json[std::string(kNoteKindNames[raw(kind)])] = Json::array();
    for (const Note& note : outcome.notes) {
      if (note.kind == kind) texts.push_back(note.text());
    }
  }
  if (outcome.verdict() == Verdict::Inconclusive) json["why"] = outcome.why_not_a_match();
  if (outcome.failure) json["failure"] = outcome.failure->text();
  std::visit([&](const auto& details) { add_details(details, json); }, outcome.details);
  if (!json["first"].is_object() || !outcome.first) return json;
  const catalogue::RetailRule* rule = outcome.first->rule;
  json["first"]["headline"] = brief_of(outcome, {}).headline;
  json["first"].emplace("signature", outcome.first->cause);
  json["first"]["rule"] = rule != nullptr ? rule_json(*rule) : Json();
  if (rule != nullptr && json.contains("explanation")) json["explanation"].emplace("hint", rule->sentence);
  return json;
}

}  // namespace

std::string render_outcome(const checks::Outcome& outcome, const TerminalStyle& style) {
  return full_report_on(outcome, style, "", "");
}

std::string render_checks(const checks::CheckRun& checks, const TerminalStyle& style, Length length,
                          const std::string& command) {
  const bool lists_excuses = length == Length::Full || !checks.deciding().first;
  std::string others;
  for (const checks::Outcome& other : checks.outcomes) {
    if (&other == &checks.deciding() || (other.is_skipped && !lists_excuses)) continue;
    const std::string words = other.is_skipped
                                  ? "skipped: " + other.why_inconclusive
                                  : fmt::format("{}: {}, against {}", name_of(other.verdict()), other.summary,
                                                printable(against_in_words(other)));
    others += style.prose_row("also", words);
    if (lists_excuses) others += note_rows(other.notes, style) + rule_rows(other.rules, style);
  }
  return (length == Length::Full ? full_report_on : brief_report_on)(checks.deciding(), style, others,
                                                                     command);
}

// The keys are those of the first check; the verdict and the counts are of all.
std::string checks_json(const checks::CheckRun& checks) {
  Json json = outcome_json(checks.outcomes.front());
  if (checks.outcomes.size() == 1) return json_text(json);
  json.erase("why");
  const Json deciding = outcome_json(checks.deciding());
  for (const char* key : {"verdict", "first", "why", "failure"}) {
    if (deciding.contains(key)) json[key] = deciding[key];
  }
  json.update({{"compared", checks.total(&checks::Outcome::compared)},
               {"edits", checks.total(&checks::Outcome::edits)}});
  for (const checks::Outcome& other : std::span(checks.outcomes).subspan(1))
    json["also"].push_back(outcome_json(other));
  return json_text(json);
}

std::string note_rows(std::span<const Note> notes, const TerminalStyle& style) {
  using enum Note::Kind;
  std::string rows;
  for (const Note::Kind kind : {Unchecked, Skipped, CannotTell, LeftOut, Assumed}) {
    std::string_view label = kNoteKindLabels[raw(kind)];
    for (const Note& note : notes) {
      if (note.kind == kind) rows += style.prose_row(std::exchange(label, ""), printable(note.text()));
    }
  }
  return rows;
}

std::string rule_rows(const std::vector<RuleUse>& rules, const TerminalStyle& style) {
  std::string rows;
  for (const RuleUse& rule : rules) {
    if (rule.fired > 0 && rule.is_known_bug) {
      rows += style.prose_row("known bug",
                              fmt::format("{}, {}: {}", rule.name, how_often(rule.fired), rule.reason));
    } else if (rule.fired > 0) {
      rows += labelled_row("accepted", fmt::format("{}, {}", rule.name, how_often(rule.fired)));
    } else {
      rows += labelled_row("unused",
                           style.paint(Tone::Warning, rule.name + " never applied") +
                               (rule.in_view ? ": is it still needed?" : "; its function was not compared"));
    }
  }
  return rows;
}

Json excused_json(std::span<const Note> notes) {
  Json json = Json::array();
  for (const Note& note : notes) {
    if (!note.is_excuse()) continue;
    json.push_back({{"kind", kNoteKindNames[raw(note.kind)]},
                    {"reason", note.reason},
                    {"count", note.count == 0 ? Json() : Json(note.count)},
                    {"unit", note.count == 0 ? Json() : Json(note.unit)}});
  }
  return json;
}

Json rule_uses_json(const std::vector<RuleUse>& rules) {
  Json json = Json::array();
  for (const RuleUse& rule : rules) {
    json.push_back({{"name", rule.name},
                    {"kind", rule.is_known_bug ? "known" : "accept"},
                    {"reason", rule.reason},
                    {"fired", rule.fired}});
  }
  return json;
}

// A call of the core that is in no file has no line. `call` and `text` are the same.
Json call_json(const std::optional<LoggedCall>& call) {
  if (!call) return nullptr;
  const std::string text = call_text(*call);
  return {{"line", call->line == 0 ? Json() : Json(call->line)},
          {"function", call->name()},
          {"call", text},
          {"text", text}};
}

}  // namespace acreplay::check_report
