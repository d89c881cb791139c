// An outcome, for a person and for a script.
#pragma once

#include "harness/checks/dispatch.h"
#include "reports/text/json_text.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

// `next` is a command to paste.
std::string render_outcome(const checks::Outcome& outcome, const TerminalStyle& style = {},
                           const std::string& next = "");
// The outcome that decides, in full, and the others in short. There is at least one.
std::string render_checks(const checks::CheckRun& checks, const TerminalStyle& style = {},
                          const std::string& next = "");

// docs/reference/json.md lists the keys.
std::string checks_json(const checks::CheckRun& checks);

// These serve the reports of a whole run too.
std::string note_rows(std::span<const Note> notes, const TerminalStyle& style);
std::string rule_rows(const std::vector<RuleUse>& rules, const TerminalStyle& style);
Json excused_json(std::span<const Note> notes);
Json rule_uses_json(const std::vector<RuleUse>& rules);

}  // namespace acreplay::check_report
