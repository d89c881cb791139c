// A log as the list of its outermost calls, from which a scenario is written.
#pragma once

#include <optional>
#include <vector>

#include "harness/sources/log/interpreter_run.h"
#include "harness/sources/log/log_sections.h"

namespace acreplay::from_log {

struct OutermostCall {
  std::optional<Entry> entry;  // None for a line that is in no chain of the calls pass.
  std::vector<Hit> lines;      // Never empty.
  bool follows_gap = false;
  bool is_unexplained = false;  // The core gives no such line there.

  const Hit& head() const { return lines.front(); }
  bool is(Function function) const { return head().is(function); }
  // The first line of that function, or null.
  const Hit* find(Function function) const;

  // Each is what the first line that shows it says.
  ObjectId object() const;
  std::optional<Motion> motion() const;
  std::optional<float> speed() const;
};

// In order. A chain that a short gap has split is one call.
std::vector<OutermostCall> outermost_calls(const Trace& log, std::span<const LogSection> sections);

// The commands that a re-application gives, each as a call of its own.
std::vector<OutermostCall> commands_in(const OutermostCall& application, FunctionSet traced);

}  // namespace acreplay::from_log
