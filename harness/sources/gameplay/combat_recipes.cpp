#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "decoders/io/text.h"
#include "harness/sources/gameplay/maneuvers.h"
#include "harness/sources/gameplay/recipes.h"

namespace acreplay::gameplay {
namespace {

constexpr std::uint32_t kMostRepeats = 1000;
constexpr CombatTableId kHumanCombatTable{0x30000000};

enum class CombatMode : std::uint8_t { Peace, Melee, Missile, Magic };
constexpr auto kCombatModeWords = std::to_array<std::string_view>({"peace", "melee", "missile", "magic"});
enum class OffHand : std::uint8_t { Empty, Shield, Weapon };
constexpr auto kOffHandWords = std::to_array<std::string_view>({"none", "shield", "weapon"});
constexpr auto kHeightWords = std::to_array<std::string_view>({"high", "medium", "low"});

const Weapon& weapon_named(std::string_view word, bool melee) {
  std::vector<std::string_view> words;
  for (const Weapon& weapon : all_weapons()) {
    if (weapon.is_melee() == melee) words.push_back(weapon.word);
  }
  return *std::ranges::find(all_weapons(), words[choose_word("weapon", word, words)], &Weapon::word);
}

std::string_view style_for(const Weapon& weapon, OffHand off_hand) {
  if (off_hand == OffHand::Empty) return weapon.style;
  if (off_hand == OffHand::Shield && weapon.word == "thrown") return "ThrownShieldCombat";
  if (weapon.style == "SwordCombat")
    return off_hand == OffHand::Shield ? "SwordShieldCombat" : "DualWieldCombat";
  throw BadLine(fmt::format("weapon={} leaves no use for the off hand", weapon.word),
                "leave out offhand, or take a one-handed weapon");
}

// The keys that give an attack its speed, directly or by the server's formula.
struct SpeedKeys {
  std::optional<float> speed, quickness, weapon_speed;

  float value(Motion style) const {
    if (speed && (quickness || weapon_speed))
      throw BadLine("speed is given twice", "give speed, or else quickness and weapon_speed");
    if (!speed)
      return attack_speed(quickness.value_or(0), weapon_speed.value_or(0), style == Motion::DualWieldCombat);
    require_between("speed", *speed, 0.01F, 100);
    return *speed;
  }
};

bool is_melee_style(Motion style) {
  constexpr std::array kStyles{Motion::HandCombat,           Motion::SwordCombat,
                               Motion::SwordShieldCombat,    Motion::TwoHandedSwordCombat,
                               Motion::TwoHandedStaffCombat, Motion::DualWieldCombat};
  return std::ranges::find(kStyles, style) != kStyles.end();
}

void require_stance(const ScriptWriter& script, bool is_right, std::string_view mode) {
  if (is_right) return;
  throw BadLine(fmt::format("0x{:08X} is in {}, which is no {} stance", raw(script.actor.id),
                            script.name_of(script.style()), mode),
                fmt::format("write 'combat_mode 0x{:08X} {}' first", raw(script.actor.id), mode));
}

const Weapon& weapon_in_hand(const ScriptWriter& script, const std::string& word) {
  if (!word.empty()) return weapon_named(word, true);
  if (script.style() == Motion::HandCombat) return weapon_named("none", true);
  const Weapon* held = script.equipment.weapon;
  return held != nullptr && held->is_melee() && held->type != AttackType::Punch ? *held
                                                                                : weapon_named("sword", true);
}

const CombatTable* combat_table_of(const ScriptWriter& script, TableId given) {
  const CombatTableId id = given == TableId::None ? kHumanCombatTable : CombatTableId{raw(given)};
  const CombatTable* table = script.dat ? script.dat->combat_table(id) : nullptr;
  if (table == nullptr && given != TableId::None) {
    throw BadLine(fmt::format("the game data has no combat table 0x{:08X}", raw(given)),
                  "give a dat that has it with --data, or leave out combat_table");
  }
  return table;
}

Motion playable_swing(ScriptWriter& script, const std::vector<Motion>& swings, std::string_view height) {
  const auto found = std::ranges::find_if(swings, [&](Motion swing) { return script.knows(swing); });
  if (found != swings.end()) return script.available(swings.front(), *found);
  throw BadLine(fmt::format("table 0x{:08X} has no {} swing in {}", raw(script.actor.traits.table),
                            lowered(height), script.name_of(script.style())),
                fmt::format("'acreplay hits --table 0x{:08X}' lists those that it has",
                            raw(script.actor.traits.table)));
}

void close_in(ScriptWriter& script, const Object& target) {
  constexpr MoveFlags kCharge{0x1EFF0};
  const bool is_monster = !script.is_character();
  script.approach(target,
                  {.flags = kCharge,
                   .speed = is_monster ? 1 : 1.5F,
                   .distance_to_object = is_monster ? 0.8F : 0.5F,
                   .min_distance = 0.1F,
                   .fail_distance = is_monster ? 100.0F : 15},
                  true);
}

// The server takes 90 times the height of the launch direction for its angle.
Motion aim_for(double height_of_direction) {
  constexpr std::uint32_t kAimsEachWay = 6;
  const auto steps = static_cast<std::uint32_t>(std::lround(std::abs(height_of_direction) * kAimsEachWay));
  return Motion{raw(Motion::AimLevel) + steps + (steps > 0 && height_of_direction < 0 ? kAimsEachWay : 0)};
}

double launch_height(const Object& shooter, const Object* target, std::optional<float> elevation) {
  if (elevation) require_between("elevation", *elevation, -90, 90);
  if (elevation) return std::sin(*elevation * std::numbers::pi / 180);
  const Vec3 way = target ? target->body.frame.origin - shooter.body.frame.origin : Vec3{};
  return way.length() > kEpsilon ? way.z / way.length() : 0;
}

}  // namespace

void write_combat_mode(ScriptWriter& script) {
  std::string mode_word, weapon_word, off_hand_word = "none";
  bool ammo = true;
  script.read({{"mode", &mode_word, KeyRole::Positional},
               {"weapon", &weapon_word},
               {"offhand", &off_hand_word},
               {"ammo", &ammo}});
  const auto mode = static_cast<CombatMode>(choose_word("mode", mode_word, kCombatModeWords));
  const auto off_hand = static_cast<OffHand>(choose_word("offhand", off_hand_word, kOffHandWords));
  if (mode == CombatMode::Peace || mode == CombatMode::Magic) {
    if (!weapon_word.empty() || off_hand != OffHand::Empty)
      throw BadLine(lowered(mode_word) + " takes no weapon", "leave out weapon and offhand");
    script.change_style(mode == CombatMode::Peace ? Motion::NonCombat : Motion::Magic);
    return;
  }
  const bool melee = mode == CombatMode::Melee;
  const Weapon& weapon = weapon_named(!weapon_word.empty() ? weapon_word : melee ? "none" : "bow", melee);
  script.equipment = {.weapon = &weapon};
  const double seconds = script.change_style(script.named(style_for(weapon, off_hand)));
  if (!weapon.loads || !ammo) return;
  script.wait(seconds);
  script.wait(script.send(Motion::Reload));
  script.send(Motion::Ready);
}

void write_attack(ScriptWriter& script) {
  ObjectId target{};
  std::string height = "medium", weapon;
  float power = 0.5F;
  SpeedKeys pace;
  std::uint32_t repeat = 1;
  std::optional<Motion> special;
  TableId combat_table{};
  script.read({{"target", &target},
               {"height", &height},
               {"power", &power},
               {"weapon", &weapon},
               {"speed", &pace.speed},
               {"quickness", &pace.quickness},
               {"weapon_speed", &pace.weapon_speed},
               {"repeat", &repeat},
               {"motion", &special},
               {"combat_table", &combat_table}});
  require_between("power", power, 0, 1);
  require_between("repeat", repeat, 1, kMostRepeats);
  require_stance(script, is_melee_style(script.style()), "melee");
  if (special && !is_action(*special))
    throw BadLine(script.name_of(*special) + " is not an action", "name a swing, such as SpecialAttack1");
  if (target == script.actor.id) throw BadLine("it cannot attack itself", "name another target");
  SwingChoice choice{script.style(),
                     static_cast<ManeuverHeight>(choose_word("height", height, kHeightWords) + 1), power,
                     &weapon_in_hand(script, weapon)};
  const CombatTable* table = combat_table_of(script, combat_table);

  if (const Object* victim = script.other(target)) close_in(script, *victim);
  for (std::uint32_t done = 0; done < repeat; ++done) {
    bool& off_hand_is_next = script.equipment.off_hand_is_next;
    choice.off_hand =
        script.style() == Motion::DualWieldCombat && std::exchange(off_hand_is_next, !off_hand_is_next);
    const Motion swing =
        special ? *special : playable_swing(script, swings_for(choice, table, script.numbering()), height);
    const double seconds = script.send(swing, pace.value(script.style()), target);
    if (done + 1 == repeat) return;
    script.wait(seconds + power);
    if (target != ObjectId::None) script.add(scripted::Arrival{target, HUGE_VAL});
  }
}

void write_shoot(ScriptWriter& script) {
  ObjectId target{};
  std::optional<float> elevation;
  float accuracy = 0.5F;
  SpeedKeys pace;
  std::uint32_t repeat = 1, ammo = kMostRepeats + 1;
  script.read({{"target", &target},
               {"elevation", &elevation},
               {"accuracy", &accuracy},
               {"speed", &pace.speed},
               {"quickness", &pace.quickness},
               {"weapon_speed", &pace.weapon_speed},
               {"repeat", &repeat},
               {"ammo", &ammo}});
  require_between("accuracy", accuracy, 0, 1);
  require_between("repeat", repeat, 1, kMostRepeats);
  if (ammo == 0) throw BadLine("there is nothing to shoot with ammo=0", "give 1 or more, or leave it out");
  const Motion style = script.style();
  require_stance(script, style != Motion::NonCombat && style != Motion::Magic && !is_melee_style(style),
                 "missile");
  const float reload_speed = pace.value(style);

  const Object* victim = script.other(target);
  if (victim != nullptr) script.turn_to(*victim);
  const Motion aim =
      script.available(aim_for(launch_height(script.actor, victim, elevation)), Motion::AimLevel);
  for (std::uint32_t shot = 1; shot <= repeat; ++shot) {
    script.wait(script.send(aim));
    script.remark("the shot leaves");
    if (shot == ammo) {
      script.change_style(Motion::NonCombat);
      return;
    }
    script.wait(script.send(Motion::Reload, reload_speed));
    script.wait(script.send(Motion::Ready) + accuracy);
  }
}

}  // namespace acreplay::gameplay
