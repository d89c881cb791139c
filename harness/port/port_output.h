// One scenario's worth of what a port prints, taken in pieces as they come from its pipe.
#pragma once

#include <string>
#include <string_view>

#include "decoders/client_log/client_log.h"
#include "decoders/trace/trace_reader.h"
#include "harness/engine/engine.h"
#include "harness/port/declarations.h"

namespace acreplay::port {

inline constexpr const char* kPortName = "the port";

// A port may leave a field out for good. But one that it prints on any call of a function, or that is
// `promised`, it must print on all: if it does not, this sets the replay's failure.
void require_fields(Replay& replay, const FieldSet& promised);

// The fields that the replay's calls of a function never have, and that the port has not disowned.
FieldSet fields_never_printed(const Replay& replay);

struct PrintedTrace {
  Trace trace;
  std::vector<std::uint32_t> mark_lines;  // Those that say `# mark`.
};

// What a port wrote earlier, read as strictly as its output is.
PrintedTrace read_port_file(const InputFile& file, const LinePatterns& patterns,
                            PortDeclarations& declarations);

class PortOutput {
 public:
  // Borrows the declarations, and adds the port's own to them.
  PortOutput(PortDeclarations& declarations, bool until_end_line)
      : declarations_(declarations), until_end_line_(until_end_line) {}

  // Each throws InputError for a line that cannot be read.
  void take(std::string_view bytes);
  void take_unended_line();  // Once the port has exited.

  const std::string& bad_line() const { return bad_line_; }
  bool saw_end_line() const { return saw_end_line_; }
  PrintedTrace finish() { return {reader_.finish(), std::move(mark_lines_)}; }

 private:
  void take_line(std::string_view line);

  PortDeclarations& declarations_;
  bool until_end_line_;
  TraceReader reader_{kPortName, Reading::Strict};
  std::string unended_, bad_line_;
  std::uint32_t lines_ = 0;
  std::vector<std::uint32_t> mark_lines_;
  bool saw_end_line_ = false, after_cr_ = false;
};

}  // namespace acreplay::port
