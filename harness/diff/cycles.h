// The level of cycles: what each object visibly did, as a trace of SetCycle and PlayAction.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/diff/cycle_model.h"

namespace acreplay::inline diff {

// Each event has the line, object and tick of the call that caused it, and no counter. The trace keeps its
// source's name, origin and extent, and declares which of the two functions the source could show.
struct Cycles {
  Trace trace;
  std::vector<std::uint32_t> causes;  // For each event, that call's index in the source.
};

struct CycleSides {
  Cycles expected, actual;
  std::vector<std::string> left_out;  // What one side cannot show, each in a few words.
};

// Reduces both to what both can show. `traced` is --traced.
CycleSides reduce_to_cycles(const Trace& expected, const Trace& actual,
                            const std::optional<FunctionSet>& traced = std::nullopt);

// One side, in all the detail that it has.
Trace cycles_of(const Trace& trace);

// Writes the core's calls at this level, as they come. Call flush() at the end.
class CycleWriter final : public TraceSink {
 public:
  explicit CycleWriter(std::function<void(std::string_view)> write);
  CycleWriter(const CycleWriter&) = delete;
  CycleWriter& operator=(const CycleWriter&) = delete;

  void on_call(const Call& call) override;
  void flush();

 private:
  std::function<void(std::string_view)> write_;
  std::uint32_t written_ = 0;
  CycleModel model_;
  RequestFinder finder_;
};

}  // namespace acreplay::inline diff
