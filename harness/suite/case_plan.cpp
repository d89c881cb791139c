#include "harness/suite/case_plan.h"

#include <map>

#include "decoders/io/text.h"
#include "decoders/rules/rules.h"

namespace acreplay {
namespace {

class CasePlanner {
 public:
  CasePlanner(const Suite& suite, const PlanOptions& options) : suite_(&suite), options_(&options) {}

  CasePlan plan(Case files) {
    CaseSettings& settings = files.settings;
    settings.compare = options_->overrides.over(settings.compare.over(suite_->settings.compare));
    if (options_->object) settings.object = options_->object;
    CasePlan plan{.options = compare_options_of(settings, files.case_file), .data = data_for(files)};
    if (settings.compare.rules) plan.options.rules = rules_in(*settings.compare.rules);
    plan.files = std::move(files);
    return plan;
  }

 private:
  std::shared_ptr<const Rules> rules_in(const std::string& path) {
    std::shared_ptr<const Rules>& rules = rules_[path];
    if (!rules) rules = std::make_shared<Rules>(read_rules(InputFile(path)));
    return rules;
  }

  GameData data_for(const Case& files) {
    const std::optional<std::string>& path = files.settings.compare.data;
    if (!path && files.evidence && !files.has_expected) {
      if (!retail_data_) retail_data_ = options_->retail_data();
      return *retail_data_;
    }
    if (!path || *path == kBuiltInData) return {};
    if (!data_.contains(*path)) data_.emplace(*path, GameData::load(*path, options_->warn));
    return data_.at(*path);
  }

  const Suite* suite_;
  const PlanOptions* options_;
  std::map<std::string, std::shared_ptr<const Rules>> rules_;
  std::map<std::string, GameData> data_;
  std::optional<GameData> retail_data_;
};

}  // namespace

CompareOptions compare_options_of(const CaseSettings& settings, const std::string& where) {
  CompareOptions options;
  options.level = find_level(settings.compare.level.value_or("calls")).value_or(Level::Calls);
  if (!settings.compare.only.empty()) options.only = parse_functions(settings.compare.only, where);
  options.ignored = parse_selection(settings.compare.ignore, where);
  if (!settings.traced.empty()) options.traced = parse_functions(settings.traced, where);
  if (settings.object) {
    const std::optional<std::uint32_t> guid = parse_hex32(*settings.object);
    if (!guid)
      throw InputError(where, in_quotes(*settings.object) + " is not a guid",
                       "write it in hex, as 0x50000001");
    options.object = ObjectId{*guid};
  }
  return options;
}

std::vector<CasePlan> plan_cases(const Suite& suite, std::vector<Case> cases, const PlanOptions& options) {
  compare_options_of({.compare = options.overrides, .object = options.object}, "the command line");
  CasePlanner planner(suite, options);
  std::vector<CasePlan> plans;
  plans.reserve(cases.size());
  for (Case& each : cases) plans.push_back(planner.plan(std::move(each)));
  return plans;
}

}  // namespace acreplay
