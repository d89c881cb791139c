#include "reports/run/json.h"

#include <nlohmann/json.hpp>

#include "core/ids.h"
#include "reports/check/check_report.h"
#include "reports/run/regression_draft.h"
#include "reports/run/summary.h"
#include "reports/text/json_text.h"

namespace acreplay::run_report {
namespace {

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Range, class Convert>
Json array_of(const Range& values, Convert convert) {
  Json array = Json::array();
  for (const auto& value : values) array.push_back(convert(value));
  return array;
}

Json counts_by_name(std::span<const std::string_view> names, std::span<const std::uint64_t> counts) {
  Json object = Json::object();
  for (std::size_t i = 0; i < names.size(); ++i) object[std::string(names[i])] = counts[i];
  return object;
}

Json info_object(const suite::RunInfo& info) {
  Json object;
  object["id"] = info.id == 0 ? Json() : Json(info.id);
  object["kind"] = info.kind;
  object["label"] = or_null(info.label);
  object["commit"] = or_null(info.commit);
  object["started"] = iso_time(info.started);
  object["seconds"] = info.seconds;
  object["version"] = info.version;
  object["suite"] = or_null(info.suite);
  object["port"] = or_null(info.port);
  object["recorded"] = or_null(info.recorded);
  object["data"] = or_null(info.data);
  object["data_hash"] = or_null(info.data_hash);
  object["shards"] = array_of(info.shards, [](const auto& shard) { return shard.first; });
  object["shard_count"] = info.shard_count;
  object["filtered"] = info.is_filtered;
  object["bisect"] = info.is_bisecting;
  return object;
}

Json summary_object(const suite::RunInfo& info, const suite::CaseCounts& counts, Verdict verdict) {
  Json object = info_object(info);
  object["verdict"] = name_of(verdict);
  object["total"] = counts.cases;
  object["compared"] = counts.compared;
  object["counts"] = counts_by_name(suite::kCaseStatusNames, counts.by_status);
  object["origins"] = counts_by_name(checks::kComparedWithNames, counts.by_origin);
  return object;
}

Json divergence_object(const suite::CaseDivergence& first) {
  const auto side = [](const checks::DivergentCall& call) {
    return call.text.empty() ? Json()
                             : Json{{"line", call.line == 0 ? Json() : Json(call.line)}, {"call", call.text}};
  };
  Json object;
  object["cause"] = first.cause;
  object["title"] = first.title;
  object["signature"] = first.signature;
  object["fingerprint"] = first.mark.substr(0, suite::kShortMarkLength);
  object["known_failure"] = first.mark;
  object["input_line"] = first.input_line == 0 ? Json() : Json(first.input_line);
  object["expected"] = side(first.expected);
  object["actual"] = side(first.actual);
  return object;
}

Json case_object(const suite::CaseResult& result) {
  Json object;
  object["name"] = result.name;
  object["file"] = result.file;
  object["status"] = name_of(result.status);
  object["verdict"] = name_of(result.verdict());
  object["origin"] = name_of(result.origin);
  object["level"] = result.level;
  object["compared"] = result.compared;
  object["edits"] = result.edits;
  object["seconds"] = result.seconds;
  object["message"] = or_null(result.message);
  object["first"] = result.divergence ? divergence_object(*result.divergence) : Json();
  object["input_hash"] = or_null(result.input_hash);
  object["expected_hash"] = or_null(result.expected_hash);
  object["trace_hash"] = or_null(result.trace_hash);
  object["signoff"] = result.wants_signoff ? Json(name_of(result.signoff)) : Json();
  const suite::Reviewer reviewer = result.reviewer.value_or(suite::Reviewer());
  object["signoff_who"] = or_null(reviewer.who);
  object["signoff_note"] = or_null(reviewer.note);
  object["signoff_caveat"] = or_null(reviewer.caveat);
  object["command"] = or_null(result.command);
  object["excused"] = check_report::excused_json(result.notes);
  return object;
}

Json cause_object(const suite::FailureGroup& group) {
  Json object;
  object["cause"] = group.example->divergence->cause;
  object["title"] = group.example->divergence->title;
  object["example"] = group.example->name;
  object["cases"] = array_of(group.cases, [](const suite::CaseResult* result) { return result->name; });
  return object;
}

Json run_object(const suite::SuiteRun& run) {
  Json object = summary_object(run.info, suite::count_cases(run), run.verdict());
  object["problem"] = or_null(complaint_about(run));
  object["excused"] = check_report::excused_json(run.excused());
  object["causes"] = array_of(suite::group_failures(run), cause_object);
  object["orphans"] = run.orphans;
  if (const auto& baseline = run.baseline) {
    object["baseline"] = {{"file", baseline->file},
                          {"updated", baseline->is_updated},
                          {"worse", baseline->worse},
                          {"better", baseline->better},
                          {"excused", baseline->excused}};
  }
  object["cases"] = array_of(run.results, case_object);
  return object;
}

Json regression_object(const store::Regression& regression) {
  const auto build = [](const store::BuildName& name) {
    return name.build.empty() ? Json() : Json{{"build", name.build}, {"commit", or_null(name.commit)}};
  };
  Json object;
  object["id"] = regression.id;
  object["title"] = regression.title;
  object["state"] = store::kRegressionStateNames[raw(regression.state)];
  object["cause"] = regression.cause;
  object["example"] = regression.example;
  object["cases"] = array_of(regression.cases, [](const auto& each) { return each.first; });
  object["first_bad"] = build(regression.first_bad);
  object["last_good"] = build(regression.last_good);
  object["scenario"] = or_null(regression.scenario);
  object["divergence"] = regression.divergence;
  object["command"] = regression.command;
  object["events"] = array_of(regression.events, [](const store::RegressionEvent& event) {
    return Json{{"event", store::kRegressionChangeNames[raw(event.change)]},
                {"build", event.build},
                {"time", iso_time(event.time)}};
  });
  return object;
}

Json change_object(const suite::ChangedCase& each) {
  Json object;
  object["name"] = each.name();
  object["before"] = each.before != nullptr ? Json(name_of(each.before->status)) : Json();
  object["after"] = each.after != nullptr ? Json(name_of(each.after->status)) : Json();
  object["first"] =
      each.after != nullptr && each.after->divergence ? divergence_object(*each.after->divergence) : Json();
  object["note"] = or_null(each.note);
  return object;
}

}  // namespace

std::string run_json(const suite::SuiteRun& run) { return json_text(run_object(run)); }

std::string folder_diff_json(const suite::SuiteRun& run, std::span<const std::string> checks) {
  Json object = run_object(run);
  object.update({{"rules", check_report::rule_uses_json(run.rules)},
                 {"only_expected", Json::array()},
                 {"only_actual", Json::array()},
                 {"pairs", Json::object()}});
  std::uint64_t edits = 0;
  std::map<std::string, std::multimap<std::uint64_t, std::string>> by_cause;  // The shortest pair first.
  for (std::size_t i = 0; i < run.results.size(); ++i) {
    const suite::CaseResult& result = run.results[i];
    const std::string cause = result.divergence ? result.divergence->cause : "";
    edits += result.edits;
    if (result.status == suite::CaseStatus::New || cause == kNoTraceCause) {
      object[cause.empty() ? "only_actual" : "only_expected"].push_back(result.name);
      continue;
    }
    const Json& pair = object["pairs"][result.name] =
        result.status == suite::CaseStatus::Error ? Json{{"error", result.message}} : Json::parse(checks[i]);
    if (!cause.empty()) by_cause[cause].emplace(pair.at("expected").at("calls"), result.name);
  }
  Json::array_t causes;
  for (const auto& [cause, pairs] : by_cause) {
    const Json names = array_of(pairs, [](const auto& pair) { return pair.second; });
    causes.push_back(
        {{"signature", cause}, {"count", names.size()}, {"example", names.front()}, {"pairs", names}});
  }
  std::ranges::stable_sort(causes, std::greater(),
                           [](const Json& cause) { return cause.at("pairs").size(); });
  object.update({{"edits", edits}, {"causes", causes}});
  return json_text(object);
}

std::string case_json(const suite::SuiteRun& run, const suite::CaseResult& result) {
  Json object = case_object(result);
  object["run"] = info_object(run.info);
  object["report"] =
      result.files.contains(suite::kept::kReport) ? Json(result.files.at(suite::kept::kReport)) : Json();
  return json_text(object);
}

std::string run_list_json(std::span<const ListedRun> runs, std::span<const store::Regression> regressions) {
  Json object;
  object["runs"] =
      array_of(runs, [](const ListedRun& run) { return summary_object(run.info, run.counts, run.verdict); });
  object["regressions"] = array_of(regressions, regression_object);
  return json_text(object);
}

std::string run_comparison_json(const suite::RunComparison& comparison) {
  Json object;
  object["verdict"] = name_of(comparison.verdict());
  if (comparison.verdict() == Verdict::Inconclusive) object["why"] = comparison.why_inconclusive();
  object["from"] = info_object(comparison.before->info);
  object["to"] = info_object(comparison.after->info);
  for (std::size_t i = 0; i < suite::kCaseChangeNames.size(); ++i) {
    object[std::string(suite::kCaseChangeNames[i])] = array_of(comparison.cases[i], change_object);
  }
  return json_text(object);
}

std::string history_json(const store::CaseHistory& history) {
  const auto run_at = [&](std::optional<std::size_t> entry) {
    return entry ? info_object(history.entries[*entry].run) : Json();
  };
  Json object;
  object["name"] = history.name;
  object["last_good"] = run_at(history.last_good);
  object["first_bad"] = run_at(history.first_bad);
  object["mended"] = run_at(history.mended);
  object["history"] = array_of(history.entries, [](const store::HistoryEntry& entry) {
    Json result = case_object(entry.result);
    result["run"] = info_object(entry.run);
    return result;
  });
  return json_text(object);
}

std::string filed_json(std::span<const FiledRegression> filed) {
  Json object;
  object["regressions"] = array_of(filed, [](const FiledRegression& each) {
    Json regression = regression_object(each.regression);
    regression["new"] = each.is_new;
    regression["markdown"] = regression_markdown(each.regression);
    return regression;
  });
  return json_text(object);
}

std::string merge_json(const store::MergeSummary& summary) {
  Json object;
  object["added"] = summary.parts_added;
  object["already_there"] = summary.parts_present;
  object["runs"] = array_of(summary.runs, info_object);
  return json_text(object);
}

std::string prune_json(const store::PruneSummary& summary) {
  Json object;
  object["runs_removed"] = summary.runs_removed;
  object["runs_kept"] = summary.runs_kept;
  object["blobs_removed"] = summary.blobs_removed;
  return json_text(object);
}

}  // namespace acreplay::run_report
