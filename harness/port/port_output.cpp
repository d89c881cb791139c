#include "harness/port/port_output.h"

#include "decoders/io/text.h"

namespace acreplay {

void PortOutput::take(std::string_view bytes) {
  for (std::size_t end = bytes.find('\n'); end != std::string_view::npos && !saw_end_line_;
       end = bytes.find('\n')) {
    take_line(unended_.empty() ? bytes.substr(0, end) : std::string_view(unended_ += bytes.substr(0, end)));
    unended_.clear();
    bytes.remove_prefix(end + 1);
  }
  if (!saw_end_line_) unended_ += bytes;
}

void PortOutput::take_unended_line() {
  if (!unended_.empty()) take_line(unended_);
}

void PortOutput::take_line(std::string_view line) {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  while (line.ends_with('\r')) line.remove_suffix(1);
  if (line.find('\0') != std::string_view::npos) {
    throw InputError(kPortName, "its output has zero bytes, as UTF-16 does", "print UTF-8");
  }
  saw_end_line_ = until_end_line_ && equal_ignoring_case(trim(line), "end");
  if (saw_end_line_) return;
  declarations_.read_line(line);
  reader_.read_line(line);
}

}  // namespace acreplay
