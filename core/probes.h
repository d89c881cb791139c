// The pseudo-functions that show an object's state. They change nothing.
#pragma once

#include <cstdint>

#include "physics_obj.h"

namespace acreplay {

void write_state(const Object& object, Tracer trace);
void write_interp(const Object& object, std::uint32_t id, Tracer trace);
void write_body(CPhysicsObj obj);

}  // namespace acreplay
