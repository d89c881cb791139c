// The one bounds-checked reader of binary data. Decoders never index bytes themselves.
#pragma once

#include <boost/config.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <span>
#include <string_view>
#include <utility>

namespace acreplay::inline io {

using Bytes = std::span<const std::uint8_t>;

// The data ended inside a field. Catch it once a record, and say which record.
struct ShortRead : std::exception {
  std::string_view field;  // A string literal.
  std::size_t offset;

  ShortRead(std::string_view field_name, std::size_t at) : field(field_name), offset(at) {}
  const char* what() const noexcept override { return "the data ends inside a field"; }
};

// Borrows its bytes. Numbers are little-endian unless the name says otherwise.
class Cursor {
 public:
  explicit Cursor(Bytes bytes) : bytes_(bytes) {}

  std::size_t offset() const { return at_; }
  std::size_t remaining() const { return bytes_.size() - at_; }
  bool at_end() const { return remaining() == 0; }
  Bytes rest() const { return bytes_.subspan(at_); }

  // Left to itself, the compiler calls this and the readers below for every field of every packet.
  BOOST_FORCEINLINE Bytes take(std::size_t count, std::string_view field) {
    if (count > remaining()) fall_short(field, at_);
    return bytes_.subspan(std::exchange(at_, at_ + count), count);
  }

  // Skips to a multiple of 4 from the start, or to the end if that comes first.
  void align() { at_ = std::min(bytes_.size(), (at_ + 3) & ~std::size_t{3}); }

  template <class Number>
  BOOST_FORCEINLINE Number read(std::string_view field, std::endian order = std::endian::little) {
    std::array<std::uint8_t, sizeof(Number)> stored;
    std::memcpy(stored.data(), take(sizeof(Number), field).data(), sizeof(Number));
    if (order != std::endian::native) std::ranges::reverse(stored);
    return std::bit_cast<Number>(stored);
  }

  BOOST_FORCEINLINE std::uint8_t u8(std::string_view field) { return read<std::uint8_t>(field); }
  BOOST_FORCEINLINE std::uint16_t u16(std::string_view field) { return read<std::uint16_t>(field); }
  BOOST_FORCEINLINE std::uint32_t u32(std::string_view field) { return read<std::uint32_t>(field); }
  BOOST_FORCEINLINE std::uint64_t u64(std::string_view field) { return read<std::uint64_t>(field); }
  BOOST_FORCEINLINE std::int32_t i32(std::string_view field) { return read<std::int32_t>(field); }
  BOOST_FORCEINLINE float f32(std::string_view field) { return read<float>(field); }
  BOOST_FORCEINLINE double f64(std::string_view field) { return read<double>(field); }
  BOOST_FORCEINLINE std::uint16_t big_u16(std::string_view field) {
    return read<std::uint16_t>(field, std::endian::big);
  }
  BOOST_FORCEINLINE std::uint32_t big_u32(std::string_view field) {
    return read<std::uint32_t>(field, std::endian::big);
  }

 private:
  [[noreturn, gnu::noinline]] static void fall_short(std::string_view field, std::size_t at) {
    throw ShortRead(field, at);
  }

  Bytes bytes_;
  std::size_t at_ = 0;
};

}  // namespace acreplay::inline io
