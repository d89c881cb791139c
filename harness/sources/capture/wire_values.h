// The wire's values as a scenario's. Whatever comes out is finite, so that it can be written and run.
#pragma once

#include <cstdint>
#include <optional>

#include "core/cells.h"
#include "core/inputs.h"
#include "decoders/wire/messages.h"

namespace acreplay::from_capture {

// A position in the one world coordinate, to a tenth of a millimetre.
struct Place {
  Vec3 pos;
  std::optional<float> heading;
  bool indoors = false;
  CellId cell{};
};

// To a tenth of a millimetre, so that its text is short.
Vec3 shortened(Vec3 exact);

// False for cell 0, which is nowhere, and for an origin that no world could hold.
bool is_in_the_world(const wire::Origin& origin);
// None for a rotation that is none.
std::optional<float> heading_in(const wire::Rotation& parts);
// None unless it is in the world.
std::optional<Place> place_of(const wire::Position& position);

// The same without the rounding, and unchecked.
Vec3 exact_position(const wire::Origin& origin);
inline bool is_indoors(const wire::Origin& origin) { return is_room(CellId{origin.cell}); }

// The upward speed of a jump of extent 1, given the Jump of a real one.
float full_jump_speed(const wire::Jump& jump);

class WireValues {
 public:
  explicit WireValues(Numbering numbering) : numbering_(numbering) {}

  // `value`, unless it is infinite or not a number.
  float number(float value, float fallback);
  Vec3 vector(const wire::Vector& parts);

  // An UpdateMotion or one of the four move-to verbs. None for a type that servers never send.
  std::optional<Verb> movement(const wire::Movement& movement, bool autonomous);
  // Of type 0.
  verb::UpdateMotion interpreted(const wire::Movement& movement, bool autonomous);

  std::uint64_t replaced() const { return replaced_; }

 private:
  verb::MoveToPosition move_to(const wire::Movement& movement, bool autonomous);
  verb::MoveToMessage turn_to(const wire::Movement& movement, bool autonomous);

  Numbering numbering_;
  std::uint64_t replaced_ = 0;
};

}  // namespace acreplay::from_capture
