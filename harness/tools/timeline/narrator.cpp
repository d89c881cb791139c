#include "harness/tools/timeline/narrator.h"

#include <algorithm>
#include <utility>

namespace acreplay::timeline {
namespace {

constexpr double kLongestApproach = 20;  // Seconds from a request or a move-to to the motion it leads to.
constexpr double kLongestAnswer = 3;
constexpr double kLongestCast = 15;
constexpr double kLongestUse = 30;
constexpr double kDeathNoticeWindow = 2;

}  // namespace

void Narrator::hear(const Cue& cue) {
  now_ = cue.at;
  Actor& actor = actor_of(cue.object);
  std::visit([&](const auto& what) { take(actor, what); }, cue.what);
}

std::vector<Episode> Narrator::finish() {
  for (Episode& episode : episodes_) {
    std::ranges::stable_sort(episode.details, {},
                             [](const EpisodeDetail& detail) { return detail.at.seconds; });
  }
  return {std::move_iterator(episodes_.begin()), std::move_iterator(episodes_.end())};
}

void Narrator::adopt(Actor& actor, const cue::Posed& posed) {
  actor.style = posed.style;
  actor.forward = posed.forward.command;
  if (!posed.actions.empty()) actor.action_stamp = posed.actions.back().stamp;
  change_gait(actor, posed.forward, posed.sidestep);
}

void Narrator::take(Actor& actor, const cue::Posed& posed) {
  if (actor.being_made) return adopt(actor, posed);
  // ACE sends Dead in NonCombat, which is no change of stance to tell.
  if (posed.forward.command == Motion::Dead) actor.style = posed.style;
  change_style(actor, posed.style);
  change_gait(actor, posed.forward, posed.sidestep);
  change_forward(actor, posed.forward, posed.stick_to);
  for (const Action& action : posed.actions) {
    if (actor.action_stamp && !action_stamp_is_newer(action.stamp, *actor.action_stamp)) continue;
    actor.action_stamp = action.stamp;
    play(actor, {action.motion, action.speed}, posed.stick_to);
  }
}

void Narrator::take(Actor& actor, const cue::Commanded& commanded) {
  const Axis motion{commanded.motion, commanded.speed};
  if (is_style(motion.command)) {
    change_style(actor, motion.command);
  } else if (is_action(motion.command)) {
    play(actor, motion, {});
  } else if (!is_modifier(motion.command) && actor.forward != Motion::Dead) {
    change_forward(actor, motion, {});
  }
}

void Narrator::take(Actor& actor, const cue::Steered& steered) {
  if (steered.style != Motion::None) change_style(actor, steered.style);
  steered.only_turns ? close(actor.move, "stops") : begin_move_to(actor, steered.target);
  actor.steering = {now_, steered};
  actor.approaches_for_request |= actor.request && is_recent(actor.request->at, kLongestAnswer);
  if (actor.use_was_asked && if_recent(actor.use, kLongestUse)) take_in_steering(actor, *actor.use);
}

void Narrator::change_style(Actor& actor, Motion style) {
  const bool asked = is_asking(actor, cue::Wish::Stance);
  const bool changed = actor.style ? actor.style != style : asked;
  actor.style = style;
  if (changed) take_in_request(actor, open(actor, EpisodeKind::Stance, {style}), cue::Wish::Stance);
}

void Narrator::change_forward(Actor& actor, const Axis& forward, ObjectId stick_to) {
  // ACE sends some actions as the forward command, and each such message plays one.
  const Motion before = std::exchange(actor.forward, forward.command);
  if (before == forward.command && !is_action(before)) return;
  if (before == Motion::Dead) {
    actor.death = nullptr;
    open(actor, EpisodeKind::Respawn, forward);
  }
  if (actor.emote && actor.emote->motions.front() == before && !is_action(before)) close(actor.emote, "ends");
  if (role_of(forward.command, numbering_) != MotionRole::Ordinary) return play(actor, forward, stick_to);
  close(actor.shot, "ready");
  if (!actor.use_was_asked) close(actor.use, "ready");
  // Wind-ups come with Ready, so it ends a cast only after the gesture. A UseDone may still follow.
  if (role_of(before, numbering_) == MotionRole::Gesture) add_detail(actor.spell, "ready");
}

void Narrator::play(Actor& actor, const Axis& motion, ObjectId stick_to) {
  MotionRole role = role_of(motion.command, numbering_);
  if (role == MotionRole::Other && stick_to != ObjectId::None && is_action(motion.command))
    role = MotionRole::Swing;
  if (motion.command == Motion::ClapHands && actor.use_was_asked && if_recent(actor.use, kLongestUse))
    role = MotionRole::Use;
  if (role == MotionRole::Shot && if_recent(actor.shot, kLongestCast)) role = MotionRole::Reload;
  switch (role) {
    case MotionRole::Ordinary: break;
    case MotionRole::Swing:
      actor.swing = &open_attack(actor, EpisodeKind::Melee, motion, cue::Wish::Melee, stick_to);
      break;
    case MotionRole::Aim:
    case MotionRole::Shot: {
      Episode& shot = open_attack(actor, EpisodeKind::Missile, motion, cue::Wish::Missile);
      actor.shot = role == MotionRole::Aim ? &shot : nullptr;
      break;
    }
    case MotionRole::WindUp:
    case MotionRole::Gesture: cast(actor, motion, role); break;
    case MotionRole::Use: use(actor, motion); break;
    case MotionRole::Switch: switch_over(actor, motion); break;
    case MotionRole::Emote: actor.emote = &open(actor, EpisodeKind::Emote, motion); break;
    case MotionRole::Dead: die(actor, motion); break;
    case MotionRole::Reload:
      if (actor.shot) return actor.shot->motions.push_back(motion.command);
      [[fallthrough]];
    case MotionRole::Other: open(actor, EpisodeKind::Action, motion); break;
  }
}

void Narrator::cast(Actor& actor, const Axis& motion, MotionRole role) {
  const bool asked_anew = is_asking(actor, cue::Wish::Spell);
  if (if_recent(actor.spell, kLongestCast) && !actor.spell_has_gesture && !asked_anew) {
    actor.spell->motions.push_back(motion.command);
  } else {
    actor.spell = &open_attack(actor, EpisodeKind::Spell, motion, cue::Wish::Spell);
  }
  actor.spell_has_gesture = role == MotionRole::Gesture;
}

void Narrator::use(Actor& actor, const Axis& motion) {
  if (actor.use_was_asked && if_recent(actor.use, kLongestUse)) {
    if (actor.use->motions.empty()) actor.use->speed = motion.speed;
    actor.use->motions.push_back(motion.command);
    return add_detail(actor.use, std::string(motion_name(motion.command, numbering_)));
  }
  Episode& episode = open(actor, EpisodeKind::Use, motion);
  take_in_request(actor, episode, cue::Wish::MoveItem);
  take_in_steering(actor, episode);
  actor.use = is_action(motion.command) ? nullptr : &episode;
  actor.use_was_asked = false;
}

void Narrator::switch_over(Actor& actor, const Axis& motion) {
  Episode& episode = open(actor, EpisodeKind::Door, motion);
  const auto user = actors_.find(user_);
  Episode* use = user != actors_.end() ? if_recent(user->second.use, kLongestUse) : nullptr;
  if (use == nullptr || use->target.id != actor.party.id) return;
  add_detail(use, motion.command == Motion::On ? "it opens" : "it closes");
  episode.details.push_back({use->at, "used by " + use->actor.text()});
}

void Narrator::die(Actor& actor, const Axis& motion) {
  actor.swing = actor.shot = actor.spell = nullptr;
  actor.death = &open(actor, EpisodeKind::Death, motion);
  remember(deaths_, *actor.death);
  const std::optional<EpisodeDetail> notice = std::exchange(actor.death_notice, std::nullopt);
  if (notice && is_recent(notice->at, kDeathNoticeWindow)) actor.death->details.push_back(*notice);
}

Narrator::Actor& Narrator::actor_of(ObjectId id) {
  Actor& actor = actors_[id];
  actor.party.id = id;
  return actor;
}

Party Narrator::party_of(ObjectId id) const {
  const auto found = actors_.find(id);
  return found != actors_.end() ? found->second.party : Party{id};
}

Episode& Narrator::open(const Actor& actor, EpisodeKind kind, const Axis& motion) {
  Episode& episode = episodes_.emplace_back(Episode{kind, actor.party, now_, {}, motion.speed});
  if (motion.command != Motion::None) episode.motions.push_back(motion.command);
  return episode;
}

Episode& Narrator::open_attack(Actor& actor, EpisodeKind kind, const Axis& motion, cue::Wish wish,
                               ObjectId target) {
  Episode& episode = open(actor, kind, motion);
  episode.target = party_of(target);
  take_in_request(actor, episode, wish);
  take_in_steering(actor, episode);
  if (episode.target.id != ObjectId::None) remember(actor_of(episode.target.id).attacks_on_it, episode);
  if (kind != EpisodeKind::Melee) remember(launches_, episode);
  return *(actor.latest_attack = &episode);
}

// A request may be refused in silence, or lead to no motion, as when a thing is moved within a pack.
bool Narrator::is_asking(const Actor& actor, cue::Wish wish) const {
  return actor.request && actor.request->what.wish == wish &&
         is_recent(actor.request->at, actor.approaches_for_request ? kLongestApproach : kLongestAnswer);
}

void Narrator::take_in_request(Actor& actor, Episode& episode, cue::Wish wish) {
  if (!is_asking(actor, wish)) return;
  const auto [at, asked] = *std::exchange(actor.request, std::nullopt);
  episode.details.push_back({at, asked.words});
  if (episode.target.id == ObjectId::None) episode.target = party_of(asked.target);
}

void Narrator::take_in_steering(Actor& actor, Episode& episode) {
  const auto steering = std::exchange(actor.steering, std::nullopt);
  if (!steering || !is_recent(steering->at, kLongestApproach) || steering->what.target == ObjectId::None)
    return;
  if (episode.target.id == ObjectId::None) episode.target = party_of(steering->what.target);
  if (episode.target.id != steering->what.target) return;
  episode.details.push_back({steering->at, steering->what.only_turns ? "turns to it" : "approaches"});
}

void Narrator::add_detail(Episode* episode, std::string words) const {
  if (episode != nullptr) episode->details.push_back({now_, std::move(words)});
}

void Narrator::close(Episode*& episode, std::string words) const {
  add_detail(std::exchange(episode, nullptr), std::move(words));
}

Episode* Narrator::if_recent(Episode* episode, double seconds) const {
  return episode != nullptr && is_recent(episode->at, seconds) ? episode : nullptr;
}

void Narrator::remember(std::vector<Episode*>& recent, Episode& episode) {
  constexpr std::size_t kRemembered = 32;
  recent.insert(recent.begin(), &episode);
  if (recent.size() > kRemembered) recent.pop_back();
}

}  // namespace acreplay::timeline
