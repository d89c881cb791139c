// A person's verdict on how a case looks. Nothing here approves anything by itself.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/suite/results.h"
#include "reports/store/store.h"

namespace acreplay::store {

struct SignOff {
  std::string case_name;
  bool approved = false;
  std::string note;
  std::string who;
  std::string build;
  std::string trace_hash;  // CaseResult::trace_hash of what was shown. It goes stale when that changes.
  std::string shown_hash;
  std::string sheet_png;       // May be empty.
  suite::UnixMillis time = 0;  // 0 is now.
};

// Earlier ones stay on record; the newest of a case decides.
void add_signoff(const Store& store, const SignOff& signoff);

// The oldest first.
std::vector<SignOff> list_signoffs(const Store& store);
std::optional<SignOff> latest_signoff(const Store& store, const std::string& case_name);

// For a case whose trace now has that hash. A rejection stands until somebody approves.
suite::SignOffState signoff_state(const Store& store, const std::string& case_name,
                                  const std::string& trace_hash);

// Sets the state of each case that wants a sign-off.
void judge_signoffs(const Store& store, suite::SuiteRun& run);

}  // namespace acreplay::store
