#include "harness/suite/case_run.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <future>

#include "decoders/io/input_kind.h"
#include "decoders/trace/trace_reader.h"
#include "harness/checks/log/port_inputs.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"

namespace acreplay {
namespace {

Warn warner_of(CaseRun& run) {
  return [&run](const std::string& warning) { run.warnings.push_back(warning); };
}

void note_origin(CaseRun& run, CaseOrigin origin) { run.origin = std::min(run.origin, origin); }

std::shared_ptr<const Trace> read_expected(CaseRun& run, const std::string& path) {
  auto trace = std::make_shared<const Trace>(read_trace(InputFile(path)));
  report_remarks(*trace, warner_of(run));
  note_origin(run, origin_of(*trace));
  return trace;
}

TraceCheck compare_with_replay(const CaseRun& run, std::shared_ptr<const Trace> expected) {
  CompareOptions options = run.plan->options;
  options.unsupported = run.replay->unsupported;
  options.stand_in_data = run.replay->stand_in_data;
  Comparison comparison = compare(*expected, run.replay->trace, options);
  return {std::move(expected), std::move(comparison)};
}

CaseCheck as_case_check(LogInCapture found) {
  const std::string& failure = found.comparison.failure;
  if (failure.empty()) return found;
  return NoTrace{"the port did not finish", failure.substr(0, failure.find('\n')), failure};
}

// Returns whether there is a trace to compare.
bool run_engine(CaseRun& run, Engine& engine) {
  run.replay = engine.run(*run.scenario, run.plan->data);
  if (const auto& failure = run.replay->failure) {
    run.checks.emplace_back(no_trace(*failure));
    return false;
  }
  if (const auto reason = run.replay->skip_reason()) run.skip_reason = *reason;
  return run.replay->unsupported_verbs.empty();
}

void check_port_on_log(CaseRun& run, const Trace& log, Engine& port) {
  PortInputs inputs = port_inputs_of(log, run.plan->data, run.plan->options);
  run.scenario = std::move(inputs.scenario);
  const auto expected = std::make_shared<const Trace>(inputs.in_place_of_log.value_or(log));
  if (inputs.in_place_of_log) {
    run.origin = CaseOrigin::Unstated;  // It is held to the built-in core, not to retail.
    for (const Note& note : inputs.notes) {
      run.warnings.push_back(log.name + (note.kind == Note::Kind::Assumed ? ": assumed: " : ": left out: ") +
                             note.text);
    }
  }
  if (run_engine(run, port)) run.checks.emplace_back(compare_with_replay(run, expected));
}

}  // namespace

NoTrace no_trace(const PortFailure& failure) { return {failure.signature(), failure.what, failure.text()}; }

CaseOrigin origin_of(const Trace& expected) {
  if (expected.is_retail()) return CaseOrigin::Retail;
  if (expected.origin == Origin::Reference) return CaseOrigin::Reference;
  return expected.origin == Origin::Blessed ? CaseOrigin::Blessed : CaseOrigin::Unstated;
}

CaseRunner::CaseRunner(const Subject& subject) : subject_(subject), engine_(make_engine(subject.engine)) {}

std::unique_ptr<CaseRun> CaseRunner::run(const CasePlan& plan) {
  const auto start = std::chrono::steady_clock::now();
  auto run = std::make_unique<CaseRun>(plan);
  try {
    make_checks(*run);
  } catch (const InputError& error) {
    run->error = error.what();
    run->checks.clear();
  }
  run->seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return run;
}

void CaseRunner::make_checks(CaseRun& run) {
  const Case& files = run.plan->files;
  run.from_capture = kind_of(InputFile(files.input)) == InputKind::Capture;
  std::vector<std::shared_ptr<const Trace>> expected;
  if (files.evidence) {
    const InputFile evidence(*files.evidence);
    if (kind_of(evidence) == InputKind::Capture) {
      check_capture(run, evidence);
    } else if (*files.evidence == files.input || run.from_capture) {
      check_log(run, *read_expected(run, *files.evidence));
    } else {
      expected.push_back(read_expected(run, *files.evidence));
    }
  }
  if (files.has_expected) expected.push_back(read_expected(run, files.expected));
  if (expected.empty() && files.evidence && (run.from_capture || files.evidence == files.input)) return;
  if (!replay_input(run)) return;

  for (std::shared_ptr<const Trace>& trace : expected)
    run.checks.emplace_back(compare_with_replay(run, std::move(trace)));
  if (!has_expectations(*run.scenario)) return;
  if (subject_.recorded) {
    run.skip_reason = "a recorded trace does not show which verb made which call, as expect lines need";
  } else {
    run.checks.emplace_back(check_expectations(*run.scenario, *run.replay, *engine_, run.plan->data));
  }
}

// Returns whether there is a trace to compare.
bool CaseRunner::replay_input(CaseRun& run) {
  const CasePlan& plan = *run.plan;
  run.scenario =
      load_scenario(InputFile(plan.files.input), {plan.data, plan.files.settings.client, warner_of(run)});
  if (has_expectations(*run.scenario)) note_origin(run, CaseOrigin::Expectations);
  if (subject_.recorded) {
    if (!plan.files.has_expected && !plan.files.evidence) {
      run.replay.emplace();
      return true;
    }
    read_recorded(run);
    return run.replay.has_value();
  }
  return run_engine(run, *engine_);
}

// DIR/X/NAME.trace, or else DIR/NAME.trace.
void CaseRunner::read_recorded(CaseRun& run) const {
  namespace fs = std::filesystem;
  const fs::path folder(*subject_.recorded), name(run.plan->files.name + ".trace");
  for (const fs::path& path : {folder / name, folder / name.filename()}) {
    if (std::error_code ignored; !fs::exists(path, ignored)) continue;
    run.replay =
        Replay{.trace = read_trace(InputFile(path.string())), .stand_in_data = run.plan->data.is_built_in()};
    run.replay->trace.is_program_output = true;
    report_remarks(run.replay->trace, warner_of(run));
    return;
  }
  const std::string message = "there is no " + (folder / name).string();
  run.checks.emplace_back(NoTrace{"no trace was recorded", message, message});
}

void CaseRunner::check_capture(CaseRun& run, const InputFile& capture) {
  run.from_capture = true;
  note_origin(run, CaseOrigin::Retail);
  if (subject_.recorded) {
    run.skip_reason = "a capture is checked by running a core on it, not from a recorded trace";
    return;
  }
  Engine* port = subject_.engine.port ? engine_.get() : nullptr;
  run.checks.emplace_back(
      check_captures(capture, {run.plan->files.settings.client, port, 1, warner_of(run)}));
}

// Alone, or in the capture that is the case's input.
void CaseRunner::check_log(CaseRun& run, const Trace& log) {
  const CasePlan& plan = *run.plan;
  Engine* port = subject_.engine.port ? engine_.get() : nullptr;
  if (subject_.recorded) {
    run.skip_reason = "a log with no scenario is checked by running a core, not from a recorded trace";
  } else if (run.from_capture) {
    const SourceOptions source{plan.data, plan.files.settings.client, warner_of(run)};
    run.checks.push_back(
        as_case_check(check_log_in_capture(log, InputFile(plan.files.input), source, plan.options, port)));
  } else if (port != nullptr && plan.files.has_expected) {
    run.skip_reason = "the port is held to the expected trace, and not to the log as well";
  } else if (port != nullptr) {
    check_port_on_log(run, log, *port);
  } else {
    run.checks.emplace_back(LogChecker(plan.data).check(log, plan.options));
  }
}

void run_cases(std::span<const CasePlan> plans, const Subject& subject, std::uint32_t jobs,
               const std::function<void(std::size_t index, const CaseRun& run)>& take) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    CaseRunner runner(subject);
    for (std::size_t index = next++; index < plans.size(); index = next++)
      take(index, *runner.run(plans[index]));
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < std::min<std::size_t>(jobs, plans.size()); ++i) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace acreplay
