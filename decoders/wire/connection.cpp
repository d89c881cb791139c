#include "decoders/wire/connection.h"

#include <algorithm>

namespace acreplay::wire {
namespace {

// ACE spends a sequence number but no word on a bare RejectRetransmit, so neighbours are tried too.
constexpr std::array kLagChanges{0, 1, -1, 2, -2, 3, -3, 4, -4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

// A packet so far beyond all others is damaged. It is more than a day of busy traffic.
constexpr std::uint64_t kLongestLeap = 1 << 21;

}  // namespace

bool SequenceSet::insert(std::uint32_t number) {
  if (count_ > 0 && number == std::uint64_t{highest_} + 1) {
    highest_ = number;
    ++count_;
    return true;
  }
  if (count_ > 0) runs_.rbegin()->second = highest_;  // The case above leaves this until it is needed.
  const auto after = number > highest() ? runs_.end() : runs_.upper_bound(number);
  auto run = after == runs_.begin() ? runs_.end() : std::prev(after);
  if (run != runs_.end() && number <= run->second) return false;
  if (run == runs_.end() || run->second + 1 != number) run = runs_.emplace_hint(after, number, number);
  run->second = number;
  if (after != runs_.end() && after->first == number + 1) {
    run->second = after->second;
    runs_.erase(after);
  }
  highest_ = std::max(highest_, number);
  missing_ = std::uint64_t{highest()} - runs_.begin()->first + 1 - ++count_;
  return true;
}

Checksum Connection::Side::verify(std::uint32_t sequence, std::uint32_t key_word, KeyBudget& budget) {
  if (!keys) return Checksum::Unverifiable;
  if (sequence > seen.highest() + kLongestLeap) return Checksum::Bad;
  for (const int change : kLagChanges) {
    const std::int64_t tried_lag = std::int64_t{lag} + change;
    if (tried_lag < 0 || tried_lag > sequence) continue;
    const std::optional<std::uint32_t> word =
        keys->word(static_cast<std::uint32_t>(sequence - tried_lag), budget);
    if (!word) return Checksum::Unverifiable;
    if (*word != key_word) continue;
    lag = static_cast<std::uint32_t>(tried_lag);
    return Checksum::KeyedOk;
  }
  return Checksum::Bad;
}

bool Connection::accept(const ConnectRequest& request, KeyBudget& budget) {
  if (request_) return request_->cookie == request.cookie && request_->keys == request.keys;
  // The first request that the capture holds may be a repeat, after packets that its keys explain.
  bool any_keyed = false, explained = false;
  for (std::size_t way = 0; way < sides_.size(); ++way) {
    Side& side = sides_[way];
    side.keys.emplace(request.keys[way]);
    if (side.last_sequence == 0) continue;
    any_keyed = true;
    explained = explained || side.verify(side.last_sequence, side.last_key_word, budget) == Checksum::KeyedOk;
  }
  if (any_keyed && !explained) {
    for (Side& side : sides_) side.keys.reset();
    return false;
  }
  request_ = request;
  for (std::size_t way = 0; way < sides_.size(); ++way) sides_[way].id = request.ids[way];
  return true;
}

PacketCheck Connection::judge(const Packet& packet, Direction direction, KeyBudget& budget) {
  if (!packet.has(PacketFlag::Keyed)) return {packet.key_word() == 0 ? Checksum::PlainOk : Checksum::Bad};
  Side& side = sides_[raw(direction)];
  const Checksum checksum = side.verify(packet.sequence, packet.key_word(), budget);
  if (checksum == Checksum::Bad) return {checksum};  // Its number is not spent: a sound copy may follow.
  side.last_sequence = packet.sequence;
  side.last_key_word = packet.key_word();
  side.id = packet.id;
  const bool overtaken = packet.sequence < side.seen.highest();
  return {checksum, !side.seen.insert(packet.sequence), overtaken, packet.sequence - side.lag};
}

void Connection::rest() {
  for (Side& side : sides_) {
    if (side.keys) side.keys->rest();
  }
}

}  // namespace acreplay::wire
