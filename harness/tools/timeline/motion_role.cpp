#include "harness/tools/timeline/motion_role.h"

#include <array>

#include "decoders/io/text.h"

namespace acreplay::timeline {
namespace {

struct RoleRule {
  MotionRole role;
  std::string_view patterns;  // Names; a * at either end stands for any letters.
};

// The first that fits decides.
constexpr std::array kRoleRules{
    RoleRule{MotionRole::Ordinary,
             "Invalid Ready Stop* Hold* Walk* Run* Turn* SideStep* Falling JumpCharging"},
    RoleRule{MotionRole::Dead, "Dead"},
    RoleRule{MotionRole::Switch, "On Off"},
    RoleRule{MotionRole::Aim, "Aim*"},
    RoleRule{MotionRole::Shot, "Shoot MissileAttack*"},
    RoleRule{MotionRole::Reload, "Reload"},
    RoleRule{MotionRole::WindUp, "MagicPowerUp*"},
    RoleRule{MotionRole::Gesture, "Magic* CastSpell UseMagic*"},
    RoleRule{
        MotionRole::Swing,
        "Attack* SpecialAttack* SpinAttack Thrust* Slash* Backhand* Double* Triple* Offhand* Punch* Bite "
        "FistSlam HeadThrow BreatheFlame"},
    RoleRule{MotionRole::Use, "Pickup* Eat Drink CombatEat CombatDrink Reading SkillHeal* Sanctuary *Recall"},
    RoleRule{MotionRole::Emote, "Crouch Sitting Sleeping Cheer *State"},
};

bool fits_pattern(std::string_view name, std::string_view pattern) {
  if (pattern.ends_with('*')) return name.starts_with(pattern.substr(0, pattern.size() - 1));
  return pattern.starts_with('*') ? name.ends_with(pattern.substr(1)) : name == pattern;
}

}  // namespace

MotionRole role_of(Motion motion, Numbering numbering) {
  if (motion == Motion::Ready || motion == Motion::None || is_style(motion)) return MotionRole::Ordinary;
  const std::string_view name = motion_name(motion, numbering);
  for (RoleRule rule : kRoleRules) {
    while (!rule.patterns.empty()) {
      if (fits_pattern(name, take_word(rule.patterns))) return rule.role;
    }
  }
  return has_class(motion, MotionClass::ChatEmote) ? MotionRole::Emote : MotionRole::Other;
}

}  // namespace acreplay::timeline
