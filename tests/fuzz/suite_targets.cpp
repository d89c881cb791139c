// What a suite keeps beside its cases: settings, a baseline and the database of runs. And options' values.
#include <fmt/format.h>

#include <filesystem>

#include "decoders/io/text.h"
#include "decoders/io/wildcards.h"
#include "harness/suite/baseline.h"
#include "harness/tools/cdb/cdb_script.h"
#include "reports/page/page.h"
#include "reports/run/ci_outputs.h"
#include "reports/run/json.h"
#include "reports/run/regression_draft.h"
#include "reports/store/upkeep.h"
#include "tests/fuzz/dictionaries.h"
#include "tests/fuzz/promises.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

// It is refused only if it is neither a `.case` nor an `acreplay.ini`.
void try_settings(std::string_view text) {
  const bool is_ini = is_accepted([&] { suite::parse_suite_settings("acreplay.ini", text); });
  if (is_ini && !is_accepted([&] { suite::parse_case_settings("fuzz.case", text); })) return;
  const suite::CaseSettings settings = suite::parse_case_settings("fuzz.case", text);
  checks::as_arguments(settings.compare);
  write_case_settings(settings);
}

// Those that have a language of their own, and that no settings file can hold.
void try_option_value(std::string_view value) {
  if (is_accepted([&] { suite::parse_shard(value); })) return;
  fits_wildcards("own-movement/walk-to-run", value);
  const cdb::ClientBuild& build = cdb::client_builds()[value.size() % cdb::client_builds().size()];
  const cdb::CdbScript script{
      .build = build, .functions = {}, .added = {cdb::parse_breakpoint(value, build)}};
  require_printable(cdb_script_text(script));
  doubts_about(script);
}

void try_run_reports(const suite::SuiteRun& run) {
  require_printable(run_report::render_run(run, {}, Length::Brief) +
                    run_report::render_run(run, {}, Length::Full, true) + run_report::junit_xml(run) +
                    run_report::markdown_summary(run) + run_report::github_annotations(run, "."));
  run_report::run_json(run);
}

Texts stored_versions() { return seed_paths("tests/data/store", ".db"); }

const suite::SuiteRun& stored_run() {
  static const suite::SuiteRun run = [] {
    const store::Store store = store::Store::open_to_read(stored_versions().back());
    return store::load_run(store, store::find_run(store, "latest"));
  }();
  return run;
}

suite::Suite suite_of(const suite::SuiteRun& run) {
  suite::Suite suite;
  for (const suite::CaseResult& result : run.results) suite.cases.push_back({result.name});
  return suite;
}

void try_baseline(std::string_view text) {
  const std::string path = scratch_file("baseline.txt", text);
  suite::SuiteRun run = stored_run();
  suite::Baseline baseline(path, {});
  baseline.read(false);
  baseline.judge(run, suite_of(run));
  try_run_reports(run);
  run = stored_run();
  baseline.update(run, suite_of(run));
  read_back([&] { suite::Baseline(path, {}).read(false); });
}

Texts baseline_seeds() {
  const std::string path = scratch_file("baseline.txt", "");
  suite::SuiteRun run = stored_run();
  suite::Baseline(path, {}).update(run, suite_of(run));
  return {read_bytes(path)};
}

// "TABLE COLUMN" for each.
Texts columns_in(const store::Database& database) {
  Texts columns;
  store::Statement row = database.query(
      "SELECT t.name || ' ' || c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = "
      "'table'");
  while (row.step()) columns.push_back(row.text());
  return columns;
}

// "TABLE COLUMN ROW VALUE" changes each cell of that column which is like that row's. With no value, it
// deletes those rows. No byte of the input is ever taken as SQL.
void edit_database(const store::Database& database, const Texts& columns, std::string_view line) {
  const std::string_view table = take_word(line), column = take_word(line);
  const std::uint32_t row = parse_u32(take_word(line)).value_or(0);
  const std::string_view value = trim(line);
  if (std::ranges::count(columns, fmt::format("{} {}", table, column)) == 0) return;
  const std::string where = fmt::format("WHERE {0} = (SELECT {0} FROM {1} LIMIT 1 OFFSET ?)", column, table);
  if (value.empty()) return database.query(fmt::format("DELETE FROM {} {}", table, where), row).run();
  database.query(fmt::format("UPDATE OR IGNORE {} SET {} = ? {}", table, column, where), value, row).run();
}

void browse(const store::Store& store) {
  const suite::SuiteRun run = store::load_run(store, store::find_run(store, "latest"));
  try_run_reports(run);
  for (suite::CaseResult result : run.results) {
    if (!result.divergence) continue;
    result.files = store::load_kept_files(store, run.info.id, result.name);
    const store::CaseHistory history = store::load_history(store, result.name);
    require_printable(run_report::render_case(run, result, {}) + run_report::render_history(history, {}));
    run_report::history_json(history);
  }
  const std::vector<store::Regression> regressions = store::list_regressions(store);
  const run_report::ListedRun listed{run.info, count_cases(run), run.verdict()};
  require_printable(run_report::render_run_list({&listed, 1}, {}) +
                    run_report::render_regression_list(regressions, {}));
  run_report::run_list_json({&listed, 1}, regressions);
  for (const store::Regression& each : regressions) require_printable(run_report::regression_markdown(each));
  const suite::SuiteRun before = store::load_run(store, store::list_runs(store).front());
  require_printable(run_report::render_run_comparison(suite::compare_runs(before, run), {}));
}

// The file's own format is SQLite's to read. So the input edits the cells of a sound database: its first line
// is a version of the schema, and what to do with it afterwards.
void try_store(std::string_view text) {
  static const Texts versions = stored_versions();
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string_view first = lines.front();
  const std::size_t version = parse_u32(take_word(first)).value_or(0) % versions.size();
  const std::string path = scratch_file("fuzz.db", read_bytes(versions[version]));
  {
    const store::Database database(path, store::Database::Mode::Existing);
    database.execute("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF");
    static std::map<std::size_t, Texts> columns;
    if (!columns.contains(version)) columns[version] = columns_in(database);
    store::Transaction transaction(database);
    for (const std::string_view line : lines) edit_database(database, columns[version], line);
    transaction.commit();
  }
  const store::Store store = store::Store::open_to_read(path);
  if (trim(first) == "show") return browse(store);
  if (trim(first) == "html") return static_cast<void>(page::page_data(store, {}));
  const store::Store target = store::Store::open_or_create(scratch_file("merged.db", ""));
  run_report::merge_json(store::merge_stores(target, {&store, 1}));
  store::prune_store(target, {.keep_newest = 1});
}

Texts newest_columns() { return columns_in(store::Store::open_to_read(stored_versions().back())); }

Texts store_seeds() {
  constexpr std::array kUses{"show", "html", "merge"};
  const std::size_t versions = stored_versions().size();
  Texts seeds;
  for (const char* use : kUses) {
    for (std::size_t version = 0; version < versions; ++version)
      seeds.push_back(fmt::format("{} {}\n", version, use));
  }
  for (const std::string& column : newest_columns())
    seeds.push_back(fmt::format("{} {}\n{} 1 7\n", versions - 1, kUses[seeds.size() % kUses.size()], column));
  return seeds;
}

Texts store_words() {
  Texts words = joined({literals_in({"harness/suite/results", "reports/store/regressions.h"}),
                        {"show", "html", "merge", "\x1B[2J", "\xFF\xFE", "</script>"}});
  for (const std::string& column : newest_columns()) {
    for (const std::string_view word : split(column, ' ')) words.emplace_back(word);
  }
  return words;
}

Texts settings_seeds() {
  return joined(
      {beginnings_of("traces", ".case"),
       beginnings_of("harness/suite/starter", ".ini"),
       {"level = cycles\nonly = State\nignore = speed, State.frame\nobject = 0x50000001\nwhole = yes\n"
        "known_failure = 0123abcd-0123abcd\nmover = 0x50000001=0x02000001\n",
        "port = run {suite}/port\nport_timeout = 5\njobs = 2\nrequire_signoff = yes\ndb = \"runs.db\"\n"}});
}

Texts option_value_seeds() {
  return {"2/3",

          "CMotionInterp::jump,extent=arg1", "CMotionInterp::apply_run_to_command,x=arg2+0x4",
          "Own::step@0x00528000,x=this+0x14+0x8", "0x00528000"};
}

Texts settings_words() {
  return joined({literals_in({"harness/suite/settings", "harness/checks/settings", "decoders/io/key_value"}),
                 function_words()});
}
Texts option_words() { return joined({literals_in({"harness/tools/cdb/breakpoints"}), function_words()}); }
Texts baseline_words() { return literals_in({"harness/suite/baseline"}); }

}  // namespace

FuzzTargets suite_targets() {
  return {
      {"settings", Pieces::Lines, try_settings, settings_seeds, settings_words},
      {"option-values", Pieces::Lines, try_option_value, option_value_seeds, option_words},
      {"baselines", Pieces::Lines, try_baseline, baseline_seeds, baseline_words},
      {"store", Pieces::Lines, try_store, store_seeds, store_words},
  };
}

}  // namespace acreplay::test
