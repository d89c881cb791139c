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
  }
  return {};
}

}  // namespace acreplay
