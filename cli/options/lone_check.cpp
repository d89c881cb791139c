#include "cli/options/lone_check.h"

#include <filesystem>

#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_reader.h"
#include "harness/diff/folders.h"
#include "harness/suite/run_info.h"
#include "reports/run/case_record.h"

namespace acreplay::cli {
namespace {

// A log that came through a pipe cannot be read again.
std::string readable_evidence(const LoneCheck& lone, const TempDir& scratch) {
  if (lone.expected == nullptr) return lone.input->path();
  std::error_code ignored;
  if (lone.evidence != "-" && std::filesystem::is_regular_file(lone.evidence, ignored)) return lone.evidence;
  write_file(scratch / "evidence", canonical_text(*lone.expected) + "# Read from a pipe.\n");
  return scratch / "evidence";
}

CasePlan plan_of(const LoneCheck& lone, const std::string& evidence) {
  const CompareOption& compare = *lone.compare;
  const CaseSettings settings{.compare = {compare.level, compare.rules, {}, compare.only, compare.ignore},
                              .object = compare.object,
                              .traced = compare.traced};
  const Case files{.name = lone.evidence,
                   .input = lone.input != nullptr ? lone.input->path() : evidence,
                   .evidence = evidence,
                   .settings = settings};
  return {files, compare_options_of(settings, ""), lone.data};
}

// The trace outlives the check.
std::shared_ptr<const Trace> borrowed(const Trace* trace) { return {std::shared_ptr<void>(), trace}; }

CaseResult result_of(const LoneCheck& lone, const CasePlan& plan, CaseCheck check) {
  CaseRun run(plan);
  run.origin = lone.expected != nullptr   ? origin_of(*lone.expected)
               : lone.scenario != nullptr ? CaseOrigin::Expectations
                                          : CaseOrigin::Retail;
  run.from_capture = kind_of(InputFile(plan.files.input)) == InputKind::Capture;
  if (lone.scenario != nullptr) run.scenario = *lone.scenario;
  if (lone.replay != nullptr) run.replay = *lone.replay;
  if (lone.recorded != nullptr) run.replay = Replay{.trace = *lone.recorded};
  run.checks.push_back(run.replay && run.replay->failure ? no_trace(*run.replay->failure) : std::move(check));
  CaseResult result = record_case(run);
  result.file = lone.input != nullptr ? lone.input->name() : lone.evidence;
  result.command = lone.command;
  return result;
}

// The comparison of folders keeps no traces, so they are read again.
CaseResult result_of_pair(const PairResult& pair, const CompareOption& option, const CompareOptions& how) {
  if (!pair.error.empty()) {
    return {
        .name = pair.name, .file = pair.expected_path, .status = CaseStatus::Error, .message = pair.error};
  }
  const Trace expected = read_trace(InputFile(pair.expected_path));
  const Trace actual = read_trace(InputFile(pair.actual_path));
  const LoneCheck lone{.command = "acreplay diff " + shell_word(pair.expected_path) + ' ' +
                                  shell_word(pair.actual_path) + option.as_arguments(),
                       .evidence = pair.expected_path,
                       .compare = &option,
                       .expected = &expected,
                       .recorded = &actual};
  CaseResult result = result_of(lone, plan_of(lone, pair.expected_path),
                                TraceCheck{borrowed(&expected), compare(expected, actual, how)});
  result.name = pair.name;
  return result;
}

}  // namespace

void keep_check(const StoreOption& store, const LoneCheck& lone, const Comparison& comparison) {
  keep_check(store, lone, TraceCheck{borrowed(lone.expected), comparison});
}

void keep_check(const StoreOption& store, const LoneCheck& lone, CaseCheck check) {
  if (!store.db) return;
  const TempDir scratch;
  const CasePlan plan = plan_of(lone, readable_evidence(lone, scratch));
  SuiteRun run{.info = start_run(lone.kind, store.label, store.commit),
               .results = {result_of(lone, plan, std::move(check))}};
  run.info.port = lone.port.value_or("");
  run.info.recorded = lone.recorded != nullptr ? lone.recorded->name : "";
  note_data(run.info, {&plan, 1});
  keep_run(Store::open_or_create(*store.db), run);
}

void keep_folder_diff(const StoreOption& store, const FolderComparison& folders, const std::string& actual,
                      const CompareOption& option) {
  if (!store.db) return;
  SuiteRun run{.info = start_run("diff", store.label, store.commit)};
  run.info.recorded = actual;
  const CompareOptions how = option.load();
  for (const PairResult& pair : folders.pairs) run.results.push_back(result_of_pair(pair, option, how));
  keep_run(Store::open_or_create(*store.db), run);
}

}  // namespace acreplay::cli
