// Traces in shorthand: one letter a call.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "decoders/trace/trace_reader.h"

namespace acreplay::test {

// A small letter is a DoObjectMotion of that motion, and a capital an add_to_queue. A dot is a cut call.
inline std::string shorthand_text(std::string_view calls, std::string_view tick) {
  std::string text;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    if (calls[i] == '.') continue;
    text += fmt::format("[{}] {}:{} motion={:08x}\n", i + 1,
                        calls[i] >= 'a' ? "CMotionTable::DoObjectMotion" : "MotionTableManager::add_to_queue",
                        tick, int{calls[i]});
  }
  return text;
}

inline Trace run_of(std::string_view calls) { return parse_trace("run", shorthand_text(calls, " tick=0")); }
inline Trace guessed_log_of(std::string_view calls) { return parse_trace("log", shorthand_text(calls, "")); }
inline Trace log_of(std::string_view calls) {
  return parse_trace(
      "log", "# traced: DoObjectMotion MotionTableManager::add_to_queue\n" + shorthand_text(calls, ""));
}

}  // namespace acreplay::test
