#pragma once

#include "harness/checks/dispatch.h"
#include "harness/suite/suite.h"

namespace acreplay::suite {

// A case with its settings settled and its rules and data loaded.
struct CasePlan {
  Case files;
  checks::CheckPlan check;
  std::string data_hash;  // Empty for the stand-in, and until note_data() has set it.
};

// `given` are the command line's, which win over a case's, as those do over the suite's. `recorded` is a
// folder of traces to test, laid out as expected/ is. Throws InputError for a bad rules or data file; each is
// read once.
std::vector<CasePlan> plan_cases(const Suite& suite, std::vector<Case> cases,
                                 const checks::Settings& given = {},
                                 const std::optional<std::string>& recorded = {},
                                 const Warn& warn = ignore_warning);

// With no file and no data yet: for a check that is no suite's.
CasePlan plan_lone_case(const std::string& name, const checks::Settings& given);

// A case for each NAME.trace or NAME.log in either folder. A file's partner is the one at the same path, or
// else the only one of that name.
std::vector<CasePlan> plan_folder_pairs(const std::string& expected_folder, const std::string& actual_folder,
                                        const checks::Settings& given);

}  // namespace acreplay::suite
