// Frames for a recording that holds only what went over UDP.
#pragma once

#include "decoders/capture/frame_reader.h"
#include "decoders/capture/pcap_writer.h"
#include "decoders/io/byte_writer.h"

namespace acreplay::inline capture {

inline constexpr Endpoint kMadeUpClient{ipv4_address({192, 0, 2, 2}), 50000};
inline constexpr Endpoint kMadeUpServer{ipv4_address({192, 0, 2, 1}), 9000};

class MadeUpFrames : public FrameReader {
 public:
  explicit MadeUpFrames(ByteStream& stream) : stream_(stream) {}
  StreamExtent extent() const final { return stream_.extent(); }

 protected:
  CapturedFrame frame_of(std::int64_t time_us, bool to_server, const Endpoint& server, Bytes payload) {
    packet_ = ipv4_packet(
        {0, time_us, to_server ? kMadeUpClient : server, to_server ? server : kMadeUpClient, payload});
    return {time_us, LinkType::RawIpv4, as_bytes(packet_)};
  }

  ByteStream& stream_;

 private:
  std::string packet_;
};

}  // namespace acreplay::inline capture
