#include "decoders/wire/player_vote.h"

#include <algorithm>

namespace acreplay::wire {

void PlayerVote::vote_if(ObjectId object, std::int64_t since_us, const auto& is_answered) {
  if (std::ranges::any_of(recent_,
                          [&](const Sent& sent) { return sent.time_us >= since_us && is_answered(sent); }))
    ++votes_[object];
}

void PlayerVote::see(const Message& message) {
  constexpr std::int64_t kPositionAnsweredUs = 2'000'000, kKeysAnsweredUs = 500'000;
  constexpr std::size_t kMostRecent = 256;
  while (!recent_.empty() &&
         (recent_.size() > kMostRecent || recent_.front().time_us < message.time_us - kPositionAnsweredUs))
    recent_.pop_front();
  const bool may_answer =
      !recent_.empty() && (message.opcode == op::UpdatePosition || message.opcode == op::UpdateMotion);
  if (!message.is_action() && !may_answer) return;
  std::visit(
      [&]<class Kind>(const Kind& body) {
        if constexpr (std::is_base_of_v<StampedPosition, Kind>) {
          recent_.push_back({body, message.time_us, std::is_same_v<Kind, MoveToState>});
        } else if constexpr (std::is_same_v<Kind, UpdatePosition>) {
          const PositionPack& pack = body.position;
          vote_if(body.object, message.time_us - kPositionAnsweredUs, [&](const Sent& sent) {
            return sent.position.cell == pack.cell && sent.position.origin == pack.origin &&
                   sent.instance_seq == pack.instance_seq && sent.teleport_seq == pack.teleport_seq &&
                   sent.force_position_seq == pack.force_position_seq;
          });
        } else if constexpr (std::is_same_v<Kind, UpdateMotion>) {
          vote_if(body.object, message.time_us - kKeysAnsweredUs, [&](const Sent& sent) {
            return body.autonomous != 0 && sent.is_keys && sent.instance_seq == body.instance_seq &&
                   sent.server_control_seq == body.server_control_seq;
          });
        }
      },
      decode(message));
}

ObjectId PlayerVote::winner() const {
  const auto leader = std::ranges::max_element(votes_, {}, [](const auto& entry) { return entry.second; });
  const auto is_close = [&](const auto& other) {
    return other.first != leader->first && 2 * other.second > leader->second;
  };
  return leader == votes_.end() || std::ranges::any_of(votes_, is_close) ? ObjectId::None : leader->first;
}

}  // namespace acreplay::wire
