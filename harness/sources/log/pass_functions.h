// Which functions each pass reads. The order in which they come is never written down: the core says it.
#pragma once

#include "decoders/trace/function_set.h"

namespace acreplay::from_log {

inline constexpr FunctionSet kInterpretedCommands{Function::CMotionInterp_DoInterpretedMotion,
                                                  Function::CMotionInterp_StopInterpretedMotion};

// What these nest hangs on the interpreter's state, which only the interpreted commands show.
inline constexpr FunctionSet kWholeStateEntries{
    Function::CMotionInterp_DoMotion, Function::CMotionInterp_StopMotion,
    Function::CMotionInterp_apply_current_movement, Function::CMotionInterp_move_to_interpreted_state};

inline constexpr FunctionSet kSequencerEntries{Function::AnimationSequencer_SetCycle,
                                               Function::AnimationSequencer_PlayAction};

inline constexpr FunctionSet kTableEntries{Function::CMotionTable_DoObjectMotion,
                                           Function::CMotionTable_StopObjectMotion,
                                           Function::CMotionTable_StopObjectCompletely};

inline constexpr FunctionSet kCommandFunctions =
    kInterpretedCommands | kSequencerEntries | kTableEntries |
    FunctionSet{Function::CMotionInterp_StopCompletely,       Function::CMotionInterp_add_to_queue,
                Function::CPhysicsObj_DoInterpretedMotion,    Function::CPhysicsObj_StopInterpretedMotion,
                Function::CPartArray_DoInterpretedMotion,     Function::CPartArray_StopInterpretedMotion,
                Function::MotionTableManager_PerformMovement, Function::MotionTableManager_add_to_queue};

// What the table's entries nest.
inline constexpr FunctionSet kTableWork{
    Function::CMotionTable_GetObjectSequence, Function::CMotionTable_StopSequenceMotion,
    Function::CSequence_append_animation, Function::CSequence_remove_cyclic_anims,
    Function::CSequence_multiply_cyclic_animation_fr};

inline constexpr FunctionSet kTruncation{Function::MotionTableManager_truncate_animation_list,
                                         Function::CSequence_remove_link_animations};

inline constexpr FunctionSet kCompletion{Function::MotionTableManager_AnimationDone,
                                         Function::CPhysicsObj_MotionDone};

inline constexpr FunctionSet kQueueFunctions =
    kTruncation | kCompletion |
    FunctionSet{Function::MotionTableManager_add_to_queue, Function::CSequence_clear_animations};

// Counts and jump errors hang on the data and on earlier chains.
constexpr bool is_never_compared(std::string_view field) {
  return field == "num_anims" || field == "context_id" || field == "jump_error" || field == "disallow_jump";
}

// The functions of the calls pass, among those traced.
constexpr FunctionSet calls_functions(FunctionSet traced) {
  return traced &
         (traced.has_all(kInterpretedCommands) ? kCommandFunctions | kWholeStateEntries : kCommandFunctions);
}

// Whether every request to a table leaves a line.
constexpr bool shows_every_request(FunctionSet traced) {
  return traced.has(Function::MotionTableManager_PerformMovement) || traced.has_all(kTableEntries);
}

}  // namespace acreplay::from_log
