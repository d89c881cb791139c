// Scenarios as text. What is written reads back as exactly the same inputs.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "decoders/scenario/scenario.h"

namespace acreplay::inline scenario {

enum class ScenarioForm : std::uint8_t {
  Readable,  // Motions by name, defaults left out, comments kept.
  Plain,     // For a port: only basic verbs, motions in hex, defaults filled in.
};

// One line, without its end.
std::string input_text(const Input& input, Numbering numbering, ScenarioForm form = ScenarioForm::Readable);

// Hands each line, with its end, to `write`.
// With its line end.
std::string land_line(const LandFiles& land);

class ScenarioWriter final : public ScenarioSink {
 public:
  ScenarioWriter(std::function<void(std::string_view)> write, ScenarioForm form);

  void begin(const ScenarioHeader& header) override;
  void step(const Step& step) override;

 private:
  std::function<void(std::string_view)> write_;
  ScenarioForm form_;
  Numbering numbering_{};
};

std::string scenario_text(const Scenario& scenario, ScenarioForm form = ScenarioForm::Readable);

}  // namespace acreplay::inline scenario
