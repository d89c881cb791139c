#include "harness/checks/capture/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "decoders/io/text.h"

namespace acreplay::capture_check {

Activities activities_of(const KeysSent& sent) {
  const from_capture::Keys& keys = sent.keys;
  const auto& [forward, sidestep, turn] = keys.axes;
  Activities activities;
  const auto add_if = [&](bool holds, Activity activity) { activities[raw(activity)] = holds; };
  add_if(!keys.shows_command(), Activity::Standing);
  add_if(forward.command == Motion::WalkForward,
         keys.runs(forward) ? Activity::RunningForward : Activity::WalkingForward);
  add_if(forward.command == Motion::WalkBackwards,
         keys.runs(forward) ? Activity::RunningBackward : Activity::WalkingBackward);
  add_if(sidestep.active(), Activity::Sidestepping);
  add_if(turn.active(), keys.runs(turn) ? Activity::TurningAtRun : Activity::TurningAtWalk);
  add_if(turn.command == Motion::TurnLeft, Activity::TurningLeft);
  add_if(std::ranges::any_of(keys.axes,
                             [&](const from_capture::AxisKey& key) { return keys.runs(key) != keys.run; }),
         Activity::OwnHoldKey);
  add_if(forward.is_pose(), Activity::Posing);
  add_if(!sent.on_ground, Activity::InTheAir);
  add_if(sent.long_jump, Activity::LongJump);
  return activities;
}

std::string_view name_of(Activity activity) {
  constexpr std::array<std::string_view, kActivityCount> kNames{"standing still",
                                                                "running forward",
                                                                "walking forward",
                                                                "running backward",
                                                                "walking backward",
                                                                "sidestepping",
                                                                "turning with the run key",
                                                                "turning without it",
                                                                "turning left",
                                                                "autorun against the run key",
                                                                "holding a pose",
                                                                "in the air",
                                                                "charging a long jump"};
  return kNames[raw(activity)];
}

std::string_view name_of(CannotTell reason) {
  constexpr std::array<std::string_view, kCannotTellCount> kNames{"unpaired", "server control", "run rate",
                                                                  "skipped"};
  return kNames[raw(reason)];
}

std::uint64_t Tally::cannot_tell() const {
  std::uint64_t count = 0;
  for (const auto& frames : cannot_tell_frames) count += frames.size();
  return count;
}

Tally& Tally::operator+=(const Tally& other) {
  matched += other.matched;
  differ += other.differ;
  std::ranges::copy(other.differing_frames, std::back_inserter(differing_frames));
  for (std::size_t reason = 0; reason < kCannotTellCount; ++reason) {
    std::ranges::copy(other.cannot_tell_frames[reason], std::back_inserter(cannot_tell_frames[reason]));
  }
  std::ranges::transform(matched_activities, other.matched_activities, matched_activities.begin(),
                         std::plus());
  std::ranges::transform(differing_activities, other.differing_activities, differing_activities.begin(),
                         std::plus());
  return *this;
}

Findings::First Findings::first() const {
  if (!differences.empty()) return First::Keys;
  if (!movement.differing_groups().empty()) return First::Group;
  if (!movement.differing_paces().empty()) return First::Pace;
  return ground.misses.empty() ? First::None : First::Ground;
}

EvidenceCounts Findings::sum() const {
  EvidenceCounts total;
  for (const EvidenceRow& row : kEvidenceRows) {
    const EvidenceCounts own = counts(row.kind);
    total = {total.matched + own.matched, total.differ + own.differ, total.cannot_tell + own.cannot_tell};
  }
  return total;
}

std::string Findings::summary() const {
  const EvidenceCounts total = sum();
  if (total.matched + total.differ + total.cannot_tell == 0) return "it holds nothing to compare";
  const auto of_each_kind = [this](std::uint64_t EvidenceCounts::* count) {
    std::vector<std::string> phrases;
    for (const EvidenceRow& row : kEvidenceRows) {
      const std::uint64_t number = counts(row.kind).*count;
      if (number == 0) continue;
      phrases.push_back(row.kind == EvidenceKind::Ground ? counted(number, "report") + " of standing"
                                                         : counted(number, row.name, row.plural));
    }
    return join_words(std::vector<std::string_view>(phrases.begin(), phrases.end()));
  };
  return fmt::format(
      "{} matched, {}{}", total.matched == 0 ? "nothing" : of_each_kind(&EvidenceCounts::matched),
      total.differ == 0
          ? "none differs"
          : of_each_kind(&EvidenceCounts::differ) + (total.differ == 1 ? " differs" : " differ"),
      total.cannot_tell == 0 ? "" : "; " + with_commas(total.cannot_tell) + " could not be judged");
}

std::vector<std::string> Findings::unseen_play() const {
  const auto lacks = [this](EvidenceKind kind, Activity activity) {
    const Tally& tally = (*this)[kind];
    return !left_out[raw(kind)] && !skip_reason &&
           tally.matched_activities[raw(activity)] + tally.differing_activities[raw(activity)] == 0;
  };
  std::vector<std::string> unseen;
  for (std::uint8_t activity = 0; activity < kActivityCount; ++activity) {
    if (lacks(EvidenceKind::Echo, Activity{activity})) unseen.emplace_back(name_of(Activity{activity}));
  }
  if (lacks(EvidenceKind::Jump, Activity::RunningForward)) unseen.emplace_back("a running jump");
  if (lacks(EvidenceKind::Jump, Activity::Sidestepping)) unseen.emplace_back("a sideways jump");
  for (const movement::GroupRow& group : movement::kGroupRows) {
    if (!left_out[raw(EvidenceKind::Movement)] && !movement.groups[raw(group.group)].is_shown())
      unseen.emplace_back(group.name);
  }
  return unseen;
}

std::string Findings::recorded_from() const {
  if (is_of_retail()) return "a retail recording";
  if (of_ace == visits) return "a recording of an ACE server";
  if (of_gdle == visits) return "a recording of a GDLE server";
  if (of_unknown_server == visits) return "a recording of an unknown server";
  return "recordings of several kinds of server";
}

Verdict Findings::verdict() const {
  if (differing() > 0 || port_failure) return Verdict::Diverged;
  return compared() > 0 ? Verdict::Match : Verdict::Inconclusive;
}

std::string Findings::why_inconclusive() const {
  if (verdict() != Verdict::Inconclusive) return {};
  if (skip_reason)
    return *skip_reason +
           "; echoes and jumps need set_rates, probe_interp and Interp lines. A port without an interpreter "
           "can be tested by 'acreplay run --port'";
  if (is_skipped())
    return *movement.skip_reasons.begin() + "; movement needs probe, and State's x, y, z and heading";
  if (damage.snap_length_hides_much())
    return "the recorder kept only the start of each long packet, since its snap length was too small";
  if (visits == 0) return "nobody enters the world; record while a character is playing";
  if (without_player == visits) {
    return "the player is unknown, since the server never answers the client; record from login, or record "
           "some walking";
  }
  if (const auto reason = std::ranges::max_element(ground.set_aside, {}, &Note::count);
      reason != ground.set_aside.end() && sum().cannot_tell == ground.cannot_tell())
    return reason->reason;
  const bool holds_nothing = sum().cannot_tell == 0;
  if (keys_sent == 0 && holds_nothing) {
    return "the player presses no movement key and does not jump (there is no MoveToState and no Jump); "
           "record "
           "some walking, running, turning and jumping";
  }
  if (holds_nothing && left_out.any())
    return "it has none of the evidence that --evidence names; name more kinds";
  if (holds_nothing) {
    return "the server echoes none of the player's keys, and there is no jump; record both directions, and "
           "jump";
  }
  return "nothing can be judged, for the reasons given; record more play, with short pauses between "
         "keys";
}

Findings& Findings::operator+=(const Findings& other) {
  for (std::size_t kind = 0; kind < tallies.size(); ++kind) tallies[kind] += other.tallies[kind];
  left_out |= other.left_out;
  movement += other.movement;
  ground += other.ground;
  damage += other.damage;
  repeats_measurement |= other.repeats_measurement;
  for (const EvidenceDifference& difference : other.differences) {
    if (differences.size() < kMostDifferences) differences.push_back(difference);
  }
  for (const auto count :
       {&Findings::visits, &Findings::without_player, &Findings::in_mid_play, &Findings::by_vote,
        &Findings::often_held_up, &Findings::of_ace, &Findings::of_gdle, &Findings::of_unknown_server,
        &Findings::keys_sent, &Findings::keys_paired, &Findings::keys_stale, &Findings::unusable,
        &Findings::impossible}) {
    this->*count += other.*count;
  }
  if (reproduction.empty()) reproduction = other.reproduction;
  if (!port_failure) port_failure = other.port_failure;
  if (!skip_reason) skip_reason = other.skip_reason;
  unreported_fields |= other.unreported_fields;
  return *this;
}

BriefFindings::BriefFindings(const Findings& found)
    : tallies_(found.tallies), summary_(found.summary()), verdict_(found.verdict()) {
  for (const EvidenceRow& row : kEvidenceRows) {
    if (found.offers(row.kind)) counts_[raw(row.kind)] = found.counts(row.kind);
  }
}

}  // namespace acreplay::capture_check
