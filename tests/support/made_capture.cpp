#include "tests/support/made_capture.h"

#include <cmath>

#include "decoders/capture/pcap_writer.h"
#include "decoders/io/byte_writer.h"

namespace acreplay::test {

Endpoint ipv4_endpoint(std::uint8_t last_byte, std::uint16_t port) {
  Endpoint end{kMappedIpv4, port};
  end.address[kIpv4At] = 10;
  end.address.back() = last_byte;
  return end;
}

std::string made_fragment(std::uint64_t blob_id, std::string_view data, std::uint16_t queue,
                          std::uint16_t index, std::uint16_t count) {
  return ByteWriter().number(blob_id).u16(count).u16(16 + data.size()).u16(index).u16(queue).text(data).bytes;
}

std::string made_packet(std::uint32_t sequence, std::uint32_t flags, std::string_view body,
                        std::uint32_t key_word) {
  const auto with_checksum = [&](std::uint32_t checksum) {
    return ByteWriter()
        .u32(sequence)
        .u32(flags)
        .u32(checksum)
        .zeros(4)
        .u16(body.size())
        .u16(1)
        .text(body)
        .bytes;
  };
  const std::string unsealed = with_checksum(0);
  const std::optional<wire::Packet> packet = wire::read_packet(as_bytes(unsealed));
  return packet ? with_checksum(packet->checksum_with(key_word)) : unsealed;
}

MadeCapture& MadeCapture::wait(double seconds) {
  time_us += std::llround(seconds * 1e6);
  return *this;
}

MadeCapture& MadeCapture::send(wire::Opcode opcode, const wire::Body& body) {
  wire::Envelope envelope{opcode, 0, player};
  if (envelope.is_action()) envelope.order = next_action_order++;
  if (envelope.is_event()) envelope.order = next_event_order++;
  return send_bytes(find_opcode(opcode)->direction.value_or(wire::Direction::ToClient),
                    encode(envelope, body));
}

MadeCapture& MadeCapture::send_bytes(wire::Direction direction, std::string_view message) {
  constexpr std::size_t kPiece = 448;
  const bool from_server = direction == wire::Direction::ToClient;
  const std::uint64_t blob_id = std::uint64_t{from_server && like_ace ? 0x80U : 0x03U} << 56 | next_blob_++;
  const auto count = static_cast<std::uint16_t>((message.size() + kPiece - 1) / kPiece);
  for (std::uint16_t index = 0; index < count; ++index) {
    const std::string fragment =
        made_fragment(blob_id, message.substr(index * kPiece, kPiece), from_server ? 10 : 3, index, count);
    send_datagram(direction, made_packet(next_sequence_[raw(direction)]++, 0x6, fragment, 0x1234));
  }
  return *this;
}

MadeCapture& MadeCapture::send_datagram(wire::Direction direction, std::string_view payload) {
  const bool from_server = direction == wire::Direction::ToClient;
  records_ += pcap_record(
      {0, time_us, from_server ? server : client, from_server ? client : server, as_bytes(payload)});
  return *this;
}

std::string MadeCapture::pcap() const { return pcap_file_header() + records_; }

}  // namespace acreplay::test
