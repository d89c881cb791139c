// The hooks of an animation that act on the body. They run after a step's movement, and so show from the
// next.
#pragma once

#include "physics_obj.h"

namespace acreplay {

// Does nothing for a hook with no effect, such as a sound.
void execute_hook(CPhysicsObj obj, const Hook& hook);

// One step of a gradual change of scale, if there is one.
void advance_scale(Object& object, double seconds);

}  // namespace acreplay
