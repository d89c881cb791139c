#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/ids.h"
#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "reports/page/page.h"
#include "reports/run/summary.h"
#include "reports/store/regressions.h"
#include "reports/store/runs.h"
#include "reports/store/signoffs.h"
#include "reports/text/json_text.h"

namespace acreplay::page {
namespace {

// Values that many cells share are on the page once.
class SharedValues {
 public:
  std::optional<std::size_t> find(const std::string& key) const {
    const auto found = indices_.find(key);
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
  }

  std::size_t add(const std::string& key, Json value) {
    const auto [entry, is_new] = indices_.emplace(key, values.size());
    if (is_new) values.push_back(std::move(value));
    return entry->second;
  }

  Json values = Json::array();

 private:
  std::map<std::string, std::size_t> indices_;
};

struct PageCase {
  std::string statuses;  // A digit for each build, or '-' where it was not run.
  std::map<std::size_t, std::size_t> remarks;
  Json extras = Json::object();  // From the newest build that has it.
};

Json build_object(const suite::SuiteRun& run) {
  const suite::RunInfo& info = run.info;
  const suite::CaseCounts counts = suite::count_cases(run);
  Json facts = {run_report::iso_time(info.started).substr(0, 16).replace(10, 1, " ") + " UTC",
                counted(counts.compared, run.unit()) + " compared", run_report::origin_summary(counts)};
  if (!info.commit.empty()) facts.push_back("commit " + printable(info.short_commit()));
  if (!info.is_whole()) facts.push_back("only shard " + run_report::partial_shards(info));
  facts.push_back(printable(run.subject()));
  return {{"name", printable(info.build())},
          {"verdict", name_of(run.verdict())},
          {"facts", facts},
          {"excused", run_report::excused_lines(run.excused())}};
}

Json open_regression_object(const store::Regression& regression) {
  Json object;
  object["id"] = regression.id;
  object["title"] = printable(regression.title);
  object["first_bad"] = printable(regression.first_bad.build);
  object["last_good"] = printable(regression.last_good.build);
  object["cases"] = Json::array();
  for (const auto& [name, conditions] : regression.cases) object["cases"].push_back(printable(name));
  object["scenario"] =
      printable_lines(regression.scenario.empty() ? regression.scenario_note : regression.scenario);
  object["divergence"] = printable_lines(regression.divergence);
  object["command"] = printable_lines(regression.command);
  return object;
}

// Is given the builds from the newest back, so that it is old failures that lose their details.
class PageBuilder {
 public:
  PageBuilder(const store::Store& store, const PageOptions& options, std::size_t builds)
      : store_(&store), options_(&options), builds_(builds) {}

  void add_build(std::size_t column, const suite::SuiteRun& run, bool is_chosen) {
    builds_[column] = build_object(run);
    for (const suite::CaseResult& result : run.results) {
      PageCase& row = cases_[result.name];
      if (row.statuses.empty()) {
        row.statuses.assign(builds_.size(), '-');
        row.extras["origin"] = run_report::origin_words(result.origin);
      }
      row.statuses[column] = static_cast<char>('0' + raw(result.status));
      if (result.status != suite::CaseStatus::Passed) row.remarks[column] = add_remark(run.info.id, result);
      if (is_chosen && !result.notes.empty()) row.extras["excused"] = run_report::excused_lines(result.notes);
      if (result.wants_signoff && !row.extras.contains("signoff")) add_signoff_to(row, result);
      if (is_chosen && result.status == suite::CaseStatus::Failed) draw_sheet(run.info.id, result, row);
    }
  }

  Json finish() && {
    Json data;
    data["statuses"] = suite::kCaseStatusNames;
    data["builds"] = std::move(builds_);
    data["cases"] = Json::array();
    for (auto& [name, row] : cases_) {
      Json object = std::move(row.extras);
      object["name"] = printable(name);
      object["statuses"] = row.statuses;
      object["remarks"] = Json::object();
      for (const auto& [column, remark] : row.remarks) object["remarks"][std::to_string(column)] = remark;
      data["cases"].push_back(std::move(object));
    }
    data["remarks"] = std::move(remarks_.values);
    data["reports"] = std::move(reports_.values);
    data["excerpts"] = std::move(excerpts_.values);
    return data;
  }

 private:
  std::size_t add_remark(suite::RunId run, const suite::CaseResult& result) {
    Json remark = {{"message", printable(result.message)}, {"command", printable(result.command)}};
    if (result.divergence) {
      remark["cause"] = result.divergence->cause;
      remark["title"] = printable(result.divergence->title);
    }
    for (const auto& [role, hash] : store::kept_file_hashes(*store_, run, result.name)) {
      if (role != suite::kept::kReport && role != suite::kept::kExcerpt) continue;
      const std::optional<std::size_t> index =
          add_detail(role == suite::kept::kReport ? reports_ : excerpts_, hash);
      remark[index ? role : "left_out"] = index ? Json(*index) : Json(true);
    }
    const std::string key = json_line(remark);
    return remarks_.add(key, std::move(remark));
  }

  std::optional<std::size_t> add_detail(SharedValues& pool, const std::string& hash) {
    if (const auto index = pool.find(hash)) return index;
    if (detail_bytes_ > kMostPageDetailBytes) return std::nullopt;
    const std::string bytes = store_->blob(hash);
    detail_bytes_ += bytes.size();
    return pool.add(hash, &pool == &reports_ ? Json(printable_lines(bytes)) : parsed_excerpt(bytes));
  }

  Json parsed_excerpt(const std::string& bytes) const {
    constexpr int kDeepest = 8;
    const auto refuse_depth = [&](int depth, Json::parse_event_t, Json&) {
      if (depth > kDeepest) store_->fail_as_damaged("an excerpt is nested too deeply");
      return true;
    };
    Json excerpt = Json::parse(bytes, refuse_depth, false);
    if (!excerpt.is_object()) store_->fail_as_damaged("an excerpt is not JSON");
    return excerpt;
  }

  void add_signoff_to(PageCase& row, const suite::CaseResult& result) const {
    Json& object = row.extras["signoff"];
    object["state"] = name_of(result.signoff);
    const std::optional<store::SignOff> signoff = store::latest_signoff(*store_, result.name);
    if (!signoff) return;
    object["by"] = printable("by " + signoff->who + " at " + run_report::iso_time(signoff->time) + ", in " +
                             signoff->build);
    object["note"] = printable(signoff->note);
    if (options_->draw_sheet && !signoff->sheet_png.empty())
      row.extras["sheet"] = in_base64(signoff->sheet_png);
  }

  void draw_sheet(suite::RunId run, suite::CaseResult result, PageCase& row) {
    if (!options_->draw_sheet || sheets_drawn_++ >= kMostSheetsDrawn) return;
    result.files = store::load_kept_files(*store_, run, result.name);
    if (const auto png = options_->draw_sheet(result)) row.extras["sheet"] = in_base64(*png);
  }

  static std::string in_base64(std::string_view bytes) {
    namespace iterators = boost::archive::iterators;
    using Encoder =
        iterators::base64_from_binary<iterators::transform_width<std::string_view::iterator, 6, 8>>;
    std::string text(Encoder(bytes.begin()), Encoder(bytes.end()));
    text.append((3 - bytes.size() % 3) % 3, '=');
    return text;
  }

  const store::Store* store_;
  const PageOptions* options_;
  std::vector<Json> builds_;
  std::map<std::string, PageCase> cases_;
  SharedValues remarks_, reports_, excerpts_;
  std::size_t detail_bytes_ = 0;
  std::size_t sheets_drawn_ = 0;
};

// The page opens on the newest run of a suite, rather than on a lone check or diff that came after it.
std::size_t chosen_column(std::span<const suite::RunInfo> runs) {
  for (std::size_t column = runs.size(); column-- > 0;) {
    if (runs[column].kind == "run") return column;
  }
  return runs.size() - 1;
}

}  // namespace

std::string page_data(const store::Store& store, const PageOptions& options) {
  const std::vector<suite::RunInfo> all = store::list_runs(store);
  if (all.empty()) throw InputError(store.path(), "no run is stored yet", "'acreplay run' stores one");
  const auto runs = std::span(all).last(std::min<std::size_t>(all.size(), options.builds));
  const std::size_t chosen = chosen_column(runs);
  PageBuilder builder(store, options, runs.size());
  for (std::size_t column = runs.size(); column-- > 0;) {
    builder.add_build(column, store::load_run(store, runs[column]), column == chosen);
  }
  Json data = std::move(builder).finish();
  data["chosen"] = chosen;
  data["regressions"] = Json::array();
  const std::vector<store::Regression> regressions = store::list_regressions(store);
  for (const store::Regression& regression : regressions) {
    if (regression.state == store::RegressionState::Open)
      data["regressions"].push_back(open_regression_object(regression));
  }
  data["fixed_regressions"] = regressions.size() - data["regressions"].size();
  return json_line(data);
}

}  // namespace acreplay::page
