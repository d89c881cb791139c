// holtburger's `--capture` file: records of a direction, a time, the server's address as text, and a
// datagram.
#include <fmt/format.h>

#include <map>
#include <vector>

#include "decoders/capture/made_up_frames.h"
#include "decoders/io/text.h"

namespace acreplay::inline capture {
namespace {

class HoltburgerReader final : public MadeUpFrames {
 public:
  using MadeUpFrames::MadeUpFrames;

  bool next(CapturedFrame& frame) override {
    std::uint8_t direction = 0;
    if (stream_.read_fully({&direction, 1}) == 0) return false;
    Cursor head(take(10));
    const std::uint64_t milliseconds = head.u64("time");
    if (direction > 1 || milliseconds >> 43 != 0)
      throw StreamDamage("the file is damaged: no record begins here");
    const Endpoint server = server_at(as_text(take(head.u16("length"))));
    const std::uint32_t size = Cursor(take(4)).u32("size");
    if (size > kLargestOverIpv4)
      throw StreamDamage(fmt::format("the file is damaged: a datagram of {} bytes", with_commas(size)));
    frame = frame_of(static_cast<std::int64_t>(milliseconds) * 1000, direction == 1, server, take(size));
    return true;
  }

 private:
  Bytes take(std::size_t count) {
    bytes_.resize(count);
    if (stream_.read_fully(bytes_) < count) throw StreamDamage("the file is truncated");
    return bytes_;
  }

  // Only which host is which matters, so each gets a made-up address.
  Endpoint server_at(std::string_view address) {
    constexpr std::size_t kMostHosts = 250;
    const std::size_t colon = address.rfind(':');
    const std::optional<std::uint32_t> port = parse_u32(address.substr(colon + 1));
    if (colon == std::string_view::npos || !port || *port > 0xFFFF)
      throw StreamDamage("the file is damaged: " + in_quotes(address) + " is no address");
    const std::size_t host =
        hosts_.try_emplace(std::string(address.substr(0, colon)), hosts_.size() + 1).first->second;
    if (host > kMostHosts) throw StreamDamage(fmt::format("more than the limit of {} servers", kMostHosts));
    return {ipv4_address({198, 51, 100, static_cast<std::uint8_t>(host)}), static_cast<std::uint16_t>(*port)};
  }

  std::vector<std::uint8_t> bytes_;
  std::map<std::string, std::size_t> hosts_;
};

}  // namespace

std::unique_ptr<FrameReader> read_holtburger(ByteStream& stream) {
  return std::make_unique<HoltburgerReader>(stream);
}

}  // namespace acreplay::inline capture
