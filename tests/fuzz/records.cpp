#include "tests/fuzz/records.h"

#include "decoders/io/byte_writer.h"
#include "decoders/wire/key_stream.h"
#include "decoders/wire/reader.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/made_capture.h"

namespace acreplay::test {
namespace {

using RecordFlag = Record::Flag;

constexpr double kTickSeconds = 1.0 / 30;

wire::Direction direction_of(const Record& record) {
  return record.has(RecordFlag::ToServer) ? wire::Direction::ToServer : wire::Direction::ToClient;
}

// Waits, and chooses who speaks.
void prepare_for(const Record& record, double longest_pause_seconds, MadeCapture& capture) {
  const double pause = record.pause_ticks * kTickSeconds * (record.has(RecordFlag::LongPause) ? 100 : 1);
  capture.wait(std::min(pause, longest_pause_seconds));
  capture.client.port = record.has(RecordFlag::OtherClient) ? 50001 : 50000;
}

class Sealer {
 public:
  std::string sealed(std::string datagram, wire::Direction direction) {
    constexpr std::size_t kSizeAt = 16;
    if (datagram.size() < wire::kPacketHeaderSize) return datagram;
    datagram.replace(kSizeAt, 2, ByteWriter().u16(datagram.size() - wire::kPacketHeaderSize).bytes);
    const std::optional<wire::Packet> packet = wire::read_packet(as_bytes(datagram));
    if (!packet) return datagram;
    const std::uint32_t checksum = packet->checksum_with(key_word_for(*packet, direction));
    if (packet->has(wire::PacketFlag::ConnectRequest)) {
      for (std::size_t way = 0; way < keys_.size(); ++way)
        keys_[way].emplace(packet->connect_request().keys[way]);
    }
    return datagram.replace(wire::kChecksumAt, 4, ByteWriter().u32(checksum).bytes);
  }

 private:
  std::uint32_t key_word_for(const wire::Packet& packet, wire::Direction direction) {
    constexpr std::uint32_t kFirstKeyed = 2, kAnyWord = 0x1234;
    if (!packet.has(wire::PacketFlag::Keyed)) return 0;
    std::optional<wire::KeyStream>& keys = keys_[raw(direction)];
    wire::KeyBudget budget{64};
    return keys ? keys->word(packet.sequence - kFirstKeyed, budget).value_or(kAnyWord) : kAnyWord;
  }

  std::array<std::optional<wire::KeyStream>, 2> keys_;
};

class Stretches {
 public:
  void add(std::int64_t time_us, std::uint8_t flags, std::string_view bytes, bool is_of_login) {
    const double seconds = static_cast<double>(time_us - last_us_.value_or(time_us)) / 1e6;
    const auto ticks = static_cast<std::uint8_t>(std::clamp(seconds / kTickSeconds + 0.5, 0.0, 255.0));
    last_us_ = time_us;
    const std::string record = Record{ticks, flags, std::string(bytes)}.framed();
    if (record.size() > kLongestSeed) return;
    if (seeds.back().size() > kLongestSeed) seeds.push_back(login_);
    seeds.back() += record;
    if (is_of_login && login_.size() < kLongestSeed / 2) login_ += record;
  }

  Texts seeds{""};

 private:
  std::string login_;
  std::optional<std::int64_t> last_us_;
};

}  // namespace

std::string Record::framed() const {
  return ByteWriter().u8(pause_ticks).u8(flags).u16(bytes.size()).text(bytes).bytes;
}

std::vector<Record> records_in(std::string_view bytes) {
  std::vector<Record> records;
  for (Cursor cursor(as_bytes(bytes)); cursor.remaining() > 4;) {
    Record record{cursor.u8("pause"), cursor.u8("flags")};
    const std::size_t size = cursor.u16("size");
    record.bytes = as_text(cursor.take(std::min(size, cursor.remaining()), "record"));
    records.push_back(std::move(record));
  }
  return records;
}

std::string pcap_of_datagrams(std::string_view records) {
  constexpr double kAnHour = 3600;
  MadeCapture capture;
  Sealer sealer;
  for (const Record& record : records_in(records)) {
    prepare_for(record, kAnHour, capture);
    capture.server = ipv4_endpoint(record.has(RecordFlag::OtherServer) ? 3 : 1,
                                   record.has(RecordFlag::SecondPort) ? 9001 : 9000);
    const wire::Direction direction = direction_of(record);
    capture.send_datagram(
        direction, record.has(RecordFlag::Unsealed) ? record.bytes : sealer.sealed(record.bytes, direction));
  }
  return capture.pcap();
}

std::string pcap_of_messages(std::string_view records, double longest_pause_seconds) {
  MadeCapture capture;
  for (const Record& record : records_in(records)) {
    prepare_for(record, longest_pause_seconds, capture);
    capture.like_ace = record.has(RecordFlag::LikeAce);
    capture.send_bytes(direction_of(record), record.bytes);
  }
  return capture.pcap();
}

Texts stretches_of_datagrams(std::string_view pcap) {
  constexpr int kOfTheHandshake = 4;
  Stretches stretches;
  for (int count = 0; const auto& [time_us, from, to, payload] : datagrams_of(pcap)) {
    const bool to_server = to.port < from.port, is_second = (to_server ? to : from).port % 2 == 1;
    const auto flags = static_cast<std::uint8_t>((to_server ? raw(RecordFlag::ToServer) : 0) |
                                                 (is_second ? raw(RecordFlag::SecondPort) : 0));
    stretches.add(time_us, flags, payload, count++ < kOfTheHandshake);
  }
  return stretches.seeds;
}

Texts stretches_of_messages(std::string_view pcap) {
  struct Framer final : wire::MessageSink {
    Stretches stretches;
    std::string player;  // Its guid, as messages have it.

    void message(const wire::Message& message, const wire::Visit* /*visit*/) override {
      const std::string_view bytes = as_text(message.bytes), subject = bytes.substr(4, 4);
      if (message.opcode == wire::op::CreatePlayer) player = subject;
      const bool is_of_login = subject == player && (message.opcode == wire::op::CreatePlayer ||
                                                     message.opcode == wire::op::CreateObject);
      // Actions and events are numbered, and a gap would be taken for a lost packet.
      if (!is_of_login && !message.is_action() && !message.is_event() &&
          std::holds_alternative<wire::Undecoded>(wire::decode(message)))
        return;
      const bool to_server = message.direction == wire::Direction::ToServer;
      stretches.add(message.time_us, to_server ? raw(RecordFlag::ToServer) : 0, bytes, is_of_login);
    }
  } framer;
  read_messages(capture_in_memory("seed.pcap", as_bytes(pcap)), {}, framer);
  return framer.stretches.seeds;
}

}  // namespace acreplay::test
