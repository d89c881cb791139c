#pragma once

#include <optional>

#include "harness/tools/timeline/narrator.h"

namespace acreplay::timeline {

// Tells a narrator of a scenario's basic verbs, as the messages that they stand for.
class ScenarioCues final : public ScenarioSink {
 public:
  void begin(const ScenarioHeader& header) override;
  void step(const Step& step) override;

  bool knows(ObjectId object) const { return narrator_ && narrator_->knows(object); }
  Timeline finish(ScenarioSource source);

 private:
  struct Translator;

  std::optional<Narrator> narrator_;
  Timeline timeline_;
  std::unordered_map<ObjectId, from_capture::Keys> keys_;
  double seconds_ = 0;
};

}  // namespace acreplay::timeline
