// A capture's scenario, for the tests of this folder to look at.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "harness/sources/capture/visit_scenario.h"
#include "tests/support/made_play.h"

namespace acreplay::test {

inline constexpr ObjectId kDrudge{0x80000002};

struct Converted {
  Scenario scenario;
  from_capture::Conversion conversion;

  // Each input of one of these verbs, as text without its object's guid.
  std::vector<std::string> lines(const std::vector<std::string>& verbs) const;
  // The verb of each input for an object.
  std::vector<std::string> verbs_of(ObjectId object) const;
  std::uint64_t ticks() const;
};

Converted convert_file(const std::string& path, const from_capture::ConversionOptions& options = {});

// Also requires that the text of the scenario reads back, and replays to the same trace.
Converted convert(const MadeCapture& capture, const from_capture::ConversionOptions& options = {});

}  // namespace acreplay::test
