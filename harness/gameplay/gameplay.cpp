#include "harness/gameplay/gameplay.h"

namespace acreplay {
namespace {

class GameplayExpander final : public ScenarioSink {
 public:
  explicit GameplayExpander(ScenarioSink& next) : next_(next) {}
  void begin(const ScenarioHeader& header) override { next_.begin(header); }
  void step(const Step& step) override { next_.step(step); }
  void end() override { next_.end(); }

 private:
  ScenarioSink& next_;
};

}  // namespace

std::span<const std::string_view> gameplay_verbs() { return {}; }

std::unique_ptr<ScenarioSink> expand_gameplay(ScenarioSink& next, const GameData& /*data*/) {
  return std::make_unique<GameplayExpander>(next);
}

}  // namespace acreplay
