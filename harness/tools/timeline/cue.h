// The little that a timeline needs to know of a message or of a scenario's line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/geometry.h"
#include "core/movement.h"
#include "harness/sources/capture/keys.h"

namespace acreplay::timeline {

struct Moment {
  double seconds = 0;       // From the start of the visit or scenario.
  std::uint32_t place = 0;  // A capture's frame, or a scenario's line.
};

namespace cue {

// What the server says, after the gates.

struct Posed {
  Motion style = Motion::NonCombat;
  Axis forward{Motion::Ready};
  std::vector<Action> actions;  // Those that were seen before may be among them.
  ObjectId stick_to{};
  Axis sidestep;
};
enum class Sort : std::uint8_t { Creature, Corpse, Projectile, Thing };
struct Appeared {
  std::string name;
  Sort sort = Sort::Creature;
  std::optional<Vec3> position;
  std::optional<Posed> pose;  // None if it is unknown.
  bool pose_follows = false;  // What it is sent until it is Shown is how it appears, and no play.
};
struct Vanished {};
struct Steered {
  Motion style = Motion::None;
  ObjectId target{};
  bool only_turns = false;
};
struct Jumped {
  std::string words;
};
struct Launched {  // It is given a velocity.
  double upward_speed = 0;
};
struct Placed {
  Vec3 position;
  bool teleport = false;
};
struct Shown {};
struct Script {
  std::uint32_t type = 0;
};
struct Said {
  std::string text;
  bool is_pose = false;  // The words of a gesture, rather than a free emote.
};

// A key of the player's, or a direct call in a scenario.
struct Commanded {
  Motion motion{};
  float speed = 1;
};

// The keys that are now held.
struct Keyed {
  from_capture::Keys keys;
};

// What only the player sends or is told.

enum class Wish : std::uint8_t { Stance, Melee, Missile, Spell, Use, MoveItem };
struct Asked {
  Wish wish{};
  ObjectId target{};
  std::string words;
  ObjectId item{};  // What is used on the target.
};

enum class News : std::uint8_t {
  Hit,
  Missed,
  Killed,
  WasHit,
  Evaded,
  Died,
  AttackDone,
  UseDone,
  Error,
  Teleport
};
struct Told {
  News news{};
  std::string words;
  std::string other_name;
  std::uint32_t error = 0;
};

}  // namespace cue

struct Cue {
  ObjectId object{};
  Moment at;
  std::variant<cue::Posed, cue::Appeared, cue::Vanished, cue::Steered, cue::Placed, cue::Shown, cue::Script,
               cue::Said, cue::Commanded, cue::Asked, cue::Told, cue::Keyed, cue::Jumped, cue::Launched>
      what;
};

}  // namespace acreplay::timeline
