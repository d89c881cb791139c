// A port inside the test: the core, with its scenario or its calls edited. It counts its runs.
#pragma once

#include <functional>

#include "harness/engine/engine.h"

namespace acreplay::test {

struct MadePort final : Engine {
  Replay run(const Scenario& given, const GameData& data) override {
    Scenario scenario = given;
    ++runs;
    steps += scenario.steps.size();
    edit_scenario(scenario);
    const Trace calls = run_on_core(scenario, data).trace;
    Replay replay;
    replay.trace.is_program_output = true;
    for (std::size_t index = 0; index < calls.size(); ++index) {
      if (LoggedCall call = calls[index]; prints(call)) replay.trace.push_back(call);
    }
    return replay;
  }
  std::string name() const override { return "a made port"; }

  std::function<void(Scenario&)> edit_scenario = [](Scenario& /*scenario*/) {};
  std::function<bool(LoggedCall&)> prints = [](LoggedCall& /*call*/) { return true; };
  std::size_t runs = 0, steps = 0;
};

}  // namespace acreplay::test
