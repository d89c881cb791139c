// What a log says besides its hits: its header comments, its breakpoints and its troubles.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

// Writes into a trace that it borrows.
class LogContext {
 public:
  // Further kinds of remark are counted together.
  static constexpr std::size_t kMostRemarks = 30;

  explicit LogContext(Trace& trace) : trace_(&trace) {}

  // The text after a `#` that opens a line.
  void read_comment(std::string_view text, std::uint32_t line);
  // A line that is not just a hit. `command` is its part from `.printf` or `.echo` on, if any.
  void read_noise(std::string_view text, std::string_view command, std::uint32_t line);

  // Remarks with the same text are counted as one.
  void remark(Remark given);
  void remark(std::uint32_t line, const std::string& text) { remark({.line = line, .text = text}); }

  // Adds the remarks on the whole log.
  void finish();

 private:
  void read_traced(std::string_view names, std::uint32_t line);
  void read_origin(std::string_view text, std::uint32_t line);
  void read_breakpoint(std::string_view head, std::string_view command);
  void read_unresolved(std::string_view text, std::uint32_t line);
  void remark_on_counters();
  std::string why_no_hits() const;

  Trace* trace_;
  std::map<std::tuple<Remark::Kind, std::optional<Function>, std::string>, std::size_t> remark_index_;
  std::optional<Function> last_breakpoint_;
  std::string last_breakpoint_head_;
  FunctionSet unresolved_;
  std::uint64_t stops_ = 0;
  std::uint64_t other_dialect_lines_ = 0;
};

}  // namespace acreplay::inline trace
