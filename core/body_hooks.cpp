#include "core/body_hooks.h"

#include <algorithm>
#include <cmath>

namespace acreplay {
namespace {

void SetScale(Object& object, const ScaleHook& hook) {
  if (hook.seconds < kEpsilon) {
    object.traits.scale = hook.end;
    object.scale_change.reset();
  } else {
    object.scale_change = {object.traits.scale, hook};
  }
}

}  // namespace

void execute_hook(CPhysicsObj obj, const Hook& hook) {
  Object& object = obj.state;
  // Rule: omega-hook
  if (const auto* spin = std::get_if<SetOmegaHook>(&hook.effect)) object.body.omega = spin->axis;
  // Rule: scale-hook
  if (const auto* scale = std::get_if<ScaleHook>(&hook.effect)) SetScale(object, *scale);
  // Rule: ethereal-hook
  if (const auto* ethereal = std::get_if<EtherealHook>(&hook.effect)) obj.set_ethereal(ethereal->on);
}

void advance_scale(Object& object, double seconds) {
  if (!object.scale_change) return;
  ScaleChange& change = *object.scale_change;
  change.seconds_passed += seconds;
  const double share = std::min(change.seconds_passed / change.to.seconds, 1.0);
  object.traits.scale = static_cast<float>(std::lerp(change.from, change.to.end, share));
  if (share == 1) object.scale_change.reset();
}

}  // namespace acreplay
