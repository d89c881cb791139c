// The logs that the tests of this folder share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/trace_reader.h"
#include "harness/checks/log/log_check.h"
#include "harness/engine/engine.h"
#include "harness/sources/source.h"
#include "reports/check/check_report.h"
#include "tests/harness/checks/log/dressing.h"
#include "tests/support/program.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {

// The seven hits that the acdream project recorded from the retail client.
inline std::string excerpt() { return read_bytes(source_path("examples/walk-to-run.log")); }

// The traces of the suite that the reference wrote.
inline const std::vector<Trace>& reference_traces() {
  static const std::vector<Trace> traces = [] {
    std::vector<Trace> read;
    for (const std::string& path : files_under(source_path("expected"), ".trace")) {
      if (Trace trace = read_trace(InputFile(path)); trace.origin == Origin::Reference)
        read.push_back(std::move(trace));
    }
    return read;
  }();
  return traces;
}

// One for all tests, so that the tables' states are found once.
inline log_check::LogChecker& checker_with_data() {
  static log_check::LogChecker checker(GameData::load(standin_dat_path(), ignore_warning));
  return checker;
}

inline Trace trace_of(std::string_view scenario, const GameData& data = {}) {
  return run_on_core(sources::parse_scenario("made.scn", scenario, data), data).trace;
}

inline Lines all_lines(const Trace& trace, const Form& form) { return dressed(trace, form, 0, trace.size()); }

inline testing::AssertionResult raises_no_alarm(const log_check::LogCheck& check) {
  return check.first ? testing::AssertionFailure() << check_report::render_outcome(checks::outcome_of(check))
                     : testing::AssertionSuccess();
}

}  // namespace acreplay::test
