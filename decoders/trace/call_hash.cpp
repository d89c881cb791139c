#include "decoders/trace/call_hash.h"

#include "decoders/io/hash.h"

namespace acreplay::inline trace {
namespace {

// Each is hashed as its place in this list, which never changes.
constexpr std::array kHashedFunctions{Function::CPhysicsObj_DoInterpretedMotion,
                                      Function::CPhysicsObj_StopInterpretedMotion,
                                      Function::CPhysicsObj_MotionDone,
                                      Function::CPartArray_DoInterpretedMotion,
                                      Function::CPartArray_StopInterpretedMotion,
                                      Function::MotionTableManager_PerformMovement,
                                      Function::MotionTableManager_add_to_queue,
                                      Function::MotionTableManager_truncate_animation_list,
                                      Function::MotionTableManager_AnimationDone,
                                      Function::CMotionTable_DoObjectMotion,
                                      Function::CMotionTable_StopObjectMotion,
                                      Function::CMotionTable_GetObjectSequence,
                                      Function::CMotionTable_StopSequenceMotion,
                                      Function::CMotionTable_StopObjectCompletely,
                                      Function::CMotionInterp_DoMotion,
                                      Function::CMotionInterp_StopMotion,
                                      Function::CMotionInterp_DoInterpretedMotion,
                                      Function::CMotionInterp_StopInterpretedMotion,
                                      Function::CMotionInterp_StopCompletely,
                                      Function::CMotionInterp_move_to_interpreted_state,
                                      Function::CMotionInterp_apply_current_movement,
                                      Function::CMotionInterp_add_to_queue,
                                      Function::CMotionInterp_set_hold_run,
                                      Function::CMotionInterp_charge_jump,
                                      Function::CMotionInterp_jump,
                                      Function::CMotionInterp_HitGround,
                                      Function::CMotionInterp_LeaveGround,
                                      Function::CSequence_append_animation,
                                      Function::CSequence_remove_cyclic_anims,
                                      Function::CSequence_remove_link_animations,
                                      Function::CSequence_remove_all_link_animations,
                                      Function::CSequence_multiply_cyclic_animation_fr,
                                      Function::CSequence_clear_animations,
                                      Function::MoveToManager_MoveToObject,
                                      Function::MoveToManager_MoveToPosition,
                                      Function::MoveToManager_TurnToObject,
                                      Function::MoveToManager_TurnToHeading,
                                      Function::MoveToManager_BeginNextNode,
                                      Function::State,
                                      Function::Hook,
                                      Function::Result,
                                      Function::Interp,
                                      Function::AnimationSequencer_SetCycle,
                                      Function::AnimationSequencer_PlayAction,
                                      Function::BodyState};

}  // namespace

std::string hash_of_calls(const Trace& trace) {
  std::array<std::optional<std::uint32_t>, kFunctions.size()> places;
  for (std::uint32_t place = 0; place < kHashedFunctions.size(); ++place)
    places[raw(kHashedFunctions[place])] = place;
  std::vector<std::uint32_t> words;
  words.reserve(trace.size() * 8);
  for (const Trace::Entry& entry : trace.entries()) {
    const std::optional<std::uint32_t> place = places[raw(trace.shapes()[entry.shape].function)];
    if (!place) continue;
    words.insert(words.end(), {*place, entry.object, entry.tick});
    const std::span<const std::uint32_t> fields = trace.field_bits(entry.shape);
    words.insert(words.end(), fields.begin(), fields.end());
  }
  return hash_of({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)});
}

}  // namespace acreplay::inline trace
