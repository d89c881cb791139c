#include "harness/checks/movement/path_finder.h"

#include "harness/checks/movement/core_path.h"
#include "harness/sources/source.h"

namespace acreplay::movement {
namespace {

Answer answer_of_port(Engine& port, const Question& question, const GameData& data) {
  const Scenario scenario = scenario_of(question, data);
  const Replay replay = port.run(scenario, data);
  Answer answer{paths::RunPaths(scenario, replay).of(kMover), replay.failure, replay.skip_reason(),
                replay.unsupported.fields.of(Function::State), replay.trace.declared.has_value()};
  if (replay.unsupported.functions.has(Function::State))
    answer.skip_reason = "the port does not write State lines";
  return answer;
}

}  // namespace

Scenario scenario_of(const Question& question, const GameData& data) {
  return sources::parse_scenario(kQuestionName, scenario_lines(question), data);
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
  Answer answer =
      port_ != nullptr ? answer_of_port(*port_, question, data_) : Answer{path_on_core(question, data_)};
  const std::lock_guard lock(mutex_);
  if (kept_.size() == kMostKept) kept_.clear();
  return kept_[question] = std::make_shared<const Answer>(std::move(answer));
}

}  // namespace acreplay::movement
