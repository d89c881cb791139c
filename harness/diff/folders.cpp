#include "harness/diff/folders.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "decoders/client_log/client_log.h"
#include "decoders/io/text.h"
#include "decoders/trace/trace_reader.h"

namespace acreplay {
namespace {

using TracePaths = std::map<std::string, std::string>;  // By name.

TracePaths traces_under(const std::string& folder) {
  namespace fs = std::filesystem;
  TracePaths paths;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const std::string extension = lowered(entry.path().extension().string());
      if (!entry.is_regular_file() || (extension != ".trace" && extension != ".log")) continue;
      std::string& path = paths[entry.path().lexically_relative(folder).replace_extension().generic_string()];
      if (path.empty() || extension == ".trace") path = entry.path().string();
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(error.path1().empty() ? folder : error.path1().string(), error.code().message(),
                     "check the folder");
  }
  if (paths.empty())
    throw InputError(folder, "holds no .trace or .log file", "check that it is the right folder");
  return paths;
}

std::string last_part(const std::string& name) { return name.substr(name.rfind('/') + 1); }

void pair_files(TracePaths expected, const TracePaths& actual, FolderComparison& result) {
  std::multimap<std::string, std::string> unclaimed;
  for (const auto& [name, path] : expected) {
    if (!actual.contains(name)) unclaimed.emplace(last_part(name), name);
  }
  for (const auto& [name, path] : actual) {
    auto partner = expected.find(name);
    if (partner == expected.end() && unclaimed.count(last_part(name)) == 1) {
      partner = expected.find(unclaimed.find(last_part(name))->second);
    }
    if (partner == expected.end()) {
      result.only_actual.push_back(name);
      continue;
    }
    result.pairs.push_back({.name = name, .expected_path = partner->second, .actual_path = path});
    expected.erase(partner);
  }
  for (const auto& [name, path] : expected) result.only_expected.push_back(name);
}

void compare_pair(PairResult& pair, const CompareOptions& options, const Warn& warn) {
  try {
    const Trace expected = read_trace_or_client_log(InputFile(pair.expected_path));
    const Trace actual = read_trace_or_client_log(InputFile(pair.actual_path));
    report_remarks(expected, warn);
    report_remarks(actual, warn);
    pair.comparison = compare(expected, actual, options);
    pair.comparison.alignment.reset();
  } catch (const InputError& error) {
    pair.error = error.what();
  }
}

std::vector<Cause> causes_of(const std::vector<PairResult>& pairs) {
  std::vector<Symptom> symptoms;
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const Comparison& comparison = pairs[i].comparison;
    if (!comparison.first) continue;
    symptoms.push_back({comparison.first->signature(), comparison.expected.calls});
    owners.push_back(i);
  }
  std::vector<Cause> causes = group_by_cause(symptoms);
  for (Cause& cause : causes) {
    for (std::size_t& symptom : cause.symptoms) symptom = owners[symptom];
  }
  return causes;
}

}  // namespace

std::size_t FolderComparison::count(Verdict wanted) const {
  return static_cast<std::size_t>(std::ranges::count_if(pairs, [&](const PairResult& pair) {
    return pair.error.empty() && pair.comparison.verdict == wanted;
  }));
}

std::size_t FolderComparison::errors() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(pairs, [](const PairResult& pair) { return !pair.error.empty(); }));
}

void add_rule_uses(std::vector<RuleUse>& total, const std::vector<RuleUse>& uses) {
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (i == total.size()) {
      total.push_back(uses[i]);
    } else {
      total[i].fired += uses[i].fired;
      total[i].in_view = total[i].in_view || uses[i].in_view;
    }
  }
}

FolderComparison compare_folders(const std::string& expected, const std::string& actual,
                                 const CompareOptions& options, const Warn& warn) {
  FolderComparison result;
  pair_files(traces_under(expected), traces_under(actual), result);
  for (PairResult& pair : result.pairs) {
    compare_pair(pair, options, warn);
    result.verdict = combine(result.verdict, pair.comparison.verdict);
    add_rule_uses(result.rules, pair.comparison.rules);
  }
  if (result.errors() > 0 && result.verdict == Verdict::Match) result.verdict = Verdict::Inconclusive;
  result.causes = causes_of(result.pairs);
  return result;
}

}  // namespace acreplay
