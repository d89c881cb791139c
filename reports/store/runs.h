// Runs in the store. Their order is that of their start, whatever the order in which they were stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/suite/results.h"
#include "reports/store/store.h"

namespace acreplay::store {

// Stores a run whole or not at all, and returns its id. A shard joins the other shards of its build, and
// replaces an earlier run of itself. A part that is there already is not stored again.
suite::RunId add_run(const Store& store, const suite::SuiteRun& run);

// The oldest first.
std::vector<suite::RunInfo> list_runs(const Store& store);
suite::RunInfo load_run_info(const Store& store, suite::RunId id);

// Without its cases' kept files, which load_kept_files() gives.
suite::SuiteRun load_run(const Store& store, const suite::RunInfo& info);
std::optional<suite::CaseResult> load_result(const Store& store, suite::RunId run, const std::string& name);

// A kept file's hash by its role.
std::map<std::string, std::string> kept_file_hashes(const Store& store, suite::RunId run,
                                                    const std::string& name);
suite::KeptFiles load_kept_files(const Store& store, suite::RunId run, const std::string& name);
// Empty if it was not kept.
std::string load_kept_file(const Store& store, suite::RunId run, const std::string& name,
                           const std::string& role);

// The newest run that `reference` names: a label, an id, `id:N`, the start of a commit, `latest`,
// `previous` or `latest~N`. Throws InputError if there is none.
suite::RunInfo find_run(const Store& store, const std::string& reference);

// The newest run before this one that is no mere part of it; or else the one just before. Throws InputError
// if there is none.
suite::RunInfo find_run_before(const Store& store, const suite::RunInfo& run);

// The stored case that `name` is, or is the last part of. Throws InputError unless there is just one.
std::string find_case_name(const Store& store, const std::string& name);

struct HistoryEntry {
  suite::RunInfo run;
  suite::CaseResult result;
};

struct CaseHistory {
  std::string name;
  std::vector<HistoryEntry> entries;  // The oldest first.
  // Of its latest spell of failure: the first entry in it, and the last that passed before it.
  std::optional<std::size_t> first_bad;
  std::optional<std::size_t> last_good;
  std::optional<std::size_t> mended;  // The first that passed after it.
};

// Up to and including the run `until`, if one is given.
CaseHistory load_history(const Store& store, const std::string& name, std::optional<suite::RunId> until = {});

}  // namespace acreplay::store
