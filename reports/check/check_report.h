// An outcome, for a person and for a script.
#pragma once

#include "harness/checks/dispatch.h"
#include "reports/text/json_text.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

// In full.
std::string render_outcome(const checks::Outcome& outcome, const TerminalStyle& style = {});
// The outcome that decides, and a line for each of the others. There is at least one.
// `command` is what led to them, to offer again with another option; or empty.
std::string render_checks(const checks::CheckRun& checks, const TerminalStyle& style = {},
                          Length length = Length::Full, const std::string& command = "");

// docs/reference/json.md lists the keys.
std::string checks_json(const checks::CheckRun& checks);

// These serve the reports of a whole run too.
std::string note_rows(std::span<const Note> notes, const TerminalStyle& style);
std::string rule_rows(const std::vector<RuleUse>& rules, const TerminalStyle& style);
Json excused_json(std::span<const Note> notes);
Json rule_uses_json(const std::vector<RuleUse>& rules);

}  // namespace acreplay::check_report
