#include "core/trace.h"

namespace acreplay {

std::string_view describe(Hazard hazard) {
  switch (hazard) {
    case Hazard::ModifierStackEmptied:
      return "re_modify found its list emptied: retail would crash, the core stops early";
    case Hazard::ModifierWithoutEntry:
      return "StopObjectCompletely met a modifier with no table entry: retail would hang, the core drops it";
    case Hazard::ModifiersNestTooDeep:
      return "two modifiers kept promoting each other: retail would overflow its stack, the core stops";
    case Hazard::CycleWithoutAnimations:
      return "a cycle lists no animations: retail would wait for 2^32 - 1 of them, the core for none";
    case Hazard::NoSequenceToTruncate:
      return "remove_link_animations met an empty sequence: retail would crash, the core does nothing";
    case Hazard::ZeroVelocityScaled:
      return "a negative run rate met a zero velocity: retail would compute NaN, the core keeps zero";
    case Hazard::EndlessAnimation:
      return "an animation looped over 1,000 times in one step: retail would stall, the core drops the rest";
    case Hazard::NotANumber:
      return "a speed or position was not finite: retail would spread NaN, the core leaves things as they "
             "were";
    case Hazard::EndlessTransition:
      return "a transition needed over 10,000 slices, or a placing over 50 rings: retail would stall, the "
             "core lets it fail";
    case Hazard::OffTheLand:
      return "an object is where the land has no cell, so it is out of the world until it gets another "
             "position; is --land the right file?";
    case Hazard::NoRoomOnTheLand:
      return "an object was put where there is no room for it, so it stays where it was";
    case Hazard::NowhereOnTheLand:
      return "an object has no position, so it stands on a level ground of its own, and not on the land";
    case Hazard::UnknownShape:
      return "an object's setup is not in the land's portal dat: a creature is given a human's shape, and "
             "anything else none";
  }
  return {};
}

}  // namespace acreplay
