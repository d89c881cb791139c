// The short form of a report: a dozen lines for a divergence. --verbose gives the long one.
#pragma once

#include "harness/checks/outcome.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

// What one kind of check puts into it. All is printable.
struct Brief {
  std::string headline;   // What went wrong, in the game's words. Empty if nothing did.
  std::string rows;       // The input and both sides.
  std::string last_rows;  // They stand after those of the rule. A match may have them too.
  std::string amount;     // That was compared: "151 calls".
  std::string tested;     // If there is a shorter name for it than the outcome's.
  std::string remark;     // On what was compared: ", and 2 differ".
  std::string next;       // A command, if there is a better one than to ask for the long form.
};

// All its rows are in `rows`, with those of the rule.
Brief brief_of(const checks::Outcome& outcome, const TerminalStyle& style);

// For Brief's `remark` and `tested`.
std::string and_so_many_differ(std::uint64_t count);
std::string core_or_port(std::string_view engine);

struct SideLabels {
  std::string_view expected = "expected", actual = "actual";
};

// A row for each side, with only the fields that matter.
std::string both_sides_rows(const Divergence& first, Numbering numbering, const TerminalStyle& style,
                            SideLabels labels = {});

// "; excused: 5 differences by your rules and 2 floats (see --verbose)", to end the row `compared`.
std::string excuses_in_short(std::span<const Note> notes, std::span<const RuleUse> rules);

}  // namespace acreplay::check_report
