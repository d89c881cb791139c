// Time and physics. There is no terrain and nothing collides: each object has its own level ground.
#pragma once

#include "scene.h"

namespace acreplay {

// One tick: the clock advances, and then each active object, in spawn order. Allocates nothing once warm.
void advance_scene(Scene& scene, double seconds);

}  // namespace acreplay
