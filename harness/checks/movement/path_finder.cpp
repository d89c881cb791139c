#include "harness/checks/movement/path_finder.h"

#include "harness/sources/source.h"

namespace acreplay::movement {

Scenario scenario_of(const Question& question, const GameData& data) {
  return sources::parse_scenario("the question about movement", scenario_lines(question), data);
}

std::shared_ptr<const Answer> PathFinder::ask(const Question& question) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto* known = find_in(kept_, question)) return *known;
  }
  if (!data_.is_built_in() && data_.library().table(kHumanTable) == nullptr) {
    throw InputError(data_.name(), "it has no motion table 0x09000001, on which movement is judged",
                     "leave out --data, or give --evidence echo,jump");
  }
  const Scenario scenario = scenario_of(question, data_);
  const Replay replay = port_ != nullptr ? port_->run(scenario, data_) : run_on_core(scenario, data_);
  Answer answer{paths::path_of(kMover, scenario, scenario.steps.size(), replay), replay.failure,
                replay.skip_reason(), replay.unsupported.fields.of(Function::State),
                replay.trace.declared.has_value()};
  if (replay.unsupported.functions.has(Function::State))
    answer.skip_reason = "the port does not write State lines";

  const std::lock_guard lock(mutex_);
  if (kept_.size() == kMostKept) kept_.clear();
  return kept_[question] = std::make_shared<const Answer>(std::move(answer));
}

}  // namespace acreplay::movement
