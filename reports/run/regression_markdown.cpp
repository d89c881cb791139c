#include <fmt/format.h>

#include "core/ids.h"
#include "decoders/io/text.h"
#include "reports/run/regression_draft.h"
#include "reports/text/escape.h"

namespace acreplay::run_report {
namespace {

std::string build_with_commit(const store::BuildName& name) {
  if (name.build.empty()) return "none is stored";
  if (name.commit.starts_with(name.build)) return name.commit;
  return name.commit.empty() ? name.build : name.build + ", commit " + name.commit;
}

std::string cases_in_brief(const store::Regression& regression) {
  constexpr std::size_t kMostNames = 8;
  std::vector<std::string_view> names;
  for (const auto& [name, conditions] : regression.cases) names.emplace_back(name);
  const std::string more = with_commas(names.size() - std::min(names.size(), kMostNames)) + " more";
  if (names.size() > kMostNames) {
    names.resize(kMostNames);
    names.emplace_back(more);
  }
  return join_words(names);
}

std::string state_with_events(const store::Regression& regression) {
  std::string text(store::kRegressionStateNames[raw(regression.state)]);
  for (const store::RegressionEvent& event : regression.events) {
    if (event.change == store::RegressionChange::Filed) continue;
    text += fmt::format("; {} in {}", event.change == store::RegressionChange::Fixed ? "passed" : "came back",
                        event.build);
  }
  return text;
}

}  // namespace

std::string regression_markdown(const store::Regression& regression) {
  std::string text = fmt::format(
      "# {}\n\n- **Regression:** {} ({})\n- **First bad build:** {}\n- **Last good build:** {}\n- **Cases:** "
      "{}\n",
      markdown_text(regression.title), regression.id, markdown_text(state_with_events(regression)),
      markdown_text(build_with_commit(regression.first_bad)),
      markdown_text(build_with_commit(regression.last_good)), markdown_text(cases_in_brief(regression)));
  text += "\n## Scenario\n\n" + markdown_text(regression.scenario_note) + '\n';
  if (!regression.scenario.empty()) text += '\n' + markdown_block(regression.scenario);
  text += "\n## Divergence\n\n" + markdown_block(regression.divergence) + "\n## To reproduce\n\n";
  if (regression.command.find(kRegressionScenarioName) != std::string::npos) {
    text += fmt::format("Save the scenario as `{}`, and run:\n\n", kRegressionScenarioName);
  }
  return text + markdown_block(regression.command, "sh");
}

}  // namespace acreplay::run_report
