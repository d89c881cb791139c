#include "harness/suite/causes.h"

#include <algorithm>

namespace acreplay::suite {
namespace {

struct CandidateCause {
  std::size_t rank = 0;  // The sum of its places in its cases' own lists, for a tie.
  std::vector<std::size_t> cases;
};

std::string rule_cause(const catalogue::RetailRule& rule) {
  return (rule.audit_facts ? "a sender breaks the rule " : "breaks the rule ") + std::string(rule.name);
}

class CauseFinder {
 public:
  CauseFinder(std::span<const checks::Symptom> symptoms, std::span<CaseResult> results)
      : symptoms_(symptoms), results_(results) {
    for (std::size_t i = 0; i < results.size(); ++i) {
      for (const std::string& way : symptoms[i].inputs_that_worked) ++worked_[way];
      for (const std::string& way : std::set(symptoms[i].input.begin(), symptoms[i].input.end()))
        ++failed_[way];
    }
  }

  void assign() {
    std::map<std::string, CandidateCause> ways;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (!results_[i].divergence) continue;
      for (std::size_t rank = 0; const std::string& way : ways_to_put(symptoms_[i])) {
        CandidateCause& explaining = ways[way];
        if (!explaining.cases.empty() && explaining.cases.back() == i) continue;
        explaining.cases.push_back(i);
        explaining.rank += rank++;
      }
    }
    while (!ways.empty()) {
      const auto best = ways.extract(std::ranges::max_element(
          ways, {}, [](const auto& way) { return std::pair(way.second.cases.size(), ~way.second.rank); }));
      settle(best.key(), best.mapped().cases);
      for (auto& [words, way] : ways)
        std::erase_if(way.cases,
                      [&](std::size_t i) { return std::ranges::binary_search(best.mapped().cases, i); });
      std::erase_if(ways, [](const auto& way) { return way.second.cases.empty(); });
    }
  }

 private:
  // It seldom works, though it may seem to where nothing looks at its effect.
  bool is_suspect(const std::string& input) const {
    const std::size_t* worked = find_in(worked_, input);
    return worked == nullptr || 4 * *worked <= failed_.at(input);
  }

  std::vector<std::string> ways_to_put(const checks::Symptom& symptom) const {
    std::vector<std::string> of_input, ways;
    for (const std::string& input : symptom.input) {
      if (is_suspect(input)) of_input.push_back("goes wrong on " + input);
    }
    // That the same call is missing says nothing of why: one port may lose Wave, and another the sidesteps.
    if (symptom.input_is_lost && !of_input.empty() && symptom.rule == nullptr) return of_input;
    if (symptom.rule != nullptr) ways.push_back(rule_cause(*symptom.rule));
    ways.insert(ways.end(), symptom.sights.begin(), symptom.sights.end());
    ways.insert(ways.end(), of_input.begin(), of_input.end());
    return ways;
  }

  // Two rules that show alike are two bugs. More than that are likelier to be one, which lies before them
  // all.
  // And a rule that only a few of them name is likelier to be a stray.
  void settle(const std::string& way, const std::vector<std::size_t>& cases) {
    std::map<std::string, std::size_t> rules;
    for (const std::size_t i : cases) {
      if (symptoms_[i].rule != nullptr) ++rules[rule_cause(*symptoms_[i].rule)];
    }
    const auto named =
        std::ranges::count_if(cases, [this](std::size_t i) { return symptoms_[i].rule != nullptr; });
    const bool goes_by_rule = 3 * named >= std::ssize(cases) && rules.size() <= 2;
    // What is left of a way to fail goes where the rest of it went.
    const std::string* taken = find_in(cause_of_sight_, way);
    if (taken == nullptr && cases.size() == 1)
      taken = find_in(cause_of_sight_, symptoms_[cases.front()].if_alone);
    const std::string plain = taken != nullptr && rules.empty() ? *taken : way;
    const auto commonest = std::ranges::max_element(rules, {}, [](const auto& rule) { return rule.second; });
    for (const std::size_t i : cases) {
      const checks::Symptom& own = symptoms_[i];
      CaseDivergence& divergence = *results_[i].divergence;
      divergence.title = divergence.cause = !goes_by_rule         ? plain
                                            : own.rule != nullptr ? rule_cause(*own.rule)
                                                                  : commonest->first;
      if (cases.size() > 1 && !own.sights.empty() && !own.input_is_lost)
        cause_of_sight_.emplace(own.sights.front(), divergence.cause);
    }
  }

  std::span<const checks::Symptom> symptoms_;
  std::span<CaseResult> results_;
  std::map<std::string, std::string> cause_of_sight_;
  std::map<std::string, std::size_t> worked_, failed_;  // In how many cases, for each way to say an input.
};

}  // namespace

void assign_causes(std::span<const checks::Symptom> symptoms, std::span<CaseResult> results) {
  CauseFinder(symptoms, results).assign();
}

}  // namespace acreplay::suite
