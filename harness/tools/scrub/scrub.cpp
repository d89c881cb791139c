#include "harness/tools/scrub/scrub.h"

#include <set>
#include <tuple>

#include "decoders/capture/pcap_writer.h"
#include "decoders/io/byte_writer.h"
#include "decoders/wire/fragment_joiner.h"
#include "harness/tools/scrub/message_scrubber.h"

namespace acreplay::scrubbing {
namespace {

using wire::GamePacket;
using wire::PacketFlag;

// The copy's keys. The real ones are private, and a copy without any would have bad checksums.
std::uint32_t public_key(const GamePacket& packet, wire::Direction direction) {
  return (direction == wire::Direction::ToServer ? 0x0C11E475 : 0x05E12BE2) + packet.connection;
}

// One fragment's place and bytes, which are the same in every copy of it.
using PieceKey = std::tuple<std::uint32_t, wire::Direction, std::uint64_t, std::uint16_t, std::string>;

PieceKey piece_key(const GamePacket& packet, std::uint64_t blob_id, std::uint16_t index, Bytes data) {
  return {packet.connection, packet.direction, blob_id, index, std::string(as_text(data))};
}

bool is_wanted(const GamePacket& packet, const wire::Selection& selection) {
  return selection.client.value_or(packet.client()) == packet.client();
}

// The first reading. Text crosses the borders of fragments, so a message of several is scrubbed whole,
// and what each piece becomes is kept for the second.
class ScrubPlan final : public wire::PacketSink {
 public:
  std::map<PieceKey, std::string> pieces;
  std::set<std::uint32_t> keyed_connections;

  ScrubPlan(const std::string& capture, const wire::Selection& selection, ScrubReport& report)
      : joiner_(capture), selection_(selection), report_(report) {}

  void packet(const GamePacket& packet) override {
    if (!packet.judgement.usable() || !is_wanted(packet, selection_)) return;
    if (packet.packet.is_handshake()) keyed_connections.insert(packet.connection);
    for (Cursor cursor(packet.packet.fragments); !cursor.at_end();) {
      const wire::Fragment fragment = wire::read_fragment(cursor);
      if (const std::optional<Bytes> whole = joiner_.add(packet, fragment)) plan(packet, fragment, *whole);
    }
  }

  void unreadable(const Datagram& /*datagram*/, wire::PacketFault /*fault*/) override {}

 private:
  void plan(const GamePacket& packet, const wire::Fragment& last, Bytes whole) {
    const ScrubbedMessage scrubbed = scrub_message(whole, packet.direction);
    switch (scrubbed.fate) {
      case MessageFate::Kept: ++report_.kept_messages; break;
      case MessageFate::TextFilled: ++report_.text_filled[scrubbed.opcode]; break;
      case MessageFate::BodyBlanked: ++report_.body_blanked[scrubbed.opcode]; break;
      case MessageFate::Erased: ++report_.erased_messages; break;
    }
    if (last.count == 1) return;
    std::size_t at = 0;
    for (const auto& [index, data] : joiner_.last_pieces()) {
      pieces[piece_key(packet, last.blob_id, index, data)] =
          scrubbed.bytes.substr(std::exchange(at, at + data.size()), data.size());
    }
  }

  wire::FragmentJoiner joiner_;
  const wire::Selection& selection_;
  ScrubReport& report_;
};

// The second reading, which writes.
class ScrubWriter final : public wire::PacketSink {
 public:
  ScrubWriter(const ScrubPlan& plan, const wire::Selection& selection, ScrubReport& report,
              const std::function<void(std::string_view)>& write)
      : plan_(plan), selection_(selection), report_(report), write_(write) {}

  void packet(const GamePacket& packet) override {
    if (!is_wanted(packet, selection_)) {
      ++report_.other_clients_packets;
    } else if (packet.judgement.checksum == wire::Checksum::Bad || packet.datagram.size > kLargestOverIpv4) {
      ++report_.damaged_packets;
    } else {
      write_packet(packet);
    }
  }

  void unreadable(const Datagram& /*datagram*/, wire::PacketFault /*fault*/) override {
    ++report_.damaged_packets;
  }

  void idle(std::uint32_t connection) override {
    for (const auto direction : {wire::Direction::ToServer, wire::Direction::ToClient})
      keys_.erase({connection, direction});
  }

 private:
  void write_packet(const GamePacket& packet) {
    original_ = packet.datagram.payload;
    copy_ = as_text(original_);
    scrub_optional_headers(packet);
    for (Cursor cursor(packet.packet.fragments); !cursor.at_end();)
      scrub_fragment(packet, wire::read_fragment(cursor));
    const std::uint32_t checksum = wire::read_packet(as_bytes(copy_))->checksum_with(key_word_for(packet));
    overwrite(original_.subspan(wire::kChecksumAt, 4), ByteWriter().u32(checksum).bytes);
    const Datagram& datagram = packet.datagram;
    write_(pcap_record({0, datagram.time_us, made_up(datagram.from), made_up(datagram.to), as_bytes(copy_)}));
    ++report_.packets_written;
  }

  // `part` lies in the original. What `with` does not cover becomes zero.
  void overwrite(Bytes part, std::string with) {
    with.resize(part.size());
    if (!part.empty())
      copy_.replace(static_cast<std::size_t>(part.data() - original_.data()), part.size(), with);
  }

  void scrub_optional_headers(const GamePacket& game) {
    using enum PacketFlag;
    const wire::Packet& packet = game.packet;
    // GDLE's cookie is no secret, and is all that tells it from ACE.
    const std::string cookie =
        ByteWriter().number(game.with_gdle ? wire::kCookieOfGdle : std::uint64_t{game.connection} + 1).bytes;
    for (const PacketFlag flag : {LoginRequest, Referral, LogonServerAddr})
      overwrite(packet.optional_header(flag), "");
    for (const PacketFlag flag : {WorldLoginRequest, ConnectResponse})
      overwrite(packet.optional_header(flag), cookie);
    if (const Bytes request = packet.optional_header(ConnectRequest); !request.empty()) {
      ByteWriter fields;  // The server's time and the client's id stay.
      fields.append(request.first(8)).text(cookie).append(request.subspan(16, 4));
      overwrite(request, fields.u32(public_key(game, wire::Direction::ToClient))
                             .u32(public_key(game, wire::Direction::ToServer))
                             .bytes);
    }
    if (packet.has(LoginRequest)) ++report_.logins;
    if (packet.has(Referral, LogonServerAddr, WorldLoginRequest, ConnectRequest, ConnectResponse))
      ++report_.handshakes;
  }

  void scrub_fragment(const GamePacket& packet, const wire::Fragment& fragment) {
    if (fragment.count == 1)
      return overwrite(fragment.data, scrub_message(fragment.data, packet.direction).bytes);
    const auto planned =
        plan_.pieces.find(piece_key(packet, fragment.blob_id, fragment.index, fragment.data));
    if (planned == plan_.pieces.end()) ++report_.stray_pieces;
    overwrite(fragment.data, planned != plan_.pieces.end() ? planned->second : "");
  }

  // Without a handshake nobody can check the word, so any will do, and the real one would give away the key.
  // It differs between connections, or two equal packets would pass for one that a router has passed on.
  std::uint32_t key_word_for(const GamePacket& packet) {
    budget_.count_packet();
    if (!packet.packet.has(PacketFlag::Keyed)) return 0;
    if (!plan_.keyed_connections.contains(packet.connection))
      return packet.packet.sequence ^ public_key(packet, packet.direction);
    wire::KeyStream& keys =
        keys_.try_emplace({packet.connection, packet.direction}, public_key(packet, packet.direction))
            .first->second;
    return keys.word(packet.judgement.key_index, budget_).value_or(0);
  }

  // From 10.0.0.1 on, in the order in which the addresses appear.
  Endpoint made_up(const Endpoint& real) {
    const std::size_t number = hosts_.try_emplace(real.address, hosts_.size() + 1).first->second;
    report_.addresses = hosts_.size();
    Endpoint end{kMappedIpv4, real.port};
    const std::string address = ByteWriter().u8(10).u8(number >> 16).big_u16(number).bytes;
    std::ranges::copy(as_bytes(address), end.address.begin() + kIpv4At);
    return end;
  }

  const ScrubPlan& plan_;
  const wire::Selection& selection_;
  ScrubReport& report_;
  const std::function<void(std::string_view)>& write_;
  std::map<IpAddress, std::size_t> hosts_;
  std::map<std::pair<std::uint32_t, wire::Direction>, wire::KeyStream> keys_;
  wire::KeyBudget budget_;
  Bytes original_;
  std::string copy_;
};

}  // namespace

ScrubReport scrub_capture(const Capture& capture, const wire::ReadOptions& options,
                          const std::function<void(std::string_view)>& write) {
  ScrubReport report;
  ScrubPlan plan(capture.name, options.selection, report);
  read_packets(capture, ignore_warning, options.progress, plan);
  ScrubWriter writer(plan, options.selection, report, write);
  write(pcap_file_header());
  const CaptureFacts facts = read_packets(capture, options.warn, options.progress, writer);
  if (report.packets_written == 0) require_game_traffic(wire::survey(capture));
  report.frames_read = facts.frames;
  report.foreign_frames = facts.frames - facts.joined_frames - report.packets_written -
                          report.damaged_packets - report.other_clients_packets;
  return report;
}

}  // namespace acreplay::scrubbing
