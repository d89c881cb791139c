// The datagrams of session.pcap in every container and link layer. Each must give the same messages.
#include <gmock/gmock.h>

#include <functional>

#include "decoders/capture/datagram_reader.h"
#include "decoders/io/byte_writer.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

using std::endian;
using testing::HasSubstr;
using namespace std::string_literals;

struct MadeFrame {
  std::uint64_t time_us;
  std::string bytes;
};
using Frames = std::vector<MadeFrame>;
using Packets = std::vector<std::string>;

std::string udp_of(const Datagram& datagram) {
  return ByteWriter()
      .big_u16(datagram.from.port)
      .big_u16(datagram.to.port)
      .big_u16(8 + datagram.size)
      .zeros(2)
      .append(datagram.payload)
      .bytes;
}

std::string ipv4_around(const Datagram& datagram, std::string_view payload, std::size_t place = 0,
                        std::size_t options = 0, int protocol = 17) {
  ByteWriter ip;
  ip.u8(0x45 + options / 4)
      .u8(0)
      .big_u16(20 + options + payload.size())
      .big_u16(datagram.frame)
      .big_u16(place)
      .u8(64)
      .u8(static_cast<std::uint8_t>(protocol))
      .zeros(2);
  ip.append(Bytes(datagram.from.address).last(4)).append(Bytes(datagram.to.address).last(4));
  return ip.text(std::string(options, '\1')).text(payload).bytes;
}

std::string ipv6_around(const Datagram& datagram, std::string_view payload, std::uint8_t next = 17) {
  ByteWriter ip;
  ip.u32(0x60).big_u16(payload.size()).u8(next).u8(64);
  for (const Endpoint& end : {datagram.from, datagram.to})
    ip.big_u16(0x2001).big_u16(0xDB8).zeros(8).append(Bytes(end.address).last(4));
  return ip.text(payload).bytes;
}

Packets plain_ipv4(const Datagram& datagram) { return {ipv4_around(datagram, udp_of(datagram))}; }
Packets plain_ipv6(const Datagram& datagram) { return {ipv6_around(datagram, udp_of(datagram))}; }

// In fragments of 64 bytes, the last first, and that one twice.
Packets in_fragments(const Datagram& datagram, bool over_ipv6) {
  const std::string udp = udp_of(datagram);
  Packets fragments;
  for (std::size_t at = 0; at < udp.size(); at += 64) {
    const bool more = at + 64 < udp.size();
    const std::string fragment = udp.substr(at, 64);
    const std::string header =
        ByteWriter().u8(17).u8(0).big_u16(at | (more ? 1 : 0)).u32(datagram.frame).bytes;
    const std::string packet = over_ipv6 ? ipv6_around(datagram, header + fragment, 44)
                                         : ipv4_around(datagram, fragment, at / 8 | (more ? 0x2000 : 0));
    fragments.insert(fragments.begin(), !more && at > 0 ? 2 : 1, packet + "padding");
  }
  return fragments;
}

const std::string kEthernet = std::string(12, '\2') + "\x08\0"s;

Frames frames_of(const std::string& link_header,
                 const std::function<Packets(const Datagram&)>& wrap = plain_ipv4) {
  Frames frames;
  read_datagrams(capture_in_memory("session", as_bytes(session_pcap())), ignore_warning, {},
                 [&](const Datagram& datagram) {
                   for (const std::string& packet : wrap(datagram))
                     frames.push_back({static_cast<std::uint64_t>(datagram.time_us), link_header + packet});
                 });
  return frames;
}

// Numbers in one byte order.
struct OrderedWriter : ByteWriter {
  endian order;

  explicit OrderedWriter(endian given) : order(given) {}
  template <class Number>
  OrderedWriter& put(std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values) number(static_cast<Number>(value), order);
    return *this;
  }
  OrderedWriter& words(std::initializer_list<std::uint64_t> values) { return put<std::uint32_t>(values); }
  OrderedWriter& halves(std::initializer_list<std::uint64_t> values) { return put<std::uint16_t>(values); }
};

std::string pcap_of(const Frames& frames, std::uint32_t link, endian order = endian::little,
                    bool nanoseconds = false) {
  OrderedWriter file(order);
  file.words({nanoseconds ? 0xA1B23C4D : 0xA1B2C3D4}).halves({2, 4}).words({0, 0, 65535, link});
  for (const auto& [time_us, bytes] : frames) {
    const std::uint64_t micros = time_us % 1'000'000;
    file.words({time_us / 1'000'000, nanoseconds ? micros * 1000 + 999 : micros, bytes.size(), 65546})
        .text(bytes);
  }
  return file.bytes;
}

struct MadePcapng {
  std::string bytes;
  endian order{};

  void block(std::uint32_t type, ByteWriter body) {
    const std::size_t length = 12 + body.align().bytes.size();
    bytes += OrderedWriter(order).words({type, length}).text(body.bytes).bytes +
             OrderedWriter(order).words({length}).bytes;
  }
  void section(endian given) {
    order = given;
    block(0x0A0D0D0A, OrderedWriter(order).words({0x1A2B3C4D}).halves({1, 0}).words({~0U, ~0U}));
  }
  void interface(std::uint16_t link, const std::string& options = "") {
    block(1, OrderedWriter(order).halves({link, 0}).words({0}).text(options));
  }
  void packet(std::uint32_t interface, std::uint64_t ticks, const std::string& frame) {
    block(
        6,
        OrderedWriter(order).words({interface, ticks >> 32, ticks, frame.size(), frame.size()}).text(frame));
  }
};

const CaptureContents& plain_session() {
  static const CaptureContents contents = read_capture(session_pcap());
  return contents;
}

void expect_session(const std::string& file) {
  const CaptureContents read = read_capture(file);
  EXPECT_EQ(read.warnings, "");
  EXPECT_EQ(read.messages.size(), 403U);
  EXPECT_TRUE(read.messages == plain_session().messages);
  EXPECT_TRUE(read.times_us == plain_session().times_us);
  EXPECT_EQ(read.summary.traffic.connections, 1U);
}

TEST(Wrappings, EitherByteOrderAndEitherResolution) {
  for (const endian order : {endian::little, endian::big}) {
    for (const bool nanoseconds : {false, true})
      expect_session(pcap_of(frames_of(kEthernet), 1, order, nanoseconds));
  }
}

TEST(Wrappings, Loopback) {
  expect_session(pcap_of(frames_of("\2\0\0\0"s), 0));
  expect_session(pcap_of(frames_of("\0\0\0\2"s), 108));
  expect_session(pcap_of(frames_of("\x1E\0\0\0"s, plain_ipv6), 0));
}

TEST(Wrappings, LinuxCooked) {
  expect_session(pcap_of(frames_of(std::string(14, '\0') + "\x08\0"s), 113));
  expect_session(pcap_of(frames_of("\x08\0"s + std::string(18, '\0')), 276));
}

TEST(Wrappings, RawIp) {
  for (const std::uint32_t link : {12U, 14U, 101U, 228U}) expect_session(pcap_of(frames_of(""), link));
  for (const std::uint32_t link : {101U, 229U}) expect_session(pcap_of(frames_of("", plain_ipv6), link));
}

TEST(Wrappings, WifiAlsoWhenItIsLabelledEthernet) {
  const std::string snap = "\xAA\xAA\3\0\0\0\x08\0"s;
  const std::string plain = "\x08\1"s + std::string(22, '\2') + snap,
                    with_qos = "\x88\1"s + std::string(24, '\2') + snap;
  for (const std::uint32_t link : {105U, 1U}) {
    for (const std::string& header : {plain, with_qos}) expect_session(pcap_of(frames_of(header), link));
  }
  expect_session(pcap_of(frames_of("\0\0\x0A\0\0\0\0\0\0\0"s + with_qos), 127));
}

TEST(Wrappings, VlanTags) {
  expect_session(pcap_of(frames_of(std::string(12, '\2') + "\x81\0\0\7\x08\0"s), 1));
  expect_session(pcap_of(frames_of(std::string(12, '\2') + "\x88\xA8\0\1\x81\0\0\7\x08\0"s), 1));
}

TEST(Wrappings, Ipv4OptionsAndPadding) {
  expect_session(pcap_of(
      frames_of(kEthernet,
                [](const Datagram& d) { return Packets{ipv4_around(d, udp_of(d), 0x4000, 12) + "padding"}; }),
      1));
}

TEST(Wrappings, Ipv6WithOptionsAndInATunnel) {
  const auto with_options = [](const Datagram& d) {
    return Packets{ipv6_around(d, "\x11\1" + std::string(14, '\0') + udp_of(d), 0)};
  };
  const std::string file = pcap_of(frames_of(std::string(12, '\2') + "\x86\xDD", with_options), 1);
  expect_session(file);
  EXPECT_EQ(read_capture(file).summary.clients.at(0).text(), "[2001:db8::c000:20a]:52144");
  expect_session(pcap_of(
      frames_of(kEthernet,
                [](const Datagram& d) { return Packets{ipv4_around(d, plain_ipv6(d)[0], 0, 0, 41)}; }),
      1));
}

TEST(Wrappings, IpFragmentsInAnyOrder) {
  for (const bool over_ipv6 : {false, true})
    expect_session(
        pcap_of(frames_of("", [&](const Datagram& d) { return in_fragments(d, over_ipv6); }), 101));
}

TEST(Wrappings, ALoggersZeroIpLength) {
  Frames frames = frames_of(kEthernet);
  for (MadeFrame& frame : frames) frame.bytes.replace(16, 4, 4, '\0');
  expect_session(pcap_of(frames, 1));
}

TEST(Wrappings, ABridgeShowsEachFrameTwice) {
  expect_session(
      pcap_of(frames_of(kEthernet, [](const Datagram& d) { return Packets(2, plain_ipv4(d)[0]); }), 1));
}

TEST(Wrappings, PcapngWithSectionsOfEitherOrderAndMixedLinks) {
  const Frames frames = frames_of("");
  MadePcapng file;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (i % 200 == 0) {
      file.section(i == 200 ? endian::big : endian::little);
      file.interface(1);
      OrderedWriter options(file.order);
      options.halves({9, 1}).u32(9);
      file.interface(101, options.halves({14, 8}).put<std::uint64_t>({1000}).bytes);
      file.block(0xBAD, {"a block of an unknown kind"});
    }
    if (i % 2 == 0) file.packet(0, frames[i].time_us, kEthernet + frames[i].bytes);
    if (i % 2 == 1) file.packet(1, (frames[i].time_us - 1'000'000'000) * 1000, frames[i].bytes);
  }
  expect_session(file.bytes);
  const CaptureContents cut = read_capture(file.bytes.substr(0, file.bytes.size() - 5));
  EXPECT_EQ(cut.summary.file.frames, 464U);
  EXPECT_THAT(cut.warnings, HasSubstr("frame 465: the file is truncated"));
}

TEST(Wrappings, PcapngWithSimplePacketsAndBinaryTime) {
  const Frames frames = frames_of("");
  MadePcapng file;
  file.section(endian::little);
  file.interface(101, ByteWriter().u16(9).u16(1).u32(0x80 | 10).bytes);
  file.packet(0, 5 * 1024 + 512, frames[0].bytes);
  for (const MadeFrame& frame : std::span(frames).subspan(1))
    file.block(3, ByteWriter().u32(frame.bytes.size()).text(frame.bytes));
  const CaptureContents read = read_capture(file.bytes);
  EXPECT_TRUE(read.messages == plain_session().messages);
  EXPECT_EQ(read.summary.last_packet_us, 5'500'000);
}

TEST(Wrappings, ASmallSnapLengthIsCountedAndNamed) {
  Frames frames = frames_of(kEthernet);
  for (MadeFrame& frame : frames) frame.bytes.resize(std::min<std::size_t>(frame.bytes.size(), 96));
  const CaptureContents read = read_capture(pcap_of(frames, 1));
  EXPECT_GT(read.summary.traffic.cut_packets, 100U);
  EXPECT_EQ(read.summary.traffic.cut_packets + read.summary.traffic.all_packets(), 465U);
  EXPECT_THAT(read.warnings, HasSubstr("cut short by the snap length"));
}

TEST(Wrappings, AnUnknownLinkTypeIsNamed) {
  const CaptureContents read = read_capture(pcap_of(frames_of(""), 147));
  EXPECT_THAT([&] { require_game_traffic(read.summary); },
              testing::ThrowsMessage<InputError>(HasSubstr("link type 147 is not supported")));
}

TEST(Wrappings, AHeaderThatIsCutIsRefused) {
  for (const std::string& file : {session_pcap().substr(0, 10), "\x0A\x0D\x0D\x0A\x1C"s}) {
    EXPECT_THAT([&] { read_capture(file); },
                testing::ThrowsMessage<InputError>(HasSubstr("made.pcap: its header cannot be read")));
  }
}

TEST(Endpoints, Ipv6IsWrittenShort) {
  Endpoint end{{}, 9000};
  EXPECT_EQ(end.host(), "::");
  end.address[15] = 1;
  EXPECT_EQ(end.text(), "[::1]:9000");
  end.address = {0xFE, 0x80};
  EXPECT_EQ(end.host(), "fe80::");
}

}  // namespace
}  // namespace acreplay::test
