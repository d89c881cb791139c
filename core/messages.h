// What the server's messages do to an object, once they have passed their stamps.
#pragma once

#include "inputs.h"
#include "physics_obj.h"

namespace acreplay {

// UpdateMotion, by movement type.
void receive(CPhysicsObj obj, const verb::UpdateMotion& message);
void receive(CPhysicsObj obj, const verb::MoveToPosition& message);
void receive(CPhysicsObj obj, const verb::MoveToObject& message);
void receive(CPhysicsObj obj, const verb::TurnToHeading& message);
void receive(CPhysicsObj obj, const verb::TurnToObject& message);

void receive(CPhysicsObj obj, const verb::VectorUpdate& message);
void receive(CPhysicsObj obj, const verb::SetState& message);
void receive(CPhysicsObj obj, const verb::UpdatePosition& message);
void receive(CPhysicsObj obj, const verb::ReportPosition& report);

// Expands the 16-bit indices and fills in what is absent, which means the default and never "unchanged".
// An index past the end of the client's table keeps its number and gets no class, so no table knows it.
verb::UpdateMotion resolve(const verb::WireMotion& wire, Numbering numbering);
Motion resolve(std::uint16_t index, Numbering numbering);

}  // namespace acreplay
