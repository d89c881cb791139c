#include "harness/suite/case_plan.h"

#include <filesystem>
#include <map>

#include "decoders/io/text.h"
#include "decoders/rules/rules.h"

namespace acreplay::suite {
namespace {

namespace fs = std::filesystem;

// DIR/X/NAME.trace, unless there is only DIR/NAME.trace.
std::string recorded_path(const fs::path& folder, const std::string& name) {
  const fs::path nested = folder / (name + ".trace"), flat = folder / nested.filename();
  std::error_code ignored;
  return (!exists(nested, ignored) && exists(flat, ignored) ? flat : nested).string();
}

class CasePlanner {
 public:
  CasePlanner(const Suite& suite, const checks::Settings& given, const Warn& warn)
      : suite_(suite), given_(given), warn_(warn) {
    // A wrong file is refused even if no case is chosen.
    if (given.rules) rules_in(*given.rules);
  }

  CasePlan plan(Case files) {
    checks::CheckPlan check{.input = files.input, .evidence = files.evidence};
    if (files.has_expected) check.expected = files.expected;
    check.settings = given_.over(files.settings.compare);
    check.chosen = checks::settings_given(check.settings);
    check.settings = check.settings.over(suite_.settings.compare);
    checks::Settings less_rules = check.settings;
    less_rules.rules.reset();
    check.options = checks::compare_options_of(less_rules);
    if (check.settings.rules) check.options.rules = rules_in(*check.settings.rules);
    check.patterns = checks::patterns_of(check.settings);
    // An expected trace holds only for the data that made it, so the variables count only for other evidence.
    const bool takes_variables = check.settings.data || (files.evidence && !files.has_expected);
    const DataKey key{check.settings.data, check.settings.land, takes_variables};
    if (!data_.contains(key))
      data_.emplace(key, takes_variables ? checks::data_of(check.settings, warn_)
                                         : checks::on_named_land({}, check.settings));
    check.data = data_.at(key);
    return {std::move(files), std::move(check)};
  }

 private:
  std::shared_ptr<const UserRules> rules_in(const std::string& path) {
    std::shared_ptr<const UserRules>& rules = rules_[path];
    if (!rules) rules = std::make_shared<UserRules>(read_rules(InputFile(path)));
    return rules;
  }

  const Suite& suite_;
  const checks::Settings& given_;
  const Warn& warn_;
  std::map<std::string, std::shared_ptr<const UserRules>> rules_;
  using DataKey = std::tuple<checks::Settings::Text, checks::Settings::Text, bool>;
  std::map<DataKey, GameData> data_;
};

using TracePaths = std::map<std::string, std::string>;  // By name.

TracePaths traces_under(const std::string& folder) {
  TracePaths paths;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const std::string extension = lowered(entry.path().extension().string());
      if (entry.is_directory() || (extension != ".trace" && extension != ".log")) continue;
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

}  // namespace

std::vector<CasePlan> plan_cases(const Suite& suite, std::vector<Case> cases, const checks::Settings& given,
                                 const std::optional<std::string>& recorded, const Warn& warn) {
  CasePlanner planner(suite, given, warn);
  std::vector<CasePlan> plans;
  plans.reserve(cases.size());
  const std::optional<Entry> exported_for = recorded ? port::entry_of_export(*recorded) : std::nullopt;
  for (Case& each : cases) {
    CasePlan& plan = plans.emplace_back(planner.plan(std::move(each)));
    plan.check.exported_for = exported_for;
    if (recorded) plan.check.recorded = recorded_path(*recorded, plan.files.name);
  }
  return plans;
}

CasePlan plan_lone_case(const std::string& name, const checks::Settings& given) {
  return {{.name = name},
          {.settings = given,
           .chosen = checks::settings_given(given),
           .options = checks::compare_options_of(given),
           .patterns = checks::patterns_of(given)}};
}

std::vector<CasePlan> plan_folder_pairs(const std::string& expected_folder, const std::string& actual_folder,
                                        const checks::Settings& given) {
  const CasePlan blank = plan_lone_case("", given);
  TracePaths expected = traces_under(expected_folder);
  const TracePaths actual = traces_under(actual_folder);
  std::multimap<std::string, std::string> unclaimed;
  for (const auto& [name, path] : expected) {
    if (!actual.contains(name)) unclaimed.emplace(last_part(name), name);
  }
  std::vector<CasePlan> plans;
  const auto add = [&](const std::string& name, const std::string& recorded, TracePaths::iterator partner) {
    CasePlan& plan = plans.emplace_back(blank);
    plan.files.name = name;
    plan.files.input = partner == expected.end() ? recorded : partner->second;
    plan.check.recorded = recorded;
    if (partner == expected.end()) return;
    plan.check.expected = partner->second;
    expected.erase(partner);
  };
  for (const auto& [name, path] : actual) {
    const bool is_moved = !expected.contains(name) && unclaimed.count(last_part(name)) == 1;
    add(name, path, expected.find(is_moved ? unclaimed.find(last_part(name))->second : name));
  }
  while (!expected.empty()) {
    const std::string name = expected.begin()->first;
    add(name, (fs::path(actual_folder) / (name + ".trace")).string(), expected.begin());
  }
  std::ranges::sort(plans, {}, [](const CasePlan& plan) -> const std::string& { return plan.files.name; });
  return plans;
}

}  // namespace acreplay::suite
