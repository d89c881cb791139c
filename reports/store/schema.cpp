#include "reports/store/schema.h"

#include <fmt/format.h>

#include <array>

namespace acreplay::store {
namespace {

// A step never changes once it is released. A new version is a new step, and a fixture in tests/data/store.
constexpr const char* kSchemaVersion1 = R"sql(
CREATE TABLE blobs (
  hash TEXT PRIMARY KEY, size INTEGER NOT NULL, deflated BLOB NOT NULL);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, label TEXT NOT NULL, git_commit TEXT NOT NULL,
  started INTEGER NOT NULL, seconds REAL NOT NULL, version TEXT NOT NULL, suite TEXT NOT NULL,
  selection_hash TEXT NOT NULL, port TEXT NOT NULL, recorded TEXT NOT NULL, data TEXT NOT NULL,
  data_hash TEXT NOT NULL, shard_count INTEGER NOT NULL, port_seal TEXT NOT NULL);
CREATE INDEX runs_in_order ON runs (started, id);

CREATE TABLE shards (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, shard INTEGER NOT NULL, uid TEXT NOT NULL UNIQUE,
  PRIMARY KEY (run, shard)) WITHOUT ROWID;

CREATE TABLE orphans (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, file TEXT NOT NULL,
  PRIMARY KEY (run, file)) WITHOUT ROWID;

CREATE TABLE results (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL, file TEXT NOT NULL,
  status TEXT NOT NULL, origin TEXT NOT NULL, level TEXT NOT NULL, compared INTEGER NOT NULL,
  edits INTEGER NOT NULL, seconds REAL NOT NULL, message TEXT NOT NULL, input_hash TEXT NOT NULL,
  expected_hash TEXT NOT NULL, trace_hash TEXT NOT NULL, from_capture INTEGER NOT NULL, command TEXT NOT NULL,
  PRIMARY KEY (run, name)) WITHOUT ROWID;

CREATE TABLE divergences (
  run INTEGER NOT NULL, name TEXT NOT NULL, cause TEXT NOT NULL, title TEXT NOT NULL,
  fingerprint TEXT NOT NULL, input_line INTEGER NOT NULL, expected_line INTEGER NOT NULL,
  expected_call TEXT NOT NULL, actual_line INTEGER NOT NULL, actual_call TEXT NOT NULL,
  PRIMARY KEY (run, name), FOREIGN KEY (run, name) REFERENCES results ON DELETE CASCADE) WITHOUT ROWID;

CREATE TABLE kept_files (
  run INTEGER NOT NULL, name TEXT NOT NULL, role TEXT NOT NULL, hash TEXT NOT NULL,
  PRIMARY KEY (run, name, role), FOREIGN KEY (run, name) REFERENCES results ON DELETE CASCADE) WITHOUT ROWID;

CREATE TABLE regressions (
  id INTEGER PRIMARY KEY AUTOINCREMENT, cause TEXT NOT NULL UNIQUE, title TEXT NOT NULL, state TEXT NOT NULL,
  as_of INTEGER NOT NULL, example TEXT NOT NULL, level TEXT NOT NULL, first_bad TEXT NOT NULL,
  first_bad_commit TEXT NOT NULL, last_good TEXT NOT NULL, last_good_commit TEXT NOT NULL,
  scenario TEXT NOT NULL, scenario_note TEXT NOT NULL, divergence TEXT NOT NULL, command TEXT NOT NULL);

CREATE TABLE regression_cases (
  regression INTEGER NOT NULL REFERENCES regressions ON DELETE CASCADE, name TEXT NOT NULL,
  PRIMARY KEY (regression, name)) WITHOUT ROWID;

CREATE TABLE regression_events (
  regression INTEGER NOT NULL REFERENCES regressions ON DELETE CASCADE, time INTEGER NOT NULL,
  event TEXT NOT NULL, build TEXT NOT NULL, PRIMARY KEY (regression, time, event)) WITHOUT ROWID;
)sql";

constexpr const char* kSchemaVersion2 = R"sql(
CREATE TABLE signoffs (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, time INTEGER NOT NULL, approved INTEGER NOT NULL,
  note TEXT NOT NULL, who TEXT NOT NULL, build TEXT NOT NULL, trace_hash TEXT NOT NULL,
  shown_hash TEXT NOT NULL, sheet TEXT NOT NULL, UNIQUE (name, time, approved, who, trace_hash));

CREATE TABLE signoff_cases (
  run INTEGER NOT NULL, name TEXT NOT NULL, required INTEGER NOT NULL,
  PRIMARY KEY (run, name), FOREIGN KEY (run, name) REFERENCES results ON DELETE CASCADE) WITHOUT ROWID;
)sql";

// An older regression takes its conditions from the stored failures, as far as those have not been pruned.
constexpr const char* kSchemaVersion3 = R"sql(
ALTER TABLE runs ADD COLUMN bisecting INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN filtered INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shards ADD COLUMN started INTEGER NOT NULL DEFAULT 0;
UPDATE shards SET started = (SELECT started FROM runs WHERE id = run);
ALTER TABLE results ADD COLUMN shard INTEGER NOT NULL DEFAULT 0;
CREATE TABLE notes (
  run INTEGER NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,
  count INTEGER NOT NULL, unit TEXT NOT NULL,
  PRIMARY KEY (run, name, position), FOREIGN KEY (run, name) REFERENCES results ON DELETE CASCADE) WITHOUT ROWID;
ALTER TABLE regressions ADD COLUMN tested TEXT NOT NULL DEFAULT '';
UPDATE regressions SET tested = coalesce(
  (SELECT iif(recorded <> '', 'recorded', iif(port <> '', 'port', 'core')) FROM runs JOIN divergences ON run = runs.id
   WHERE divergences.cause = regressions.cause ORDER BY started LIMIT 1), iif(command LIKE '% --port %', 'port', ''));
ALTER TABLE regression_cases ADD COLUMN input_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE regression_cases ADD COLUMN expected_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE regression_cases ADD COLUMN limits TEXT NOT NULL DEFAULT '';
UPDATE regression_cases SET input_hash = seen.input_hash, expected_hash = seen.expected_hash, limits = seen.hash
FROM (SELECT id, name, input_hash, expected_hash, hash, max(run) FROM regressions JOIN divergences USING (cause)
      JOIN results USING (run, name) JOIN kept_files USING (run, name) WHERE role = 'settings' GROUP BY id, name) AS seen
WHERE regression = seen.id AND regression_cases.name = seen.name;
)sql";

constexpr const char* kSchemaVersion4 = R"sql(
ALTER TABLE divergences ADD COLUMN signature TEXT NOT NULL DEFAULT '';
ALTER TABLE divergences ADD COLUMN clarity INTEGER NOT NULL DEFAULT 1;
UPDATE divergences SET signature = cause;
)sql";

// What an older approval still covers is decided in signoffs.cpp.
constexpr const char* kSchemaVersion5 = R"sql(
ALTER TABLE signoffs ADD COLUMN poses_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE signoff_cases ADD COLUMN poses_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE signoff_cases ADD COLUMN like_the_core INTEGER NOT NULL DEFAULT 0;
)sql";

constexpr std::array kSchemaSteps{kSchemaVersion1, kSchemaVersion2, kSchemaVersion3, kSchemaVersion4,
                                  kSchemaVersion5};

}  // namespace

std::int64_t latest_schema_version() { return std::ssize(kSchemaSteps); }

std::int64_t schema_version(const Database& database) {
  return database.integer("PRAGMA user_version").value_or(0);
}

void upgrade_schema(const Database& database) {
  Transaction transaction(database);
  // Read under the lock, since another process may just have done this.
  for (auto version = static_cast<std::size_t>(schema_version(database)); version < kSchemaSteps.size();
       ++version) {
    database.execute(kSchemaSteps[version]);
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kStoreApplicationId,
                                 version + 1));
  }
  transaction.commit();
}

}  // namespace acreplay::store
