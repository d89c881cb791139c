#pragma once

#include <variant>

#include "harness/catalogue/catalogue.h"
#include "harness/checks/audit/audit.h"
#include "harness/checks/capture/check_capture.h"
#include "harness/checks/expect/expectations.h"
#include "harness/checks/log/log_check.h"
#include "harness/checks/log_in_capture/check_log_in_capture.h"
#include "harness/checks/transitions/check_table.h"

namespace acreplay::checks {

// What a check compared with, the strongest kind first.
enum class ComparedWith : std::uint8_t {
  Retail,  // A recording of the retail client, or of an official server.
  Reference,
  Blessed,
  Unstated,      // A trace that does not say where it comes from.
  OtherServer,   // A capture of ACE, or of a server that is not known.
  ClientLog,     // Some client's own lines.
  Core,          // The built-in core's run of the same scenario.
  Expectations,  // The scenario's own `expect` and `forbid` lines.
  SenderRules,   // What retail is known to send.
  None,
};
inline constexpr std::array<std::string_view, 10> kComparedWithNames{
    "retail",     "reference", "blessed",      "unstated",     "other_server",
    "client_log", "core",      "expectations", "sender_rules", "none"};
inline std::string_view name_of(ComparedWith compared_with) { return kComparedWithNames[raw(compared_with)]; }

ComparedWith compared_with_of(const SideSummary& side);

// One side's call at the first divergence.
struct DivergentCall {
  std::uint32_t line = 0;  // In that side's trace; 0 if the side has none there.
  std::string text;
};

struct FirstDifference {
  std::string cause;             // Equal for divergences that likely have one cause, in any case and any run.
  std::string words;             // What differs here, in one line.
  std::uint32_t input_line = 0;  // The scenario's line that led to it; 0 if that is not known.
  DivergentCall expected, actual;
  const catalogue::RetailRule* rule = nullptr;  // That it breaks, where that can be told.
  std::optional<std::uint32_t> tick;
};

// A trace, and its comparison with a replay or another trace.
struct TraceCheck {
  std::shared_ptr<const Trace> expected, actual;
  Comparison comparison;
  Explanation explanation;
};

// What every check comes to, and all that its verdict rests on.
struct Outcome {
  std::string summary;          // "418 calls compared, and none differs".
  std::string subject;          // The file that a report is headed by, if one side is a file.
  std::string tested, against;  // "the built-in core"; "a retail recording".
  std::string evidence;         // The name of the file that was compared with, if there is one.
  ComparedWith compared_with = ComparedWith::None;
  std::uint64_t compared = 0, edits = 0;

  std::optional<FirstDifference> first;
  std::optional<PortFailure> failure;  // Then it is `first`.

  std::vector<Note> notes;
  std::vector<RuleUse> rules;
  Selection lacking;             // What the tested side does not show.
  std::string why_inconclusive;  // With what to do about it.
  bool is_skipped = false;  // Nothing was compared, for a reason that the user chose or the port declared.

  // What only one kind of check has to tell. No verdict depends on it.
  std::variant<std::monostate, TraceCheck, expect::ExpectationReport, capture_check::CaptureCheck,
               log_check::LogCheck, log_in_capture::LogInCapture, audit::Audit, transitions::TableCheck>
      details;

  // The one place where a verdict is made: a match needs something compared, and nothing left unchecked.
  Verdict verdict() const {
    if (first) return Verdict::Diverged;
    return compared > 0 && why_not_a_match().empty() ? Verdict::Match : Verdict::Inconclusive;
  }

  std::string why_not_a_match() const {
    const Note* unchecked = find_note(notes, Note::Kind::Unchecked);
    return unchecked != nullptr ? "not checked: " + unchecked->text() : why_inconclusive;
  }
};

// Each search's findings as an outcome.
Outcome outcome_of(TraceCheck check);
Outcome outcome_of(log_in_capture::LogInCapture check);
Outcome outcome_of(log_check::LogCheck check);
Outcome outcome_of(capture_check::CaptureCheck check);
Outcome outcome_of(expect::ExpectationReport report);
Outcome outcome_of(audit::Audit audit);
Outcome outcome_of(transitions::TableCheck check);

Outcome skipped_outcome(ComparedWith compared_with, const std::string& reason);

// A port that fails has diverged, whatever it printed before.
void take_failure(Outcome& outcome, const PortFailure& failure);

}  // namespace acreplay::checks
