// Tells the player of a visit that has no CreatePlayer and no game event: it is the object whose messages
// answer the client's.
#pragma once

#include <deque>
#include <map>

#include "decoders/wire/message.h"

namespace acreplay::wire {

class PlayerVote {
 public:
  void see(const Message& message);

  // None unless one object has at least twice the votes of the next.
  ObjectId winner() const;

 private:
  struct Sent : StampedPosition {
    std::int64_t time_us = 0;
    bool is_keys = false;
  };

  void vote_if(ObjectId object, std::int64_t since_us, const auto& is_answered);

  std::deque<Sent> recent_;
  std::map<ObjectId, std::uint64_t> votes_;
};

}  // namespace acreplay::wire
