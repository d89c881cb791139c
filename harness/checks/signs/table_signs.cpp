// The motion table, its queue and the sequence.
#include "harness/checks/signs/signs.h"
#include "harness/diff/tolerance.h"

namespace acreplay::signs {
namespace {

using enum Function;

// Just after the table has been asked.
RuleName sign_in_answer(const DifferenceSite& site) {
  const CallCursor request = site.expected.previous();
  const bool rebuilds = site.expected.is(CSequence_remove_cyclic_anims);
  const bool rescales = site.expected.is(CSequence_multiply_cyclic_animation_fr);
  if (rebuilds && site.actual.is_one_of({CSequence_clear_animations, CSequence_remove_all_link_animations}))
    return "links-play-out";
  if (rebuilds && site.actual.is(CSequence_append_animation)) return "cycle-is-cut";
  if (rebuilds && is_style(request.motion()) &&
      !site.actual.is_one_of({CSequence_remove_cyclic_anims, MotionTableManager_add_to_queue}))
    return "style-default";
  if (rebuilds || !site.actual.is(CSequence_remove_cyclic_anims)) return {};

  CallCursor before = request.previous({CMotionTable_GetObjectSequence});
  while (before && !is_substate(before.motion())) before = before.previous({CMotionTable_GetObjectSequence});
  if (before.motion() == request.motion() && (before.number("speed") == 0) != (request.number("speed") == 0))
    return "zero-is-positive";
  return rescales ? "same-cycle-rescales" : "";
}

RuleName sign_in_node(const DifferenceSite& site) {
  const float expected = site.expected.number("framerate");
  const CallCursor request = site.expected.previous({CMotionTable_GetObjectSequence});
  if (site.changes_only(CSequence_append_animation, {"low", "high", "framerate"}) && expected < 0 &&
      site.expected.bits("low") != site.actual.bits("low"))
    return "negative-speed";
  if (site.changes_only(CSequence_append_animation, {"framerate"})) {
    // If the cycle's framerate is wrong as well, the fault is not the link's.
    DifferenceSite cycle = site;
    while (cycle.expected.next().is(CSequence_append_animation))
      cycle = {cycle.expected.next(), cycle.actual.next()};
    if (cycle.is_same() && is_substate(request.motion())) return "link-speeds";
    if (cycle.is_same()) return {};
    if (!cycle.changes_only(CSequence_append_animation, {"framerate"})) return {};
    return floats_match(-cycle.expected.number("framerate"), cycle.actual.number("framerate"))
               ? "negative-speed"
               : "speed-scales-framerate";
  }
  const bool skips_the_link = site.follows(CSequence_remove_cyclic_anims) &&
                              DifferenceSite{site.expected.next(), site.actual}.is_same() &&
                              !site.actual.next().is(CSequence_append_animation);
  return skips_the_link && is_substate(request.motion()) && expected > 0 && request.number("speed") > 0
             ? "links-play"
             : "";
}

// Of the animations that were appended last, the data has some but not all.
bool lacks_an_animation(const CallCursor& cursor, const MotionLibrary& library) {
  bool has_one = false, lacks_one = false;
  for (CallCursor node = cursor.previous({CSequence_append_animation}); node.is(CSequence_append_animation);
       node = node.previous())
    (library.animation(AnimId{node.bits("anim")}) != nullptr ? has_one : lacks_one) = true;
  return has_one && lacks_one;
}

RuleName sign_in_queue(const DifferenceSite& site) {
  if (site.lacks(MotionTableManager_truncate_animation_list) && site.follows(MotionTableManager_add_to_queue))
    return "truncation";
  if (site.adds(MotionTableManager_truncate_animation_list)) return "no-other-truncation";
  if (site.changes_only(MotionTableManager_add_to_queue, {"num_anims"}) &&
      site.follows(CSequence_append_animation))
    return is_action(site.expected.motion()) ? "action-count" : "link-count";
  if (site.changes_only(MotionTableManager_add_to_queue, {"motion"}) &&
      site.expected.motion() == Motion::Ready)
    return "every-success-is-queued";
  if (site.lacks(MotionTableManager_AnimationDone) && site.follows(CSequence_remove_all_link_animations))
    return "flush-fails-the-queue";
  if (site.adds(MotionTableManager_AnimationDone) && lacks_an_animation(site.expected, *site.context.library))
    return "missing-animation";
  return {};
}

}  // namespace

RuleName sign_in_table(const DifferenceSite& site) {
  if (site.follows(CMotionTable_GetObjectSequence)) return sign_in_answer(site);
  if (site.expected.is(CSequence_append_animation) && site.actual.is(CSequence_append_animation))
    return sign_in_node(site);
  const bool modifies_again =
      site.expected.is(CMotionTable_GetObjectSequence) && site.follows(CSequence_append_animation);
  if (modifies_again && site.actual.is(MotionTableManager_add_to_queue)) return "modifiers-go-on";
  return sign_in_queue(site);
}

}  // namespace acreplay::signs
