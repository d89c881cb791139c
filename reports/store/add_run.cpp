#include <algorithm>

#include "reports/store/runs.h"

namespace acreplay {
namespace {

std::optional<RunId> run_that_holds_a_part(const Store& store, const RunInfo& info) {
  for (const auto& [index, uid] : info.shards) {
    if (const auto id = store.integer("SELECT run FROM shards WHERE uid = ?", uid)) return id;
  }
  return std::nullopt;
}

// The newest run of the same build and cases that still lacks these shards.
std::optional<RunId> run_that_awaits(const Store& store, const RunInfo& info) {
  if (info.is_whole()) return std::nullopt;
  Statement runs = store.query(
      "SELECT id FROM runs WHERE label = ? AND git_commit = ? AND selection_hash = ? AND port = ? AND "
      "(recorded = '') = ? AND shard_count = ? ORDER BY started DESC, id DESC",
      info.label, info.commit, info.selection_hash, info.port, info.recorded.empty(), info.shard_count);
  while (runs.step()) {
    const RunId id = runs.integer();
    const auto is_taken = [&](const auto& shard) {
      return store.integer("SELECT 1 FROM shards WHERE run = ? AND shard = ?", id, shard.first).has_value();
    };
    if (std::ranges::none_of(info.shards, is_taken)) return id;
  }
  return std::nullopt;
}

RunId insert_or_join(const Store& store, const RunInfo& info) {
  if (const auto id = run_that_holds_a_part(store, info)) return *id;
  if (const auto id = run_that_awaits(store, info)) {
    store
        .query("UPDATE runs SET started = min(started, ?), seconds = max(seconds, ?) WHERE id = ?",
               info.started, info.seconds, *id)
        .run();
    return *id;
  }
  store
      .query("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", info.kind,
             info.label, info.commit, info.started, info.seconds, info.version, info.suite,
             info.selection_hash, info.port, info.recorded, info.data, info.data_hash, info.shard_count,
             info.port_seal)
      .run();
  return store.last_id();
}

void insert_failure(const Store& store, RunId id, const CaseResult& result) {
  if (const auto& first = result.divergence) {
    store
        .query("INSERT INTO divergences VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, result.name, first->cause,
               first->title, first->fingerprint, first->input_line, first->expected.line,
               first->expected.text, first->actual.line, first->actual.text)
        .run();
  }
  for (const auto& [role, bytes] : result.files) {
    if (bytes.size() > kLargestBlob) continue;
    store.query("INSERT INTO kept_files VALUES (?, ?, ?, ?)", id, result.name, role, store.put_blob(bytes))
        .run();
  }
}

void insert_results(const Store& store, RunId id, const SuiteRun& run) {
  Statement insert(store,
                   "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const CaseResult& result : run.results) {
    insert
        .with(id, result.name, result.file, name_of(result.status), name_of(result.origin), result.level,
              result.compared, result.edits, result.seconds, result.message, result.input_hash,
              result.expected_hash, result.trace_hash, result.from_capture, result.command)
        .run();
    if (store.rows_changed() == 0) continue;
    insert_failure(store, id, result);
    if (result.wants_signoff) {
      store.query("INSERT INTO signoff_cases VALUES (?, ?, ?)", id, result.name, run.requires_signoff).run();
    }
  }
}

}  // namespace

RunId add_run(const Store& store, const SuiteRun& run) {
  Transaction transaction(store);
  const RunId id = insert_or_join(store, run.info);
  for (const auto& [index, uid] : run.info.shards) {
    store.query("INSERT OR IGNORE INTO shards VALUES (?, ?, ?)", id, index, uid).run();
  }
  for (const std::string& file : run.orphans) {
    store.query("INSERT OR IGNORE INTO orphans VALUES (?, ?)", id, file).run();
  }
  insert_results(store, id, run);
  transaction.commit();
  return id;
}

}  // namespace acreplay
