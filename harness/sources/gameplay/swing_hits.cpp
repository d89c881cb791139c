#include "harness/sources/gameplay/swing_hits.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/inputs.h"

namespace acreplay::gameplay {
namespace {

std::set<Motion> actions_in(const MotionTable& table, Motion style) {
  std::set<Motion> actions;
  for (const Motion from : {default_substate(table, style), Motion::None}) {
    const auto* destinations = find_in(table.links, table_key(style, from));
    if (destinations == nullptr) continue;
    for (const auto& [to, link] : *destinations) {
      if (is_action(to)) actions.insert(to);
    }
  }
  return actions;
}

bool has_attack_hook(const AnimSequenceNode& node) {
  return std::ranges::find(node.animation->hooks, HookType::Attack, &Hook::type) !=
         node.animation->hooks.end();
}

}  // namespace

std::vector<Swing> find_swings(const MotionTable& table, const MotionLibrary& library,
                               const SwingQuery& query) {
  std::vector<Swing> swings;
  for (const auto& [style, substate] : table.style_defaults) {
    if (query.style.value_or(style) != style) continue;
    for (const Motion action : actions_in(table, style)) {
      if (query.motion.value_or(action) != action) continue;
      const std::optional<PlayedLinks> links = Rehearsal(&table, library, style).play(action, query.speed);
      if (!links || (!query.motion && std::ranges::none_of(links->nodes, has_attack_hook))) continue;
      swings.push_back({style, action, links->seconds(), links->hits()});
    }
  }
  return swings;
}

// The sequence sees a tick's length as a float.
std::uint64_t tick_at(double seconds) {
  return static_cast<std::uint64_t>(std::min(std::ceil(seconds / static_cast<float>(verb::Tick{}.dt)), 1e18));
}

}  // namespace acreplay::gameplay
