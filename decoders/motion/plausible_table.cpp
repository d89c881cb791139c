#include "decoders/motion/plausible_table.h"

#include <array>

#include "core/motion_interp.h"

namespace acreplay::inline motion_data {
namespace {

enum class Clip : std::uint32_t { Cycle, Enter, Leave, Action };

constexpr std::uint32_t kFirstPlausibleAnim = 0x03F00000;
constexpr std::uint32_t kIndicesPerClip = 0x1000;
constexpr double kTurnRadiansPerSecond = 1.5;

constexpr std::array kOwnMotions{Motion::NonCombat,  Motion::Ready,     Motion::WalkForward,
                                 Motion::RunForward, Motion::TurnRight, Motion::SideStepRight,
                                 Motion::Falling};

bool travels(Motion motion) { return motion == Motion::WalkForward || motion == Motion::RunForward; }
bool is_door_state(Motion motion) { return motion == Motion::On || motion == Motion::Off; }

std::int32_t frames_of(Clip clip, Motion motion) {
  if (clip == Clip::Cycle || clip == Clip::Action || is_door_state(motion) || motion == Motion::Dead)
    return 24;
  return travels(motion) || motion == Motion::Falling ? 6 : 15;
}

class PlausibleBuilder {
 public:
  MotionTable table;
  std::unordered_map<AnimId, Animation> animations;

  PlausibleBuilder() {
    // A client of 2013 on a late server meets late indices with its own class bits, so both sets go in.
    std::set<Motion> commands;
    for (const Command& command : all_commands()) commands.insert({command.of_2013, command.late});
    commands.erase(Motion::Invalid);
    for (const Motion style : commands) {
      if (!is_style(style)) continue;
      table.style_defaults[style] = Motion::Ready;
      for (const Motion motion : commands) add(style, motion);
    }
    table.modifiers[table_key(Motion::None, Motion::TurnRight)].omega = cycle_of(Motion::TurnRight).omega;
    table.modifiers[table_key(Motion::None, Motion::SideStepRight)].velocity =
        cycle_of(Motion::SideStepRight).velocity;
  }

 private:
  MotionEntry entry_of(Clip clip, Motion motion) {
    const AnimId id{kFirstPlausibleAnim + raw(clip) * kIndicesPerClip + wire_index(motion)};
    animations.try_emplace(id, Animation{.id = id, .frames = frames_of(clip, motion)});
    return {.anims = {{.id = id}}};
  }

  MotionEntry cycle_of(Motion substate) {
    MotionEntry cycle = entry_of(Clip::Cycle, substate);
    if (substate == Motion::WalkForward) cycle.velocity.y = kWalkSpeed;
    if (substate == Motion::RunForward) cycle.velocity.y = kRunSpeed;
    if (substate == Motion::SideStepRight) cycle.velocity.x = kSidestepSpeed;
    if (substate == Motion::TurnRight) cycle.omega.z = -kTurnRadiansPerSecond;
    cycle.bitfield = is_modifier(substate) ? 2 : substate == Motion::Dead ? 1 : 0;
    return cycle;
  }

  void link(Motion style, Motion from, Motion to, MotionEntry entry) {
    table.links[table_key(style, from)][to] = std::move(entry);
  }

  void add(Motion style, Motion motion) {
    if (is_style(motion)) {
      // Other changes of style go by way of NonCombat.
      if (motion == style || (style != Motion::NonCombat && motion != Motion::NonCombat)) return;
      link(style, Motion::Ready, motion,
           style == Motion::NonCombat ? entry_of(Clip::Enter, motion) : entry_of(Clip::Leave, style));
    } else if (is_substate(motion)) {
      table.cycles[table_key(style, motion)] = cycle_of(motion);
      add_links_of_substate(style, motion);
    } else if (is_action(motion)) {
      link(style, Motion::None, motion, entry_of(Clip::Action, motion));
    }
  }

  void add_links_of_substate(Motion style, Motion substate) {
    if (substate == Motion::Ready) return;
    // A turn has no link to play, but an action during a left one is refused unless there is an entry.
    if (is_modifier(substate)) return link(style, substate, Motion::Ready, {});
    link(style, Motion::None, substate, entry_of(Clip::Enter, substate));
    link(style, substate, Motion::Ready, entry_of(Clip::Leave, substate));
  }
};

const PlausibleBuilder& plausible_data() {
  static const PlausibleBuilder built;
  return built;
}

}  // namespace

const MotionTable& plausible_table() { return plausible_data().table; }

const Animation* plausible_animation(AnimId id) {
  return raw(id) >= kFirstPlausibleAnim ? find_in(plausible_data().animations, id) : nullptr;
}

MotionTable plausible_table_for(std::set<std::uint16_t> indices) {
  indices.insert(0);
  for (const Motion motion : kOwnMotions) indices.insert(wire_index(motion));
  const auto unused = [&](const auto& item) { return !indices.contains(wire_index(item.first)); };
  const auto unused_key = [&](const auto& item) {
    const std::uint32_t key = raw(item.first);
    return !indices.contains(static_cast<std::uint16_t>(key >> 16)) ||
           !indices.contains(static_cast<std::uint16_t>(key));
  };
  MotionTable table = plausible_table();
  std::erase_if(table.style_defaults, unused);
  std::erase_if(table.cycles, unused_key);
  std::erase_if(table.links, unused_key);
  for (auto& [key, destinations] : table.links) std::erase_if(destinations, unused);
  return table;
}

const MotionTable* PlausibleLibrary::table(TableId id) const {
  const MotionTable* own = preferred_ ? preferred_->table(id) : nullptr;
  return own ? own : &plausible_table();
}

const Animation* PlausibleLibrary::animation(AnimId id) const {
  const Animation* own = preferred_ ? preferred_->animation(id) : nullptr;
  return own ? own : plausible_animation(id);
}

const Labels* PlausibleLibrary::labels(TableId id) const {
  return preferred_ ? preferred_->labels(id) : nullptr;
}

std::vector<TableId> PlausibleLibrary::table_ids() const {
  return preferred_ ? preferred_->table_ids() : std::vector<TableId>{};
}

}  // namespace acreplay::inline motion_data
