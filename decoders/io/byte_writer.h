// The counterpart of Cursor: appends numbers and bytes to a string.
#pragma once

#include <string>

#include "decoders/io/cursor.h"

namespace acreplay::inline io {

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Numbers are little-endian unless the name says otherwise.
struct ByteWriter {
  std::string bytes;

  template <class Number>
  ByteWriter& number(Number value, std::endian order = std::endian::little) {
    auto stored = std::bit_cast<std::array<char, sizeof(Number)>>(value);
    if (order != std::endian::native) std::ranges::reverse(stored);
    return text({stored.data(), stored.size()});
  }

  // Each keeps the low bits of what it is given.
  ByteWriter& u8(std::uint64_t value) { return number(static_cast<std::uint8_t>(value)); }
  ByteWriter& u16(std::uint64_t value) { return number(static_cast<std::uint16_t>(value)); }
  ByteWriter& u32(std::uint64_t value) { return number(static_cast<std::uint32_t>(value)); }
  ByteWriter& big_u16(std::uint64_t value) {
    return number(static_cast<std::uint16_t>(value), std::endian::big);
  }

  ByteWriter& text(std::string_view more) {
    bytes += more;
    return *this;
  }
  ByteWriter& append(Bytes more) { return text(as_text(more)); }
  ByteWriter& zeros(std::size_t count) { return text(std::string(count, '\0')); }
  ByteWriter& align() { return zeros((4 - bytes.size() % 4) % 4); }
};

}  // namespace acreplay::inline io
