// Deciding which traces may become expected ones, and writing them.
#pragma once

#include <cstdint>
#include <string>

#include "harness/suite/case_run.h"

namespace acreplay::suite {

struct Blessing {
  enum class Kind : std::uint8_t { NotNeeded, Refused, New, Changed };

  Kind kind = Kind::NotNeeded;
  std::string why_refused;
  std::string text;  // Of the file that would be written.
  CaseRun run;

  // With the trace that it would replace; null for a new one.
  const Comparison* comparison() const;
};

// Runs the case, and again if there is something to offer. A case whose `expect` lines are all that it is
// compared with is offered a trace only if `even_with_expectations`.
Blessing consider_blessing(checks::Checker& checker, const CasePlan& plan, bool even_with_expectations);

void accept_blessing(const Blessing& blessing);

}  // namespace acreplay::suite
