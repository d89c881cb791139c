// What `inspect` says of a scenario and of motion data.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "core/motion_data.h"
#include "decoders/scenario/scenario.h"

namespace acreplay {

// Counts the steps that it is sent.
class ScenarioSummary final : public ScenarioSink {
 public:
  void begin(const ScenarioHeader& header) override { header_ = header; }
  void step(const Step& step) override;

  std::string text(const std::string& name) const;
  std::string json() const;

 private:
  ScenarioHeader header_;
  std::map<std::string, std::uint64_t, std::less<>> verbs_;
  std::set<ObjectId> objects_;
  std::uint64_t ticks_ = 0;
  double seconds_ = 0;
};

std::string motion_set_text(const std::string& name, const MotionLibrary& library);
std::string motion_set_json(const MotionLibrary& library);

}  // namespace acreplay
