// A run, as CI systems read it.
#pragma once

#include <string>

#include "harness/suite/results.h"

namespace acreplay::run_report {

// One `testcase` a case, with its folder as `classname`. A known failure is `skipped`.
std::string junit_xml(const suite::SuiteRun& run);

// For a job's summary page or a pull request.
std::string markdown_summary(const suite::SuiteRun& run);

// GitHub's workflow commands, one a line. Files are named from `workspace`, the top of the checkout.
std::string github_annotations(const suite::SuiteRun& run, const std::string& workspace);

}  // namespace acreplay::run_report
