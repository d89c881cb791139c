// What cdb itself says in a log: the breakpoints that it set, what went wrong, and why it stopped.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

std::string_view without_prompts(std::string_view text);

class DebuggerText {
 public:
  // `command` is the part of `text` from `.printf` or `.echo` on. False if the line is not the debugger's.
  bool read(std::string_view text, std::string_view command, std::uint32_t line, bool follows_hits);

  // What was read since this was last called.
  std::vector<Remark> take_remarks() { return std::exchange(remarks_, {}); }
  // If an exception stopped the client, and no hit follows it.
  std::optional<Remark> last_stop(std::uint32_t last_hit_line) const;
  // Empty if it has no reason to offer.
  std::string why_no_hits() const;

  std::set<std::string> armed() const;  // The functions that the echoed breakpoints print.
  // Whether that function's breakpoint failed, or may be one that did.
  bool may_have_failed(std::string_view function) const;

 private:
  struct Breakpoint {
    std::uint32_t id = 0, line = 0;
    std::string place;     // Its address or symbol, in lower case.
    std::string function;  // Empty if it prints none.
  };

  bool read_breakpoint(std::string_view head, std::string_view command, std::uint32_t line);
  bool read_trouble(std::string_view head, std::string_view text, std::string_view command,
                    std::uint32_t line);
  bool read_event(std::string_view head, std::string_view text, std::uint32_t line);
  void read_unresolved(std::string_view text, std::uint32_t line);
  void read_not_inserted(std::string_view head, std::uint32_t line);
  void read_bad_command(std::string_view head, std::string_view command, std::uint32_t line);
  void fail(const std::string& function, const std::string& what, std::uint32_t line);
  void excuse(std::uint32_t line, std::string text);

  std::vector<Breakpoint> breakpoints_;
  std::uint32_t next_id_ = 0;
  std::set<std::string> failed_;  // In lower case.
  bool some_failed_ = false;      // And it cannot be told which.
  std::optional<Remark> exception_;
  std::string fatal_;
  std::uint64_t stops_ = 0;
  std::vector<Remark> remarks_;
};

}  // namespace acreplay::inline trace
