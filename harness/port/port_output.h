// One scenario's worth of what a port prints, taken in pieces as they come from its pipe.
#pragma once

#include <string>
#include <string_view>

#include "decoders/trace/trace_reader.h"
#include "harness/port/declarations.h"

namespace acreplay {

inline constexpr const char* kPortName = "the port";

class PortOutput {
 public:
  // Borrows the declarations, and adds the port's own to them.
  PortOutput(PortDeclarations& declarations, bool until_end_line)
      : declarations_(declarations), until_end_line_(until_end_line) {}

  // Each throws InputError for a line that cannot be read.
  void take(std::string_view bytes);
  void take_unended_line();  // Once the port has exited.

  bool saw_end_line() const { return saw_end_line_; }
  Trace finish() { return reader_.finish(); }

 private:
  void take_line(std::string_view line);

  PortDeclarations& declarations_;
  bool until_end_line_;
  TraceReader reader_{kPortName, Reading::Strict};
  std::string unended_;
  bool saw_end_line_ = false;
};

}  // namespace acreplay
