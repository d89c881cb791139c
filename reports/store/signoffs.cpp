#include "reports/store/signoffs.h"

#include "harness/suite/run_info.h"

namespace acreplay::store {
namespace {

const std::string kSelectSignOffs =
    "SELECT name, approved, note, who, build, trace_hash, shown_hash, sheet, time, poses_hash FROM signoffs ";
const std::string kNewestOfCase = "WHERE name = ? ORDER BY time DESC, id DESC LIMIT 1";

SignOff read_signoff(const Store& store, Statement& row) {
  SignOff signoff{row.text(), row.integer() != 0, row.text(), row.text(), row.text(), row.text(), row.text()};
  if (const std::string sheet = row.text(); !sheet.empty()) signoff.sheet_png = store.blob(sheet);
  signoff.time = row.integer();
  signoff.poses_hash = row.text();
  return signoff;
}

// Empty if the approval holds.
std::string_view why_stale(const SignOff& approval, const suite::CaseResult& result) {
  if (result.trace_hash.empty() || approval.trace_hash != result.trace_hash)
    return "its trace has changed since";
  if (result.poses.hash.empty()) return "";
  if (!approval.poses_hash.empty())
    return approval.poses_hash == result.poses.hash ? "" : "it looks different now";
  // Nobody knows what was seen between the probes, except that the core was on the screen.
  return result.poses.is_like_the_core ? ""
                                       : "an older acreplay did not record what was shown, and the port does "
                                         "not look like the built-in core";
}

}  // namespace

void add_signoff(const Store& store, const SignOff& signoff) {
  Transaction transaction(store);
  store
      .query("INSERT OR IGNORE INTO signoffs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", signoff.case_name,
             signoff.time == 0 ? suite::now_in_millis() : signoff.time, signoff.approved, signoff.note,
             signoff.who, signoff.build, signoff.trace_hash, signoff.shown_hash,
             signoff.sheet_png.empty() ? "" : store.put_blob(signoff.sheet_png), signoff.poses_hash)
      .run();
  transaction.commit();
}

std::vector<SignOff> list_signoffs(const Store& store) {
  std::vector<SignOff> signoffs;
  for (Statement row = store.query(kSelectSignOffs + "ORDER BY time, id"); row.step();) {
    signoffs.push_back(read_signoff(store, row));
  }
  return signoffs;
}

std::optional<SignOff> latest_signoff(const Store& store, const std::string& case_name) {
  Statement row = store.query(kSelectSignOffs + kNewestOfCase, case_name);
  return row.step() ? std::optional(read_signoff(store, row)) : std::nullopt;
}

void judge_signoff(const Store& store, suite::CaseResult& result) {
  using enum suite::SignOffState;
  const std::optional<SignOff> newest = latest_signoff(store, result.name);
  result.signoff = newest ? Rejected : Missing;
  if (!newest) return;
  suite::Reviewer& reviewer = result.reviewer.emplace(suite::Reviewer{newest->who, newest->note});
  if (!newest->approved) return;
  reviewer.caveat = why_stale(*newest, result);
  result.signoff = reviewer.caveat.empty() ? Approved : Stale;
  if (result.signoff == Approved && result.poses.hash.empty())
    reviewer.caveat = "this run can tell only that the trace is the same";
}

void judge_signoffs(const Store& store, suite::SuiteRun& run) {
  for (suite::CaseResult& result : run.results) {
    if (result.wants_signoff) judge_signoff(store, result);
  }
}

}  // namespace acreplay::store
