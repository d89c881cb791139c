// Writes the script with which Microsoft's cdb records a log of the retail client.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "harness/tools/cdb/breakpoints.h"

namespace acreplay::cdb {

// Those of the one retail trace that has been published.
inline constexpr FunctionSet kPublishedFunctions{Function::CPhysicsObj_DoInterpretedMotion,
                                                 Function::CPartArray_DoInterpretedMotion,
                                                 Function::MotionTableManager_PerformMovement,
                                                 Function::MotionTableManager_add_to_queue,
                                                 Function::MotionTableManager_truncate_animation_list,
                                                 Function::CMotionTable_DoObjectMotion,
                                                 Function::CMotionTable_StopObjectMotion};

// A log of these converts to a table of transitions. The last tells a placing's end from a move's.
inline constexpr FunctionSet kTransitionFunctions{Function::CPhysicsObj_transition,
                                                  Function::CPhysicsObj_SetPositionInternal,
                                                  Function::CPhysicsObj_SetPosition};

struct CdbScript {
  struct EveryObject {};
  struct ThePlayer {};

  ClientBuild build = client_builds().front();
  FunctionSet functions = kPublishedFunctions;
  std::vector<Breakpoint> added;   // One of `functions` that is here too gets these fields.
  std::uint32_t most_hits = 2000;  // Only those that are printed count.
  std::variant<EveryObject, ThePlayer, ObjectId> filter;
};

// ASCII, one command a line. Throws InputError if there is no function, or one that the client does not have.
std::string cdb_script_text(const CdbScript& script);

// What its user should know before running it.
std::vector<std::string> doubts_about(const CdbScript& script);

}  // namespace acreplay::cdb
