// A comparison's verdict, and its first divergence on one screen.
#pragma once

#include <string>

#include "harness/checks/explanation.h"
#include "harness/diff/compare.h"
#include "reports/text/style.h"

namespace acreplay {

struct ReportContext {
  std::string title;  // What was checked, such as a case's name. It may be empty.
  Explanation explanation;
  std::string next;  // A command to paste. It may be empty.
};

std::string render_comparison(const Comparison& comparison, const TerminalStyle& style,
                              const ReportContext& context = {});

// One line: "MotionTableManager::add_to_queue: motion expected RunForward, got WalkForward".
std::string divergence_in_words(const Divergence& divergence, Numbering numbering = Numbering::Of2013);

// How often each rule fired, as rows of a report.
std::string render_rule_uses(const std::vector<RuleUse>& rules, const TerminalStyle& style);

}  // namespace acreplay
