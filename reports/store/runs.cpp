#include "reports/store/runs.h"

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "reports/store/signoffs.h"

namespace acreplay::store {
namespace {

const std::string kSelectResults =
    "SELECT name, file, status, origin, level, compared, edits, seconds, message, input_hash, expected_hash, "
    "trace_hash, from_capture, command, shard, cause IS NOT NULL, cause, title, fingerprint, input_line, "
    "expected_line, expected_call, actual_line, actual_call, signature, clarity "
    "FROM results LEFT JOIN divergences USING (run, name) ";

std::uint32_t next_u32(Statement& row) { return static_cast<std::uint32_t>(row.integer()); }

// A braced list is evaluated in order, which is that of the columns.
suite::CaseResult read_result(const Store& store, Statement& row) {
  suite::CaseResult result{
      .name = row.text(),
      .file = row.text(),
      .status = store.enumerator<suite::CaseStatus>(suite::kCaseStatusNames, row.text()),
      .origin = store.enumerator<checks::ComparedWith>(checks::kComparedWithNames, row.text()),
      .level = row.text(),
      .compared = static_cast<std::uint64_t>(row.integer()),
      .edits = static_cast<std::uint64_t>(row.integer()),
      .seconds = row.real(),
      .message = row.text(),
      .input_hash = row.text(),
      .expected_hash = row.text(),
      .trace_hash = row.text(),
      .from_capture = row.integer() != 0,
      .command = row.text(),
      .shard = next_u32(row)};
  if (row.integer() != 0) {
    result.divergence = suite::CaseDivergence{row.text(),
                                              row.text(),
                                              row.text(),
                                              next_u32(row),
                                              {next_u32(row), row.text()},
                                              {next_u32(row), row.text()},
                                              row.text(),
                                              static_cast<suite::ExampleQuality>(row.integer())};
  }
  return result;
}

std::vector<suite::RunInfo> read_run_infos(const Store& store, Statement row) {
  std::vector<suite::RunInfo> runs;
  Statement shards(store, "SELECT shard, uid, started FROM shards WHERE run = ?");
  while (row.step()) {
    suite::RunInfo info{row.integer(),      row.text(),        row.text(), row.text(),    row.integer(),
                        row.real(),         row.text(),        row.text(), row.text(),    row.text(),
                        row.text(),         row.text(),        row.text(), next_u32(row), row.text(),
                        row.integer() != 0, row.integer() != 0};
    for (shards.with(info.id); shards.step();) {
      const std::uint32_t index = next_u32(shards);
      info.shards[index] = {shards.text(), shards.integer()};
    }
    runs.push_back(std::move(info));
  }
  return runs;
}

suite::CaseResult& result_named(const Store& store, suite::SuiteRun& run, const std::string& name) {
  const auto result = std::ranges::lower_bound(run.results, name, {}, &suite::CaseResult::name);
  if (result == run.results.end() || result->name != name)
    store.fail_as_damaged("a row belongs to no result");
  return *result;
}

void load_notes(const Store& store, suite::SuiteRun& run) {
  for (Statement row = store.query(
           "SELECT name, kind, reason, count, unit FROM notes WHERE run = ? ORDER BY name, position",
           run.info.id);
       row.step();) {
    suite::CaseResult& result = result_named(store, run, row.text());
    result.notes.push_back({store.enumerator<Note::Kind>(kNoteKindNames, row.text()), row.text(),
                            static_cast<std::uint64_t>(row.integer()), row.text()});
  }
}

void load_signoff_cases(const Store& store, suite::SuiteRun& run) {
  for (Statement row = store.query(
           "SELECT name, required, poses_hash, like_the_core FROM signoff_cases WHERE run = ?", run.info.id);
       row.step();) {
    suite::CaseResult& result = result_named(store, run, row.text());
    result.wants_signoff = true;
    run.requires_signoff |= row.integer() != 0;
    result.poses = {row.text(), row.integer() != 0};
  }
  judge_signoffs(store, run);
}

std::optional<std::size_t> steps_back(std::string_view reference) {
  constexpr std::string_view kBack = "latest~";
  if (equal_ignoring_case(reference, "latest")) return 0;
  if (equal_ignoring_case(reference, "previous")) return 1;
  return starts_ignoring_case(reference, kBack) ? parse_u32(reference.substr(kBack.size())) : std::nullopt;
}

// The tests for a run that `reference` names, the surest first.
std::vector<std::function<bool(const suite::RunInfo&)>> readings_of(const std::string& reference) {
  constexpr std::size_t kShortestCommit = 4;
  const auto has_id = [&](const suite::RunInfo& run) {
    const std::string id = std::to_string(run.id);
    return reference == id || reference == "id:" + id || reference == "run " + id;
  };
  return {[&](const suite::RunInfo& run) { return run.label == reference; }, has_id,
          [&](const suite::RunInfo& run) {
            return reference.size() >= kShortestCommit && starts_ignoring_case(run.commit, reference);
          }};
}

void find_latest_failure(CaseHistory& history) {
  std::optional<std::size_t> last_pass;
  for (std::size_t i = 0; i < history.entries.size(); ++i) {
    const auto& [run, result] = history.entries[i];
    if (run.is_bisecting) continue;
    const Verdict verdict = result.verdict();
    const bool is_bad = verdict == Verdict::Diverged || result.status == suite::CaseStatus::Error ||
                        result.status == suite::CaseStatus::Inconclusive;
    if (verdict == Verdict::Match) {
      if (history.first_bad && !history.mended) history.mended = i;
      last_pass = i;
    } else if (is_bad && (!history.first_bad || history.mended)) {
      history.first_bad = i;
      history.last_good = last_pass;
      history.mended.reset();
    }
  }
}

}  // namespace

std::vector<suite::RunInfo> list_runs(const Store& store) {
  return read_run_infos(store, store.query("SELECT * FROM runs ORDER BY started, id"));
}

suite::RunInfo load_run_info(const Store& store, suite::RunId id) {
  return read_run_infos(store, store.query("SELECT * FROM runs WHERE id = ?", id)).at(0);
}

suite::SuiteRun load_run(const Store& store, const suite::RunInfo& info) {
  suite::SuiteRun run{.info = info};
  for (Statement row = store.query(kSelectResults + "WHERE run = ? ORDER BY name", info.id); row.step();) {
    run.results.push_back(read_result(store, row));
  }
  for (Statement row = store.query("SELECT file FROM orphans WHERE run = ? ORDER BY file", info.id);
       row.step();) {
    run.orphans.push_back(row.text());
  }
  load_notes(store, run);
  load_signoff_cases(store, run);
  return run;
}

std::optional<suite::CaseResult> load_result(const Store& store, suite::RunId run, const std::string& name) {
  Statement row = store.query(kSelectResults + "WHERE run = ? AND name = ?", run, name);
  return row.step() ? std::optional(read_result(store, row)) : std::nullopt;
}

std::map<std::string, std::string> kept_file_hashes(const Store& store, suite::RunId run,
                                                    const std::string& name) {
  std::map<std::string, std::string> hashes;
  for (Statement row = store.query("SELECT role, hash FROM kept_files WHERE run = ? AND name = ?", run, name);
       row.step();) {
    const std::string role = row.text();
    hashes[role] = row.text();
  }
  return hashes;
}

suite::KeptFiles load_kept_files(const Store& store, suite::RunId run, const std::string& name) {
  suite::KeptFiles files;
  for (const auto& [role, hash] : kept_file_hashes(store, run, name)) files[role] = store.blob(hash);
  return files;
}

std::string load_kept_file(const Store& store, suite::RunId run, const std::string& name,
                           const std::string& role) {
  const auto hashes = kept_file_hashes(store, run, name);
  return hashes.contains(role) ? store.blob(hashes.at(role)) : "";
}

suite::RunInfo find_run(const Store& store, const std::string& reference) {
  std::vector<suite::RunInfo> runs = list_runs(store);
  if (runs.empty()) throw InputError(store.path(), "no run is stored yet", "'acreplay run' stores one");
  std::ranges::reverse(runs);
  if (const auto back = steps_back(reference); back && *back < runs.size()) return runs[*back];
  for (const auto& is_meant : readings_of(reference)) {
    if (const auto found = std::ranges::find_if(runs, is_meant); found != runs.end()) return *found;
  }
  std::vector<std::string_view> labels;
  for (const suite::RunInfo& run : runs) {
    if (!run.label.empty()) labels.emplace_back(run.label);
  }
  const auto nearest = nearest_word(reference, labels);
  throw InputError(
      store.path(), "there is no run " + in_quotes(reference),
      nearest ? "did you mean " + in_quotes(*nearest) + '?' : "'acreplay report list' shows them");
}

suite::RunInfo find_run_before(const Store& store, const suite::RunInfo& run) {
  std::vector<suite::RunInfo> runs = list_runs(store);
  runs.erase(std::ranges::find(runs, run.id, &suite::RunInfo::id), runs.end());
  if (runs.empty())
    throw InputError(store.path(), "no run is stored before " + in_quotes(run.build()),
                     "'acreplay report list' shows them");
  const auto found = std::find_if(runs.rbegin(), runs.rend(), [&](const suite::RunInfo& each) {
    return each.kind == run.kind && each.is_whole() && !each.is_bisecting &&
           (!each.is_filtered || each.selection_hash == run.selection_hash);
  });
  return found != runs.rend() ? *found : runs.back();
}

std::string find_case_name(const Store& store, const std::string& name) {
  if (store.integer("SELECT 1 FROM runs CROSS JOIN results ON run = id AND name = ? ORDER BY id DESC", name))
    return name;
  std::vector<std::string> names;
  for (Statement row = store.query("SELECT DISTINCT name FROM results"); row.step();)
    names.push_back(row.text());
  std::vector<std::string_view> all(names.begin(), names.end()), fitting = all;
  std::erase_if(fitting, [&](std::string_view each) {
    return !lowered('/' + std::string(each)).ends_with('/' + lowered(name));
  });
  if (fitting.size() == 1) return std::string(fitting.front());
  if (!fitting.empty()) {
    throw InputError(store.path(), "several cases are called " + in_quotes(name),
                     "write " + join_words(fitting, "or"));
  }
  for (const std::string_view each : names) all.push_back(each.substr(each.rfind('/') + 1));
  const auto nearest = nearest_word(name, all);
  throw InputError(
      store.path(), "no stored run has a case " + in_quotes(name),
      nearest ? "did you mean " + in_quotes(*nearest) + '?' : "'acreplay report show --all' names them");
}

CaseHistory load_history(const Store& store, const std::string& name, std::optional<suite::RunId> until) {
  CaseHistory history{.name = name};
  Statement row(store, kSelectResults + "WHERE run = ? AND name = ?");
  for (const suite::RunInfo& run : list_runs(store)) {
    if (row.with(run.id, name).step()) history.entries.push_back({run, read_result(store, row)});
    if (run.id == until) break;
  }
  find_latest_failure(history);
  return history;
}

}  // namespace acreplay::store
