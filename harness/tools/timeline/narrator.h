// Groups cues into episodes, by the acting object. Only the player has requests and notifications, so
// a motion alone is enough to open one. docs/reference/capture-files.md has the rules as a table.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "harness/tools/timeline/motion_role.h"
#include "harness/tools/timeline/timeline.h"

namespace acreplay::timeline {

class Narrator {
 public:
  explicit Narrator(Numbering numbering) : numbering_(numbering) {}

  void hear(const Cue& cue);
  bool knows(ObjectId object) const { return actors_.contains(object); }
  std::vector<Episode> finish();

 private:
  template <class What>
  struct Timed {
    Moment at;
    What what;
  };

  // The pointers are to the episodes that can still take something in, or null.
  struct Actor {
    Party party;
    cue::Sort sort = cue::Sort::Creature;
    std::optional<Vec3> position;
    std::optional<Motion> style;
    Motion forward = Motion::Ready;
    std::optional<std::uint16_t> action_stamp;
    std::optional<Timed<cue::Asked>> request;
    bool approaches_for_request = false;
    std::optional<Timed<cue::Steered>> steering;
    std::optional<EpisodeDetail> death_notice;
    Episode *swing = nullptr, *shot = nullptr, *spell = nullptr, *use = nullptr;
    Episode *emote = nullptr, *death = nullptr, *teleport = nullptr, *move = nullptr;
    Episode* latest_attack = nullptr;  // Of any kind. A notification may come after it has closed.
    std::vector<Episode*> attacks_on_it;
    bool being_made = false;
    bool use_was_asked = false, spell_has_gesture = false;
  };

  // Motions: narrator.cpp.
  void take(Actor& actor, const cue::Posed& posed);
  void take(Actor& actor, const cue::Commanded& commanded);
  void take(Actor& actor, const cue::Steered& steered);
  void adopt(Actor& actor, const cue::Posed& posed);
  void change_style(Actor& actor, Motion style);
  void change_forward(Actor& actor, const Axis& forward, ObjectId stick_to);
  void play(Actor& actor, const Axis& motion, ObjectId stick_to);
  void cast(Actor& actor, const Axis& motion, MotionRole role);
  void use(Actor& actor, const Axis& motion);
  void switch_over(Actor& actor, const Axis& motion);
  void die(Actor& actor, const Axis& motion);

  // Walking, running and jumping: narrator_gait.cpp.
  void take(Actor& actor, const cue::Keyed& keyed);
  void take(Actor& actor, const cue::Jumped& jumped);
  void take(Actor& actor, const cue::Launched& launched);
  void change_gait(Actor& actor, Axis forward, Axis sidestep);
  void begin_move_to(Actor& actor, ObjectId target);

  // All else: narrator_news.cpp.
  void take(Actor& actor, const cue::Appeared& appeared);
  void take(Actor& actor, const cue::Vanished& vanished);
  void take(Actor& actor, const cue::Placed& placed);
  void take(Actor& actor, const cue::Shown& shown);
  void take(Actor& actor, const cue::Script& script);
  void take(Actor& actor, const cue::Said& said);
  void take(Actor& actor, const cue::Asked& asked);
  void take(Actor& actor, const cue::Told& told);
  void blow_given(Actor& actor, const cue::Told& told);
  void blow_taken(Actor& actor, const cue::Told& told);
  void use_done(Actor& actor, const cue::Told& told);
  void fizzle(Actor& actor);
  void begin_teleport(Actor& actor);
  Episode* nearest(const std::vector<Episode*>& episodes, const Actor& newcomer, double seconds,
                   double metres);

  Actor& actor_of(ObjectId id);
  Party party_of(ObjectId id) const;
  Episode& open(const Actor& actor, EpisodeKind kind, const Axis& motion = {});
  Episode& open_attack(Actor& actor, EpisodeKind kind, const Axis& motion, cue::Wish wish,
                       ObjectId target = {});
  bool is_asking(const Actor& actor, cue::Wish wish) const;
  void take_in_request(Actor& actor, Episode& episode, cue::Wish wish);
  void take_in_steering(Actor& actor, Episode& episode);
  void add_detail(Episode* episode, std::string words) const;  // Does nothing to null.
  void close(Episode*& episode, std::string words) const;
  bool is_recent(const Moment& then, double seconds) const { return now_.seconds - then.seconds <= seconds; }
  Episode* if_recent(Episode* episode, double seconds) const;
  static void remember(std::vector<Episode*>& recent, Episode& episode);

  Numbering numbering_;
  Moment now_;
  std::unordered_map<ObjectId, Actor> actors_;
  std::deque<Episode> episodes_;
  std::vector<Episode*> launches_,
      deaths_;       // The last few, newest first, which a projectile or corpse may belong to.
  ObjectId user_{};  // Who last asked to use something.
};

}  // namespace acreplay::timeline
