// The cues that are no motion: they mostly add to an episode that a motion opened.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/tools/timeline/narrator.h"

namespace acreplay::timeline {
namespace {

// Seconds after an episode opens in which it can take something in.
constexpr double kSwingWindow = 2;
constexpr double kFlightWindow = 15;  // A cast, and its projectile's flight.
constexpr double kCorpseWindow = 3;
constexpr double kPlayerCorpseWindow = 10;  // A player lies there until the whole animation has played.
constexpr double kPoseTextWindow = 2;
constexpr double kTeleportWindow = 60;

// Metres. A creature's position is as old as its last report.
constexpr double kLaunchReach = 10;
constexpr double kCorpseReach = 30;

constexpr std::uint32_t kFizzleScript = 0x51, kFirstBloodScript = 0x5B, kLastBloodScript = 0x66;
constexpr std::uint32_t kFizzleError = 0x402;

double window_of(const Episode& attack) {
  return attack.kind == EpisodeKind::Melee ? kSwingWindow : kFlightWindow;
}

void settle(Episode& episode, EpisodeOutcome outcome) {
  if (episode.outcome == EpisodeOutcome::Unknown) episode.outcome = outcome;
}

std::string done_words(std::uint32_t error) {
  return error == 0 ? "done" : fmt::format("ends with error 0x{:X}", error);
}

}  // namespace

void Narrator::take(Actor& actor, const cue::Appeared& appeared) {
  actor = {.party = {actor.party.id, appeared.name}, .sort = appeared.sort, .position = appeared.position};
  actor.being_made = appeared.pose_follows;
  if (appeared.pose) adopt(actor, *appeared.pose);
  if (appeared.sort == cue::Sort::Projectile) {
    Episode* launch = nearest(launches_, actor, kFlightWindow, kLaunchReach);
    add_detail(launch, "launches " + actor.party.text());
    if (launch != nullptr) settle(*launch, EpisodeOutcome::Released);
  } else if (appeared.sort == cue::Sort::Corpse) {
    actor.forward = Motion::Dead;
    // A monster is deleted about when its corpse comes; a player stays.
    Episode* death = nearest(deaths_, actor, kCorpseWindow, kCorpseReach);
    if (death == nullptr) death = nearest(deaths_, actor, kPlayerCorpseWindow, kLaunchReach);
    add_detail(death, "leaves " + actor.party.text());
    std::erase(deaths_, death);
  }
}

Episode* Narrator::nearest(const std::vector<Episode*>& episodes, const Actor& newcomer, double seconds,
                           double metres) {
  Episode* best = nullptr;
  for (Episode* episode : episodes) {
    const std::optional<Vec3>& there = actor_of(episode->actor.id).position;
    const double apart = there && newcomer.position ? distance(*there, *newcomer.position) : metres;
    if (!is_recent(episode->at, seconds) || !(best != nullptr ? apart < metres : apart <= metres)) continue;
    best = episode;
    metres = apart;
  }
  return best;
}

void Narrator::take(Actor& actor, const cue::Vanished& /*vanished*/) { close(actor.death, "is removed"); }

void Narrator::take(Actor& actor, const cue::Placed& placed) {
  actor.position = placed.position;
  if (!placed.teleport || actor.sort != cue::Sort::Creature) return;
  const bool announced = if_recent(actor.teleport, kTeleportWindow) != nullptr;
  if (!announced) begin_teleport(actor);
  const Vec3& to = placed.position;
  add_detail(actor.teleport, fmt::format("arrives at {:.1f} {:.1f} {:.1f}", to.x, to.y, to.z));
  if (!announced) actor.teleport = nullptr;
}

void Narrator::begin_teleport(Actor& actor) {
  close(actor.death, "is teleported");
  actor.teleport = &open(actor, EpisodeKind::Teleport);
}

void Narrator::take(Actor& actor, const cue::Shown& /*shown*/) {
  actor.being_made = false;
  close(actor.teleport, "is shown again");
}

void Narrator::take(Actor& actor, const cue::Script& script) {
  if (script.type == kFizzleScript) return fizzle(actor);
  const bool blood = script.type >= kFirstBloodScript && script.type <= kLastBloodScript;
  const auto attack = std::ranges::find_if(actor.attacks_on_it, [&](Episode* episode) {
    return is_recent(episode->at, window_of(*episode)) && blood == (episode->kind != EpisodeKind::Spell);
  });
  Episode* own_spell = !blood && actor.spell_has_gesture ? if_recent(actor.spell, kFlightWindow) : nullptr;
  Episode* cause = attack != actor.attacks_on_it.end() ? *attack : own_spell;
  if (cause == nullptr) return;
  const bool on_target = cause != own_spell;
  add_detail(cause,
             blood ? "draws blood"
                   : fmt::format("script 0x{:X} on the {}", script.type, on_target ? "target" : "caster"));
  if (blood && cause->outcome == EpisodeOutcome::Released) cause->outcome = EpisodeOutcome::Hit;
  settle(*cause, blood ? EpisodeOutcome::Hit : EpisodeOutcome::Released);
}

// Both a script and an error announce it.
void Narrator::fizzle(Actor& actor) {
  if (!if_recent(actor.spell, kFlightWindow))
    actor.spell = &open_attack(actor, EpisodeKind::Spell, {}, cue::Wish::Spell);
  actor.spell_has_gesture = true;
  if (std::exchange(actor.spell->outcome, EpisodeOutcome::Fizzled) != EpisodeOutcome::Fizzled)
    add_detail(actor.spell, "fizzles");
}

void Narrator::take(Actor& actor, const cue::Said& said) {
  Episode* gesture = said.is_pose ? if_recent(actor.emote, kPoseTextWindow) : nullptr;
  add_detail(gesture != nullptr ? gesture : &open(actor, EpisodeKind::Emote), '"' + said.text + '"');
}

void Narrator::take(Actor& actor, const cue::Asked& asked) {
  // Each request takes the place of the last.
  actor.approaches_for_request = false;
  if (asked.wish == cue::Wish::MoveItem) actor.use_was_asked = false;
  if (asked.wish != cue::Wish::Use) {
    actor.request = {now_, asked};
    return;
  }
  actor.request.reset();
  actor.use = &open(actor, EpisodeKind::Use);
  actor.use->target = party_of(asked.target);
  if (asked.item != ObjectId::None) add_detail(actor.use, "with " + party_of(asked.item).text());
  actor.use_was_asked = true;
  user_ = actor.party.id;
}

void Narrator::take(Actor& actor, const cue::Told& told) {
  using enum cue::News;
  switch (told.news) {
    case Hit:
    case Missed:
    case Killed: return blow_given(actor, told);
    case WasHit:
    case Evaded: return blow_taken(actor, told);
    case Died:
      if (actor.death == nullptr) actor.death_notice = {now_, told.words};
      if (actor.death != nullptr && actor.death->details.empty()) add_detail(actor.death, told.words);
      return;
    case AttackDone:
      if (told.error != 0 && actor.swing == nullptr &&
          (is_asking(actor, cue::Wish::Melee) || is_asking(actor, cue::Wish::Missile)))
        actor.request.reset();
      return close(actor.swing, done_words(told.error));
    case UseDone: return use_done(actor, told);
    case Error:
      if (told.error == kFizzleError) fizzle(actor);
      return;
    case Teleport: return begin_teleport(actor);
  }
}

void Narrator::blow_given(Actor& actor, const cue::Told& told) {
  Episode* attack = actor.latest_attack;
  if (attack == nullptr || !is_recent(attack->at, window_of(*attack))) {
    attack = &open(actor, EpisodeKind::Blow);
    attack->target.name = told.other_name;
  }
  if (!told.words.empty()) add_detail(attack, told.words);
  if (told.news == cue::News::Killed) {
    attack->outcome = EpisodeOutcome::Killed;
    if (attack->target.id != ObjectId::None) {
      take(actor_of(attack->target.id), cue::Told{cue::News::Died, "killed by " + actor.party.text()});
    }
  } else if (attack->outcome != EpisodeOutcome::Killed && attack->outcome != EpisodeOutcome::Hit) {
    attack->outcome = told.news == cue::News::Hit ? EpisodeOutcome::Hit : EpisodeOutcome::Evaded;
  }
}

void Narrator::blow_taken(Actor& actor, const cue::Told& told) {
  // Of several attackers with that name, the one that has waited longest for its answer.
  Episode* attack = nullptr;
  for (Episode* episode : actor.attacks_on_it) {
    const bool fits = is_recent(episode->at, window_of(*episode)) &&
                      (episode->actor.name.empty() || episode->actor.name == told.other_name);
    if (fits && (attack == nullptr || episode->outcome == EpisodeOutcome::Unknown)) attack = episode;
  }
  if (attack == nullptr) {
    attack = &open(actor, EpisodeKind::Blow);
    attack->target = actor.party;
    add_detail(attack, "from " + told.other_name);
  }
  add_detail(attack, told.words);
  if (attack->outcome != EpisodeOutcome::Hit) {
    attack->outcome = told.news == cue::News::WasHit ? EpisodeOutcome::Hit : EpisodeOutcome::Evaded;
  }
}

// It ends a cast as well as a use.
void Narrator::use_done(Actor& actor, const cue::Told& told) {
  if (is_asking(actor, cue::Wish::Spell) && actor.spell == nullptr && !actor.use_was_asked) {
    actor.spell =
        &open_attack(actor, EpisodeKind::Spell, {}, cue::Wish::Spell);  // Refused before any motion.
  }
  const bool ends_use =
      actor.use_was_asked && (actor.spell == nullptr || actor.use->at.seconds > actor.spell->at.seconds);
  Episode*& episode = ends_use ? actor.use : actor.spell;
  if (episode == nullptr) return;
  if (told.error == kFizzleError && !ends_use) fizzle(actor);
  settle(*episode, told.error != 0 ? EpisodeOutcome::Failed : EpisodeOutcome::Done);
  close(episode, done_words(told.error));
  if (ends_use) actor.use_was_asked = false;
}

}  // namespace acreplay::timeline
