// libpcap refuses a pcapng whose interfaces differ in link type or snap length, so it is read here.
#include <fmt/format.h>

#include <vector>

#include "decoders/capture/frame_reader.h"

namespace acreplay::inline capture {
namespace {

enum class BlockType : std::uint32_t {
  Interface = 1,
  ObsoletePacket = 2,
  SimplePacket = 3,
  EnhancedPacket = 6,
  Section = 0x0A0D0D0A,
};

constexpr std::uint32_t kByteOrderMark = 0x1A2B3C4D;
constexpr std::uint32_t kBlockFraming = 12;  // Type, length, and the length again at the end.
constexpr std::uint32_t kLargestBlock = 16 << 20;
constexpr std::size_t kMostInterfaces = 65'536;
constexpr std::uint16_t kResolutionOption = 9, kOffsetOption = 14;

struct Interface {
  LinkType link{};
  std::uint32_t snap_length = 0;
  std::uint64_t ticks_per_second = 1'000'000;
  std::int64_t offset_seconds = 0;

  std::int64_t time_us(std::uint64_t ticks) const {
    constexpr std::uint64_t kMillion = 1'000'000;
    const std::uint64_t part = ticks % ticks_per_second;
    const std::uint64_t micros = ticks_per_second % kMillion == 0
                                     ? part / (ticks_per_second / kMillion)
                                     : static_cast<std::uint64_t>(static_cast<double>(part) * kMillion /
                                                                  static_cast<double>(ticks_per_second));
    // As in a pcap, seconds have 32 bits, so that no later sum of times can overflow.
    const auto seconds =
        static_cast<std::uint32_t>(ticks / ticks_per_second + static_cast<std::uint64_t>(offset_seconds));
    return static_cast<std::int64_t>(seconds * kMillion + micros);
  }
};

std::uint64_t ticks_per_second_of(std::uint8_t resolution) {
  const bool binary = (resolution & 0x80) != 0;
  const int exponent = resolution & 0x7F;
  if (exponent > (binary ? 63 : 19)) throw StreamDamage("the file is damaged: an impossible time resolution");
  std::uint64_t ticks = 1;
  for (int i = 0; i < exponent; ++i) ticks *= binary ? 2 : 10;
  return ticks;
}

class PcapngReader final : public FrameReader {
 public:
  explicit PcapngReader(ByteStream& stream) : stream_(stream) { next_block(); }

  StreamExtent extent() const override { return stream_.extent(); }

  bool next(CapturedFrame& frame) override try {
    while (const std::optional<BlockType> type = next_block()) {
      Cursor body(body_);
      if (type == BlockType::Interface) add_interface(body);
      if (type == BlockType::EnhancedPacket || type == BlockType::ObsoletePacket ||
          type == BlockType::SimplePacket) {
        frame = type == BlockType::SimplePacket ? simple_packet(body) : timed_packet(body, *type);
        return true;
      }
    }
    return false;
  } catch (const ShortRead& cut) {
    throw StreamDamage(fmt::format("the file is damaged: a block ends inside its {}", cut.field));
  }

 private:
  template <class Number>
  Number number(Cursor& cursor, std::string_view field) const {
    return cursor.read<Number>(field, order_);
  }

  // Makes `count` bytes ready at `at_`, or as many as the file has.
  Bytes peek(std::size_t count) {
    if (filled_ - at_ < count) {
      std::memmove(buffer_.data(), buffer_.data() + at_, filled_ - at_);
      filled_ -= std::exchange(at_, 0);
      buffer_.resize(std::max(buffer_.size(), count));
      for (std::size_t got = 1; filled_ < count && got > 0; filled_ += got) {
        got = stream_.read(std::span(buffer_).subspan(filled_));
      }
    }
    return Bytes(buffer_).subspan(at_, std::min(count, filled_ - at_));
  }

  Bytes require(std::size_t count) {
    const Bytes bytes = peek(count);
    if (bytes.size() < count) throw StreamDamage("the file is truncated");
    return bytes;
  }

  std::optional<BlockType> next_block() {
    if (peek(1).empty()) return std::nullopt;
    const Bytes start = require(kBlockFraming);
    Cursor head(start);
    const auto type = number<BlockType>(head, "type");
    if (type == BlockType::Section) begin_section(Cursor(start.last(4)));
    const auto length = number<std::uint32_t>(head, "length");
    if (length < kBlockFraming || length > kLargestBlock || length % 4 != 0) {
      throw StreamDamage(fmt::format("the file is damaged: a block claims {} bytes", length));
    }
    const Bytes block = require(length);
    Cursor tail(block.last(4));
    if (number<std::uint32_t>(tail, "length") != length) {
      throw StreamDamage("the file is damaged: a block's two lengths differ");
    }
    body_ = block.subspan(8, length - kBlockFraming);
    at_ += length;
    return type;
  }

  void begin_section(Cursor mark) {
    order_ = Cursor(mark).u32("mark") == kByteOrderMark ? std::endian::little : std::endian::big;
    if (number<std::uint32_t>(mark, "mark") != kByteOrderMark) {
      throw StreamDamage("the file is damaged: a section has no byte-order mark");
    }
    interfaces_.clear();
  }

  void add_interface(Cursor& body) {
    if (interfaces_.size() == kMostInterfaces) throw StreamDamage("the file is damaged: too many interfaces");
    Interface& added = interfaces_.emplace_back();
    added.link = LinkType{number<std::uint16_t>(body, "link type")};
    body.take(2, "padding");
    added.snap_length = number<std::uint32_t>(body, "snap length");
    while (!body.at_end()) {
      const auto code = number<std::uint16_t>(body, "options");
      Cursor value(body.take(number<std::uint16_t>(body, "options"), "options"));
      body.align();
      if (code == 0) break;
      if (code == kResolutionOption)
        added.ticks_per_second = ticks_per_second_of(value.u8("time resolution"));
      if (code == kOffsetOption) added.offset_seconds = number<std::int64_t>(value, "time offset");
    }
  }

  const Interface& interface_at(std::uint32_t index) const {
    if (index < interfaces_.size()) return interfaces_[index];
    throw StreamDamage(fmt::format("the file is damaged: interface {} is not described", index));
  }

  CapturedFrame timed_packet(Cursor& body, BlockType type) {
    const bool obsolete = type == BlockType::ObsoletePacket;
    const Interface& from = interface_at(obsolete ? number<std::uint16_t>(body, "interface")
                                                  : number<std::uint32_t>(body, "interface"));
    if (obsolete) body.take(2, "count of drops");
    const std::uint64_t high = number<std::uint32_t>(body, "time");
    last_time_us_ = from.time_us(high << 32 | number<std::uint32_t>(body, "time"));
    const auto captured = number<std::uint32_t>(body, "length");
    body.take(4, "original length");
    return {last_time_us_, from.link, body.take(captured, "frame")};
  }

  // It has no time of its own.
  CapturedFrame simple_packet(Cursor& body) const {
    const Interface& from = interface_at(0);
    std::size_t size = number<std::uint32_t>(body, "length");
    if (from.snap_length != 0) size = std::min<std::size_t>(size, from.snap_length);
    return {last_time_us_, from.link, body.take(std::min(size, body.remaining()), "frame")};
  }

  ByteStream& stream_;
  std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(1 << 17);
  std::size_t at_ = 0, filled_ = 0;
  Bytes body_;
  std::endian order_ = std::endian::little;
  std::vector<Interface> interfaces_;
  std::int64_t last_time_us_ = 0;
};

}  // namespace

std::unique_ptr<FrameReader> read_pcapng(ByteStream& stream) {
  return std::make_unique<PcapngReader>(stream);
}

}  // namespace acreplay::inline capture
