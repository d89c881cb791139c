#include "viewer/playback/player.h"

#include <algorithm>

namespace acreplay::viewer::inline playback {

Player::Player(Show& show)
    : chosen(show.protagonist()), show_(&show), watched_(show.last_tick), unwatched_(show.last_tick) {
  for (const Finding& finding : show.findings) stops_.push_back({finding.tick, finding.object});
  for (const Difference& difference : show.differences)
    stops_.push_back({difference.first, difference.object});
  std::ranges::stable_sort(stops_, {}, &Sight::tick);
}

Tick Player::first_unwatched() const {
  return static_cast<Tick>(std::find(watched_.begin(), watched_.end(), false) - watched_.begin());
}

void Player::note_watched() {
  if (has_watched(tick_)) return;
  watched_[tick_] = true;
  --unwatched_;
}

double Player::tick_seconds() const {
  return tick_ < show_->last_tick ? show_->actual().seconds_at(tick_ + 1) - show_->actual().seconds_at(tick_)
                                  : 0;
}

float Player::fraction() const {
  return tick_seconds() > 0 ? static_cast<float>(seconds_into_tick_ / tick_seconds()) : 0;
}

void Player::toggle_play() {
  const bool play = !playing_;
  seek(play && tick_ == show_->last_tick ? 0 : tick_);
  playing_ = play;
}

void Player::pass(double wall_seconds) {
  if (!playing_) return;
  seconds_into_tick_ += wall_seconds * speed_;
  for (; tick_ < show_->last_tick && seconds_into_tick_ >= tick_seconds(); ++tick_) {
    seconds_into_tick_ -= tick_seconds();
    if (speed_ <= 1) note_watched();
  }
  if (tick_ == show_->last_tick) seek(tick_);
}

void Player::change_speed(double factor) { speed_ = std::clamp(speed_ * factor, 1.0 / 32, 32.0); }

void Player::seek(std::int64_t tick) {
  tick_ = static_cast<Tick>(std::clamp<std::int64_t>(tick, 0, show_->last_tick));
  seconds_into_tick_ = 0;
  playing_ = false;
}

void Player::step(std::int64_t ticks) {
  if (ticks == 1) note_watched();
  seek(std::int64_t{tick_} + ticks);
}

void Player::go_to(Sight sight) {
  seek(sight.tick);
  if (show_->actual().tracks().contains(sight.object)) chosen = sight.object;
}

void Player::next_difference() {
  const auto next = std::ranges::upper_bound(stops_, tick_, {}, &Sight::tick);
  if (!stops_.empty()) go_to(next == stops_.end() ? stops_.front() : *next);
}

void Player::previous_difference() {
  const auto next = std::ranges::lower_bound(stops_, tick_, {}, &Sight::tick);
  if (!stops_.empty()) go_to(next == stops_.begin() ? stops_.back() : *std::prev(next));
}

void Player::choose_next_object() {
  std::vector<ObjectId> seen;
  for (const ObjectState& object : show_->actual().at(tick_).objects) {
    if (object.visible) seen.push_back(object.id);
  }
  const auto present = std::ranges::find(seen, chosen);
  if (!seen.empty()) chosen = seen.end() - present > 1 ? *std::next(present) : seen.front();
}

}  // namespace acreplay::viewer::inline playback
