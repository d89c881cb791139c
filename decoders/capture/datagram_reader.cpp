#include "decoders/capture/datagram_reader.h"

#include <fmt/format.h>

#include <limits>

#include "decoders/capture/frame_reader.h"
#include "decoders/capture/ip_layer.h"
#include "decoders/capture/link_layer.h"
#include "decoders/capture/read_ahead.h"
#include "decoders/io/text.h"

namespace acreplay::inline capture {
namespace {

constexpr std::size_t kUdpHeader = 8;

class DatagramFinder {
 public:
  explicit DatagramFinder(CaptureFacts& facts) : facts_(facts) {}

  // Null if the frame completes none.
  const Datagram* in(const CapturedFrame& frame) {
    if (++facts_.frames > std::numeric_limits<std::uint32_t>::max()) throw StreamDamage("too many frames");
    if (last_link_ != frame.link) facts_.links.insert(last_link_.emplace(frame.link));
    const std::optional<Bytes> packet = ip_packet_in(frame.link, frame.bytes);
    if (!packet) ++facts_.unknown_link_frames;
    IpPayload ip;
    if (!packet || !read_ip(*packet, ip)) return nullptr;
    if (ip.is_fragment()) ip.bytes = join(ip, frame.time_us);
    datagram_.frame = static_cast<std::uint32_t>(facts_.frames);
    datagram_.time_us = frame.time_us;
    return read_udp(ip) ? &datagram_ : nullptr;
  }

 private:
  Bytes join(const IpPayload& fragment, std::int64_t time_us) {
    const std::optional<Bytes> whole = joiner_.add(fragment, time_us);
    facts_.joined_frames = joiner_.joined_fragments();
    facts_.incomplete_datagrams = joiner_.incomplete();
    return whole.value_or(Bytes{});
  }

  bool read_udp(const IpPayload& ip) {
    if (ip.bytes.size() < kUdpHeader) return false;
    Cursor udp(ip.bytes);
    datagram_.from = {ip.from, udp.big_u16("source port")};
    datagram_.to = {ip.to, udp.big_u16("destination port")};
    const std::size_t length = udp.big_u16("length");
    udp.u16("checksum");
    if (length < kUdpHeader) return false;
    datagram_.size = length - kUdpHeader;
    datagram_.payload = udp.take(std::min(datagram_.size, udp.remaining()), "payload");
    return true;
  }

  CaptureFacts& facts_;
  std::optional<LinkType> last_link_;
  IpJoiner joiner_;
  Datagram datagram_;
};

struct FormatRow {
  Magic magic;
  std::string_view name;
  std::unique_ptr<FrameReader> (*read)(ByteStream&);
  bool has_links = false;
};

constexpr std::array kFormatRows{
    FormatRow{Magic::Pcap, "pcap", read_pcap, true},
    FormatRow{Magic::Pcapng, "pcapng", read_pcapng, true},
    FormatRow{Magic::DerethDatagrams, "dereth datagrams", read_dereth_datagrams},
    FormatRow{Magic::DerethMessages, "dereth messages", read_dereth_messages},
    FormatRow{Magic::Holtburger, "holtburger", read_holtburger},
};

// libpcap says what is wrong with anything else.
const FormatRow& format_of(const Capture& capture) {
  const auto row = std::ranges::find(kFormatRows, capture.format, &FormatRow::magic);
  return row != kFormatRows.end() ? *row : kFormatRows.front();
}

struct OpenCapture {
  std::unique_ptr<ByteStream> stream;
  std::unique_ptr<FrameReader> frames;

  explicit OpenCapture(const Capture& capture) try
      : stream(capture.source->open()), frames(format_of(capture).read(*stream)) {
  } catch (const StreamDamage& damage) {
    throw UnreadableCapture(capture.name, fmt::format("its header cannot be read: {}", damage.what()),
                            "get a whole copy of it");
  }
};

}  // namespace

CaptureFacts read_datagrams(const Capture& capture, const Warn& warn, const Progress& progress,
                            const std::function<void(const Datagram&)>& visit) {
  const OpenCapture open(capture);
  CaptureFacts facts{.format = std::string(format_of(capture).name)};
  DatagramFinder finder(facts);
  try {
    ReadAhead batches(*open.frames);
    while (const ReadAhead::Batch* batch = batches.next()) {
      for (const CapturedFrame& frame : batch->frames) {
        if (const Datagram* datagram = finder.in(frame)) visit(*datagram);
      }
      if (progress) progress(batch->extent.done, batch->extent.total);
    }
  } catch (const StreamDamage& damage) {
    facts.truncated = true;
    warn(fmt::format("{}: frame {}: {}; using the {} before it", capture.name, facts.frames + 1,
                     damage.what(), counted(facts.frames, "frame")));
  }
  if (!format_of(capture).has_links) facts.links.clear();
  return facts;
}

}  // namespace acreplay::inline capture
