#include "harness/checks/object_words.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay::checks {
namespace {

constexpr std::size_t kMostListed = 5;

std::string motion_word(Motion motion, Numbering numbering) {
  return value_in_words(Function::CMotionTable_DoObjectMotion, 0, FieldValue::of(motion), numbering);
}

std::string at_speed(MotionAtSpeed motion, Numbering numbering) {
  return motion_word(motion.motion, numbering) +
         (motion.speed == 1 ? "" : fmt::format(" at {:g}", motion.speed));
}

template <class Items, class Word>
std::string listed(const Items& items, Word word) {
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), kMostListed); ++i)
    text += (i == 0 ? "" : ", ") + word(items[i]);
  return items.size() > kMostListed ? fmt::format("{} and {} more", text, items.size() - kMostListed) : text;
}

std::string animations(const std::vector<AnimId>& ids) {
  return ids.empty() ? "none" : listed(ids, [](AnimId id) { return fmt::format("{:08x}", raw(id)); });
}

std::vector<AnimId> appended_after(const Trace& trace, std::size_t index) {
  std::vector<AnimId> ids;
  while (++index < trace.size() && info(trace.function(index)).name.starts_with("CSequence::")) {
    if (trace.function(index) == Function::CSequence_append_animation)
      ids.push_back(AnimId{trace[index].values[0].bits});
  }
  return ids;
}

std::string cycle_in_words(const MotionTable& table, Motion style, Motion substate,
                           std::vector<AnimId> appended, Numbering numbering) {
  const MotionEntry* own = find_cycle(table, style, substate);
  const MotionEntry* cycle = own != nullptr ? own : find_cycle(table, table.default_style, substate);
  if (cycle == nullptr) return "no cycle " + motion_word(substate, numbering);
  std::vector<AnimId> loop;
  for (const AnimData& anim : cycle->anims) loop.push_back(anim.id);
  const std::string name = fmt::format("cycle {}{} {}", motion_word(substate, numbering),
                                       own != nullptr ? "" : " of the default style", animations(loop));
  if (appended.empty()) return name + "; nothing appended";
  appended.resize(appended.size() - std::min(appended.size(), loop.size()));
  return fmt::format("link {}, then {}", animations(appended), name);
}

}  // namespace

std::string state_in_words(const Object& object, Numbering numbering) {
  const MotionState& state = object.motion;
  if (state.style == Motion::None) return "being created";
  const auto word = [&](MotionAtSpeed motion) { return at_speed(motion, numbering); };
  std::string text = motion_word(state.style, numbering) + ", " + word({state.substate, state.substate_mod});
  if (!state.modifiers.empty()) text += ", with " + listed(state.modifiers, word);
  if (!state.actions.empty()) text += "; playing " + listed(state.actions, word);
  if (object.interp.raw.current_holdkey == HoldKey::Run) text += "; run key held";
  if (object.move_to.movement_type != MovementType::None) text += "; in a move-to";
  if (!object.body.has_cell()) return text + "; not in the world";
  return object.body.on_ground() ? text : text + "; in the air";
}

std::string queue_in_words(const Object& object, Numbering numbering) {
  if (object.queue.pending_animations.empty()) return "empty";
  return listed(object.queue.pending_animations, [&](const AnimationQueue::Entry& entry) {
    return motion_word(entry.motion, numbering) +
           (entry.num_anims == 0 ? "" : " (" + counted(entry.num_anims, "animation") + ")");
  });
}

std::string table_use_in_words(const Object& object, const Trace& trace, std::size_t index,
                               Numbering numbering) {
  if (object.table == nullptr) return {};
  const MotionState& state = object.motion;
  const Motion motion{trace[index].values[0].bits};
  const std::string head =
      fmt::format("{:08x} in {}, {} to {}: ", raw(object.traits.table), motion_word(state.style, numbering),
                  motion_word(state.substate, numbering), motion_word(motion, numbering));
  if (motion == state.style) return head + "the present style, so no entry";
  const std::vector<AnimId> appended = appended_after(trace, index);
  if (is_modifier(motion) && appended.empty() && motion != state.substate) {
    const MotionEntry* entry = find_modifier(*object.table, state.style, motion);
    if (entry == nullptr) return head + "no modifier";
    return head + fmt::format("modifier with velocity {:g},{:g},{:g} and omega {:g} about z",
                              entry->velocity.x, entry->velocity.y, entry->velocity.z, entry->omega.z);
  }
  if (is_action(motion) && appended.empty()) return head + "no link";
  const Motion style = is_style(motion) ? motion : state.style;
  const Motion substate = is_style(motion)      ? default_substate(*object.table, motion)
                          : is_substate(motion) ? motion
                                                : state.substate;
  return head + cycle_in_words(*object.table, style, substate, appended, numbering);
}

}  // namespace acreplay::checks
