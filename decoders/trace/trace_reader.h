// Reads debugger logs and traces, by the rules of docs/reference/traces.md. What is skipped or in doubt
// becomes one of the trace's remarks. A value that a program wrote and that cannot be read is an InputError.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "decoders/io/input_error.h"
#include "decoders/io/input_file.h"
#include "decoders/trace/dialects.h"
#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

// Which it is follows from where a text came from, and never from its looks.
enum class Reading : std::uint8_t {
  Forgiving,  // Of a recording: what cannot be read becomes a remark.
  Strict,     // Of a port's output: it is an InputError.
};

// Throws InputError if the file is of another kind. A log with no hits is an empty trace, with a remark.
// `dialect` is asked about each line first.
Trace read_trace(const InputFile& file, Reading reading = Reading::Forgiving, const Dialect& dialect = {});
Trace parse_trace(const std::string& name, std::string_view bytes, const Dialect& dialect = {});

// Gives `warn` each remark, with its place.
void report_remarks(const Trace& trace, const Warn& warn);

// For text that arrives a line at a time, as a port's does.
class TraceReader {
 public:
  TraceReader(std::string name, Reading reading, std::size_t expected_bytes = 0);
  ~TraceReader();
  TraceReader(const TraceReader&) = delete;
  TraceReader& operator=(const TraceReader&) = delete;

  // `line` is without its end. `ended` is false for a last line that has none.
  void read_line(std::string_view line, bool ended = true);
  bool has_only_tagged_hits() const;
  Trace finish();  // Once.

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace acreplay::inline trace
