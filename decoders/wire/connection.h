// What must be remembered of one connection to judge its packets.
#pragma once

#include <map>

#include "decoders/wire/key_stream.h"
#include "decoders/wire/packet.h"

namespace acreplay::wire {

// A set of sequence numbers, kept as runs.
class SequenceSet {
 public:
  bool insert(std::uint32_t number);  // False if it was there.
  std::uint32_t highest() const { return highest_; }
  std::uint64_t missing() const { return missing_; }  // Between the lowest and the highest.

 private:
  std::map<std::uint32_t, std::uint32_t> runs_;  // First to last.
  std::uint32_t highest_ = 0;
  std::uint64_t count_ = 0, missing_ = 0;
};

enum class Checksum : std::uint8_t { PlainOk, KeyedOk, Unverifiable, Bad };

struct PacketCheck {
  Checksum checksum = Checksum::Bad;
  bool duplicate = false;
  bool overtaken = false;       // One that was sent after it came before it.
  std::uint32_t key_index = 0;  // Of a keyed packet: the word that it used, or should have.

  bool usable() const { return checksum != Checksum::Bad && !duplicate; }
};

class Connection {
 public:
  // Takes the keys and returns true, unless the request belongs to a new connection.
  bool accept(const ConnectRequest& request, KeyBudget& budget);

  PacketCheck judge(const Packet& packet, Direction direction, KeyBudget& budget);

  // Whether that side is known to put this id in its headers.
  bool has_id(Direction direction, std::uint16_t id) const { return sides_[raw(direction)].id == id; }
  bool is_gdles() const { return request_ && request_->cookie == kCookieOfGdle; }
  std::uint64_t missing() const { return sides_[0].seen.missing() + sides_[1].seen.missing(); }
  void rest();

 private:
  struct Side {
    SequenceSet seen;
    std::optional<KeyStream> keys;
    std::optional<std::uint16_t> id;
    std::uint32_t lag = 2;  // A packet's sequence number less the index of its word.
    std::uint32_t last_sequence = 0, last_key_word = 0;

    Checksum verify(std::uint32_t sequence, std::uint32_t key_word, KeyBudget& budget);
  };

  std::optional<ConnectRequest> request_;
  std::array<Side, 2> sides_;
};

}  // namespace acreplay::wire
