// How a port is tried on a log alone. Its state cannot be set, so no search is possible: it is fed the inputs
// that are recovered from the log. Those rest on assumptions, and a wrong one must not be laid at its door.
#pragma once

#include <optional>
#include <vector>

#include "decoders/scenario/scenario.h"
#include "harness/diff/compare.h"
#include "harness/engine/game_data.h"

namespace acreplay {

struct PortInputs {
  Scenario scenario;
  // None if the built-in core gives the log back from the scenario, so that the port can be held to the log.
  // Otherwise what the core does give, to which the port is held instead.
  std::optional<Trace> in_place_of_log;
  std::vector<Note> notes;  // They say which.
};

// Throws InputError if the log holds no call that can be replayed.
PortInputs port_inputs_of(const Trace& log, const GameData& data, CompareOptions options);

}  // namespace acreplay
