#include "core/motion_table_manager.h"

#include <utility>

namespace acreplay {

CMotionTable MotionTableManager::table() const {
  Object& object = obj_.state;
  return {*object.table, *obj_.scene.library, object.motion, object.sequence, obj_.trace()};
}

Code MotionTableManager::PerformMovement(const TableRequest& asked) {
  const Entered in = obj_.entered(request::PerformMovement{asked});
  obj_.trace().enter<Function::MotionTableManager_PerformMovement>(asked.type);
  if (obj_.state.table == nullptr) return Code::NoMotionTable;
  const TableAnswer answer = table().perform(asked, obj_.scene.oracle);
  if (!answer && asked.type != MovementType::StopCompletely) return Code::NoSuchMotion;
  // A stop queues Ready whatever the style's default substate is.
  // Rule: every-success-is-queued
  add_to_queue(asked.type == MovementType::InterpretedCommand ? asked.motion : Motion::Ready,
               answer.value_or(0));
  return Code::Ok;
}

// Retail inlines add_to_queue here, so no line appears for it.
// Rule: inlined-default-state
void MotionTableManager::initialize_state() {
  const Entered in = obj_.entered(request::InitializeState{});
  append({Motion::Ready, obj_.state.table ? table().SetDefaultState().value_or(0) : 0});
}

void MotionTableManager::add_to_queue(Motion motion, std::uint32_t num_anims) {
  obj_.trace().enter<Function::MotionTableManager_add_to_queue>(motion, num_anims);
  append({motion, num_anims});
}

void MotionTableManager::append(AnimationQueue::Entry entry) {
  queue_.pending_animations.push_back(entry);
  remove_redundant_links();
}

// If the newest command with links only leads back to one still queued, the way there and back is cut.
// Rule: truncation
void MotionTableManager::remove_redundant_links() {
  constexpr std::uint32_t kAllButSubstates = 0xB0000000;
  constexpr std::uint32_t kAllButStyles = 0x70000000;
  const auto& entries = queue_.pending_animations;
  std::size_t at = entries.size();
  while (at > 0 && entries[at - 1].num_anims == 0) --at;
  if (at == 0) return;

  const Motion newest = entries[--at].motion;
  const bool plain_substate = is_substate(newest) && !is_modifier(newest);
  if (!plain_substate && !is_style(newest)) return;
  const std::uint32_t barriers = plain_substate ? kAllButSubstates : kAllButStyles;
  while (at > 0) {
    const AnimationQueue::Entry& older = entries[--at];
    if (older.motion == newest && (older.num_anims > 0 || !plain_substate))
      return truncate_animation_list(at);
    // Rule: no-other-truncation
    if (older.num_anims > 0 && (raw(older.motion) & barriers) != 0) return;
  }
}

void MotionTableManager::truncate_animation_list(std::size_t last_kept) {
  auto& entries = queue_.pending_animations;
  obj_.trace().enter<Function::MotionTableManager_truncate_animation_list>(entries[last_kept].motion,
                                                                           entries[last_kept].num_anims);
  std::uint32_t removed = 0;
  for (std::size_t at = last_kept + 1; at < entries.size(); ++at)
    removed += std::exchange(entries[at].num_anims, 0);
  obj_.state.sequence.remove_link_animations(removed, obj_.trace());
}

void MotionTableManager::AnimationDone(bool success) {
  obj_.trace().enter<Function::MotionTableManager_AnimationDone>(success);
  auto& entries = queue_.pending_animations;
  if (entries.empty()) return;
  // Rule: completion-counter
  ++queue_.animation_counter;
  while (!entries.empty() && entries.front().num_anims <= queue_.animation_counter) {
    queue_.animation_counter -= entries.front().num_anims;
    complete_head(success);
  }
  if (entries.empty()) queue_.animation_counter = 0;
}

void MotionTableManager::complete_head(bool success) {
  auto& entries = queue_.pending_animations;
  auto& actions = obj_.state.motion.actions;
  const Motion motion = entries.front().motion;
  if (is_action(motion) && !actions.empty()) actions.erase(actions.begin());
  obj_.MotionDone(motion, success);
  // The callback can come back into this manager, by way of unsticking.
  if (!entries.empty()) entries.erase(entries.begin());
}

// Rule: flush-fails-the-queue
void MotionTableManager::HandleEnterWorld() {
  const Entered in = obj_.entered(request::EnterWorld{});
  obj_.state.sequence.remove_all_link_animations(obj_.trace());
  HandleExitWorld();
}

void MotionTableManager::HandleExitWorld() {
  const Entered in = obj_.entered(request::ExitWorld{});
  while (!queue_.pending_animations.empty()) AnimationDone(false);
}

}  // namespace acreplay
