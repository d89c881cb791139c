#include "decoders/wire/encode.h"

#include "decoders/io/byte_writer.h"
#include "decoders/wire/layout.h"

namespace acreplay::wire {
namespace {

// The `Io` that writes.
class FieldWriter {
 public:
  FieldWriter(ByteWriter& out, TextPolicy policy) : out_(out), policy_(policy) {}

  template <class Value>
  void field(std::string_view /*name*/, const Value& value) {
    out_.number(value);
  }
  template <class Value, std::size_t Count>
  void field(std::string_view /*name*/, const std::array<Value, Count>& values) {
    for (const Value& value : values) out_.number(value);
  }
  void hidden(std::string_view name, const auto& value) { field(name, value); }
  void derived(std::string_view /*name*/, const auto& /*value*/) {}
  void align() { out_.align(); }
  void group(std::string_view /*name*/, const auto& fields) { fields(); }

  void text(std::string_view /*name*/, const std::string& value) {
    std::string sent;
    for (const char byte : value) {
      if ((byte & 0xC0) == 0x80) continue;  // The rest of a character.
      sent += policy_ == TextPolicy::Fill ? 'x' : (byte & 0x80) != 0 ? '?' : byte;
    }
    out_.u16(std::min<std::size_t>(sent.size(), 0xFFFF));
    if (sent.size() >= 0xFFFF) out_.u32(sent.size());
    out_.text(sent).align();
  }

  void packed(std::string_view /*name*/, std::uint32_t value, std::uint32_t base) {
    value -= base;
    if (value >= 0x8000) out_.u16(0x8000 | value >> 16);
    out_.u16(value);
  }

  void sized(std::size_t size, const auto& fields) {
    const std::size_t end = out_.bytes.size() + size;
    fields();
    out_.bytes.resize(end);
  }

  void list(std::string_view /*name*/, auto& items, std::size_t count, const auto& each) {
    items.resize(count);
    for (auto& item : items) each(item);
  }
  void rows(std::string_view name, auto& items, std::size_t count, const auto& each) {
    list(name, items, count, each);
  }

 private:
  ByteWriter& out_;
  TextPolicy policy_;
};

}  // namespace

std::string encode(const Envelope& envelope, Body body, TextPolicy text) {
  ByteWriter out;
  if (envelope.is_action()) out.u32(number_of(op::Ordered_GameAction)).u32(envelope.order);
  if (envelope.is_event())
    out.u32(number_of(op::Ordered_GameEvent)).number(envelope.recipient).u32(envelope.order);
  out.u32(number_of(envelope.opcode));
  FieldWriter writer(out, text);
  std::visit([&](auto& fields) { lay_out(writer, fields); }, body);
  return std::move(out.bytes);
}

}  // namespace acreplay::wire
