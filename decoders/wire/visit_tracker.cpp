#include "decoders/wire/visit_tracker.h"

#include <cstdlib>

namespace acreplay::wire {
namespace {

constexpr std::int64_t kLongestArrivalUs = 60'000'000;    // From a visit's first message to CreatePlayer.
constexpr std::int64_t kLatestStragglerUs = 180'000'000;  // Retail repeats messages up to 162 s later.

bool is_about_the_world(const Message& message) {
  return space_of(message.opcode) != OpcodeSpace::Message ||
         !std::holds_alternative<Undecoded>(decode(message));
}

bool starts_visit(const VisitTracker::Client& client, const Message& message) {
  const Visit* latest = client.latest;
  if (message.opcode == op::CreatePlayer) {
    const Body body = decode(message);
    const auto* created = std::get_if<CreatePlayer>(&body);
    if (created == nullptr) return false;
    if (!client.in_world || latest->saw_create_player || client.has_moved) return true;
    return (latest->player != ObjectId::None && latest->player != created->object) ||
           std::abs(message.time_us - latest->first_time_us) > kLongestArrivalUs;
  }
  if (!is_about_the_world(message)) return false;
  if (client.choosing && message.direction == Direction::ToServer) return false;
  return latest == nullptr || client.entering ||
         std::abs(message.time_us - latest->last_time_us) > kLatestStragglerUs;
}

ServerKind server_kind_of(std::uint64_t blob_id) {
  if ((blob_id >> 56 & 0x7F) == 0x03) return ServerKind::Retail;
  return blob_id >> 32 == 0x80000000 ? ServerKind::Ace : ServerKind::Unknown;
}

void learn_from_server(Visit& visit, const Message& message) {
  if (visit.server == ServerKind::Unknown) visit.server = server_kind_of(message.blob_id);
  if (visit.player == ObjectId::None) visit.player = message.recipient;
  if (message.opcode == op::Login_LogOffCharacter) visit.logged_off = true;
  if (message.opcode != op::CreatePlayer &&
      (message.opcode != op::CreateObject || !visit.player_name.empty()))
    return;
  const Body body = decode(message);
  if (const auto* player = std::get_if<CreatePlayer>(&body)) {
    visit.player = player->object;
    visit.saw_create_player = true;
  } else if (const auto* created = std::get_if<CreateObject>(&body);
             created && created->object == visit.player) {
    visit.player_name = created->weenie.name;
  }
}

}  // namespace

const Visit* VisitTracker::place(Client& client, const Message& message) {
  follow_login(client, message);
  const bool may_start = !client.in_world || message.opcode == op::CreatePlayer;
  if (may_start && starts_visit(client, message)) begin(client, message);
  if (!client.in_world) return nullptr;
  Visit& visit = *client.latest;
  ++visit.messages;
  visit.last_frame = message.frame;
  visit.last_time_us = message.time_us;
  if (client.is_with_gdle) visit.server = ServerKind::Gdle;
  if (message.direction == Direction::ToClient) learn_from_server(visit, message);
  if (visit.player != ObjectId::None) client.vote.reset();
  if (client.vote) client.vote->see(message);
  if (message.opcode == op::action::MoveToState || message.opcode == op::action::AutonomousPosition)
    client.has_moved = true;
  return &visit;
}

void VisitTracker::follow_login(Client& client, const Message& message) {
  if (message.opcode == op::Login_LoginCharacterSet) client.choosing = true;
  if (message.opcode != op::Login_SendEnterWorld && message.opcode != op::Login_EnterGame_ServerReady) return;
  const bool is_late_packet = client.in_world && !client.has_moved &&
                              std::abs(message.time_us - client.latest->first_time_us) <= kLongestArrivalUs;
  if (is_late_packet) return;
  end(client);  // If it is still open, the client crashed or the capture missed the end.
  client.choosing = false;
  client.entering = true;
}

void VisitTracker::begin(Client& client, const Message& message) {
  end(client);
  Visit& visit = visits_.emplace_back();
  visit.number = static_cast<std::uint32_t>(visits_.size());
  visit.client = client.address;
  visit.first_frame = message.frame;
  visit.first_time_us = message.time_us;
  client = {.address = client.address,
            .latest = &visit,
            .in_world = true,
            .is_with_gdle = client.is_with_gdle,
            .vote = std::make_unique<PlayerVote>()};
}

void VisitTracker::end(Client& client) {
  if (!std::exchange(client.in_world, false)) return;
  Visit& visit = *client.latest;
  if (const std::unique_ptr<PlayerVote> vote = std::move(client.vote)) {
    visit.player = vote->winner();
    visit.player_by_vote = visit.player != ObjectId::None;
  }
  on_end_(visit);
}

}  // namespace acreplay::wire
