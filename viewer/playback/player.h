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
  bool has_reached_end() const { return reached_end_; }

  void toggle_play();  // At the end, it starts again.
  void pass(double wall_seconds);
  void change_speed(double factor);

  // Each pauses, and stays within the show.
  void seek(std::int64_t tick);
  void step(std::int64_t ticks) { seek(std::int64_t{tick_} + ticks); }
  void go_to_first_difference();
  // Each goes round at the end, and chooses the object that differs.
  void next_difference();
  void previous_difference();

  // Among those that can be seen now.
  void choose_next_object();

 private:
  void go_to(const Difference& difference);
  double tick_seconds() const;

  Show* show_;
  Tick tick_ = 0;
  double seconds_into_tick_ = 0;
  double speed_ = 1;
  bool playing_ = false;
  bool reached_end_;
};

}  // namespace acreplay::viewer::inline playback
