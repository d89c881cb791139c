// One function a gameplay verb: each reads its keys and writes what a server sends.
// docs/reference/gameplay.md has the recipes and their sources.
#pragma once

#include "harness/sources/gameplay/script.h"

namespace acreplay::gameplay {

// combat_recipes.cpp
void write_combat_mode(ScriptWriter& script);
void write_attack(ScriptWriter& script);
void write_shoot(ScriptWriter& script);

// spell_recipes.cpp
void write_cast(ScriptWriter& script);

// use_recipes.cpp
void write_use(ScriptWriter& script);
void write_open(ScriptWriter& script);
void write_close(ScriptWriter& script);

// life_recipes.cpp
void write_die(ScriptWriter& script);
void write_respawn(ScriptWriter& script);
void write_teleport(ScriptWriter& script);

// emotes.cpp. The player's own emote is a key, so this one only says which command it is.
Motion read_emote(const ScriptWriter& script);

}  // namespace acreplay::gameplay
