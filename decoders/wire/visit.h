// Who plays in a capture.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/ids.h"
#include "decoders/capture/endpoint.h"

namespace acreplay::wire {

// Told from the blob ids of the server's messages. GDLE's are like ACE's, so it is known only by its
// handshake.
enum class ServerKind : std::uint8_t { Unknown, Retail, Ace, Gdle };

constexpr std::string_view server_kind_name(ServerKind kind) {
  constexpr std::array<std::string_view, 4> kNames{"unknown", "retail", "ACE", "GDLE"};
  return kNames[raw(kind)];
}

// One client's stay in the world, from entering it (or the capture's start) to logging off.
// Each is a world of its own. While a capture is being read, this is what is known so far.
struct Visit {
  std::uint32_t number = 0;  // From 1, in the order in which they begin; what `--client` takes.
  Endpoint client;
  ObjectId player{};  // From CreatePlayer, or else from the first game event, or else by a vote.
  std::string player_name;
  bool saw_create_player = false;  // If it stays false, the capture began in mid-play.
  bool player_by_vote = false;     // Then it is known only when the visit has ended. See PlayerVote.
  bool logged_off = false;
  ServerKind server = ServerKind::Unknown;
  bool is_of_emulator() const { return server == ServerKind::Ace || server == ServerKind::Gdle; }
  std::uint32_t first_frame = 0, last_frame = 0;
  std::int64_t first_time_us = 0, last_time_us = 0;
  std::uint64_t messages = 0;
};

// What `--client` chose. By default, everything.
struct Selection {
  std::optional<Endpoint> client;
  std::optional<std::uint32_t> visit;
};

}  // namespace acreplay::wire
