// The motion table, its queue and the sequence.
#include "harness/checks/signs/signs.h"
#include "harness/diff/tolerance.h"

namespace acreplay::signs {
namespace {

using enum Function;

// Just after the table has been asked.
RuleName sign_in_answer(const Clue& clue) {
  const Spot request = clue.wanted.previous();
  const bool rebuilds = clue.wanted.is(CSequence_remove_cyclic_anims);
  const bool rescales = clue.wanted.is(CSequence_multiply_cyclic_animation_fr);
  if (rebuilds && clue.got.is_one_of({CSequence_clear_animations, CSequence_remove_all_link_animations}))
    return "links-play-out";
  if (rebuilds && clue.got.is(CSequence_append_animation)) return "cycle-is-cut";
  if (rebuilds && is_style(request.motion()) &&
      !clue.got.is_one_of({CSequence_remove_cyclic_anims, MotionTableManager_add_to_queue}))
    return "style-default";
  if (rebuilds || !clue.got.is(CSequence_remove_cyclic_anims)) return {};

  Spot before = request.previous({CMotionTable_GetObjectSequence});
  while (before && !is_substate(before.motion())) before = before.previous({CMotionTable_GetObjectSequence});
  if (before.motion() == request.motion() && (before.number("speed") == 0) != (request.number("speed") == 0))
    return "zero-is-positive";
  return rescales ? "same-cycle-rescales" : "";
}

RuleName sign_in_node(const Clue& clue) {
  const float wanted = clue.wanted.number("framerate");
  const Spot request = clue.wanted.previous({CMotionTable_GetObjectSequence});
  if (clue.changes_only(CSequence_append_animation, {"low", "high", "framerate"}) && wanted < 0 &&
      clue.wanted.bits("low") != clue.got.bits("low"))
    return "negative-speed";
  if (clue.changes_only(CSequence_append_animation, {"framerate"})) {
    // If the cycle's framerate is wrong as well, the fault is not the link's.
    Clue cycle = clue;
    while (cycle.wanted.next().is(CSequence_append_animation))
      cycle = {cycle.wanted.next(), cycle.got.next()};
    if (cycle.is_same() && is_substate(request.motion())) return "link-speeds";
    if (cycle.is_same()) return {};
    if (!cycle.changes_only(CSequence_append_animation, {"framerate"})) return {};
    return floats_match(-cycle.wanted.number("framerate"), cycle.got.number("framerate"))
               ? "negative-speed"
               : "speed-scales-framerate";
  }
  const bool skips_the_link = clue.follows(CSequence_remove_cyclic_anims) &&
                              Clue{clue.wanted.next(), clue.got}.is_same() &&
                              !clue.got.next().is(CSequence_append_animation);
  return skips_the_link && is_substate(request.motion()) && wanted > 0 && request.number("speed") > 0
             ? "links-play"
             : "";
}

// Of the animations that were appended last, the data has some but not all.
bool lacks_an_animation(const Spot& spot, const MotionLibrary& library) {
  bool has_one = false, lacks_one = false;
  for (Spot node = spot.previous({CSequence_append_animation}); node.is(CSequence_append_animation);
       node = node.previous())
    (library.animation(AnimId{node.bits("anim")}) != nullptr ? has_one : lacks_one) = true;
  return has_one && lacks_one;
}

RuleName sign_in_queue(const Clue& clue) {
  if (clue.lacks(MotionTableManager_truncate_animation_list) && clue.follows(MotionTableManager_add_to_queue))
    return "truncation";
  if (clue.adds(MotionTableManager_truncate_animation_list)) return "no-other-truncation";
  if (clue.changes_only(MotionTableManager_add_to_queue, {"num_anims"}) &&
      clue.follows(CSequence_append_animation))
    return is_action(clue.wanted.motion()) ? "action-count" : "link-count";
  if (clue.changes_only(MotionTableManager_add_to_queue, {"motion"}) && clue.wanted.motion() == Motion::Ready)
    return "every-success-is-queued";
  if (clue.lacks(MotionTableManager_AnimationDone) && clue.follows(CSequence_remove_all_link_animations))
    return "flush-fails-the-queue";
  if (clue.adds(MotionTableManager_AnimationDone) && lacks_an_animation(clue.wanted, *clue.setting.library))
    return "missing-animation";
  return {};
}

}  // namespace

RuleName sign_in_table(const Clue& clue) {
  if (clue.follows(CMotionTable_GetObjectSequence)) return sign_in_answer(clue);
  if (clue.wanted.is(CSequence_append_animation) && clue.got.is(CSequence_append_animation))
    return sign_in_node(clue);
  const bool modifies_again =
      clue.wanted.is(CMotionTable_GetObjectSequence) && clue.follows(CSequence_append_animation);
  if (modifies_again && clue.got.is(MotionTableManager_add_to_queue)) return "modifiers-go-on";
  return sign_in_queue(clue);
}

}  // namespace acreplay::signs
