#include "tests/support/made_capture.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "decoders/capture/pcap_writer.h"
#include "decoders/io/byte_writer.h"
#include "decoders/wire/reader.h"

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

std::vector<KeptDatagram> datagrams_of(std::string_view capture) {
  std::vector<KeptDatagram> kept;
  read_datagrams(
      capture_in_memory("made-up", as_bytes(capture)), ignore_warning, {}, [&](const Datagram& datagram) {
        kept.push_back(
            {datagram.time_us, datagram.from, datagram.to, std::string(as_text(datagram.payload))});
      });
  return kept;
}

std::string pcap_of(const std::vector<KeptDatagram>& datagrams) {
  std::string file = pcap_file_header();
  for (const auto& [time_us, from, to, payload] : datagrams)
    file += pcap_record({0, time_us, from, to, as_bytes(payload)});
  return file;
}

std::string as_dereth_datagrams(std::string_view capture) {
  const std::vector<KeptDatagram> datagrams = datagrams_of(capture);
  std::string file;
  for (const auto& [time_us, from, to, payload] : datagrams) {
    const bool to_server = to.port / 2 == 4500;
    file += fmt::format(R"({{"t": {:.6f}, "dir": "{}", "pair": {}, "len": {}, "data": "{:02x}"}})"
                        "\n",
                        static_cast<double>(time_us - datagrams[0].time_us) / 1e6, to_server ? "c2s" : "s2c",
                        (to_server ? to : from).port % 2, payload.size(), fmt::join(as_bytes(payload), ""));
  }
  return file;
}

std::string as_dereth_messages(std::string_view capture) {
  struct Writer final : wire::MessageSink {
    std::string file;
    std::optional<std::int64_t> start_us;

    void message(const wire::Message& message, const wire::Visit* /*visit*/) override {
      start_us = start_us.value_or(message.time_us);
      file += fmt::format(
          R"({{"idx": 0, "dir": "{}", "t_rel": {:.6f}, "queue": 3, "blob_id": {}, "payload_hex": "{:02x}"}})"
          "\n",
          direction_name(message.direction), static_cast<double>(message.time_us - *start_us) / 1e6,
          message.blob_id, fmt::join(message.bytes, ""));
    }
  } writer;
  read_messages(capture_in_memory("made-up", as_bytes(capture)), {}, writer);
  return writer.file;
}

std::string as_holtburger(std::string_view capture) {
  ByteWriter file;
  for (const auto& [time_us, from, to, payload] : datagrams_of(capture)) {
    const bool to_server = to.port / 2 == 4500;
    const std::string server = (to_server ? to : from).text();
    file.u8(to_server ? 1 : 0)
        .number(time_us / 1000)
        .u16(server.size())
        .text(server)
        .u32(payload.size())
        .text(payload);
  }
  return file.bytes;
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
