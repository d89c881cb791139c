#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/sources/gameplay/recipes.h"

namespace acreplay::gameplay {
namespace {

// The official server sends Ready 0.7 to 1.1 s after Pickup, whatever the animation's length.
constexpr double kPickupSeconds = 0.85;
constexpr double kReadingSeconds = 1;

enum class UseKind : std::uint8_t { Pickup, Consume, Read, Gesture, Recall, Swing, Lever };

struct Usable {
  std::string_view word;
  UseKind kind;
  std::string_view motion;  // By name, as some differ between the numberings. Empty for no gesture.
  Motion substitute{};      // What the stand-in has in its place.
  float distance = 0.6F;
};
constexpr auto kUsables = std::to_array<Usable>({
    {"pickup", UseKind::Pickup, "Pickup"},
    {"eat", UseKind::Consume, "Eat"},
    {"drink", UseKind::Consume, "Drink"},
    {"read", UseKind::Read, "Reading"},
    {"combine", UseKind::Gesture, "ClapHands", Motion::Wave},
    {"heal", UseKind::Gesture, "SkillHealSelf", Motion::Wave},
    {"heal_other", UseKind::Gesture, "SkillHealOther", Motion::Wave},
    {"lifestone", UseKind::Gesture, "Sanctuary", Motion::None, 2},
    {"key", UseKind::Gesture, ""},
    {"person", UseKind::Gesture, ""},
    {"recall", UseKind::Recall, "LifestoneRecall", Motion::Sanctuary},
    {"house_recall", UseKind::Recall, "HouseRecall", Motion::Sanctuary},
    {"marketplace_recall", UseKind::Recall, "MarketplaceRecall", Motion::Sanctuary},
    {"hometown_recall", UseKind::Recall, "AllegianceHometownRecall", Motion::Sanctuary},
    {"arena_recall", UseKind::Recall, "PKArenaRecall", Motion::Sanctuary},
    {"door", UseKind::Swing, "", Motion::None, 2},
    {"chest", UseKind::Swing, "", Motion::None, 1},
    {"lever", UseKind::Lever, "Twitch1", Motion::None, 2},
});

void go_to(ScriptWriter& script, const Object& target, const Usable& usable) {
  if (gap_between(script.actor, target) <= usable.distance) return script.turn_to(target);
  MovementParameters params{.distance_to_object = usable.distance};
  params.flags.set(MoveFlag::UseFinalHeading, usable.kind != UseKind::Pickup);
  script.approach(target, params);
}

// `height` is a share of the user's own.
void pick_up(ScriptWriter& script, const Object* item, std::optional<float> given_height) {
  struct Reach {
    double from;
    std::string_view motion;
  };
  constexpr auto kReaches =
      std::to_array<Reach>({{0.9, "Pickup20"}, {0.7, "Pickup15"}, {0.5, "Pickup10"}, {0.2, "Pickup5"}});
  const Object& user = script.actor;
  const double above = item ? item->body.frame.origin.z - user.body.frame.origin.z : 0;
  const double height = given_height ? *given_height : above / user.as_target().height;
  const auto reach =
      std::ranges::find_if(kReaches, [&](const Reach& each) { return height + kEpsilon >= each.from; });
  script.send(reach == kReaches.end() ? Motion::Pickup
                                      : script.available(script.named(reach->motion), Motion::Pickup));
  script.wait(kPickupSeconds);
  script.send(Motion::Ready);
}

void use_at_peace(ScriptWriter& script, const Usable& usable, Vec3 destination) {
  const Motion old_style = script.style();
  if (old_style != Motion::NonCombat) script.wait(script.change_style(Motion::NonCombat));
  const double seconds = script.send(script.available(script.named(usable.motion), usable.substitute));
  script.wait(usable.kind == UseKind::Read ? seconds + kReadingSeconds : seconds);
  if (usable.kind == UseKind::Recall) {
    script.teleport(destination);
    return script.reappear();
  }
  const double recovery = script.send(Motion::Ready);
  if (usable.kind != UseKind::Consume || old_style == Motion::NonCombat) return;
  script.wait(recovery);
  script.change_style(old_style);
}

}  // namespace

void write_use(ScriptWriter& script) {
  std::string word;
  ObjectId target_id{};
  std::optional<float> height;
  Vec3 destination = script.actor.traits.pos;
  script.read({{"thing", &word, KeyRole::Positional},
               {"target", &target_id},
               {"height", &height},
               {"pos", &destination}});
  const Usable& usable = choose_row("what is used", word, kUsables);
  const Object* target = script.other(target_id);
  if (target == nullptr && (usable.motion.empty() || usable.kind == UseKind::Lever)) {
    throw BadLine(fmt::format("use {} lacks its target", usable.word), "add target=...");
  }

  if (target != nullptr && target != &script.actor) go_to(script, *target, usable);
  switch (usable.kind) {
    case UseKind::Pickup: return pick_up(script, target, height);
    case UseKind::Swing:
      return script.send_to(
          *target, target->interp.interpreted.forward.command == Motion::On ? Motion::Off : Motion::On);
    case UseKind::Lever: return script.send_to(*target, script.named(usable.motion));
    case UseKind::Gesture:
      if (!usable.motion.empty())
        script.send(script.available(script.named(usable.motion), usable.substitute));
      return;
    default: return use_at_peace(script, usable, destination);
  }
}

void write_open(ScriptWriter& script) {
  std::optional<double> close_after;
  script.read({{"close_after", &close_after}});
  script.send_in_style(Motion::NonCombat, Motion::On);
  if (!close_after) return;
  if (*close_after < 0) throw BadLine("close_after cannot be negative", "write a number of seconds");
  script.wait(*close_after);
  script.send(Motion::Off);
}

void write_close(ScriptWriter& script) {
  script.read({});
  script.send_in_style(Motion::NonCombat, Motion::Off);
}

}  // namespace acreplay::gameplay
