#include "reports/store/regressions.h"

#include <algorithm>

#include "core/ids.h"
#include "reports/store/runs.h"

namespace acreplay {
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
                        row.text()};
  Statement cases =
      store.query("SELECT name FROM regression_cases WHERE regression = ? ORDER BY name", regression.id);
  while (cases.step()) regression.cases.push_back(cases.text());
  Statement events = store.query(
      "SELECT time, event, build FROM regression_events WHERE regression = ? ORDER BY time", regression.id);
  while (events.step()) {
    regression.events.push_back({events.integer(),
                                 store.enumerator<RegressionChange>(kRegressionChangeNames, events.text()),
                                 events.text()});
  }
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
      .query("INSERT INTO regressions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", given.cause,
             given.title, kRegressionStateNames[raw(given.state)], given.as_of, given.example, given.level,
             given.first_bad.build, given.first_bad.commit, given.last_good.build, given.last_good.commit,
             given.scenario, given.scenario_note, given.divergence, given.command)
      .run();
  const std::int64_t id = store.last_id();
  for (const RegressionEvent& event : given.events) insert_event(store, id, event);
  return id;
}

// A pass counts only at a level that would have shown the divergence. If the example is gone from the
// suite, all the other cases speak for it.
bool shows_a_fix(const Store& store, const Regression& regression, RunId run) {
  const auto passes = [&](const std::string& name) {
    const std::optional<CaseResult> result = load_result(store, run, name);
    return result && result->verdict() == Verdict::Match &&
           (result->level == regression.level || result->level == "calls");
  };
  if (load_result(store, run, regression.example)) return passes(regression.example);
  std::vector<std::string> others = regression.cases;
  std::erase(others, regression.example);
  return !others.empty() && std::ranges::all_of(others, passes);
}

// Returns whether its state changed.
bool review_one(const Store& store, Regression& regression, const RunInfo& run) {
  if (!run.is_whole() || run.started <= regression.as_of) return false;
  const bool is_back =
      store.integer("SELECT 1 FROM divergences WHERE run = ? AND cause = ?", run.id, regression.cause)
          .has_value();
  if (!is_back && !shows_a_fix(store, regression, run.id)) return false;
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
  for (const std::string& name : regression.cases) {
    store.query("INSERT OR IGNORE INTO regression_cases VALUES (?, ?)", id, name).run();
  }
  Regression stored = find_regression(store, regression.cause).value();
  for (const RunInfo& run : list_runs(store)) review_one(store, stored, run);
  transaction.commit();
  return stored;
}

std::vector<Regression> review_regressions(const Store& store, RunId run) {
  Transaction transaction(store);
  std::vector<Regression> changed;
  if (std::vector<Regression> regressions = list_regressions(store); !regressions.empty()) {
    const RunInfo info = load_run_info(store, run);
    for (Regression& regression : regressions) {
      if (review_one(store, regression, info)) changed.push_back(std::move(regression));
    }
  }
  transaction.commit();
  return changed;
}

}  // namespace acreplay
