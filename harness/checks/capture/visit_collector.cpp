#include "harness/checks/capture/visit_collector.h"

#include <cstdlib>

namespace acreplay::capture_check {

void VisitCollector::message(const wire::Message& message, const wire::Visit* visit) {
  if (visit == nullptr) return;
  if (current_ == nullptr || current_->visit != visit) current_ = &playing(*visit);
  current_->logger->see(message, visit->player, reading_.malformed());
}

void VisitCollector::end_visit(const wire::Visit& visit) {
  lengths_[visit.number] = visit.messages;
  if (!taken_as_ended_.contains(visit.number)) hand_over(playing(visit));
  playing_.erase(visit.number);
  current_ = nullptr;
}

VisitCollector::Playing& VisitCollector::playing(const wire::Visit& visit) {
  if (const auto known = playing_.find(visit.number); known != playing_.end()) return known->second;
  has_erred_ |= taken_as_ended_.contains(visit.number);
  if (playing_.size() >= next_sweep_at_) end_the_silent(visit.last_time_us);
  return playing_[visit.number] = {&visit, std::make_unique<PlayerLogger>(keeps_movement_)};
}

void VisitCollector::hand_over(Playing& ended) {
  if (!has_erred_) on_end_(*ended.visit, std::move(ended.logger));
}

bool VisitCollector::seems_over(const wire::Visit& visit, std::int64_t now_us) const {
  constexpr std::int64_t kLongestSilenceUs = 600'000'000;
  // A player who is not known yet is voted for at the visit's end.
  if (visit.player == ObjectId::None || std::abs(now_us - visit.last_time_us) <= kLongestSilenceUs)
    return false;
  const std::uint64_t* length = known_ ? find_in(*known_, visit.number) : &visit.messages;
  return length != nullptr && *length == visit.messages;
}

void VisitCollector::end_the_silent(std::int64_t now_us) {
  for (auto next = playing_.begin(); next != playing_.end() && playing_.size() >= kManyOpen;) {
    const bool is_over = seems_over(*next->second.visit, now_us);
    if (is_over) {
      taken_as_ended_.insert(next->first);
      hand_over(next->second);
    }
    next = is_over ? playing_.erase(next) : std::next(next);
  }
  // Where none falls silent, they are not all looked at for each new one.
  next_sweep_at_ = std::max(kManyOpen, playing_.size() + playing_.size() / kManyOpen);
}

}  // namespace acreplay::capture_check
