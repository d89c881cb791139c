#include <algorithm>
#include <cmath>

#include "harness/checks/signs/signs.h"

namespace acreplay::signs {
namespace {

using enum Function;

bool has_same_pose(const Spot& a, const Spot& b) {
  return std::ranges::all_of(std::array{"x", "y", "heading"},
                             [&](const char* field) { return a.bits(field) == b.bits(field); });
}

// Over the next probes, retail stands still between its frames, and the tested side never does.
bool moves_between_frames(Spot wanted, Spot got) {
  constexpr int kProbes = 12;
  int rests = 0;
  for (int probe = 0; probe < kProbes; ++probe) {
    const Spot next_wanted = wanted.next({State}), next_got = got.next({State});
    if (!next_wanted || !next_got || has_same_pose(got, next_got)) return false;
    rests += has_same_pose(wanted, next_wanted) ? 1 : 0;
    wanted = next_wanted;
    got = next_got;
  }
  return rests > 0 && rests < kProbes;
}

// Root steps were right when they played forwards, and since the last probe some have played in reverse.
bool has_reversed_root_steps(const Spot& state, const MotionLibrary& library) {
  const Spot agreed = state.previous({State});
  bool reversed_since = false, forwards_before = false;
  for (Spot node = state.previous({CSequence_append_animation}); node && agreed && !forwards_before;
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
bool faces_a_stale_report(const Clue& clue) {
  const auto is_faced = [](const Spot& state) {
    return [&state](float heading) {
      return std::abs(std::remainder(heading - state.number("heading"), 360)) < 0.02;
    };
  };
  const std::vector<float>& stale = clue.setting.stale_headings;
  return std::ranges::any_of(stale, is_faced(clue.got)) && std::ranges::none_of(stale, is_faced(clue.wanted));
}

bool fires_against_the_play(const Spot& hook) {
  Spot node = hook.previous({CSequence_append_animation});
  while (node && (node.bits("anim") != hook.bits("anim") || node.number("framerate") == 0))
    node = node.previous({CSequence_append_animation});
  return static_cast<float>(static_cast<std::int32_t>(hook.bits("direction"))) * node.number("framerate") < 0;
}

RuleName sign_in_body(const Clue& clue) {
  if (clue.changes_only(BodyState, {"scale"})) return "scale-hook";
  if (clue.changes_only(BodyState, {"ethereal"})) return "ethereal-hook";
  if (clue.changes_only(BodyState, {"jump_cost"})) return "jump-cost";
  // One that goes on for too long may be of an object that failed to move.
  const bool should_spin =
      std::hypot(clue.wanted.number("wx"), clue.wanted.number("wy"), clue.wanted.number("wz")) > 0;
  return clue.changes_only(BodyState, {"wx", "wy", "wz"}) && should_spin &&
                 clue.wanted.previous({Hook}).bits("type") == raw(HookType::SetOmega)
             ? "omega-hook"
             : "";
}

}  // namespace

RuleName sign_in_behaviour(const Clue& clue) {
  if (clue.got.is(Hook) && fires_against_the_play(clue.got)) return "hook-direction";
  if (clue.changes_only(Answer_TakeOff, {"vx", "vy"})) return "take-off-velocity";
  if (clue.changes_only(Interp, {"vx", "vy"}) && clue.follows(Result) &&
      clue.wanted.previous({CMotionInterp_jump}).has_tick_of(clue.wanted))
    return "take-off-velocity";
  const Spot link_end = clue.wanted.previous({MotionTableManager_AnimationDone, State});
  if (clue.changes_only(State, {"frame"}) && clue.wanted.number("framerate") == 0 &&
      link_end.is(MotionTableManager_AnimationDone) &&
      Clue{clue.wanted.next({State}), clue.got.next({State})}.is_same())
    return "next-node-at-once";
  if (!clue.changes_only(State, {"x", "y", "heading"})) return sign_in_body(clue);
  if (faces_a_stale_report(clue)) return "glide-drops-near-reports";
  if (moves_between_frames(clue.wanted, clue.got)) return "whole-frames";
  return has_reversed_root_steps(clue.wanted, *clue.setting.library) ? "reverse-undoes-steps" : "";
}

}  // namespace acreplay::signs
