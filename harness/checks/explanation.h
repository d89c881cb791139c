// What led to a divergence, and what may have caused it.
#pragma once

#include <string>
#include <vector>

#include "core/motion.h"
#include "harness/diff/compare.h"

namespace acreplay {

class GameData;
struct Replay;
struct Scenario;

// Each text is printable, and empty where it cannot be told.
struct Explanation {
  struct Step {
    std::string place;  // "walk.scn:5".
    std::string text;   // "hold_run 0x50000001 on=1".
    std::uint32_t line = 0;
  };

  Numbering numbering = Numbering::Of2013;
  std::vector<Step>
      inputs;         // The last is the one that was running. Before a `tick` stands the object's last verb.
  std::string state;  // Of the object in the built-in core, just before.
  std::string queue;
  std::string table_entry;
  std::string hint;
};

// With no input known there is only a hint.
Explanation explain(const Comparison& comparison);

// `comparison` is of `expected` with the trace of `actual`, which is a run of `scenario`. Runs the built-in
// core.
Explanation explain(const Comparison& comparison, const Trace& expected, const Replay& actual,
                    const Scenario& scenario, const GameData& data);

}  // namespace acreplay
