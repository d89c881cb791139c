#include "core/qualities.h"

#include <algorithm>
#include <cmath>

namespace acreplay {
namespace {

double Load(const verb::SetSkills& skills) {
  const double capacity = skills.strength * (150.0 + 30 * std::min(skills.augmentations, 5U));
  return capacity > 0 ? skills.burden / capacity : 3;
}

// Rule: burden
double LoadMod(double load) { return std::clamp(2 - load, 0.0, 1.0); }

// Rule: no-stamina
double usable_skill(std::uint32_t skill, const verb::SetSkills& skills) {
  return skills.stamina == 0 ? 0 : skill;
}

// Both also take a scale in retail, for which the client always passes 1.
double GetRunRate(double load, double skill) {
  // Rule: run-rate
  if (skill == 800) return 4.5;
  return (4 + 11 * LoadMod(load) * skill / (skill + 200)) / 4;
}

// Rule: jump-height
double GetJumpHeight(double load, double skill, double extent) {
  constexpr double kLeastHeight = 0.35;
  const double full_height = LoadMod(load) * (22.2 * skill / (skill + 1300) + 0.05);
  return std::max(full_height * std::clamp(extent, 0.0, 1.0), kLeastHeight);
}

}  // namespace

float InqRunRate(const Object& player) {
  if (!player.skills) return player.traits.run_rate;
  const verb::SetSkills& skills = *player.skills;
  return static_cast<float>(GetRunRate(Load(skills), usable_skill(skills.run, skills)));
}

float InqJumpVelocity(const Object& player, float extent) {
  // This product is not retail's rule. Stored traces depend on it.
  if (!player.skills) return player.traits.jump_vz * extent;
  const verb::SetSkills& skills = *player.skills;
  const double height = GetJumpHeight(Load(skills), usable_skill(skills.jump, skills), extent);
  return static_cast<float>(std::sqrt(19.6 * height));
}

bool CanJump(const Object& player) { return !player.skills || Load(*player.skills) < 2; }

// Rule: jump-cost
std::uint32_t JumpStaminaCost(const Object& player, float extent) {
  if (!player.skills) return 0;
  const double power = extent > 0 ? std::min(extent, 1.0F) : 0;
  const double cost = player.skills->pk_fight ? std::floor(100 * (power + 1))
                                              : std::ceil((Load(*player.skills) + 0.5) * power * 8 + 2);
  return static_cast<std::uint32_t>(cost);
}

}  // namespace acreplay
