#include <fmt/format.h>

#include <algorithm>

#include "harness/sources/gameplay/recipes.h"

namespace acreplay::gameplay {

void write_die(ScriptWriter& script) {
  ObjectId corpse{};
  script.read({{"corpse", &corpse}});
  const bool is_character = script.is_character();
  const double seconds =
      script.send_in_style(is_character ? Motion::NonCombat : script.style(), Motion::Dead);
  if (corpse == ObjectId::None) return;
  // The official server took from 0.5 to 2.2 s over a monster, by its kind.
  script.wait(is_character ? seconds + 1 : std::clamp(seconds, 0.5, 2.2));
  script.add(scripted::Corpse{.id = corpse, .replaces = !is_character});
}

void write_respawn(ScriptWriter& script) {
  Vec3 lifestone = script.actor.traits.pos;
  script.read({{"pos", &lifestone}});
  if (script.actor.interp.interpreted.forward.command != Motion::Dead) {
    throw BadLine(fmt::format("0x{:08X} is not dead", raw(script.actor.id)),
                  "write 'die' first, or use 'teleport'");
  }
  script.teleport(lifestone);
  script.change_style(Motion::NonCombat);
  script.reappear();
}

void write_teleport(ScriptWriter& script) {
  Vec3 destination;
  script.read({{"pos", &destination, KeyRole::Required}});
  script.teleport(destination);
  script.reappear();
}

}  // namespace acreplay::gameplay
