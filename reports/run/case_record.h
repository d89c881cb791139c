#pragma once

#include "harness/suite/case_run.h"

namespace acreplay::run_report {

// A case's result. One that diverged has its report and, if it is `for_the_store`, the files that reproduce
// it.
suite::CaseResult record_case(const suite::CaseRun& run, bool for_the_store);

}  // namespace acreplay::run_report
