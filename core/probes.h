// The pseudo-functions that show an object's state. They change nothing.
#pragma once

#include <cstdint>

#include "object.h"
#include "trace.h"

namespace acreplay {

void write_state(const Object& object, Tracer trace);
void write_interp(const Object& object, std::uint32_t id, Tracer trace);

}  // namespace acreplay
