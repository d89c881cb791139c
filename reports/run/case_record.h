#pragma once

#include "harness/suite/case_run.h"

namespace acreplay {

// A case's result. For one that diverged, with its report and the files that reproduce it.
CaseResult record_case(const CaseRun& run);

}  // namespace acreplay
