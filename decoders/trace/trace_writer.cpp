#include "decoders/trace/trace_writer.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

namespace acreplay::inline trace {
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

struct PrintedCall {
  Function function;
  std::optional<std::uint64_t> counter;
  std::optional<ObjectId> object;
  std::optional<std::uint32_t> tick;
  FieldMask present;
  std::span<const FieldValue> values;
};

// The one printer of calls. `out` has room for kLongestWrittenLine.
template <class PutFloat>
char* put_call(char* out, const PrintedCall& call, PutFloat put_float) {
  const FunctionInfo& function = info(call.function);
  if (call.counter) out = put_text(put_decimal(put_text(out, "["), *call.counter), "] ");
  out = put_text(put_text(out, function.name), ":");
  if (call.object) out = put_hex8(put_text(out, " obj="), raw(*call.object));
  if (call.tick) out = put_decimal(put_text(out, " tick="), *call.tick);
  for (std::size_t i = 0; i < function.fields.size(); ++i) {
    if ((call.present & field_bit(i)) == 0) continue;
    out = put_text(put_text(put_text(out, " "), function.fields[i].name), "=");
    out = function.fields[i].type == FieldType::Int ? put_hex8(out, call.values[i].bits)
                                                    : put_float(out, call.values[i]);
  }
  return out;
}

}  // namespace

std::string call_line(const LoggedCall& call, FloatForm floats) {
  std::array<char, kLongestWrittenLine> line;
  const auto put_float = [&](char* out, FieldValue value) {
    return floats == FloatForm::Bits ? put_hex8(out, value.bits)
                                     : put_text(out, float_text(value.as_float()));
  };
  return {
      line.data(),
      put_call(line.data(), {call.function, call.counter, call.object, call.tick, call.present, call.values},
               put_float)};
}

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
  const PrintedCall printed{call.function, ++calls_, call.object, call.tick, catalogue_fields(call.function),
                            call.fields};
  char* const end = put_call(block_.data() + used_, printed,
                             [this](char* out, FieldValue value) { return put_float(out, value); });
  used_ = static_cast<std::size_t>(put_text(end, "\n") - block_.data());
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

}  // namespace acreplay::inline trace
