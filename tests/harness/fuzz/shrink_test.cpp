// How much work `shrink` takes, in runs of the port and in the lines that it is given.
#include "harness/fuzz/shrink.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "harness/sources/source.h"
#include "tests/harness/made_port.h"
#include "tests/support/cap.h"

namespace acreplay::test {
namespace {

template <class Kind>
bool is_step_of(const Step& step) {
  return std::holds_alternative<Kind>(std::get<Input>(step.statement).verb);
}

class ShrinkWork : public testing::Test {
 protected:
  // Ten creatures, each of which is given one speed after another, and a player who presses the run key.
  static Scenario play(int messages) {
    std::string lines = "spawn 99 table=0x09000001 kind=player\n";
    for (int object = 1; object <= 10; ++object) lines += fmt::format("spawn {} table=0x09000001\n", object);
    for (int i = 0; i < messages; ++i) {
      lines += fmt::format("update_motion {} forward=WalkForward forward_speed=1.{:04}\ntick\n", i % 10 + 1,
                           i + 1);
      if (i == messages / 10) lines += "hold_run 99 on=1\n";
    }
    return sources::parse_scenario("play.scn", lines);
  }

  fuzzing::Shrunk shrunk(const Scenario& scenario) {
    fuzzing::PortTrial trial(port, {}, {});
    const fuzzing::ShrinkResult result =
        fuzzing::shrink(scenario, trial.run(scenario).finding.value(), trial);
    EXPECT_EQ(result.repeatability, fuzzing::Repeatability::Repeats);
    return result.shrunk;
  }

  MadePort port;
};

TEST_F(ShrinkWork, ALongScenarioIsCutBeforeItIsNudged) {
  port.edit_scenario = [](Scenario& scenario) { std::erase_if(scenario.steps, is_step_of<verb::HoldRun>); };
  const Scenario scenario = play(500);
  EXPECT_EQ(shrunk(scenario).scenario.steps.size(), 2U);
  EXPECT_LT(port.steps, 2 * scenario.steps.size());
}

TEST_F(ShrinkWork, AFaultThatNeedsManyLinesTakesFewRuns) {
  port.edit_scenario = [](Scenario& scenario) {
    int seen = 0;
    std::erase_if(scenario.steps,
                  [&](const Step& step) { return is_step_of<verb::UpdateMotion>(step) && ++seen == 120; });
  };
  const fuzzing::Shrunk result = shrunk(play(200));
  EXPECT_EQ(result.scenario.steps.size(), 121U);
  EXPECT_TRUE(result.is_minimal);
  EXPECT_LT(port.runs, 150U);
}

// Limit: 3,000 runs of the port in `shrink`
TEST_F(ShrinkWork, ItsLimitCountsEveryRun) {
  const Cap cap;
  // It needs each line just as it is, and fails so quickly that the test does too.
  struct Fussy final : Engine {
    Replay run(const Scenario& scenario, const GameData& /*data*/) override {
      attempts += 3;
      Replay replay{.attempts = 3, .unsupported_verbs = {"probe_interp"}};
      if (scenario.steps.size() == 501 &&
          std::ranges::adjacent_find(scenario.steps, std::greater_equal(), rate_of) == scenario.steps.end())
        replay.failure = PortFailure{};
      return replay;
    }
    static float rate_of(const Step& step) {
      const auto* rates = std::get_if<verb::SetRates>(&std::get<Input>(step.statement).verb);
      return rates != nullptr ? rates->run_rate.value_or(0) : 0;
    }
    std::string name() const override { return "a fussy port"; }
    std::size_t attempts = 0;
  } fussy;
  std::string lines = "spawn 1 table=0x09000001\n";
  for (int id = 1; id <= 500; ++id) lines += fmt::format("set_rates 1 run_rate={}\n", id);
  const Scenario scenario = sources::parse_scenario("fussy.scn", lines);
  fuzzing::PortTrial trial(fussy, {}, {});
  EXPECT_FALSE(fuzzing::shrink(scenario, trial.run(scenario).finding.value(), trial).shrunk.is_minimal);
  EXPECT_THAT(fussy.attempts, testing::AllOf(testing::Gt(2900U), testing::Le(3000U)));
}

}  // namespace
}  // namespace acreplay::test
