#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "decoders/io/text.h"
#include "harness/sources/gameplay/recipes.h"

namespace acreplay::gameplay {
namespace {

constexpr float kCastingSpeed = 2;
constexpr std::size_t kMostScarabs = 8;

struct Scarab {
  std::string_view word;
  std::uint32_t level;
  std::string_view wind_up;  // By name, as the purple ones differ between the numberings.
  Motion substitute{};       // What the stand-in has in its place.
};
constexpr Motion kLatePurpleWindUp{0x10000132};
constexpr auto kScarabs = std::to_array<Scarab>({
    {"lead", 1, ""},
    {"iron", 2, "MagicPowerUp02"},
    {"copper", 3, "MagicPowerUp04", Motion::MagicPowerUp03},
    {"silver", 4, "MagicPowerUp06", Motion::MagicPowerUp03},
    {"gold", 5, "MagicPowerUp08", Motion::MagicPowerUp03},
    {"pyreal", 6, "MagicPowerUp10"},
    {"diamond", 6, "MagicPowerUp04", Motion::MagicPowerUp03},
    {"platinum", 7, "MagicPowerUp08Purple", kLatePurpleWindUp},
    {"dark", 7, "MagicPowerUp08Purple", kLatePurpleWindUp},
    {"mana", 8, "MagicPowerUp08Purple", kLatePurpleWindUp},
});

std::vector<Scarab> formula_of(std::optional<std::uint16_t> level, const std::string& scarabs) {
  if (scarabs.empty()) {
    require_between("level", level.value_or(1), 1, kScarabs.back().level);
    return {*std::ranges::find(kScarabs, level.value_or(1), &Scarab::level)};
  }
  if (level) throw BadLine("the first scarab gives the level already", "give level or scarabs, not both");
  const std::vector<std::string_view> words = split(scarabs, ',');
  if (words.size() > kMostScarabs)
    throw BadLine("a formula has at most " + counted(kMostScarabs, "component"), "name fewer scarabs");
  std::vector<Scarab> formula;
  formula.reserve(words.size());
  for (const std::string_view word : words) formula.push_back(choose_row("a scarab", word, kScarabs));
  return formula;
}

void wind_up(ScriptWriter& script, const std::vector<Scarab>& formula) {
  std::vector<Motion> actions;
  for (const Scarab& scarab : formula) {
    if (!scarab.wind_up.empty())
      actions.push_back(script.available(script.named(scarab.wind_up), scarab.substitute));
  }
  if (!actions.empty()) script.wait(script.send_actions(actions, kCastingSpeed));
}

}  // namespace

void write_cast(ScriptWriter& script) {
  ObjectId target{};
  std::optional<std::uint16_t> level;
  std::string scarabs;
  std::optional<Motion> gesture;
  bool fast = false, fizzle = false;
  script.read({{"target", &target},
               {"level", &level},
               {"scarabs", &scarabs},
               {"gesture", &gesture},
               {"fast", &fast},
               {"fizzle", &fizzle}});
  const std::vector<Scarab> formula = formula_of(level, scarabs);
  if (script.style() != Motion::Magic) {
    throw BadLine(fmt::format("0x{:08X} is in {}, and casts only in Magic", raw(script.actor.id),
                              script.name_of(script.style())),
                  fmt::format("write 'combat_mode 0x{:08X} magic' first", raw(script.actor.id)));
  }
  if (gesture && !is_substate(*gesture))
    throw BadLine(script.name_of(*gesture) + " is not a gesture", "name a substate, such as MagicBlast");

  if (const Object* other = script.other(target); other != nullptr && other != &script.actor)
    script.turn_to(*other);
  if (!fast) wind_up(script, formula);
  const Motion usual = script.is_character() ? Motion::MagicBlast : Motion::CastSpell;
  script.wait(script.send(gesture.value_or(usual), kCastingSpeed));
  script.remark(fizzle ? "the spell fizzles" : "the spell is released");
  script.send(Motion::Ready);
}

}  // namespace acreplay::gameplay
