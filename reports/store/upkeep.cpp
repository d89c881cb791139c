#include "reports/store/upkeep.h"

#include <algorithm>
#include <set>

#include "reports/store/regressions.h"
#include "reports/store/runs.h"
#include "reports/store/signoffs.h"

namespace acreplay::store {
namespace {

struct SourceRun {
  const Store* store;
  suite::RunInfo info;
};

std::vector<SourceRun> runs_in_order(std::span<const Store> sources) {
  std::vector<SourceRun> runs;
  for (const Store& source : sources) {
    for (suite::RunInfo& info : list_runs(source)) runs.push_back({&source, std::move(info)});
  }
  std::ranges::stable_sort(runs, {}, [](const SourceRun& run) { return run.info.started; });
  return runs;
}

// The run of `target` that holds this one afterwards.
suite::RunId merge_run(const Store& target, const SourceRun& source, MergeSummary& summary) {
  std::optional<suite::RunId> holder;
  const auto parts_held = [&] {
    std::uint64_t count = 0;
    for (const auto& [index, shard] : source.info.shards) {
      holder = target.integer("SELECT run FROM shards WHERE uid = ?", shard.uid);
      count += holder ? 1U : 0U;
    }
    return count;
  };
  const std::uint64_t before = parts_held();
  suite::RunId id = holder.value_or(0);
  if (before < source.info.shards.size()) {
    suite::SuiteRun run = load_run(*source.store, source.info);
    for (suite::CaseResult& result : run.results)
      result.files = load_kept_files(*source.store, run.info.id, result.name);
    id = add_run(target, run);
  }
  const std::uint64_t added = parts_held() - before;
  summary.parts_added += added;
  summary.parts_present += source.info.shards.size() - added;
  return id;
}

}  // namespace

MergeSummary merge_stores(const Store& target, std::span<const Store> sources) {
  Transaction transaction(target);
  MergeSummary summary;
  std::set<suite::RunId> touched;
  for (const SourceRun& run : runs_in_order(sources)) touched.insert(merge_run(target, run, summary));
  for (const Store& source : sources) {
    for (const Regression& regression : list_regressions(source)) add_regression(target, regression);
    for (const SignOff& signoff : list_signoffs(source)) add_signoff(target, signoff);
  }
  for (suite::RunInfo& run : list_runs(target)) {
    if (!touched.contains(run.id)) continue;
    review_regressions(target, run.id);
    summary.runs.push_back(std::move(run));
  }
  transaction.commit();
  return summary;
}

PruneSummary prune_store(const Store& store, const PrunePolicy& policy) {
  Transaction transaction(store);
  PruneSummary summary;
  const std::vector<suite::RunInfo> runs = list_runs(store);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const bool is_kept =
        runs.size() - i <= policy.keep_newest || (policy.keep_since && runs[i].started >= *policy.keep_since);
    if (!is_kept) store.query("DELETE FROM runs WHERE id = ?", runs[i].id).run();
    ++(is_kept ? summary.runs_kept : summary.runs_removed);
  }
  store.execute(
      "DELETE FROM blobs WHERE hash NOT IN (SELECT hash FROM kept_files UNION SELECT sheet FROM signoffs "
      "UNION SELECT limits FROM regression_cases)");
  summary.blobs_removed = store.rows_changed();
  transaction.commit();
  if (summary.runs_removed > 0) store.execute("VACUUM");
  return summary;
}

}  // namespace acreplay::store
