// What a check of a capture found. Findings add up: over the visits of a capture, and over captures.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/checks/capture/capture_reading.h"
#include "harness/checks/capture/evidence_kinds.h"
#include "harness/checks/capture/ground_evidence.h"
#include "harness/checks/capture/questions.h"
#include "harness/checks/movement/group_findings.h"
#include "harness/diff/note.h"
#include "harness/diff/verdict.h"
#include "harness/engine/engine.h"

namespace acreplay::capture_check {

// What the player was doing. A thousand matches that are all alike say little, so these are counted.
enum class Activity : std::uint8_t {
  Standing,
  RunningForward,
  WalkingForward,
  RunningBackward,
  WalkingBackward,
  Sidestepping,
  TurningAtRun,
  TurningAtWalk,
  TurningLeft,
  OwnHoldKey,
  Posing,
  InTheAir,
  LongJump,
};
inline constexpr std::size_t kActivityCount = raw(Activity::LongJump) + 1;

using Activities = std::bitset<kActivityCount>;
Activities activities_of(const KeysSent& sent);

// In lower case, with spaces: "running forward", "server control".
std::string_view name_of(Activity activity);
std::string_view name_of(CannotTell reason);

struct Tally {
  std::uint64_t matched = 0, differ = 0;
  std::vector<std::uint32_t> differing_frames;
  std::array<std::vector<std::uint32_t>, kCannotTellCount> cannot_tell_frames;
  std::array<std::uint64_t, kActivityCount> matched_activities{}, differing_activities{};

  std::uint64_t cannot_tell() const;
  Tally& operator+=(const Tally& other);
};

struct EvidenceDifference {
  enum class Kind : std::uint8_t { Changed, Missing, Repeated };  // What is wrong with the core's line.

  Kind kind{};
  std::string capture;
  wire::Visit visit;
  Numbering numbering{};
  Question question;
  std::vector<std::string> inputs;  // The verbs that its message became.
  LoggedCall expected;              // An Interp line of the fields that retail shows. Its line is the frame.
  std::optional<LoggedCall> actual;
  FieldMask fields = 0;
};

inline constexpr const char* kPlayerByVote =
    "the capture begins after login, so the player is taken to be the object whose positions and echoes "
    "answer the client's messages";

struct Findings {
  static constexpr std::size_t kMostDifferences = 100;

  EvidenceSet left_out;  // By --evidence.
  movement::MovementFindings movement;
  GroundFindings ground;
  bool repeats_measurement = false;  // The built-in links were measured from this very capture.

  std::array<Tally, kKindsOfKeys.size()> tallies;
  std::vector<EvidenceDifference> differences;  // The first ones.
  // A scenario that shows the first without the capture: its verbs so far, and an `expect` of retail's
  // answer.
  std::string reproduction;

  std::uint64_t visits = 0;
  std::uint64_t without_player = 0, in_mid_play = 0, by_vote = 0, often_held_up = 0;
  std::uint64_t of_ace = 0, of_gdle = 0, of_unknown_server = 0;
  std::uint64_t keys_sent = 0, keys_paired = 0, keys_stale = 0;  // MoveToStates.
  std::uint64_t unusable = 0, impossible = 0;                    // See PlayerLog.
  CaptureDamage damage;

  std::optional<PortFailure> port_failure;  // The first.
  std::optional<std::string> skip_reason;   // Of the echoes and jumps.
  FieldMask unreported_fields = 0;          // Of Interp, by a port.

  const Tally& operator[](EvidenceKind of_keys) const { return tallies.at(raw(of_keys)); }
  EvidenceCounts counts(EvidenceKind kind) const { return kEvidenceRows[raw(kind)].count(*this, kind); }
  // Without a land there is no ground to speak of.
  bool offers(EvidenceKind kind) const { return kind != EvidenceKind::Ground || ground.has_land; }
  EvidenceCounts sum() const;
  // Of which kind the difference is that a report shows.
  enum class First : std::uint8_t { None, Keys, Group, Pace, Ground };
  First first() const;
  std::uint64_t compared() const { return sum().matched + differing(); }
  std::uint64_t differing() const { return sum().differ; }
  std::uint64_t differing_in_keys() const { return tallies[0].differ + tallies[1].differ; }
  // Nothing was compared, because of what the port lacks.
  bool is_skipped() const { return compared() == 0 && (skip_reason || !movement.skip_reasons.empty()); }
  // "1,071 echoes, 2 jumps and 424 movements matched, none differs; cannot tell for 54".
  std::string summary() const;
  bool is_of_retail() const { return of_ace + of_gdle + of_unknown_server == 0; }
  // What to play for a capture that says more.
  std::vector<std::string> unseen_play() const;
  // "a retail recording", or what else the echoes came from.
  std::string recorded_from() const;
  // A scenario that shows the first difference, of whichever kind, without the capture. Empty if there is
  // none.
  std::string first_reproduction() const {
    return differences.empty() ? movement.reproduction() : reproduction;
  }
  Verdict verdict() const;
  // With what to do about it. Empty for any other verdict.
  std::string why_inconclusive() const;
  Findings& operator+=(const Findings& other);
};

// What a report says of each capture among many, which is all that is kept of it.
class BriefFindings {
 public:
  explicit BriefFindings(const Findings& found);

  const Tally& operator[](EvidenceKind of_keys) const { return tallies_.at(raw(of_keys)); }
  EvidenceCounts counts(EvidenceKind kind) const { return *counts_[raw(kind)]; }
  bool offers(EvidenceKind kind) const { return counts_[raw(kind)].has_value(); }
  const std::string& summary() const { return summary_; }
  Verdict verdict() const { return verdict_; }

 private:
  decltype(Findings::tallies) tallies_;
  std::array<std::optional<EvidenceCounts>, kEvidenceKindCount> counts_;
  std::string summary_;
  Verdict verdict_;
};

}  // namespace acreplay::capture_check
