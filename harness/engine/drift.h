// How far a replay's player strays from where the real one says that it is. Each report puts it back,
// so this measures the flat world and the motion data between two reports, about a second apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/world.h"
#include "decoders/scenario/scenario.h"

namespace acreplay::inline engine {

class Drift {
 public:
  // Each input, before the world gets it.
  void see(const World& world, const Input& input, std::uint32_t line);

  // In a sentence; or nothing, if no position was reported.
  std::optional<std::string> note(const ScenarioSource& source) const;

 private:
  std::uint64_t reports_ = 0, within_a_metre_ = 0;
  double total_metres_ = 0, worst_metres_ = 0;
  std::uint32_t worst_line_ = 0;
};

}  // namespace acreplay::inline engine
