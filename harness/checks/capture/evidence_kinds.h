// The kinds of evidence that a capture holds.
#pragma once

#include <bitset>

#include "harness/checks/capture/pairing.h"
#include "harness/checks/movement/instances.h"
#include "harness/checks/movement/path_finder.h"

namespace acreplay::capture_check {

enum class EvidenceKind : std::uint8_t { Echo, Jump, Movement, Ground };
inline constexpr std::size_t kEvidenceKindCount = raw(EvidenceKind::Ground) + 1;
using EvidenceSet = std::bitset<kEvidenceKindCount>;

struct Findings;

struct VisitToJudge {
  const std::string& capture;
  const PlayerLog& log;
  const EchoPairing& pairing;
  movement::PathFinder& tested;  // It also knows the port, if there is one.
  std::shared_ptr<const GameLand> land;
};

struct EvidenceCounts {
  std::uint64_t matched = 0, differ = 0, cannot_tell = 0;
};

struct EvidenceRow {
  EvidenceKind kind;
  std::string_view name, plural;
  // Asks the tested side, and adds what came of it. Kinds that share one are judged in one go.
  void (*judge)(const VisitToJudge& visit, Findings& found);
  EvidenceCounts (*count)(const Findings& found, EvidenceKind kind);
};

// In the order of EvidenceKind. Counts, verdicts and reports are all made by going through these.
extern const std::array<EvidenceRow, kEvidenceKindCount> kEvidenceRows;

inline std::string_view name_of(EvidenceKind kind) { return kEvidenceRows[raw(kind)].name; }

// Those that `--evidence` does not name; none if it names nothing. Throws InputError, at `where`.
EvidenceSet kinds_left_out(std::span<const std::string> names, const std::string& where);

// With no port the built-in core is asked, and several threads may then call this at once.
Findings judge_visit(const std::string& capture, const PlayerLog& log, movement::PathFinder& tested,
                     EvidenceSet left_out = {}, const std::shared_ptr<const GameLand>& land = nullptr);

void judge_echoes_and_jumps(const VisitToJudge& visit, Findings& found);
std::vector<movement::Instance> movement_instances_in(const PlayerLog& log, const EchoPairing& pairing);

}  // namespace acreplay::capture_check
