// What the user has asked to see of a show: the place in time, the chosen object and the switches.
#pragma once

#include <cstdint>

#include "viewer/playback/show.h"

namespace acreplay::viewer::inline playback {

enum class Layout : std::uint8_t { SideBySide, Ghost };

class Player {
 public:
  explicit Player(Show& show);  // Borrows it.

  ObjectId chosen;
  Layout layout = Layout::SideBySide;
  bool smooth = false;

  Show& show() const { return *show_; }
  Tick tick() const { return tick_; }
  float fraction() const;  // Of the way to the next tick.
  bool is_playing() const { return playing_; }
  double speed() const { return speed_; }

  // A tick is watched by playing on from it at normal speed or slower, or by a single step. No jump counts.
  bool has_watched(Tick tick) const { return tick == show_->last_tick || watched_[tick]; }
  bool has_watched_all() const { return unwatched_ == 0; }
  Tick first_unwatched() const;

  void toggle_play();  // At the end, it starts again.
  void pass(double wall_seconds);
  void change_speed(double factor);

  // Each pauses, and stays within the show.
  void seek(std::int64_t tick);
  void step(std::int64_t ticks);
  void go_to(Sight sight);
  // To a divergence or a finding. Each goes round at the end, and chooses the object in question.
  void next_difference();
  void previous_difference();

  // Among those that can be seen now.
  void choose_next_object();

 private:
  void note_watched();
  double tick_seconds() const;

  Show* show_;
  Tick tick_ = 0;
  double seconds_into_tick_ = 0;
  double speed_ = 1;
  bool playing_ = false;
  std::vector<Sight> stops_;
  std::vector<bool> watched_;
  Tick unwatched_;
};

}  // namespace acreplay::viewer::inline playback
