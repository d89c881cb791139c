#include "harness/port/port_output.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/trace/broken_calls.h"
#include "decoders/trace/call_text.h"

namespace acreplay::port {
namespace {

bool is_mark(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') && equal_ignoring_case(trim(line.substr(1)), "mark");
}

}  // namespace

void require_fields(Replay& replay, const FieldSet& promised) {
  const Trace& trace = replay.trace;
  if (replay.failure || trace.is_client_log) return;
  const FieldSet printed = trace.fields_shown();
  for (Trace::ShapeId id = 0; id < trace.shapes().size(); ++id) {
    const Function function = trace.shapes()[id].function;
    const FieldMask due =
        (printed.of(function) | promised.of(function)) & ~replay.unsupported.fields.of(function);
    const FieldMask missing = due & ~trace.shapes()[id].fields;
    if (missing == 0 || replay.unsupported.functions.has(function)) continue;
    const auto index = static_cast<std::size_t>(std::ranges::find(trace.entries(), id, &Trace::Entry::shape) -
                                                trace.entries().begin());
    const InputError error(place(trace.name, trace[index].line),
                           fmt::format("{} lacks {}, which the port declares or prints elsewhere",
                                       info(function).name, join_words(field_names(function, missing))),
                           "print each field on every line, with 0 where there is none");
    replay.failure = PortFailure{PortFailure::Kind::Garbled, error.what(), "", call_text(trace[index])};
    return;
  }
}

FieldSet fields_never_printed(const Replay& replay) {
  const FieldSet printed = replay.trace.fields_shown();
  FieldSet never;
  for (const Function function : (replay.trace.occurring() - replay.unsupported.functions).list())
    never.add(function,
              all_fields(function) & ~printed.of(function) & ~replay.unsupported.fields.of(function));
  return never;
}

PrintedTrace read_port_file(const InputFile& file, const LinePatterns& patterns,
                            PortDeclarations& declarations) {
  PrintedTrace printed{read_trace_or_client_log(file, patterns, Reading::Strict)};
  const Trace& trace = printed.trace;
  const std::uint32_t first_call = trace.empty() ? UINT32_MAX : trace.entries().front().line;
  LineReader lines(file);
  while (const auto line = lines.next()) {
    if (is_mark(*line)) printed.mark_lines.push_back(lines.line_number());
    if (lines.line_number() < first_call && lowered(*line).find("traced:") == std::string::npos)
      declarations.read_line(*line);
  }
  declarations.set_functions(trace.declared);
  return printed;
}

void PortOutput::take(std::string_view bytes) {
  while (!bytes.empty() && !saw_end_line_) {
    const std::string_view line(bytes.begin(),
                                std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; }));
    unended_ += line;
    if (line.size() == bytes.size()) return;
    // CR LF and CR CR LF each end one line.
    if (!after_cr_ || !unended_.empty()) take_line(unended_);
    after_cr_ = bytes[line.size()] == '\r';
    unended_.clear();
    bytes.remove_prefix(line.size() + 1);
  }
}

void PortOutput::take_unended_line() {
  if (!unended_.empty()) take_line(unended_);
}

void PortOutput::take_line(std::string_view line) {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  if (line.find('\0') != std::string_view::npos) {
    throw InputError(kPortName, "its output has zero bytes, as UTF-16 does", "print UTF-8");
  }
  saw_end_line_ = until_end_line_ && equal_ignoring_case(trim(line), "end");
  if (saw_end_line_) return;
  ++lines_;
  if (is_mark(line)) mark_lines_.push_back(lines_);
  try {
    declarations_.read_line(line);
    reader_.read_line(line);
  } catch (const InputError&) {
    bad_line_ = line;
    throw;
  }
}

}  // namespace acreplay::port
