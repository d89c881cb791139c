#include "harness/checks/transitions/culprits.h"

#include "harness/engine/game_land.h"
#include "harness/sources/transition_scenario.h"

namespace acreplay::transitions {
namespace {

using collision::Rule;

constexpr std::string_view kHardTransitions =
#include "random.tsv.embedded"
    ;

bool differs_only_in(const Sample& sample, EndColumn first, EndColumn last) {
  return sample.differing.any() && (sample.differing & ~columns_from(first, last)).none();
}

// Where nothing else differs, these columns name their rule by themselves.
std::optional<Rule> certain_rule(const Sample& sample) {
  if (differs_only_in(sample, EndColumn::Cells, EndColumn::Cells)) return Rule::CellList;
  if (differs_only_in(sample, EndColumn::Environment, EndColumn::Environment) &&
      sample.rules[raw(Rule::FailedTryForgets)])
    return Rule::FailedTryForgets;
  return std::nullopt;
}

// And these do, if no other rule stands out.
std::optional<Rule> likely_rule(const Sample& sample) {
  if (differs_only_in(sample, EndColumn::Heading, EndColumn::Heading) &&
      sample.rules[raw(Rule::TurnBySlices)])
    return Rule::TurnBySlices;
  if (differs_only_in(sample, EndColumn::VelocityX, EndColumn::VelocityZ) && sample.rules[raw(Rule::Bounce)])
    return Rule::Bounce;
  return std::nullopt;
}

struct RuleRecord {
  double wrong = 0, right = 0;  // Transitions in which it acts.

  double share_wrong() const { return wrong > 0 ? wrong / (wrong + right) : 0; }
  // Many wrong ones count for it, and right ones count more against it.
  double suspicion() const { return wrong * share_wrong() * share_wrong(); }
};

}  // namespace

const catalogue::RetailRule& entry_of(Rule rule) { return catalogue::collision_rules()[raw(rule)]; }

std::vector<Sample> samples_from(Engine& port) {
  LineReader lines("the built-in transitions", kHardTransitions);
  const tables::TransitionTable table = tables::read_transition_table(lines);
  Testbed testbed(sources::on_some_land({}), sources::obstacles_of(std::nullopt, *GameLand::of()));
  const Answers answers = testbed.ask(&port, table.rows);
  std::vector<Sample> samples;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    if (!answers.ends[index]) return {};
    samples.push_back({testbed.story_of(table.rows[index].asked).rules,
                       differing_columns(table.rows[index].end, *answers.ends[index])});
  }
  return samples;
}

std::vector<std::optional<Rule>> culprits_of(std::span<const Sample> samples) {
  constexpr double kLeastShareWrong = 0.3, kFewestWrong = 2;
  std::vector<std::optional<Rule>> culprits(samples.size());
  std::ranges::transform(samples, culprits.begin(), certain_rule);
  for (;;) {
    std::array<RuleRecord, collision::kRuleCount> records;
    for (std::size_t index = 0; index < samples.size(); ++index) {
      for (std::size_t rule = 0; rule < records.size() && !culprits[index]; ++rule) {
        if (samples[index].rules[rule])
          ++(samples[index].differing.any() ? records[rule].wrong : records[rule].right);
      }
    }
    const auto is_clear = [&](const RuleRecord& record) {
      return record.share_wrong() >= kLeastShareWrong && record.wrong >= kFewestWrong;
    };
    std::ranges::replace_if(records, std::not_fn(is_clear), RuleRecord());
    const RuleRecord* worst = std::ranges::max_element(records, {}, &RuleRecord::suspicion);
    if (!is_clear(*worst)) break;
    const auto rule = static_cast<std::size_t>(worst - records.data());
    for (std::size_t index = 0; index < samples.size(); ++index) {
      if (!culprits[index] && samples[index].differing.any() && samples[index].rules[rule])
        culprits[index] = static_cast<Rule>(rule);
    }
  }
  for (std::size_t index = 0; index < samples.size(); ++index) {
    if (!culprits[index]) culprits[index] = likely_rule(samples[index]);
  }
  return culprits;
}

}  // namespace acreplay::transitions
