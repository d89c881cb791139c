#include "viewer/playback/player.h"

#include <algorithm>

namespace acreplay::viewer::inline playback {

Player::Player(Show& show) : chosen(show.protagonist()), show_(&show), reached_end_(show.last_tick == 0) {}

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
  }
  if (tick_ == show_->last_tick) seek(tick_);
}

void Player::change_speed(double factor) { speed_ = std::clamp(speed_ * factor, 1.0 / 32, 32.0); }

void Player::seek(std::int64_t tick) {
  tick_ = static_cast<Tick>(std::clamp<std::int64_t>(tick, 0, show_->last_tick));
  seconds_into_tick_ = 0;
  playing_ = false;
  reached_end_ = reached_end_ || tick_ == show_->last_tick;
}

void Player::go_to(const Difference& difference) {
  seek(difference.first);
  if (show_->actual().tracks().contains(difference.object)) chosen = difference.object;
}

void Player::go_to_first_difference() {
  if (!show_->differences.empty()) go_to(show_->differences.front());
}

void Player::next_difference() {
  const std::vector<Difference>& all = show_->differences;
  const auto next = std::ranges::upper_bound(all, tick_, {}, &Difference::first);
  if (!all.empty()) go_to(next == all.end() ? all.front() : *next);
}

void Player::previous_difference() {
  const std::vector<Difference>& all = show_->differences;
  const auto next = std::ranges::lower_bound(all, tick_, {}, &Difference::first);
  if (!all.empty()) go_to(next == all.begin() ? all.back() : *std::prev(next));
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
