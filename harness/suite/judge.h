// From a case's checks to its status.
#pragma once

#include <string>

#include "harness/suite/case_run.h"

namespace acreplay {

// All but the divergence's words and the kept files, which are renderings.
CaseResult judge_case(const CaseRun& run);

Verdict verdict_of(const CaseCheck& check);

// The first check that diverged; null if none did.
const CaseCheck* deciding_check(const CaseRun& run);

// Of the calls, whatever their counters and spelling. A sign-off goes stale when it changes.
std::string hash_of_calls(const Trace& trace);

}  // namespace acreplay
