#pragma once

#include "harness/suite/case_run.h"

namespace acreplay {

// A case's result. One that diverged has its report and, if it is `for_the_store`, the files that reproduce
// it.
CaseResult record_case(const CaseRun& run, bool for_the_store);

}  // namespace acreplay
