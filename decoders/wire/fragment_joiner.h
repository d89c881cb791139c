#pragma once

#include <map>
#include <string>
#include <vector>

#include "decoders/wire/packet_reader.h"

namespace acreplay::wire {

// Joins the fragments of messages, by connection, direction and all 64 bits of the blob id.
class FragmentJoiner {
 public:
  static constexpr std::size_t kMostBytesHeld = std::size_t{256} << 20;

  using Pieces = std::map<std::uint16_t, std::vector<std::uint8_t>>;  // By index.

  explicit FragmentJoiner(std::string capture) : capture_(std::move(capture)) {}

  // The whole message if `fragment` completes it; valid until the next call, and while the packet is.
  // Throws InputError past the limit.
  std::optional<Bytes> add(const GamePacket& packet, const Fragment& fragment) {
    return fragment.count == 1 ? fragment.data : add_piece(packet, fragment);
  }

  // Those of the last message that had several.
  const Pieces& last_pieces() const { return last_pieces_; }

  // How many messages of that connection still lack a piece.
  std::uint64_t incomplete(std::uint32_t connection) const;

 private:
  struct Key {
    std::uint32_t connection;
    Direction direction;
    std::uint64_t blob_id;
    std::uint16_t count;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  std::optional<Bytes> add_piece(const GamePacket& packet, const Fragment& fragment);

  std::string capture_;
  std::map<Key, Pieces> pending_;
  std::size_t bytes_held_ = 0;
  Pieces last_pieces_;
  std::vector<std::uint8_t> whole_;
};

}  // namespace acreplay::wire
