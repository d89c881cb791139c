#include "cli/options/lone_check.h"

#include <filesystem>

#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/trace/call_text.h"
#include "harness/suite/run_info.h"
#include "reports/suite/case_record.h"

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

}  // namespace

void keep_check(const StoreOption& store, const LoneCheck& lone, const Comparison& comparison) {
  if (lone.replay != nullptr && lone.replay->failure)
    return keep_check(store, lone, no_trace(*lone.replay->failure));
  const std::shared_ptr<const Trace> borrowed(std::shared_ptr<void>(), lone.expected);
  keep_check(store, lone, TraceCheck{borrowed, comparison});
}

void keep_check(const StoreOption& store, const LoneCheck& lone, CaseCheck check) {
  if (!store.db) return;
  const TempDir scratch;
  const CasePlan plan = plan_of(lone, readable_evidence(lone, scratch));
  CaseRun run(plan);
  run.checks.push_back(std::move(check));
  run.origin = lone.expected != nullptr ? origin_of(*lone.expected) : CaseOrigin::Retail;
  run.from_capture = kind_of(InputFile(plan.files.input)) == InputKind::Capture;
  if (lone.scenario != nullptr) run.scenario = *lone.scenario;
  if (lone.replay != nullptr) run.replay = *lone.replay;
  if (lone.recorded != nullptr) run.replay = Replay{.trace = *lone.recorded};

  SuiteRun kept{.info = start_run(lone.kind, store.label, store.commit), .results = {record_case(run)}};
  kept.info.port = lone.port.value_or("");
  kept.info.recorded = lone.recorded != nullptr ? lone.recorded->name : "";
  note_data(kept.info, {&plan, 1});
  kept.results[0].file = lone.input != nullptr ? lone.input->name() : lone.evidence;
  kept.results[0].command = lone.command;
  keep_run(Store::open_or_create(*store.db), kept);
}

}  // namespace acreplay::cli
