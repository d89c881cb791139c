// `acreplay cases`: a capture's evidence as short scenarios, for a suite that has no capture.
// Every number that they expect is the capture's. The built-in core only tells which evidence is spoilt,
// as by a wall.
#pragma once

#include <string>
#include <vector>

#include "decoders/wire/selection.h"

namespace acreplay::tools {

struct CaptureCase {
  std::string name;  // "stride-452": what it shows, and its first frame.
  std::string text;
};

struct CaptureCases {
  std::vector<CaptureCase> cases;
  std::vector<std::string> warnings;  // Of evidence that gave none.
};

CaptureCases cases_from(const wire::ChosenVisit& chosen, const Warn& warn);

}  // namespace acreplay::tools
