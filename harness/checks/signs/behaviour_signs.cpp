#include <algorithm>
#include <cmath>

#include "harness/checks/signs/signs.h"

namespace acreplay::signs {
namespace {

using enum Function;

bool has_same_pose(const CallCursor& a, const CallCursor& b) {
  return std::ranges::all_of(std::array{"x", "y", "heading"},
                             [&](const char* field) { return a.bits(field) == b.bits(field); });
}

// Over the next probes, retail stands still between its frames, and the tested side never does.
bool moves_between_frames(CallCursor expected, CallCursor actual) {
  constexpr int kProbes = 12;
  int rests = 0;
  for (int probe = 0; probe < kProbes; ++probe) {
    const CallCursor next_wanted = expected.next({State}), next_got = actual.next({State});
    if (!next_wanted || !next_got || has_same_pose(actual, next_got)) return false;
    rests += has_same_pose(expected, next_wanted) ? 1 : 0;
    expected = next_wanted;
    actual = next_got;
  }
  return rests > 0 && rests < kProbes;
}

// Root steps were right when they played forwards, and since the last probe some have played in reverse.
bool has_reversed_root_steps(const CallCursor& state, const MotionLibrary& library) {
  const CallCursor agreed = state.previous({State});
  bool reversed_since = false, forwards_before = false;
  for (CallCursor node = state.previous({CSequence_append_animation}); node && agreed && !forwards_before;
       node = node.previous({CSequence_append_animation})) {
    const Animation* animation = library.animation(AnimId{node.bits("anim")});
    if (animation == nullptr || animation->root.empty()) continue;
    const bool is_since = node.index() > agreed.index(), is_reversed = node.number("framerate") < 0;
    reversed_since = reversed_since || (is_since && is_reversed);
    forwards_before = !is_since && !is_reversed;
  }
  return reversed_since && forwards_before;
}

// No call tells of a glide, but a gliding object faces as the report that it heads for.
bool faces_a_stale_report(const DifferenceSite& site) {
  const auto is_faced = [](const CallCursor& state) {
    return [&state](float heading) {
      return std::abs(std::remainder(heading - state.number("heading"), 360)) < 0.02;
    };
  };
  const std::vector<float>& stale = site.context.stale_headings;
  return std::ranges::any_of(stale, is_faced(site.actual)) &&
         std::ranges::none_of(stale, is_faced(site.expected));
}

bool fires_against_the_play(const CallCursor& hook) {
  CallCursor node = hook.previous({CSequence_append_animation});
  while (node && (node.bits("anim") != hook.bits("anim") || node.number("framerate") == 0))
    node = node.previous({CSequence_append_animation});
  return static_cast<float>(static_cast<std::int32_t>(hook.bits("direction"))) * node.number("framerate") < 0;
}

RuleName sign_in_body(const DifferenceSite& site) {
  if (site.changes_only(BodyState, {"scale"})) return "scale-hook";
  if (site.changes_only(BodyState, {"ethereal"})) return "ethereal-hook";
  if (site.changes_only(BodyState, {"jump_cost"})) return "jump-cost";
  // One that goes on for too long may be of an object that failed to move.
  const bool should_spin =
      std::hypot(site.expected.number("wx"), site.expected.number("wy"), site.expected.number("wz")) > 0;
  return site.changes_only(BodyState, {"wx", "wy", "wz"}) && should_spin &&
                 site.expected.previous({Hook}).bits("type") == raw(HookType::SetOmega)
             ? "omega-hook"
             : "";
}

}  // namespace

RuleName sign_in_behaviour(const DifferenceSite& site) {
  if (site.actual.is(Hook) && fires_against_the_play(site.actual)) return "hook-direction";
  if (site.changes_only(Answer_TakeOff, {"vx", "vy"})) return "take-off-velocity";
  if (site.changes_only(Interp, {"vx", "vy"}) && site.follows(Result) &&
      site.expected.previous({CMotionInterp_jump}).has_tick_of(site.expected))
    return "take-off-velocity";
  const CallCursor link_end = site.expected.previous({MotionTableManager_AnimationDone, State});
  if (site.changes_only(State, {"frame"}) && site.expected.number("framerate") == 0 &&
      link_end.is(MotionTableManager_AnimationDone) &&
      DifferenceSite{site.expected.next({State}), site.actual.next({State})}.is_same())
    return "next-node-at-once";
  if (!site.changes_only(State, {"x", "y", "heading"})) return sign_in_body(site);
  if (faces_a_stale_report(site)) return "glide-drops-near-reports";
  if (moves_between_frames(site.expected, site.actual)) return "whole-frames";
  return has_reversed_root_steps(site.expected, *site.context.library) ? "reverse-undoes-steps" : "";
}

}  // namespace acreplay::signs
