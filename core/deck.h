// Animation decks: a designer steers an object with labels instead of commands. None of this is retail's.
//
// Labels play on the object's own sequence. The table's state is left as it was, and the next command takes
// the sequence back. docs/reference/gameplay.md gives the rules.
#pragma once

#include <string_view>

#include "physics_obj.h"

namespace acreplay {

// A model has the decks for which it has an idle label.
bool has_deck(const MotionLibrary& library, TableId table, Deck deck);

// Whether the verb is a command for the table, and so ends whatever label is playing.
bool overrides_labels(const Verb& verb);

class DeckPlayer {
 public:
  explicit DeckPlayer(CPhysicsObj obj) : obj_(obj), state_(obj.state.deck) {}

  // These three return false, and change nothing, if the model lacks the label. Names are in any letter case.
  [[nodiscard]] bool set_deck(Deck deck);
  [[nodiscard]] bool play_action(std::string_view action);
  // Once, stretched over `seconds`; or in a loop if that is 0.
  [[nodiscard]] bool set_animation(std::string_view label, double seconds);

  // For a new object, which is in its deck without taking off.
  void start_in(Deck deck);
  // Puts the table's own cycle back.
  void hand_back();

 private:
  const MotionEntry* find(std::string_view label) const;
  const MotionEntry* find(Deck deck, std::string_view action) const;

  void take_sequence();
  void append(const MotionEntry& entry, float speed = 1);
  void append_over(const MotionEntry& entry, double seconds);
  void append_rest();
  void append_last_pose(const MotionEntry& entry);
  void append_table_cycle();

  CPhysicsObj obj_;
  DeckState& state_;
};

}  // namespace acreplay
