// The built-in core runs a scenario first, and what crosses a port's entry becomes that port's input.
#pragma once

#include <map>
#include <set>

#include "decoders/scenario/entry_lines.h"
#include "harness/engine/engine.h"

namespace acreplay::port {

struct EntryScript {
  // One for each Answer::Offset of an object.
  struct Step {
    std::size_t life = 0;          // An index into `spawns`.
    double stretch = 1;            // What the world multiplies the offset's origin by.
    bool ends_on_a_frame = false;  // So nearly that rounding decides in which step that frame is left.
  };
  struct Lives {
    std::vector<Frame> spawns;  // A guid can be spawned again.
    std::vector<Step> steps;
    std::vector<std::size_t> probes;  // The life of each State.
  };

  Entry entry{};
  std::string text;
  std::set<std::string_view> verbs;   // Those of its lines that a port may lack.
  std::set<std::string_view> beyond;  // What the scenario has, and the entry does not reach.
  Trace told;                         // The core's own answers, with its State and Interp lines.
  std::map<ObjectId, Lives> objects;
  std::map<std::size_t, std::size_t> marks;  // For steps of the scenario: which `mark` line stands before it.
};

// `entry` is not World. Throws InputError for a scenario that is wrong, or too long.
EntryScript script_for(const Scenario& scenario, const GameData& data, Entry entry);

}  // namespace acreplay::port
