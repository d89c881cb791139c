#include "cli/options/store_option.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "reports/store/regressions.h"
#include "reports/store/runs.h"

namespace acreplay::cli::inline options {

void StoreOption::add_to(Command& command, const std::string& db_help) {
  command.option("--db", db, db_help).value_name("FILE");
  command.option("--label", label, "The build's name in the database").value_name("BUILD");
  command.option("--commit", commit, "The build's commit (default: git's HEAD here)").value_name("HASH");
}

void keep_run(const store::Store& store, suite::SuiteRun& run) {
  run.info.port_seal = store.seal_of(run.info.port);
  store::Transaction transaction(store);
  const suite::RunId id = store::add_run(store, run);
  const std::vector<store::Regression> changed = store::review_regressions(store, id);
  transaction.commit();
  run.info.id = id;
  for (const store::Regression& regression : changed) {
    note(fmt::format("regression {} is {}: {}", regression.id,
                     regression.state == store::RegressionState::Fixed ? "fixed" : "back", regression.title));
  }
}

void keep_if_asked(const StoreOption& store, suite::SuiteRun& run) {
  if (store.db) return keep_run(store::Store::open_or_create(*store.db), run);
  warn_unused(!store.label.empty(), "label", "with --db");
  warn_unused(store.commit.has_value(), "commit", "with --db");
}

}  // namespace acreplay::cli::inline options
