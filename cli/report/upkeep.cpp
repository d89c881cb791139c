#include "reports/store/upkeep.h"

#include <fmt/format.h>

#include <filesystem>
#include <memory>

#include "cli/console.h"
#include "cli/report/report.h"
#include "decoders/io/text.h"
#include "harness/suite/run_info.h"
#include "reports/run/json.h"
#include "reports/run/summary.h"

namespace acreplay::cli::inline report {
namespace {

struct MergeOptions {
  ReportOption report;
  std::vector<std::string> sources;
};

ExitCode report_merge(const MergeOptions& options) {
  // All are opened first, so that a bad one leaves the target as it is.
  std::vector<store::Store> sources;
  for (const std::string& path : options.sources) {
    std::error_code ignored;
    if (!std::filesystem::equivalent(path, options.report.db, ignored))
      sources.push_back(store::Store::open_to_read(path));
  }
  const store::MergeSummary summary =
      store::merge_stores(store::Store::open_or_create(options.report.db), sources);
  for (const suite::RunInfo& run : summary.runs) {
    if (run.is_whole()) continue;
    warn(fmt::format(
        "{} has only shard {}; shards join if their label, commit, port and choice of cases are the same",
        in_quotes(run.build()), run_report::partial_shards(run)));
  }
  print(options.report.json ? run_report::merge_json(summary)
                            : fmt::format("Merged {} into {} of {}; {} there already.\n",
                                          counted(summary.parts_added, "run or shard", "runs or shards"),
                                          counted(summary.runs.size(), "run"), printable(options.report.db),
                                          counted(summary.parts_present, "was", "were")));
  return ExitCode::Ok;
}

struct PruneOptions {
  ReportOption report;
  std::optional<std::uint32_t> keep, days;
};

ExitCode report_prune(const PruneOptions& options) {
  constexpr suite::UnixMillis kMillisInADay = 24 * 60 * 60 * 1000;
  if (!options.keep && !options.days)
    throw InputError("", "prune must be told what to keep", "give --keep N or --keep-days N");
  store::PrunePolicy policy{.keep_newest = options.keep.value_or(0)};
  if (options.days) policy.keep_since = suite::now_in_millis() - *options.days * kMillisInADay;
  const store::PruneSummary summary =
      store::prune_store(store::Store::open_to_change(options.report.db), policy);
  print(options.report.json
            ? run_report::prune_json(summary)
            : fmt::format("Removed {} and {}; kept {}.\n", counted(summary.runs_removed, "run"),
                          counted(summary.blobs_removed, "stored file"), counted(summary.runs_kept, "run")));
  return ExitCode::Ok;
}

}  // namespace

void define_report_merge(Command command) {
  const auto options = std::make_shared<MergeOptions>();
  command.describe("Add other databases to one; the shards of a build become one run",
                   "acreplay report merge shard-1.db shard-2.db shard-3.db --db all.db");
  command.option("FILE", options->sources, "The databases to add, which are not changed").required();
  options->report.add_to(command);
  command.option("-o,--output", options->report.db, "The same as --db").value_name("FILE");
  command.on_run([options] { return report_merge(*options); });
}

void define_report_prune(Command command) {
  const auto options = std::make_shared<PruneOptions>();
  command.describe("Remove old runs; regressions and sign-offs stay", "acreplay report prune --keep 200");
  command.option("--keep", options->keep, "Keep the newest N runs").value_name("N");
  command.option("--keep-days", options->days, "Keep the runs of the last N days").value_name("N");
  options->report.add_to(command);
  command.on_run([options] { return report_prune(*options); });
}

}  // namespace acreplay::cli::inline report
