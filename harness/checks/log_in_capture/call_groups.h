// A capture's replay, divided into groups: the calls that one input, or one tick, makes in one object.
// Retail makes a group in one go, so a replay may misplace or lack a whole one, but not half of one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/engine/engine.h"
#include "harness/sources/capture/visit_scenario.h"

namespace acreplay::log_in_capture {

// Where a replay without terrain, made from a capture, may rightly differ from what retail did.
enum class CannotTellCall : std::uint8_t {
  Completion,
  Truncation,
  Ground,
  MoveTo,
  FarAway,
  PlayerInput,
  ObjectOrder,
  StandInData,
  OutsideCapture,
};
inline constexpr std::size_t kCannotTellCallCount = raw(CannotTellCall::OutsideCapture) + 1;

std::string_view name_of(CannotTellCall cannot_tell);   // "move_to".
std::string_view describe(CannotTellCall cannot_tell);  // What may differ, and why.

// The reason to forgive a call that holds wherever it occurs.
std::optional<CannotTellCall> cannot_tell_of(Function function, bool stand_in_data);

struct CallGroup {
  std::uint32_t step = 0;  // Of the scenario.
  std::uint32_t tick = 0;
  ObjectId object{};
  std::optional<CannotTellCall> cannot_tell;
};

struct GroupedReplay {
  Replay replay;
  std::vector<CallGroup> groups;
  std::vector<std::uint32_t> group_of_call;
  std::uint32_t ticks = 0;
  std::vector<from_capture::PossibleCreation> possible_creations;  // By tick.

  const CallGroup& group_at(std::size_t call) const { return groups[group_of_call[call]]; }
};

// Runs the built-in core. With a port, the calls are the port's, and each group takes the reason that
// the core's had at that tick.
GroupedReplay replay_in_call_groups(const Scenario& scenario, const from_capture::Conversion& conversion,
                                    const GameData& data, Engine* port);

}  // namespace acreplay::log_in_capture
