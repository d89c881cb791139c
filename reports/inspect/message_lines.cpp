#include "reports/inspect/message_lines.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

#include "decoders/wire/layout.h"
#include "decoders/wire/message_words.h"
#include "reports/text/json_text.h"

namespace acreplay::inspect_report {
namespace {

// The `Io` that prints. It writes the text itself, since a JSON library would widen floats to doubles.
class FieldPrinter {
 public:
  explicit FieldPrinter(std::string& out) : out_(out) {}

  void field(std::string_view name, const auto& value) {
    key(name);
    print(value);
  }
  void derived(std::string_view name, const auto& value) { field(name, value); }
  void packed(std::string_view name, std::uint32_t value, std::uint32_t /*base*/) { field(name, value); }
  void hidden(std::string_view /*name*/, const auto& /*value*/) {}
  void align() {}
  void sized(std::size_t /*size*/, const auto& fields) { fields(); }

  void text(std::string_view name, std::string_view value) {
    key(name);
    out_ += json_line(value);
  }

  // For text of our own, which needs no escapes.
  void word(std::string_view name, std::string_view value) {
    key(name);
    out_.append(1, '"').append(value).append(1, '"');
  }

  void literal(std::string_view name, std::string_view json) {
    key(name);
    out_ += json;
  }

  void group(std::string_view name, const auto& fields) {
    key(name);
    object(fields);
  }

  void list(std::string_view name, auto& items, std::size_t /*count*/, const auto& each) {
    if (items.empty()) return;
    key(name);
    array(items, [&](auto& item) { object([&] { each(item); }); });
  }

  void rows(std::string_view name, const auto& items, std::size_t /*count*/, const auto& /*each*/) {
    if (!items.empty()) field(name, items);
  }

  void object(const auto& fields) {
    out_ += '{';
    fields();
    out_ += '}';
  }

 private:
  void key(std::string_view name) {
    out_.append(out_.back() == '{' ? "\"" : ",\"").append(name).append("\":");
  }

  void array(auto& items, const auto& each) {
    out_ += '[';
    for (auto& item : items) {
      if (out_.back() != '[') out_ += ',';
      each(item);
    }
    out_ += ']';
  }

  std::string_view number(auto value) {
    const auto end = std::to_chars(digits_.data(), digits_.data() + digits_.size(), value).ptr;
    return {digits_.data(), end};
  }

  template <class Value>
  void print(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      print(raw(value));
    } else if constexpr (std::is_integral_v<Value>) {
      out_ += number(+value);
    } else if constexpr (std::is_floating_point_v<Value>) {
      const std::string_view digits = std::isfinite(value) ? number(value) : "null";
      out_.append(digits).append(digits.find_first_of(".en") == digits.npos ? ".0" : "");
    } else {
      array(value, [&](const auto& item) { print(item); });
    }
  }

  std::string& out_;
  std::array<char, 32> digits_{};
};

std::string hex_of_bytes(Bytes bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const std::uint8_t byte : bytes) hex.append({kDigits[byte >> 4U], kDigits[byte & 0xFU]});
  return hex;
}

}  // namespace

void append_message_line(std::string& out, const wire::Message& message, wire::Body body,
                         const MessageLineExtras& extras) {
  FieldPrinter printer(out);
  printer.object([&] {
    if (!extras.capture.empty()) printer.text("capture", extras.capture);
    printer.field("frame", message.frame);
    printer.field("time_us", message.time_us);
    printer.word("dir", direction_name(message.direction));
    printer.word("name", opcode_name(message.opcode));
    if (extras.opcode) printer.word("opcode", opcode_number_text(message.opcode));
    printer.field("size", message.bytes.size());
    if (message.repeated_id) printer.literal("repeated_id", "true");
    if (message.is_event()) printer.field("recipient", message.recipient);
    if (message.is_event() || message.is_action()) printer.field("order", message.order);
    if (std::holds_alternative<wire::Undecoded>(body) || std::holds_alternative<wire::Malformed>(body)) {
      printer.word("bytes", hex_of_bytes(message.bytes));
    } else {
      printer.group("fields",
                    [&] { std::visit([&](auto& fields) { wire::lay_out(printer, fields); }, body); });
    }
  });
  out += '\n';
}

void append_message_words(std::string& out, const wire::Message& message, wire::Body body, double seconds,
                          Numbering numbering) {
  fmt::format_to(std::back_inserter(out), "{:>9} {:>7}  {}  {}\n",
                 std::isnan(seconds) ? "" : fmt::format("{:.3f}", seconds), message.frame,
                 message.direction == wire::Direction::ToServer ? "client" : "server",
                 wire::message_in_words(message, std::move(body), numbering));
}

}  // namespace acreplay::inspect_report
