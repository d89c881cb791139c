#include "core/sequencer.h"

#include "core/motion_interp.h"
#include "core/motion_table_manager.h"

namespace acreplay {

Code AnimationSequencer::SetCycle(Motion style, Motion motion, float speed) {
  obj_.trace().enter<Function::AnimationSequencer_SetCycle>(style, motion, speed);
  if (style != Motion::None && style != obj_.state.motion.style) perform({style});
  return perform(mirror_command({motion, speed}));
}

Code AnimationSequencer::PlayAction(Motion motion, float speed) {
  obj_.trace().enter<Function::AnimationSequencer_PlayAction>(motion, speed);
  return perform({motion, speed});
}

Code AnimationSequencer::perform(Axis command) {
  return MotionTableManager(obj_).PerformMovement(
      {MovementType::InterpretedCommand, command.command, command.speed});
}

}  // namespace acreplay
