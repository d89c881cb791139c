// The core's calls as the text of a trace.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/trace.h"
#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

// As C's "%.9g", but minus zero is "0", and eight digits get ".0" so as not to be taken for bits.
std::string float_text(float value);

enum class FloatForm : std::uint8_t { Decimal, Bits };

// As the writer below prints a call, less whatever this one lacks.
std::string call_line(const LoggedCall& call, FloatForm floats);

// Numbers the calls from 1, and hands `write` the text in blocks of whole lines. Call flush() at the end.
class TraceWriter final : public TraceSink {
 public:
  explicit TraceWriter(std::function<void(std::string_view)> write);

  void on_call(const Call& call) override;
  void flush();

  std::uint64_t calls() const { return calls_; }

 private:
  // A trace prints the same few speeds and framerates over and over.
  struct PrintedFloat {
    std::uint32_t bits = 0;
    std::uint8_t length = 1;
    std::array<char, 19> text{'0'};
  };

  char* put_float(char* out, FieldValue value);

  std::function<void(std::string_view)> write_;
  std::vector<char> block_;
  std::size_t used_ = 0;
  std::uint64_t calls_ = 0;
  std::array<PrintedFloat, 1024> printed_{};
};

}  // namespace acreplay::inline trace
