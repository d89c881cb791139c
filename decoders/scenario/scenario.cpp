#include "decoders/scenario/scenario.h"

#include "decoders/io/input_error.h"

namespace acreplay::inline scenario {

std::string ScenarioSource::place_of(std::uint32_t line) const {
  return unit == SourceUnit::Line ? place(name, line) : name + ": frame " + std::to_string(line);
}

void Scenario::send_to(ScenarioSink& sink) const {
  sink.begin(header);
  for (const Step& next : steps) sink.step(next);
  sink.end();
}

}  // namespace acreplay::inline scenario
