#include "harness/sources/gameplay/maneuvers.h"

#include <algorithm>
#include <array>
#include <optional>

namespace acreplay::gameplay {
namespace {

constexpr float kKickPower = 0.75F;
constexpr float kGentlePower = 0.33F;
constexpr float kGentleSlashPower = 0.66F;  // Of a weapon that can thrust too.

constexpr auto kWeapons = std::to_array<Weapon>({
    {"none", "HandCombat", AttackType::Punch},
    {"sword", "SwordCombat", AttackType::Slash, AttackType::Thrust},
    {"axe", "SwordCombat", AttackType::Slash},
    {"mace", "SwordCombat", AttackType::Slash},
    {"spear", "SwordCombat", AttackType::Thrust},
    {"double_slash", "SwordCombat", AttackType::DoubleSlash, AttackType::Thrust},
    {"triple_slash", "SwordCombat", AttackType::TripleSlash, AttackType::Thrust},
    {"double_thrust", "SwordCombat", AttackType::DoubleThrust, AttackType::Thrust},
    {"triple_thrust", "SwordCombat", AttackType::TripleThrust, AttackType::Thrust},
    {"two_handed", "TwoHandedSwordCombat", AttackType::Slash},
    {.word = "bow", .style = "BowCombat", .loads = true},
    {.word = "crossbow", .style = "CrossbowCombat", .loads = true},
    {.word = "atlatl", .style = "AtlatlCombat", .loads = true},
    {"sling", "SlingCombat"},
    {"thrown", "ThrownWeaponCombat"},
});

// The real human table was not to be had. This one follows the commands' names and what the official
// server was seen to send. Of two rows of one type, the first is the strong one.
struct BuiltInManeuvers {
  bool unarmed;
  AttackType type;
  std::array<std::string_view, 3> by_height;  // Empty where the row has none.
};
constexpr auto kBuiltInManeuvers = std::to_array<BuiltInManeuvers>({
    {true, AttackType::Punch, {"AttackHigh2", "AttackMed2", "AttackLow2"}},
    {true, AttackType::Punch, {"", "AttackMed1", "AttackLow1"}},
    {true, AttackType::Kick, {"AttackHigh3", "AttackMed3", "AttackLow3"}},
    {true, AttackType::None, {"AttackHigh1", "AttackMed1", "AttackLow1"}},
    {false, AttackType::Slash, {"SlashHigh", "SlashMed", "SlashLow"}},
    {false, AttackType::Slash, {"BackhandHigh", "BackhandMed", "BackhandLow"}},
    {false, AttackType::Thrust, {"ThrustHigh", "ThrustMed", "ThrustLow"}},
    {false, AttackType::DoubleSlash, {"DoubleSlashHigh", "DoubleSlashMed", "DoubleSlashLow"}},
    {false, AttackType::TripleSlash, {"TripleSlashHigh", "TripleSlashMed", "TripleSlashLow"}},
    {false, AttackType::DoubleThrust, {"DoubleThrustHigh", "DoubleThrustMed", "DoubleThrustLow"}},
    {false, AttackType::TripleThrust, {"TripleThrustHigh", "TripleThrustMed", "TripleThrustLow"}},
});

CombatTable built_in_maneuvers(const SwingChoice& choice, Numbering numbering) {
  CombatTable rows;
  for (const auto& [unarmed, type, by_height] : kBuiltInManeuvers) {
    const std::optional<Motion> motion = find_motion(by_height[raw(choice.height) - 1], numbering);
    if (motion && unarmed == (choice.style == Motion::HandCombat))
      rows.push_back({choice.style, choice.height, raw(type), 0, *motion});
  }
  return rows;
}

AttackType main_hand_type(const SwingChoice& choice) {
  const Weapon& weapon = *choice.weapon;
  if (weapon.type == AttackType::Punch && choice.power > kKickPower) return AttackType::Kick;
  return weapon.gentle_type != AttackType::None && choice.power < kGentlePower ? weapon.gentle_type
                                                                               : weapon.type;
}

AttackType off_hand_type(AttackType type) {
  switch (type) {
    case AttackType::Thrust: return AttackType::OffhandThrust;
    case AttackType::Slash: return AttackType::OffhandSlash;
    case AttackType::DoubleSlash: return AttackType::OffhandDoubleSlash;
    case AttackType::TripleSlash: return AttackType::OffhandTripleSlash;
    case AttackType::DoubleThrust: return AttackType::OffhandDoubleThrust;
    case AttackType::TripleThrust: return AttackType::OffhandTripleThrust;
    default: return AttackType::OffhandPunch;
  }
}

std::optional<Motion> chosen_from(const CombatTable& table, const SwingChoice& choice, AttackType type) {
  std::vector<Motion> fitting;
  for (const Maneuver& row : table) {
    if (row.style == choice.style && row.height == choice.height && row.attack_type == raw(type))
      fitting.push_back(row.motion);
  }
  if (fitting.empty()) return std::nullopt;
  const bool thrusts_and_slashes =
      choice.weapon->type == AttackType::Slash && choice.weapon->gentle_type == AttackType::Thrust;
  const bool is_weak = choice.power < (thrusts_and_slashes ? kGentleSlashPower : kGentlePower);
  return fitting[is_weak && fitting.size() > 1 ? 1 : 0];
}

}  // namespace

std::span<const Weapon> all_weapons() { return kWeapons; }

std::vector<Motion> swings_for(const SwingChoice& choice, const CombatTable* own, Numbering numbering) {
  const CombatTable built_in = built_in_maneuvers(choice, numbering);
  const AttackType type = main_hand_type(choice);
  std::vector<Motion> swings;
  const auto offer = [&](const CombatTable& table, AttackType wanted) {
    if (const std::optional<Motion> swing = chosen_from(table, choice, wanted)) swings.push_back(*swing);
  };
  if (own != nullptr && choice.off_hand) offer(*own, off_hand_type(type));
  if (own != nullptr) offer(*own, type);
  offer(built_in, type);
  for (const Maneuver& row : built_in) swings.push_back(row.motion);
  return swings;
}

float attack_speed(float quickness, float weapon_speed, bool two_weapons) {
  const double divisor = 1 - quickness / 300.0 + weapon_speed / 150.0;
  const double speed = divisor > 0 ? std::clamp(1 / divisor, 0.5, 2.0) : 2;
  return static_cast<float>(two_weapons ? speed * 1.2 : speed);
}

}  // namespace acreplay::gameplay
