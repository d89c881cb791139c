#include "core/motion_table.h"

#include <algorithm>

namespace acreplay {
namespace {

// Two modifiers that are both allowed as cycles would promote and demote each other without end.
constexpr int kMostReModifications = 64;

// Zero counts as positive.
// Rule: zero-is-positive
bool same_sign(float a, float b) { return (a < 0) == (b < 0); }

// A link that leads from backwards to forwards all by itself is played in reverse.
float lone_link_speed(float old_speed, float new_speed) {
  return old_speed < 0 && new_speed > 0 ? -new_speed : new_speed;
}

std::uint32_t size_of(const MotionEntry* entry) {
  return entry ? static_cast<std::uint32_t>(entry->anims.size()) : 0;
}

const MotionEntry* stored_link(const MotionTable& table, Motion style, Motion from, Motion to) {
  const auto* destinations = find_in(table.links, table_key(style, from));
  return destinations ? find_in(*destinations, to) : nullptr;
}

}  // namespace

const MotionEntry* find_cycle(const MotionTable& table, Motion style, Motion substate) {
  return find_in(table.cycles, table_key(style, substate));
}

const MotionEntry* find_modifier(const MotionTable& table, Motion style, Motion modifier) {
  // Rule: modifier-by-style
  const MotionEntry* own = find_in(table.modifiers, table_key(style, modifier));
  return own ? own : find_in(table.modifiers, table_key(Motion::None, modifier));
}

const MotionEntry* get_link(const MotionTable& table, Motion style, MotionAtSpeed from, MotionAtSpeed to) {
  // Rule: link-at-negative-speed
  if (from.speed < 0 || to.speed < 0) {
    const MotionEntry* reversed = stored_link(table, style, to.motion, from.motion);
    return reversed ? reversed : stored_link(table, style, from.motion, default_substate(table, style));
  }
  // Rule: links-play
  const MotionEntry* direct = stored_link(table, style, from.motion, to.motion);
  return direct ? direct : stored_link(table, style, Motion::None, to.motion);
}

Motion default_substate(const MotionTable& table, Motion style) {
  const Motion* substate = find_in(table.style_defaults, style);
  return substate ? *substate : Motion::None;
}

TableAnswer CMotionTable::perform(const TableRequest& request, TableOracle* oracle) {
  switch (request.type) {
    case MovementType::InterpretedCommand:
      trace_.enter<Function::CMotionTable_DoObjectMotion>(request.motion, request.speed);
      return oracle ? oracle->answer(request) : GetObjectSequence(request.motion, request.speed, false);
    case MovementType::StopInterpretedCommand:
      trace_.enter<Function::CMotionTable_StopObjectMotion>(request.motion, request.speed);
      return oracle ? oracle->answer(request) : StopSequenceMotion(request.motion, request.speed);
    default:
      trace_.enter<Function::CMotionTable_StopObjectCompletely>();
      return oracle ? oracle->answer(request) : StopObjectCompletely();
  }
}

TableAnswer CMotionTable::GetObjectSequence(Motion motion, float speed, bool stop_modifiers) {
  trace_.enter<Function::CMotionTable_GetObjectSequence>(motion, speed, stop_modifiers);
  if (state_.style == Motion::None || state_.substate == Motion::None) return std::nullopt;
  // Ready does not interrupt a turn or a sidestep on the spot.
  // Rule: ready-spares-a-turn
  if (!stop_modifiers && is_modifier(state_.substate) && motion == style_default()) return 0;

  TableAnswer answer;
  if (is_style(motion)) answer = enter_style(motion, speed);
  if (!answer && is_substate(motion)) answer = enter_substate(motion, speed);
  if (!answer && is_action(motion)) answer = play_action(motion, speed);
  if (!answer && is_modifier(motion)) answer = add_modifier(motion, speed);
  return answer;
}

TableAnswer CMotionTable::enter_style(Motion style, float speed) {
  if (style == state_.style) return 0;
  // Rule: style-default
  const Motion substate = default_substate(table_, style);
  const MotionEntry* cycle = substate == Motion::None ? nullptr : find_cycle(table_, style, substate);
  if (cycle == nullptr) return std::nullopt;
  if (cycle->excludes_modifiers()) state_.modifiers.clear();

  // Rule: style-chain
  const MotionEntry* settle =
      state_.substate == style_default() ? nullptr : link(present(), {style_default(), speed});
  const MotionEntry* leave = link({style_default(), state_.substate_mod}, {style, speed});
  const MotionEntry* enter = nullptr;
  if (leave == nullptr) {
    const Motion hub = table_.default_style;
    leave = link({style_default()}, {hub});
    enter = get_link(table_, hub, {default_substate(table_, hub)}, {style});
  }
  const std::uint32_t animations = rebuild({{settle, speed}, {leave, speed}, {enter, speed}, {cycle, speed}});

  state_.style = style;
  state_.substate = substate;
  state_.substate_mod = speed;
  re_modify();
  return count_before_loop(animations);
}

TableAnswer CMotionTable::enter_substate(Motion substate, float speed) {
  const MotionAtSpeed old = present();
  const MotionEntry* cycle = find_cycle(table_, state_.style, substate);
  // Rule: default-style-serves
  if (cycle == nullptr) cycle = find_cycle(table_, table_.default_style, substate);
  if (cycle == nullptr) return std::nullopt;
  // Rule: only-from-default
  if (cycle->only_from_default() && substate != old.motion && old.motion != style_default())
    return std::nullopt;

  // Rule: same-cycle-rescales
  if (substate == old.motion && same_sign(speed, old.speed) && sequence_.has_anims()) {
    change_cycle_speed(*cycle, speed);
    return 0;
  }
  if (cycle->excludes_modifiers()) state_.modifiers.clear();

  const MotionEntry* first = link(old, {substate, speed});
  const MotionEntry* second = nullptr;
  // Rule: by-way-of-default
  if (first == nullptr || !same_sign(speed, old.speed)) {
    first = link(old, {style_default()});
    second = link({style_default()}, {substate, speed});
  }
  // Rule: link-speeds
  const float first_speed = second ? old.speed : lone_link_speed(old.speed, speed);
  const std::uint32_t animations = rebuild({{first, first_speed}, {second, speed}, {cycle, speed}});

  // A turn or sidestep that was the substate goes on as a modifier.
  // Rule: modifiers-go-on
  if (is_modifier(old.motion) && substate != old.motion && substate != style_default())
    state_.modifiers.push_back(old);
  state_.substate = substate;
  state_.substate_mod = speed;
  re_modify();
  return count_before_loop(animations);
}

void CMotionTable::change_cycle_speed(const MotionEntry& cycle, float speed) {
  const float old = state_.substate_mod;
  // Rule: stopped-cycle-stays
  if (std::abs(old) > kEpsilon) {
    sequence_.multiply_cyclic_animation_fr(speed / old, trace_);
  } else if (std::abs(speed) < kEpsilon) {
    sequence_.multiply_cyclic_animation_fr(0, trace_);
  }
  combine_motion(cycle, -old);
  combine_motion(cycle, speed);
  state_.substate_mod = speed;
}

TableAnswer CMotionTable::play_action(Motion action, float speed) {
  const MotionEntry* cycle = find_cycle(table_, state_.style, state_.substate);
  if (cycle == nullptr) return std::nullopt;

  const MotionEntry* act = link(present(), {action, speed});
  const MotionEntry* out = nullptr;
  const MotionEntry* back = nullptr;
  // Rule: action-way
  if (act == nullptr) {
    out = link(present(), {style_default()});
    act = link({style_default()}, {action, speed});
    if (out == nullptr || act == nullptr) return std::nullopt;
    back = link({style_default()}, present());
  }
  state_.actions.push_back({action, speed});
  rebuild({{out, 1}, {act, speed}, {back, 1}, {cycle, state_.substate_mod}});
  re_modify();
  // Rule: action-count
  return size_of(out) + size_of(act) + size_of(back);
}

TableAnswer CMotionTable::add_modifier(Motion modifier, float speed) {
  const MotionEntry* cycle = find_cycle(table_, state_.style, state_.substate);
  const MotionEntry* entry = find_modifier(table_, state_.style, modifier);
  // Rule: cycle-excludes-modifiers
  if (cycle == nullptr || cycle->excludes_modifiers() || entry == nullptr) return std::nullopt;

  const auto is_running = [&] {
    return state_.substate == modifier ||
           std::ranges::find(state_.modifiers, modifier, &MotionAtSpeed::motion) != state_.modifiers.end();
  };
  if (is_running()) StopSequenceMotion(modifier, 1);
  if (is_running()) return std::nullopt;
  state_.modifiers.push_back({modifier, speed});
  // Rule: modifiers-add
  combine_motion(*entry, speed);
  return 0;
}

// Each round takes the head, and an accepted modifier goes back on the head. So of two, the newer is
// combined twice and the older not at all. Retail does the same.
// Rule: newest-modifier-twice
void CMotionTable::re_modify() {
  if (state_.modifiers.empty()) return;
  if (++re_modifications_ > kMostReModifications) return trace_.hazard(Hazard::ModifiersNestTooDeep);
  for (std::size_t rounds = state_.modifiers.size(); rounds > 0; --rounds) {
    if (state_.modifiers.empty()) return trace_.hazard(Hazard::ModifierStackEmptied);
    const MotionAtSpeed head = state_.modifiers.back();
    state_.modifiers.pop_back();
    GetObjectSequence(head.motion, head.speed, false);
  }
}

TableAnswer CMotionTable::StopSequenceMotion(Motion motion, float speed) {
  trace_.enter<Function::CMotionTable_StopSequenceMotion>(motion, speed);
  // Rule: what-can-be-stopped
  if (is_substate(motion) && motion == state_.substate)
    return GetObjectSequence(style_default(), 1, true).value_or(0);
  if (!is_modifier(motion)) return std::nullopt;

  auto& stack = state_.modifiers;
  const auto running = std::ranges::find(stack.rbegin(), stack.rend(), motion, &MotionAtSpeed::motion);
  if (running == stack.rend()) return std::nullopt;
  const MotionEntry* entry = find_modifier(table_, state_.style, motion);
  if (entry == nullptr) return std::nullopt;
  combine_motion(*entry, -running->speed);
  stack.erase(std::next(running).base());
  return 0;
}

// Rule: stop-completely-order
TableAnswer CMotionTable::StopObjectCompletely() {
  // Stopping one can put another back, so the stack alone is no bound.
  for (int stops = 0; !state_.modifiers.empty(); ++stops) {
    const MotionAtSpeed head = state_.modifiers.back();
    if (stops < kMostReModifications && StopSequenceMotion(head.motion, head.speed)) continue;
    trace_.hazard(Hazard::ModifierWithoutEntry);
    state_.modifiers.pop_back();
  }
  return StopSequenceMotion(state_.substate, state_.substate_mod);
}

TableAnswer CMotionTable::SetDefaultState() {
  const Motion substate = default_substate(table_, table_.default_style);
  if (substate == Motion::None) return std::nullopt;
  state_.modifiers.clear();
  state_.actions.clear();
  const MotionEntry* cycle = find_cycle(table_, table_.default_style, substate);
  if (cycle == nullptr) return std::nullopt;

  state_.style = table_.default_style;
  state_.substate = substate;
  state_.substate_mod = 1;
  sequence_.clear_physics();
  sequence_.clear_animations(trace_);
  add_motion({cycle, 1});
  return count_before_loop(size_of(cycle));
}

// Replaces the cycle with the parts, and returns how many animations they list.
std::uint32_t CMotionTable::rebuild(std::initializer_list<Part> parts) {
  sequence_.clear_physics();
  // Rule: links-play-out
  sequence_.remove_cyclic_anims(trace_);
  std::uint32_t animations = 0;
  for (const Part& part : parts) {
    add_motion(part);
    animations += size_of(part.entry);
  }
  return animations;
}

// Rule: link-count
std::uint32_t CMotionTable::count_before_loop(std::uint32_t animations) const {
  if (animations > 0) return animations - 1;
  trace_.hazard(Hazard::CycleWithoutAnimations);
  return 0;
}

void CMotionTable::add_motion(Part part) {
  if (part.entry == nullptr) return;
  sequence_.velocity = part.entry->velocity * part.speed;
  sequence_.omega = part.entry->omega * part.speed;
  for (AnimData data : part.entry->anims) {
    // Rules: speed-scales-framerate, negative-speed
    data.framerate *= part.speed;
    sequence_.append_animation(data, library_, trace_);
  }
}

// At a negated speed this is retail's subtract_motion.
void CMotionTable::combine_motion(const MotionEntry& entry, float speed) {
  sequence_.velocity += entry.velocity * speed;
  sequence_.omega += entry.omega * speed;
}

}  // namespace acreplay
