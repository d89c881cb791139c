#include <fmt/format.h>

#include "decoders/io/text.h"
#include "harness/checks/capture/check_capture.h"

namespace acreplay::capture_check {
namespace {

void note_cannot_tell(const Findings& found, std::vector<Note>& notes) {
  constexpr std::array<std::string_view, kCannotTellCount> kMeanings{
      "it is not certain which keys these answer", "the server was moving the player",
      "no other message shows the player's run rate there",
      "the port does not report its interpreter's state"};
  for (const EvidenceKind kind : kKindsOfKeys) {
    for (std::uint8_t reason = 0; reason < kCannotTellCount; ++reason) {
      const std::size_t count = found[kind].cannot_tell_frames[reason].size();
      if (count == 0) continue;
      const bool is_skipped = CannotTell{reason} == CannotTell::Skipped;
      notes.push_back({is_skipped ? Note::Kind::Skipped : Note::Kind::CannotTell,
                       is_skipped ? std::string(kMeanings[reason])
                                  : fmt::format("{}: {}", name_of(CannotTell{reason}), kMeanings[reason]),
                       count, std::string(name_of(kind))});
    }
  }
}

// One note for the groups of which `count_in` gives some, by name.
void note_groups(const movement::MovementFindings& found, Note::Kind kind, const std::string& reason,
                 auto count_in, std::vector<Note>& notes) {
  std::vector<std::string_view> names;
  std::uint64_t total = 0;
  for (const movement::GroupRow& row : movement::kGroupRows) {
    const std::uint64_t count = count_in(found.groups[raw(row.group)], found.verdict_of(row.group));
    if (count > 0) names.push_back(row.words());
    total += count;
  }
  if (total > 0) notes.push_back({kind, join_words(names) + ": " + reason, total, "movement"});
}

void note_movement(const movement::MovementFindings& found, std::vector<Note>& notes) {
  using movement::GroupFindings;
  const std::array<std::string, movement::kWhyNotJudgedCount> meanings{
      "the player does not have the human's motion table",
      "the capture does not show whether the player is a human",
      "the server is ACE or GDLE, and it is the server that turns other objects",
      fmt::to_string(fmt::join(found.skip_reasons, ", or "))};
  for (std::size_t reason = 0; reason < meanings.size(); ++reason) {
    note_groups(
        found, reason == raw(movement::WhyNotJudged::Skipped) ? Note::Kind::Skipped : Note::Kind::CannotTell,
        meanings[reason],
        [&](const GroupFindings& group, Verdict /*verdict*/) { return group.set_aside[reason]; }, notes);
  }
  note_groups(
      found, Note::Kind::CannotTell,
      "a few positions do not fit; a wall or an unseen animation can cause that",
      [](const GroupFindings& group, Verdict verdict) {
        return verdict == Verdict::Match ? group.frames_off_path.size() : 0;
      },
      notes);
  note_groups(
      found, Note::Kind::CannotTell,
      "the positions do not fit, but there are too few of them to tell a bug from a wall",
      [](const GroupFindings& group, Verdict verdict) {
        return verdict == Verdict::Inconclusive ? group.instances() : 0;
      },
      notes);
  note_groups(
      found, Note::Kind::CannotTell, "these are on the path, though their group differs",
      [](const GroupFindings& group, Verdict verdict) {
        return verdict == Verdict::Diverged ? group.on_path : 0;
      },
      notes);
  for (std::size_t pace = 0; pace < found.paces.size(); ++pace) {
    const std::size_t timed = found.paces[pace].paces.size();
    if (timed > 0 && timed < paths::kFewestPaces)
      notes.push_back(
          {Note::Kind::CannotTell, fmt::format("{}: it takes {} timed movements, and there are {}",
                                               movement::kPaceNames[pace], paths::kFewestPaces, timed)});
  }
}

void note_limits(const CaptureCheck& check, std::vector<Note>& notes) {
  using enum Note::Kind;
  const EvidenceCounts moved = check.total.counts(EvidenceKind::Movement);
  const bool judged_movement = moved.matched + moved.differ > 0;
  notes.push_back(
      {LeftOut, judged_movement
                    ? "hooks, actions and the order of calls; the path of a walk, a sidestep or a turn that "
                      "begins or ends in a run; other objects, except for their turns"
                    : "everything below the interpreter (links, queues, frames, the order of calls), and "
                      "other objects"});
  notes.push_back({Assumed, "run rate, jump height and style are taken from the capture"});
  if (!judged_movement) return;
  if (!check.data.empty())
    return notes.push_back({Assumed, "movement ran on the animations of " + printable(check.data)});
  notes.push_back(
      {Assumed,
       check.total.repeats_measurement
           ? "the built-in links were measured from this very capture, so its starts and stops are no "
             "independent test"
           : "movement ran on the built-in steps of a human; --data client_portal.dat gives the game's"});
}

}  // namespace

std::vector<Note> notes_on(const CaptureCheck& check) {
  using enum Note::Kind;
  const Findings& found = check.total;
  std::vector<Note> notes;
  const auto count = [&](Note::Kind kind, const std::string& reason, std::uint64_t number, const char* unit) {
    if (number > 0) add_note(notes, {kind, printable(reason), number, unit});
  };
  for (const CaptureCheck::Part& part : check.parts) {
    if (!part.error.empty()) note_unread({part.capture, part.error}, notes);
  }
  for (const PassedOver& file : check.passed_over) note_unread(file, notes);
  note_cannot_tell(found, notes);
  note_movement(found.movement, notes);
  notes.insert(notes.end(), found.ground.set_aside.begin(), found.ground.set_aside.end());
  for (const EvidenceRow& row : kEvidenceRows) {
    if (found.left_out[raw(row.kind)] && found.offers(row.kind))
      notes.push_back({LeftOut, fmt::format("{}, which --evidence does not name", row.plural)});
  }
  count(Note::Kind::CannotTell, "the player is not known", found.without_player, "visit");
  count(Assumed, "the capture begins after login, so the player is taken to be whoever gets the game events",
        found.in_mid_play - found.by_vote, "visit");
  count(Note::Kind::CannotTell, "the speed of movement, since over 1% of the client's messages were delayed",
        found.often_held_up, "visit");
  count(Assumed, kPlayerByVote, found.by_vote, "visit");
  count(LeftOut, "messages with an impossible number or a repeated order", found.unusable, "message");
  found.damage.add_notes(notes);
  count(Skipped,
        "fields that the port does not report: " +
            join_words(field_names(Function::Interp, found.unreported_fields)),
        static_cast<std::uint64_t>(std::popcount(found.unreported_fields)), "field");
  if (found.compared() > 0) note_limits(check, notes);
  return notes;
}

}  // namespace acreplay::capture_check
