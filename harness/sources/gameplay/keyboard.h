// The player's keys, as retail's CommandInterpreter turns them into calls.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "harness/sources/gameplay/stage.h"

namespace acreplay::gameplay {

// Who has control is not kept here: the server has it unless the player's last move was autonomous.
class Keyboard {
 public:
  // `player` must exist whenever one of these is called.
  Keyboard(Stage& stage, ObjectId player) : stage_(stage), player_(player) {}

  // `words` follow the guid on the line of a `press` or a `release`. Both throw BadLine.
  void press(std::string_view words, std::uint32_t line);
  void release(std::string_view words, std::uint32_t line);
  void press_command(Motion command, std::uint32_t line);

  // An attack or a spell is begun.
  void free_hands(std::uint32_t line);
  // The player has obeyed a movement of the server's, or has been teleported.
  void lose_control(std::uint32_t line);
  void teleported(std::uint32_t line);

  // While this holds, control is taken back as soon as the server's motions have played.
  bool wants_control() const;
  void take_control_if_free();

 private:
  const Object& player() const { return stage_.object(player_); }
  bool server_has_control() const { return !player().last_move_was_autonomous; }
  bool is_dead() const { return player().interp.interpreted.forward.command == Motion::Dead; }
  bool holds_pose() const;

  void release_command(Motion command);
  void play_action(Motion action);
  void set_autorun(bool on);
  void take_control();
  void stop_all();
  void apply_keys();
  void start(Motion command) { send_key(verb::DoMotion{{command}}); }
  void stop(Motion command) { send_key(verb::StopMotion{{command}}); }
  void send_key(Verb verb);
  void send(Verb verb) { stage_.send(player_, std::move(verb), line_); }

  Stage& stage_;
  ObjectId player_;
  std::uint32_t line_ = 0;
  std::array<std::vector<Motion>, 3> held_;  // Forward, turn and sidestep keys, each newest last.
  bool autorun_ = false;
  std::uint16_t action_stamp_ = 1;
};

}  // namespace acreplay::gameplay
