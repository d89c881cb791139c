#include "decoders/capture/pcap_writer.h"

#include "decoders/io/byte_writer.h"

namespace acreplay::inline capture {
namespace {

std::string ipv4_header(const Datagram& datagram, std::size_t udp_size, std::uint16_t checksum) {
  ByteWriter header;
  header.u8(0x45).u8(0).big_u16(20 + udp_size).zeros(4).u8(64).u8(17).big_u16(checksum);
  header.append(Bytes(datagram.from.address).subspan(kIpv4At))
      .append(Bytes(datagram.to.address).subspan(kIpv4At));
  return header.bytes;
}

std::uint16_t internet_checksum(std::string_view header) {
  std::uint32_t sum = 0;
  for (Cursor cursor(as_bytes(header)); !cursor.at_end();) sum += cursor.big_u16("word");
  while (sum > 0xFFFF) sum = (sum & 0xFFFF) + (sum >> 16);
  return static_cast<std::uint16_t>(~sum);
}

}  // namespace

std::string pcap_file_header() {
  constexpr std::uint32_t kSnapLength = 262'144;
  return ByteWriter()
      .u32(0xA1B2C3D4)
      .u16(2)
      .u16(4)
      .zeros(8)
      .u32(kSnapLength)
      .number(LinkType::Ethernet)
      .bytes;
}

std::string ipv4_packet(const Datagram& datagram) {
  const std::size_t udp_size = 8 + datagram.payload.size();
  ByteWriter packet{ipv4_header(datagram, udp_size, internet_checksum(ipv4_header(datagram, udp_size, 0)))};
  packet.big_u16(datagram.from.port).big_u16(datagram.to.port).big_u16(udp_size).zeros(2);
  return packet.append(datagram.payload).bytes;
}

std::string pcap_record(const Datagram& datagram) {
  const std::string packet = ipv4_packet(datagram);
  const std::size_t frame_size = 14 + packet.size();
  const auto time_us = static_cast<std::uint64_t>(datagram.time_us);
  ByteWriter record;
  record.u32(time_us / 1'000'000).u32(time_us % 1'000'000).u32(frame_size).u32(frame_size);
  return record.zeros(12).big_u16(0x0800).text(packet).bytes;
}

}  // namespace acreplay::inline capture
