#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "decoders/wire/player_vote.h"
#include "decoders/wire/visit.h"

namespace acreplay::wire {

// Cuts each client's messages into visits.
//
// A visit begins with the first message about the world, which may come a moment before CreatePlayer,
// or long after it in a capture of mid-play. It ends when the server logs the character off, or at
// another CreatePlayer.
class VisitTracker {
 public:
  struct Client {
    Endpoint address;
    Visit* latest = nullptr;
    bool in_world = false;
    bool has_moved = false;  // It has reported its position in the latest visit.
    bool choosing = false;   // It has the list of characters, and has not yet asked to enter.
    bool entering = false;   // It has asked to enter the world since the latest visit ended.
    bool is_with_gdle = false;
    std::unique_ptr<PlayerVote> vote;  // While the player is not known.
  };

  explicit VisitTracker(std::function<void(const Visit&)> on_end) : on_end_(std::move(on_end)) {}

  // The visit that the message belongs to, or null. One that it ends is still open until after().
  const Visit* place(Client& client, const Message& message);
  void after(Client& client) {
    if (client.in_world && client.latest->logged_off) end(client);
  }

  void end(Client& client);
  const std::deque<Visit>& visits() const { return visits_; }

 private:
  void follow_login(Client& client, const Message& message);
  void begin(Client& client, const Message& message);

  std::function<void(const Visit&)> on_end_;
  std::deque<Visit> visits_;
};

}  // namespace acreplay::wire
