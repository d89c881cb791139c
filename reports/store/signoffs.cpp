#include "reports/store/signoffs.h"

#include "harness/suite/run_info.h"

namespace acreplay::store {
namespace {

const std::string kSelectSignOffs =
    "SELECT name, approved, note, who, build, trace_hash, shown_hash, sheet, time FROM signoffs ";
const std::string kNewestOfCase = "WHERE name = ? ORDER BY time DESC, id DESC LIMIT 1";

SignOff read_signoff(const Store& store, Statement& row) {
  SignOff signoff{row.text(), row.integer() != 0, row.text(), row.text(), row.text(), row.text(), row.text()};
  if (const std::string sheet = row.text(); !sheet.empty()) signoff.sheet_png = store.blob(sheet);
  signoff.time = row.integer();
  return signoff;
}

}  // namespace

void add_signoff(const Store& store, const SignOff& signoff) {
  Transaction transaction(store);
  store
      .query("INSERT OR IGNORE INTO signoffs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", signoff.case_name,
             signoff.time == 0 ? suite::now_in_millis() : signoff.time, signoff.approved, signoff.note,
             signoff.who, signoff.build, signoff.trace_hash, signoff.shown_hash,
             signoff.sheet_png.empty() ? "" : store.put_blob(signoff.sheet_png))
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

suite::SignOffState signoff_state(const Store& store, const std::string& case_name,
                                  const std::string& trace_hash) {
  Statement row = store.query("SELECT approved, trace_hash FROM signoffs " + kNewestOfCase, case_name);
  if (!row.step()) return suite::SignOffState::Missing;
  if (row.integer() == 0) return suite::SignOffState::Rejected;
  return !trace_hash.empty() && row.text() == trace_hash ? suite::SignOffState::Approved
                                                         : suite::SignOffState::Stale;
}

void judge_signoffs(const Store& store, suite::SuiteRun& run) {
  for (suite::CaseResult& result : run.results) {
    if (result.wants_signoff) result.signoff = signoff_state(store, result.name, result.trace_hash);
  }
}

}  // namespace acreplay::store
