// What a server is going to send for one gameplay verb, and the means to write that down.
#pragma once

#include <deque>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/scene.h"
#include "decoders/dat/portal_dat.h"
#include "decoders/scenario/keys.h"
#include "decoders/scenario/scenario.h"
#include "harness/sources/gameplay/rehearsal.h"

namespace acreplay::gameplay {

// An action for an UpdateMotion's list. It gets its stamp when it is sent.
struct PlannedAction {
  Motion motion{};
  float speed = 1;
  double seconds = 0;
};

namespace scripted {

struct Motions {
  ObjectId object{};
  verb::UpdateMotion message;
  std::vector<PlannedAction> actions;
};
struct Pause {
  double seconds = 0;
};
// Waits for the end of a move-to or turn-to. If that did not end within `reach` of the target, so does the
// script.
struct Arrival {
  ObjectId target{};
  double reach = 0;
};
// Shows the object again after a teleport. It is sent even if the script is dropped.
struct Reappear {};
// A new object that lies where the dead one does.
struct Corpse {
  ObjectId id{};
  bool replaces = false;  // The dead one is deleted.
};

}  // namespace scripted

using ScriptCue = std::variant<Verb, Comment, scripted::Motions, scripted::Pause, scripted::Arrival,
                               scripted::Reappear, scripted::Corpse>;
using Script = std::deque<ScriptCue>;

struct Weapon;

// What the server remembers of an object from verb to verb.
struct Equipment {
  const Weapon* weapon = nullptr;  // As combat_mode last gave it.
  bool off_hand_is_next = false;
};

// Reads one verb's line and builds its script. Every function throws BadLine for what cannot be played.
class ScriptWriter {
 public:
  ScriptWriter(std::string_view verb, std::string_view words, const Scene& scene, const Object& actor,
               const PortalDat* dat, Equipment& equipment);

  const Object& actor;
  const PortalDat* const dat;  // Null without one.
  Equipment& equipment;

  void read(std::initializer_list<Key> keys) const;
  Numbering numbering() const { return scene_.numbering; }
  // The command of that name, which the scenario's numbering must have.
  Motion named(std::string_view name) const;
  std::string name_of(Motion motion) const;
  // Null for None.
  const Object* other(ObjectId id) const;
  // The player, or somebody with a player's guid: the server treats those apart from monsters.
  bool is_character() const;

  Motion style() const { return style_; }
  bool knows(Motion motion) const { return rehearsal_.knows(motion); }
  // `wanted`, unless the table lacks it and has `substitute`.
  Motion available(Motion wanted, Motion substitute);

  // These three send an UpdateMotion, and return the length of what it plays in seconds.
  double change_style(Motion style);
  double send(Motion motion, float speed = 1, ObjectId stick_to = {});
  double send_actions(std::span<const Motion> actions, float speed, ObjectId stick_to = {});
  // A change of style and a substate in one message.
  double send_in_style(Motion style, Motion substate);
  // As another player's own input, which the server passes on.
  void relay(Motion motion);
  void send_to(const Object& other, Motion motion);

  void approach(const Object& target, MovementParameters params, bool sticky = false);
  void turn_to(const Object& target);
  void teleport(Vec3 position);
  void reappear();
  void wait(double seconds) { add(scripted::Pause{seconds}); }
  void remark(std::string text) { add(Comment{std::move(text)}); }
  void add(ScriptCue cue) { script_.push_back(std::move(cue)); }

  Script finish() { return std::move(script_); }

 private:
  double rehearse(Motion motion, float speed);
  verb::UpdateMotion& last_message() { return std::get<scripted::Motions>(script_.back()).message; }

  std::string_view verb_, words_;
  const Scene& scene_;
  Motion style_;
  Rehearsal rehearsal_;
  Script script_;
};

// The place of `word` among `choices`, in any letter case. `key` names it in the refusal.
std::size_t choose_word(std::string_view key, std::string_view word,
                        std::span<const std::string_view> choices);

// The row of that `word`.
template <class Rows>
const typename Rows::value_type& choose_row(std::string_view key, std::string_view word, const Rows& rows) {
  std::vector<std::string_view> words;
  words.reserve(rows.size());
  for (const auto& row : rows) words.push_back(row.word);
  return rows[choose_word(key, word, words)];
}

void require_between(std::string_view key, double value, double least, double most);

// How far apart two objects' surfaces are.
double gap_between(const Object& a, const Object& b);

}  // namespace acreplay::gameplay
