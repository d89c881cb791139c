// One visit of a capture as a scenario, streamed. Each step's line is the frame that it comes from.
// No name or other text of the capture gets into it. docs/reference/capture-replay.md gives the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/sources/capture/step_writer.h"

namespace acreplay::from_capture {

struct ConversionOptions {
  GameData data;                       // For the sizes of bodies, and for when the player's motions end.
  std::optional<Numbering> numbering;  // The client's, where it is not the server's.
  Warn warn = ignore_warning;          // Of damage.
  Progress progress;
};

struct Conversion {
  Numbering numbering{};
  GateCounts gates;
  std::vector<Assumption> assumptions;
  std::vector<PossibleCreation> possible_creations;
};

// Reads the capture twice: see VisitPreview.
Conversion convert_visit(const wire::ChosenVisit& chosen, const ConversionOptions& options,
                         ScenarioSink& sink);

// The first few, and how many more there are.
void report_assumptions(const Conversion& conversion, const std::string& capture, const Warn& warn);

}  // namespace acreplay::from_capture
