#include "core/sequencer.h"

#include "core/messages.h"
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

AnimationSequencer::Advanced AnimationSequencer::Advance(float seconds) {
  SequenceOutput played;
  if (seconds > 0) obj_.state.sequence.update(seconds, played, obj_.trace());

  Advanced advanced{.offset = played.offset};
  for (const FiredHook& fired : played.hooks) {
    if (fired.hook.type == HookType::AnimationDone) {
      MotionTableManager(obj_).AnimationDone(true);
    } else {
      advanced.hooks.push_back(fired);
    }
  }
  MotionTableManager(obj_).CheckForCompletedMotions();
  return advanced;
}

Code AnimationSequencer::RouteCommand(Motion command, float speed) {
  const Route route = route_of(command);
  if (route == Route::Ignored) return Code::NoSuchMotion;
  return route == Route::SetCycle ? SetCycle(obj_.state.motion.style, command, speed)
                                  : PlayAction(command, speed);
}

Code AnimationSequencer::RouteWireCommand(std::uint16_t index, float speed) {
  return RouteCommand(resolve(index, obj_.scene.numbering), speed);
}

Code AnimationSequencer::perform(Axis command) {
  return MotionTableManager(obj_).PerformMovement(
      {MovementType::InterpretedCommand, command.command, command.speed});
}

}  // namespace acreplay
