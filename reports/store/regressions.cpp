#include "reports/store/regressions.h"

#include <algorithm>

#include "core/ids.h"
#include "harness/suite/limits_of_run.h"
#include "reports/store/runs.h"

namespace acreplay::store {
namespace {

Regression read_regression(const Store& store, Statement& row) {
  Regression regression{row.integer(),
                        row.text(),
                        row.text(),
                        store.enumerator<RegressionState>(kRegressionStateNames, row.text()),
                        row.integer(),
                        row.text(),
                        row.text(),
                        {row.text(), row.text()},
                        {row.text(), row.text()},
                        row.text(),
                        row.text(),
                        row.text(),
                        row.text(),
                        store.enumerator<suite::TestedKind>(suite::kTestedKindNames, row.text())};
  Statement cases =
      store.query("SELECT name, input_hash, expected_hash, limits FROM regression_cases WHERE regression = ?",
                  regression.id);
  while (cases.step()) {
    FailureConditions& conditions = regression.cases[cases.text()];
    conditions = {cases.text(), cases.text(), cases.text()};
    if (!conditions.limits.empty()) conditions.limits = store.blob(conditions.limits);
  }
  Statement events = store.query(
      "SELECT time, event, build FROM regression_events WHERE regression = ? ORDER BY time", regression.id);
  while (events.step()) {
    regression.events.push_back({events.integer(),
                                 store.enumerator<RegressionChange>(kRegressionChangeNames, events.text()),
                                 events.text()});
  }
  if (regression.state == RegressionState::Fixed && regression.events.empty())
    store.fail_as_damaged("a fixed regression has no history");
  return regression;
}

void insert_event(const Store& store, std::int64_t regression, const RegressionEvent& event) {
  store
      .query("INSERT OR IGNORE INTO regression_events VALUES (?, ?, ?, ?)", regression, event.time,
             kRegressionChangeNames[raw(event.change)], event.build)
      .run();
}

std::int64_t insert_regression(const Store& store, const Regression& given) {
  if (const auto id = store.integer("SELECT id FROM regressions WHERE cause = ?", given.cause)) return *id;
  store
      .query("INSERT INTO regressions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
             given.cause, given.title, kRegressionStateNames[raw(given.state)], given.as_of, given.example,
             given.level, given.first_bad.build, given.first_bad.commit, given.last_good.build,
             given.last_good.commit, given.scenario, given.scenario_note, given.divergence, given.command,
             suite::kTestedKindNames[raw(given.tested)])
      .run();
  const std::int64_t id = store.last_id();
  for (const RegressionEvent& event : given.events) insert_event(store, id, event);
  return id;
}

void put_case(const Store& store, std::int64_t regression, const std::string& name,
              const FailureConditions& conditions) {
  store
      .query("INSERT OR REPLACE INTO regression_cases VALUES (?, ?, ?, ?, ?)", regression, name,
             conditions.input_hash, conditions.expected_hash,
             conditions.limits.empty() ? "" : store.put_blob(conditions.limits))
      .run();
}

// The example must pass on the files that it failed on, and be compared no less. If it has been edited or is
// gone, the other cases speak for it. None may be left out, though one may now fail for another cause.
bool shows_a_fix(const Store& store, const Regression& regression, const suite::RunInfo& run) {
  std::map<std::string, bool> passes;
  for (const auto& [name, then] : regression.cases) {
    const std::optional<suite::CaseResult> result = load_result(store, run.id, name);
    if (result ? result->verdict() == Verdict::Inconclusive : run.is_filtered) return false;
    if (!result) continue;
    const FailureConditions now = conditions_of(store, run.id, *result);
    const bool is_known = !then.input_hash.empty();
    if (is_known && (now.input_hash != then.input_hash || now.expected_hash != then.expected_hash)) continue;
    const std::string limits = is_known ? then.limits : "data = unknown\nlevel = " + regression.level;
    passes[name] = result->verdict() == Verdict::Match && suite::compares_as_much(now.limits, limits);
  }
  if (passes.contains(regression.example)) return passes.at(regression.example);
  return !passes.empty() && std::ranges::all_of(passes, [](const auto& each) { return each.second; });
}

// Whether any case of the run has the regression's cause. What its own cases were then is what a fix is held
// to.
bool note_recurrence(const Store& store, Regression& regression, suite::RunId run) {
  bool is_back = false;
  for (Statement row =
           store.query("SELECT name, cause FROM divergences WHERE run = ?1 AND ?2 IN (cause, signature)", run,
                       regression.cause);
       row.step();) {
    const auto own = regression.cases.find(row.text());
    // One that was filed under a signature is known by that, but in its own cases alone.
    is_back |= row.text() == regression.cause || own != regression.cases.end();
    if (own == regression.cases.end()) continue;
    const std::optional<suite::CaseResult> result = load_result(store, run, own->first);
    if (!result) store.fail_as_damaged("a row belongs to no result");
    own->second = conditions_of(store, run, *result);
    put_case(store, regression.id, own->first, own->second);
  }
  return is_back;
}

// A port's command may change from one commit to the next, but two commands on one commit are two ports.
bool is_another_port(const Store& store, const Regression& regression, const std::string& port) {
  return store.integer(
             "SELECT min(port <> ?2) AND max(git_commit IN (SELECT git_commit FROM runs WHERE port = ?2 AND "
             "git_commit <> '')) "
             "FROM divergences JOIN runs ON id = run WHERE cause = ?1",
             regression.cause, port) == 1;
}

// Returns whether its state changed.
bool review_one(const Store& store, Regression& regression, const suite::RunInfo& run) {
  const bool tests_the_same =
      regression.tested == suite::TestedKind::Unknown || regression.tested == run.tested_kind();
  if (!run.is_whole() || run.is_bisecting || !tests_the_same || run.started <= regression.as_of) return false;
  const bool is_back = note_recurrence(store, regression, run.id);
  if (!is_back && (is_another_port(store, regression, run.port) || !shows_a_fix(store, regression, run)))
    return false;
  const RegressionState was = regression.state;
  regression.state = is_back ? RegressionState::Open : RegressionState::Fixed;
  regression.as_of = run.started;
  store
      .query("UPDATE regressions SET state = ?, as_of = ? WHERE id = ?",
             kRegressionStateNames[raw(regression.state)], regression.as_of, regression.id)
      .run();
  if (regression.state == was) return false;
  regression.events.push_back(
      {run.started, is_back ? RegressionChange::Reopened : RegressionChange::Fixed, run.build()});
  insert_event(store, regression.id, regression.events.back());
  return true;
}

}  // namespace

FailureConditions conditions_of(const Store& store, suite::RunId run, const suite::CaseResult& result) {
  // A result from before schema 3 has no shard, and of its limits only the settings of a failure.
  const std::string limits = load_kept_file(
      store, run, result.name, result.shard == 0 ? suite::kept::kSettings : suite::kept::kLimits);
  return {result.input_hash, result.expected_hash,
          result.shard == 0 && limits.empty() ? "level = " + result.level : limits};
}

std::vector<Regression> list_regressions(const Store& store) {
  std::vector<Regression> regressions;
  for (Statement row = store.query("SELECT * FROM regressions ORDER BY id"); row.step();) {
    regressions.push_back(read_regression(store, row));
  }
  return regressions;
}

std::optional<Regression> find_regression(const Store& store, const std::string& cause) {
  Statement row = store.query("SELECT * FROM regressions WHERE cause = ?", cause);
  return row.step() ? std::optional(read_regression(store, row)) : std::nullopt;
}

Regression add_regression(const Store& store, const Regression& regression) {
  Transaction transaction(store);
  const std::int64_t id = insert_regression(store, regression);
  for (const auto& [name, conditions] : regression.cases) {
    if (!store.integer("SELECT 1 FROM regression_cases WHERE regression = ? AND name = ?", id, name))
      put_case(store, id, name, conditions);
  }
  Regression stored = find_regression(store, regression.cause).value();
  for (const suite::RunInfo& run : list_runs(store)) review_one(store, stored, run);
  transaction.commit();
  return stored;
}

std::vector<Regression> review_regressions(const Store& store, suite::RunId run) {
  Transaction transaction(store);
  std::vector<Regression> changed;
  if (std::vector<Regression> regressions = list_regressions(store); !regressions.empty()) {
    const suite::RunInfo info = load_run_info(store, run);
    for (Regression& regression : regressions) {
      if (review_one(store, regression, info)) changed.push_back(std::move(regression));
    }
  }
  transaction.commit();
  return changed;
}

}  // namespace acreplay::store
