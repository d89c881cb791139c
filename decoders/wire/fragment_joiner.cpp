#include "decoders/wire/fragment_joiner.h"

#include <fmt/format.h>

namespace acreplay::wire {
namespace {

constexpr std::size_t kPieceOverhead = 256;  // What the maps spend on one.

}  // namespace

std::optional<Bytes> FragmentJoiner::add_piece(const GamePacket& packet, const Fragment& fragment) {
  const auto message =
      pending_.try_emplace({packet.connection, packet.direction, fragment.blob_id, fragment.count}).first;
  Pieces& pieces = message->second;
  if (!pieces.try_emplace(fragment.index, fragment.data.begin(), fragment.data.end()).second)
    return std::nullopt;
  bytes_held_ += fragment.data.size() + kPieceOverhead;
  if (bytes_held_ > kMostBytesHeld) {
    throw InputError(
        fmt::format("{}: frame {}", capture_, packet.datagram.frame),
        fmt::format("unfinished messages take more than the limit of {} MiB", kMostBytesHeld >> 20),
        "split the capture, for example with editcap -c");
  }
  if (pieces.size() < fragment.count) return std::nullopt;
  last_pieces_ = std::move(pieces);
  pending_.erase(message);
  whole_.clear();
  for (const auto& [index, data] : last_pieces_) whole_.insert(whole_.end(), data.begin(), data.end());
  bytes_held_ -= whole_.size() + fragment.count * kPieceOverhead;
  return whole_;
}

std::uint64_t FragmentJoiner::incomplete(std::uint32_t connection) const {
  return static_cast<std::uint64_t>(
      std::distance(pending_.lower_bound({connection}), pending_.lower_bound({connection + 1})));
}

}  // namespace acreplay::wire
