// What a failed case shows of its cause. One bug shows in many ways in the cases' own evidence. So the port
// is run again beside the built-in core, probed after every input and tick, to see where it first goes wrong.
#pragma once

#include <set>

#include "harness/checks/dispatch.h"

namespace acreplay::checks {

// Each text is the same in any case and any run.
struct Symptom {
  const catalogue::RetailRule* rule = nullptr;
  std::vector<std::string> sights;  // Ways to say what went wrong: "missing CSequence::remove_cyclic_anims".
  std::string if_alone;             // A sight that it may be a stray case of, if no other case is like it.
  // Ways to say which input it went wrong on, the likeliest first: "Wave", "do_motion".
  std::vector<std::string> input;
  bool input_is_lost = false;  // Not even its first call is there.
  std::set<std::string> inputs_that_worked;
};

// Of a case that matched, only `inputs_that_worked`. `port` is null if there is none to run.
Symptom symptom_of(const CheckPlan& plan, const CheckRun& run, Engine* port);

}  // namespace acreplay::checks
