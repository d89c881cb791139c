// Who is in a log, and what must be assumed of each for it to be replayed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/inputs.h"
#include "harness/sources/log/outermost_calls.h"

namespace acreplay::from_log {

// Plays every call of a log that has no guids.
inline constexpr ObjectId kAssumedObject{0x50000001};

struct LoggedObject {
  ObjectId id{};
  verb::Spawn spawn;
  std::vector<Verb> prelude;  // Brings it to the state in which the log finds it.
  std::vector<std::string> assumptions;
  bool is_made_in_log = false;  // Its first line is of its creation.
};

// None for a call with no guid in a log that has guids.
ObjectId actor_of(const OutermostCall& call, const Trace& log);

// In the order of their first lines.
std::vector<LoggedObject> cast_of(std::span<const OutermostCall> calls, const Trace& log);

}  // namespace acreplay::from_log
