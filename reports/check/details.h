// What only one kind of check has to tell. All else of an outcome is rendered once, in check_report.h.
#pragma once

#include "reports/check/brief.h"
#include "reports/text/json_text.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

inline Brief brief_of(std::monostate /*none*/, const TerminalStyle& /*style*/) { return {}; }
Brief brief_of(const checks::TraceCheck& check, const TerminalStyle& style);
Brief brief_of(const log_in_capture::LogInCapture& check, const TerminalStyle& style);
Brief brief_of(const log_check::LogCheck& check, const TerminalStyle& style);
Brief brief_of(const capture_check::CaptureCheck& check, const TerminalStyle& style);
Brief brief_of(const audit::Audit& audit, const TerminalStyle& style);
Brief brief_of(const transitions::TableCheck& check, const TerminalStyle& style);
Brief brief_of(const expect::ExpectationReport& report, const TerminalStyle& style);

// Rows that stand between a long report's first lines and its account of what was not compared.
inline std::string detail_rows(std::monostate /*none*/, const TerminalStyle& /*style*/) { return ""; }
std::string detail_rows(const checks::TraceCheck& check, const TerminalStyle& style);
std::string detail_rows(const log_in_capture::LogInCapture& check, const TerminalStyle& style);
std::string detail_rows(const log_check::LogCheck& check, const TerminalStyle& style);
std::string detail_rows(const capture_check::CaptureCheck& check, const TerminalStyle& style);
std::string detail_rows(const audit::Audit& audit, const TerminalStyle& style);
std::string detail_rows(const transitions::TableCheck& check, const TerminalStyle& style);
std::string detail_rows(const expect::ExpectationReport& report, const TerminalStyle& style);

// `first`, and the keys that only this kind has.
inline void add_details(std::monostate /*none*/, Json& /*json*/) {}
void add_details(const checks::TraceCheck& check, Json& json);
void add_details(const log_in_capture::LogInCapture& check, Json& json);
void add_details(const log_check::LogCheck& check, Json& json);
void add_details(const capture_check::CaptureCheck& check, Json& json);
void add_details(const audit::Audit& audit, Json& json);
void add_details(const transitions::TableCheck& check, Json& json);
void add_details(const expect::ExpectationReport& report, Json& json);

Brief comparison_brief(const Comparison& comparison, const Explanation& explanation,
                       const TerminalStyle& style);
std::string comparison_rows(const Comparison& comparison, const Explanation& explanation,
                            const TerminalStyle& style);
void add_comparison(const Comparison& comparison, const Explanation& explanation, Json& json);

std::string input_rows(const Explanation& explanation, const TerminalStyle& style);
// Of the first divergence: "walk.trace:12 and call 14 of the port".
std::string places_of_both(const Comparison& comparison);

// What may have caused a divergence, and how to pass over it.
std::string advice_rows(const Comparison& comparison, const Explanation& explanation,
                        const TerminalStyle& style);

// "WalkForward + TurnLeft, with the run key".
std::string keys_in_words(const capture_check::KeysSent& sent, Numbering numbering);
// Of a difference in which the port gave no Interp line, or several.
std::string missing_answer(const capture_check::EvidenceDifference& difference);

// The reports of a capture that are not on the ground.
std::string ground_rows(const capture_check::GroundFindings& found, const TerminalStyle& style);
std::string scenery_hint_row(const capture_check::GroundMiss& miss, const TerminalStyle& style);
Json ground_miss_json(const capture_check::GroundMiss& miss);

Json call_json(const std::optional<LoggedCall>& call);

}  // namespace acreplay::check_report
