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
  std::string trace_hash;      // CaseResult::trace_hash of what was shown. It goes stale when that changes.
  std::string shown_hash;      // Of the sheet.
  std::string sheet_png;       // May be empty.
  suite::UnixMillis time = 0;  // 0 is now.
  std::string
      poses_hash;  // Of ShownPoses. It goes stale with that too. Empty before version 5 of the schema.
};

// Earlier ones stay on record; the newest of a case decides.
void add_signoff(const Store& store, const SignOff& signoff);

// The oldest first.
std::vector<SignOff> list_signoffs(const Store& store);
std::optional<SignOff> latest_signoff(const Store& store, const std::string& case_name);

// Sets its state and reviewer, by its trace and poses. A rejection stands until somebody approves.
void judge_signoff(const Store& store, suite::CaseResult& result);

// Sets the state of each case that wants a sign-off.
void judge_signoffs(const Store& store, suite::SuiteRun& run);

}  // namespace acreplay::store
