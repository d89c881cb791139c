// Runs one case, or many at once.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "harness/checks/capture/check_capture.h"
#include "harness/checks/expect/expectations.h"
#include "harness/checks/log/log_check.h"
#include "harness/checks/log_in_capture/check_log_in_capture.h"
#include "harness/port/port_engine.h"
#include "harness/suite/case_plan.h"
#include "harness/suite/results.h"

namespace acreplay {

// What is tested.
struct Subject {
  EngineOptions engine;
  std::optional<std::string> recorded;  // A folder of traces written earlier, laid out as expected/ is.
};

// A trace, and its comparison with the replay.
struct TraceCheck {
  std::shared_ptr<const Trace> expected;
  Comparison comparison;
};

// The tested side gave no trace to compare.
struct NoTrace {
  std::string cause;
  std::string message;
  std::string details;
};

NoTrace no_trace(const PortFailure& failure);

using CaseCheck = std::variant<NoTrace, TraceCheck, ExpectationReport, CaptureCheck, LogCheck, LogInCapture>;

// All that came of one case. Its checks borrow its replay, so it stays where it is made.
struct CaseRun {
  explicit CaseRun(const CasePlan& its_plan) : plan(&its_plan) {}
  CaseRun(const CaseRun&) = delete;
  CaseRun& operator=(const CaseRun&) = delete;

  const CasePlan* plan;
  std::optional<Scenario> scenario;
  std::optional<Replay> replay;
  std::vector<CaseCheck> checks;  // All must hold.
  CaseOrigin origin = CaseOrigin::None;
  bool from_capture = false;
  std::string skip_reason;  // Why some check could not be made.
  std::string error;
  std::vector<std::string> warnings;
  double seconds = 0;
};

// Not for several threads at once.
class CaseRunner {
 public:
  explicit CaseRunner(const Subject& subject);

  // Bad input does not throw: it is the run's `error`.
  std::unique_ptr<CaseRun> run(const CasePlan& plan);

 private:
  void make_checks(CaseRun& run);
  bool replay_input(CaseRun& run);
  void read_recorded(CaseRun& run) const;
  void check_capture(CaseRun& run, const InputFile& capture);
  void check_log(CaseRun& run, const Trace& log);

  Subject subject_;
  std::unique_ptr<Engine> engine_;
};

// Hands each run, with its case's index, to `take`, from up to `jobs` threads at once.
void run_cases(std::span<const CasePlan> plans, const Subject& subject, std::uint32_t jobs,
               const std::function<void(std::size_t index, const CaseRun& run)>& take);

CaseOrigin origin_of(const Trace& expected);

}  // namespace acreplay
