#include "decoders/trace/trace_writer.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

namespace acreplay {
namespace {

constexpr std::size_t kWriterBlockBytes = std::size_t{1} << 16;
constexpr std::size_t kLongestWrittenLine = 2048;
constexpr std::size_t kLongestNumber = 20;

char* put_text(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

char* put_decimal(char* out, std::uint64_t value) {
  return std::to_chars(out, out + kLongestNumber, value).ptr;
}

char* put_hex8(char* out, std::uint32_t value) {
  static constexpr auto kPairs = [] {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::array<std::array<char, 2>, 256> pairs{};
    for (std::size_t byte = 0; byte < pairs.size(); ++byte)
      pairs[byte] = {kDigits[byte >> 4], kDigits[byte & 15]};
    return pairs;
  }();
  for (const unsigned shift : {24U, 16U, 8U, 0U})
    out = put_text(out, {kPairs[value >> shift & 0xFF].data(), 2});
  return out;
}

}  // namespace

std::string float_text(float value) {
  if (value == 0) return "0";
  if (value != value) return "nan";
  std::array<char, kLongestNumber> digits{};
  char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 9).ptr;
  std::string text(digits.data(), end);
  if (text.size() == 8 && text.find_first_not_of("0123456789") == std::string::npos) text += ".0";
  return text;
}

TraceWriter::TraceWriter(std::function<void(std::string_view)> write)
    : write_(std::move(write)), block_(kWriterBlockBytes + kLongestWrittenLine) {}

void TraceWriter::on_call(const Call& call) {
  const FunctionInfo& function = info(call.function);
  char* out = put_text(block_.data() + used_, "[");
  out = put_text(put_decimal(out, ++calls_), "] ");
  out = put_text(put_text(out, function.name), ": obj=");
  out = put_text(put_hex8(out, raw(call.object)), " tick=");
  out = put_decimal(out, call.tick);
  for (std::size_t i = 0; i < call.fields.size(); ++i) {
    const FieldInfo& field = function.fields[i];
    out = put_text(put_text(put_text(out, " "), field.name), "=");
    out = field.type == FieldType::Int ? put_hex8(out, call.fields[i].bits) : put_float(out, call.fields[i]);
  }
  used_ = static_cast<std::size_t>(put_text(out, "\n") - block_.data());
  if (used_ >= kWriterBlockBytes) flush();
}

char* TraceWriter::put_float(char* out, FieldValue value) {
  PrintedFloat& known = printed_[value.bits * 0x9E3779B1U >> 22];
  if (known.bits != value.bits) {
    const std::string text = float_text(value.as_float());
    known = {.bits = value.bits, .length = static_cast<std::uint8_t>(text.size())};
    std::ranges::copy(text, known.text.begin());
  }
  put_text(out, {known.text.data(), known.text.size()});
  return out + known.length;
}

void TraceWriter::flush() {
  if (used_ > 0) write_({block_.data(), std::exchange(used_, 0)});
}

}  // namespace acreplay
