#include <set>

#include "reports/store/runs.h"

namespace acreplay::store {
namespace {

std::optional<suite::RunId> run_that_holds_a_part(const Store& store, const suite::RunInfo& info) {
  for (const auto& [index, shard] : info.shards) {
    if (const auto id = store.integer("SELECT run FROM shards WHERE uid = ?", shard.uid)) return id;
  }
  return std::nullopt;
}

// The newest run of the same build and cases. With no label and no commit, a run that is whole is another
// build.
std::optional<suite::RunId> run_that_awaits(const Store& store, const suite::RunInfo& info) {
  if (info.is_whole()) return std::nullopt;
  const std::optional<suite::RunId> id = store.integer(
      "SELECT id FROM runs WHERE label = ? AND git_commit = ? AND selection_hash = ? AND port = ? AND "
      "(recorded = '') = ? AND shard_count = ? AND bisecting = ? ORDER BY started DESC, id DESC",
      info.label, info.commit, info.selection_hash, info.port, info.recorded.empty(), info.shard_count,
      info.is_bisecting);
  const bool is_named = !info.label.empty() || !info.commit.empty();
  return id && (is_named || !load_run_info(store, *id).is_whole()) ? id : std::nullopt;
}

suite::RunId insert_or_join(const Store& store, const suite::RunInfo& info) {
  if (const auto id = run_that_holds_a_part(store, info)) return *id;
  if (const auto id = run_that_awaits(store, info)) {
    store
        .query("UPDATE runs SET started = min(started, ?), seconds = max(seconds, ?) WHERE id = ?",
               info.started, info.seconds, *id)
        .run();
    return *id;
  }
  store
      .query("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", info.kind,
             info.label, info.commit, info.started, info.seconds, info.version, info.suite,
             info.selection_hash, info.port, info.recorded, info.data, info.data_hash, info.shard_count,
             info.port_seal, info.is_bisecting, info.is_filtered)
      .run();
  return store.last_id();
}

void insert_failure(const Store& store, suite::RunId id, const suite::CaseResult& result) {
  if (const auto& first = result.divergence) {
    store
        .query("INSERT INTO divergences VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, result.name,
               first->cause, first->title, first->mark, first->input_line, first->expected.line,
               first->expected.text, first->actual.line, first->actual.text, first->signature,
               static_cast<std::uint32_t>(first->example_quality))
        .run();
  }
  for (const auto& [role, bytes] : result.files) {
    if (bytes.size() > kLargestBlob) continue;
    store.query("INSERT INTO kept_files VALUES (?, ?, ?, ?)", id, result.name, role, store.put_blob(bytes))
        .run();
  }
}

// Returns those that are news: a shard that is run again replaces its earlier self.
std::set<std::uint32_t> insert_shards(const Store& store, suite::RunId id, const suite::RunInfo& info) {
  std::set<std::uint32_t> news;
  for (const auto& [index, shard] : info.shards) {
    if (store.integer("SELECT 1 FROM shards WHERE uid = ?1 OR (run = ?2 AND shard = ?3 AND started > ?4)",
                      shard.uid, id, index, shard.started))
      continue;
    store.query("INSERT OR REPLACE INTO shards VALUES (?, ?, ?, ?)", id, index, shard.uid, shard.started)
        .run();
    news.insert(index);
  }
  return news;
}

void insert_results(const Store& store, suite::RunId id, const suite::SuiteRun& run,
                    const std::set<std::uint32_t>& new_shards) {
  Statement remove(store, "DELETE FROM results WHERE run = ? AND name = ?");
  Statement insert(store,
                   "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  Statement insert_note(store, "INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?)");
  for (const suite::CaseResult& result : run.results) {
    const std::uint32_t shard = run.info.shards.size() == 1 ? run.info.shards.begin()->first : result.shard;
    if (run.info.shard_count > 1 && new_shards.contains(shard)) remove.with(id, result.name).run();
    insert
        .with(id, result.name, result.file, name_of(result.status), name_of(result.origin), result.level,
              result.compared, result.edits, result.seconds, result.message, result.input_hash,
              result.expected_hash, result.trace_hash, result.from_capture, result.command, result.shard)
        .run();
    if (store.rows_changed() == 0) continue;
    insert_failure(store, id, result);
    for (const Note& note : result.notes)
      insert_note
          .with(id, result.name, &note - result.notes.data(), kNoteKindNames[raw(note.kind)], note.reason,
                note.count, note.unit)
          .run();
    if (result.wants_signoff)
      store
          .query("INSERT INTO signoff_cases VALUES (?, ?, ?, ?, ?)", id, result.name, run.requires_signoff,
                 result.poses.hash, result.poses.is_like_the_core)
          .run();
  }
}

}  // namespace

suite::RunId add_run(const Store& store, const suite::SuiteRun& run) {
  Transaction transaction(store);
  const suite::RunId id = insert_or_join(store, run.info);
  for (const std::string& file : run.orphans) {
    store.query("INSERT OR IGNORE INTO orphans VALUES (?, ?)", id, file).run();
  }
  insert_results(store, id, run, insert_shards(store, id, run.info));
  transaction.commit();
  return id;
}

}  // namespace acreplay::store
