// The state of the window that is not the player's, and what each key does to both.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "viewer/figure/camera.h"
#include "viewer/playback/player.h"

namespace acreplay::viewer::inline draw {

// A typed letter, in lower case, or one of these.
enum class Key : char32_t {
  Left = 0x110000,
  Right,
  ShiftLeft,
  ShiftRight,
  Up,
  Down,
  Home,
  End,
  Enter,
  Escape
};

enum class Decision : std::uint8_t { Approve, Reject, Skip };

// A case that is up for sign-off.
struct Review {
  std::string heading;  // "Sign-off 2 of 6: missing".
  std::string description;
  std::string note;
  std::optional<Decision> decision;
};

enum class NoteFocus : std::uint8_t { None, Wanted, Held, Leaving };

struct Controls {
  Player& player;
  Review* review = nullptr;

  Camera camera;
  bool follows = true;
  bool wants_framing = true;
  Tick timeline_ticks = 900;  // How many the lanes show at once.
  bool shows_keys = false;
  NoteFocus note_focus = NoteFocus::None;
  bool quit = false;

  void press(Key key);
  void choose(ObjectId object);
  // An approval waits until the case has been watched from start to end.
  void decide(Decision decision) const;
  bool is_done() const { return quit || (review != nullptr && review->decision); }

  // For the window: "door.scn: paused at tick 27 - acreplay".
  std::string title() const;
};

struct KeyBinding {
  Key key;
  std::string_view name, meaning;  // Empty where the row before tells of this key too.
  void (*act)(Controls&);
};
std::span<const KeyBinding> key_bindings();

}  // namespace acreplay::viewer::inline draw
