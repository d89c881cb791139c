#include "decoders/wire/reader.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/wire/blob_id_set.h"
#include "decoders/wire/fragment_joiner.h"
#include "decoders/wire/visit_tracker.h"

namespace acreplay::wire {
namespace {

// Joins packets into messages, places these in visits, and counts what is selected.
class MessageReader final : public PacketSink {
 public:
  MessageReader(const std::string& name, const ReadOptions& options, MessageSink& sink)
      : options_(options),
        sink_(sink),
        joiner_(name),
        visits_([this](const Visit& visit) { end_visit(visit); }) {
    summary_.name = name;
  }

  void packet(const GamePacket& packet) override {
    ++game_datagrams_;
    Stream& stream = stream_of(packet);
    if (packet.judgement.usable()) {
      for (Cursor cursor(packet.packet.fragments); !cursor.at_end();)
        take_fragment(packet, stream, read_fragment(cursor));
    }
    if (!is_selected(stream.client->address, stream.client->latest)) return;
    stream.selected = true;
    stream.missing = packet.missing;
    count_packet(packet);
  }

  void unreadable(const Datagram& datagram, PacketFault fault) override {
    ++game_datagrams_;
    const std::optional<Endpoint>& wanted = options_.selection.client;
    if (wanted && wanted != datagram.from && wanted != datagram.to) return;
    if (fault == PacketFault::Cut && counts().cut_packets++ == 0) first_cut_ = datagram.frame;
    if (fault == PacketFault::Malformed && counts().malformed_packets++ == 0)
      first_malformed_ = datagram.frame;
  }

  void idle(std::uint32_t connection) override { streams_[connection].blob_ids = {}; }

  CaptureSummary finish(CaptureFacts facts) {
    summary_.foreign_frames = facts.frames - facts.joined_frames - game_datagrams_;
    summary_.file = std::move(facts);
    for (std::uint32_t connection = 0; connection < streams_.size(); ++connection) close(connection);
    for (const Visit& visit : visits_.visits()) {
      if (!is_selected(visit.client, &visit)) continue;
      VisitTracker::Client& client = clients_.at(visit.client);
      if (client.latest == &visit) visits_.end(client);
      summary_.visits.push_back(visit);
    }
    warn_of_damage();
    return std::move(summary_);
  }

 private:
  struct Stream {
    VisitTracker::Client* client = nullptr;
    bool selected = false;
    std::uint64_t missing = 0;
    std::array<BlobIdSet, 2> blob_ids;
  };

  TrafficCounts& counts() { return summary_.traffic; }

  bool is_selected(const Endpoint& client, const Visit* visit) const {
    const Selection& wanted = options_.selection;
    return (!wanted.client || wanted.client == client) &&
           (!wanted.visit || (visit && wanted.visit == visit->number));
  }

  Stream& stream_of(const GamePacket& packet) {
    if (packet.connection >= streams_.size()) streams_.resize(packet.connection + 1);
    Stream& stream = streams_[packet.connection];
    if (stream.client != nullptr) return stream;
    const auto [found, is_new] = clients_.try_emplace(packet.client(), VisitTracker::Client{packet.client()});
    if (is_new && options_.selection.client.value_or(found->first) == found->first)
      summary_.clients.push_back(found->first);
    stream.client = &found->second;
    return stream;
  }

  void count_packet(const GamePacket& packet) {
    if (counts().all_packets() == 0) summary_.first_packet_us = packet.datagram.time_us;
    summary_.last_packet_us = packet.datagram.time_us;
    ++counts().packets[raw(packet.direction)];
    counts().retransmit_flagged += packet.packet.has(PacketFlag::Retransmission) ? 1U : 0U;
    counts().duplicate += packet.judgement.duplicate ? 1U : 0U;
    switch (packet.judgement.checksum) {
      case Checksum::PlainOk: ++counts().plain_ok; break;
      case Checksum::KeyedOk: ++counts().keyed_ok; break;
      case Checksum::Unverifiable: ++counts().keyed_unverifiable; break;
      case Checksum::Bad:
        if (counts().bad_checksums++ == 0) first_bad_ = packet.datagram.frame;
    }
  }

  void take_fragment(const GamePacket& packet, Stream& stream, const Fragment& fragment) {
    if (fragment.count == 1) return take_message(packet, stream, fragment, fragment.data);
    if (const std::optional<Bytes> whole = joiner_.add(packet, fragment))
      take_message(packet, stream, fragment, *whole);
  }

  void take_message(const GamePacket& packet, Stream& stream, const Fragment& fragment, Bytes bytes) {
    VisitTracker::Client& client = *stream.client;
    std::optional<Envelope> envelope = read_envelope(bytes);
    if (!envelope) {
      if (is_selected(client.address, client.latest) && counts().short_messages++ == 0)
        first_short_ = packet.datagram.frame;
      return;
    }
    // A client does not open a game action, so what a server puts in one is not the player's doing.
    if (envelope->is_action() && packet.direction == Direction::ToClient) envelope = {op::Ordered_GameAction};
    Message message{
        *envelope, packet.datagram.frame,     packet.datagram.time_us, packet.direction, fragment.blob_id,
        bytes,     packet.judgement.overtaken};
    client.is_with_gdle = packet.with_gdle;
    const Visit* visit = visits_.place(client, message);
    if (is_selected(client.address, visit)) {
      ++counts().messages[raw(packet.direction)];
      counts().multi_fragment += fragment.count > 1 ? 1U : 0U;
      message.repeated_id =
          options_.count_repeated_ids && !stream.blob_ids[raw(packet.direction)].insert(fragment.blob_id);
      counts().repeated_id += message.repeated_id ? 1U : 0U;
      sink_.message(message, visit);
    }
    visits_.after(client);
  }

  void end_visit(const Visit& visit) {
    if (is_selected(visit.client, &visit)) sink_.end_visit(visit);
  }

  void close(std::uint32_t connection) {
    if (!streams_[connection].selected) return;
    ++counts().connections;
    counts().missing += streams_[connection].missing;
    counts().incomplete += joiner_.incomplete(connection);
  }

  void warn_of_damage() {
    const auto skipped = [&](std::uint64_t count, std::uint32_t frame, std::string_view what) {
      if (count == 0) return;
      const std::string others = count == 1 ? "" : fmt::format(", like {} more", with_commas(count - 1));
      options_.warn(fmt::format("{}: frame {}: {}; it is skipped{}", summary_.name, frame, what, others));
    };
    skipped(counts().bad_checksums, first_bad_, "a packet has a bad checksum");
    skipped(counts().malformed_packets, first_malformed_, "a packet is malformed");
    skipped(counts().cut_packets, first_cut_, "a packet is cut short by the snap length");
    skipped(counts().short_messages, first_short_, "a message is too short for its opcode");
    if (summary_.file.unknown_link_frames == 0) return;
    options_.warn(fmt::format("{}: passed over {} of an unknown link type", summary_.name,
                              counted(summary_.file.unknown_link_frames, "frame")));
  }

  const ReadOptions& options_;
  MessageSink& sink_;
  FragmentJoiner joiner_;
  VisitTracker visits_;
  std::map<Endpoint, VisitTracker::Client> clients_;
  std::vector<Stream> streams_;  // By connection.
  CaptureSummary summary_;
  std::uint64_t game_datagrams_ = 0;
  std::uint32_t first_bad_ = 0, first_malformed_ = 0, first_cut_ = 0, first_short_ = 0;
};

struct NoSink final : MessageSink {
  void message(const Message& /*message*/, const Visit* /*visit*/) override {}
};

}  // namespace

CaptureSummary read_messages(const Capture& capture, const ReadOptions& options, MessageSink& sink) {
  MessageReader reader(capture.name, options, sink);
  return reader.finish(read_packets(capture, options.warn, options.progress, reader));
}

CaptureSummary survey(const Capture& capture, const ReadOptions& options) {
  NoSink sink;
  return read_messages(capture, options, sink);
}

void require_game_traffic(const CaptureSummary& summary) {
  if (summary.traffic.all_packets() > 0) return;
  const CaptureFacts& file = summary.file;
  if (file.frames == 0 && file.truncated)
    throw InputError(summary.name, "its first frame is damaged", "mend it, or get a whole copy");
  if (file.frames == 0) throw InputError(summary.name, "the capture has no frames", "record it again");
  if (summary.traffic.cut_packets > 0) {
    throw InputError(summary.name, "every packet of the game is cut short by the snap length",
                     kRecordWholePackets);
  }
  if (file.links.contains(LinkType::Wifi) || file.links.contains(LinkType::WifiWithRadiotap)) {
    throw InputError(summary.name, "no packet of the game is among its 802.11 frames, which may be encrypted",
                     "record on the client's own machine, not in monitor mode; or use 'acreplay record'");
  }
  if (file.unknown_link_frames == file.frames) {
    throw InputError(summary.name, link_type_name(*file.links.begin()) + " is not supported",
                     "record on an Ethernet, loopback or raw IP interface, or on 'any'");
  }
  throw InputError(
      summary.name, fmt::format("no packet of the game is among its {}", counted(file.frames, "frame")),
      "record the interface that the client uses, which is loopback for a server on the same machine; "
      "or use 'acreplay record'");
}

}  // namespace acreplay::wire
