// A rule of retail's with its sources: beside a divergence, for `explain`, and as a page of the manual.
#pragma once

#include "harness/catalogue/catalogue.h"
#include "reports/text/json_text.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

// Two rows: what the rule says, and who says so.
std::string brief_rule_rows(const catalogue::RetailRule& rule, const TerminalStyle& style);
// The same, with both addresses and every witness.
std::string broken_rule_rows(const catalogue::RetailRule& rule, const TerminalStyle& style);

std::string render_rule(const catalogue::RetailRule& rule, const TerminalStyle& style);
std::string render_function(const catalogue::RetailFunction& function, const TerminalStyle& style);
std::string render_rule_list(const TerminalStyle& style);
std::string rules_as_markdown();

Json rule_json(const catalogue::RetailRule& rule);
// {"functions": [...], "rules": [...]}
std::string explanation_json_text(std::span<const catalogue::RetailFunction* const> functions,
                                  std::span<const catalogue::RetailRule* const> rules);

}  // namespace acreplay::check_report
