// What a log says besides its hits, and the remarks that this leads to.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "decoders/trace/debugger_text.h"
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
  // A line that is not just a hit. `command` is its part from `.printf` or `.echo` on, if any. True if it is
  // the debugger's.
  bool read_noise(std::string_view text, std::string_view command, std::uint32_t line);
  // A line that is neither a hit nor the debugger's.
  void read_unknown_shape(std::string_view text, std::uint32_t line);

  // Remarks with the same text are counted as one.
  void remark(Remark given);
  void remark(std::uint32_t line, const std::string& text) { remark({.line = line, .text = text}); }

  // Adds the remarks on the whole log.
  void finish();

 private:
  void read_traced(std::string_view names, std::uint32_t line);
  void read_origin(std::string_view text, std::uint32_t line);
  void read_scripts_word(std::string_view text, std::uint32_t line);
  void settle_traced();
  void remark_on_end();
  void remark_on_counters();
  std::string why_no_hits() const;

  Trace* trace_;
  std::map<std::tuple<Remark::Kind, std::optional<Function>, std::string>, std::size_t> remark_index_;
  DebuggerText debugger_;
  std::set<std::string> declared_foreign_;
  std::string refusal_;
  std::uint32_t first_unread_line_ = 0;
  bool awaits_end_ = false;  // The script that wrote it also writes its end.
};

}  // namespace acreplay::inline trace
