#include "harness/checks/capture/evidence_kinds.h"

#include <numeric>

#include "decoders/io/text.h"
#include "decoders/motion/stand_in.h"
#include "harness/checks/capture/findings.h"
#include "harness/checks/capture/run_rates.h"

namespace acreplay::capture_check {
namespace {

EvidenceCounts count_tally(const Findings& found, EvidenceKind kind) {
  return {found[kind].matched, found[kind].differ, found[kind].cannot_tell()};
}

void judge_movement(const VisitToJudge& visit, Findings& found) {
  found.movement =
      movement::judge_instances(visit.capture, movement_instances_in(visit.log, visit.pairing), visit.tested);
  found.port_failure = found.movement.port_failure;
  found.repeats_measurement =
      visit.tested.data().is_built_in() && visit.log.visit.first_time_us == kMeasuredVisitStartUs;
}

// An instance counts as its group does: one that is off the path differs only if the group does.
EvidenceCounts count_movement(const Findings& found, EvidenceKind /*kind*/) {
  EvidenceCounts counts{.differ = found.movement.differing_paces().size()};
  for (const movement::GroupRow& row : movement::kGroupRows) {
    const movement::GroupFindings& group = found.movement.groups[raw(row.group)];
    const Verdict verdict = found.movement.verdict_of(row.group);
    (verdict == Verdict::Match ? counts.matched : counts.cannot_tell) += group.on_path;
    (verdict == Verdict::Diverged ? counts.differ : counts.cannot_tell) += group.frames_off_path.size();
    counts.cannot_tell = std::accumulate(group.set_aside.begin(), group.set_aside.end(), counts.cannot_tell);
  }
  return counts;
}

void judge_reports_on_land(const VisitToJudge& visit, Findings& found) {
  if (!visit.land) return;
  found.ground = judge_ground(visit.capture, visit.log.movement, visit.log.visit.player,
                              GameData().on(visit.land), visit.tested.port());
  found.port_failure = found.ground.port_failure;
}

EvidenceCounts count_ground(const Findings& found, EvidenceKind /*kind*/) {
  return {found.ground.matched, found.ground.differ, found.ground.cannot_tell()};
}

void count_messages(const PlayerLog& log, const EchoPairing& pairing, Findings& found) {
  const wire::Visit& visit = log.visit;
  found.visits = 1;
  found.without_player = visit.player == ObjectId::None ? 1 : 0;
  found.in_mid_play = visit.player != ObjectId::None && !visit.saw_create_player ? 1 : 0;
  found.of_ace = visit.server == wire::ServerKind::Ace ? 1 : 0;
  found.by_vote = visit.player_by_vote ? 1 : 0;
  found.of_gdle = visit.server == wire::ServerKind::Gdle ? 1 : 0;
  found.of_unknown_server = visit.server == wire::ServerKind::Unknown ? 1 : 0;
  found.unusable = log.unusable;
  found.impossible = log.impossible;
  found.often_held_up = log.is_often_held_up ? 1 : 0;
  for (std::size_t index = 0; index < log.events.size(); ++index) {
    if (!std::holds_alternative<KeysSent>(log.events[index].what)) continue;
    ++found.keys_sent;
    if (pairing.roles[index].partner) ++found.keys_paired;
    if (pairing.roles[index].left_out) ++found.keys_stale;
  }
}

}  // namespace

const std::array<EvidenceRow, kEvidenceKindCount> kEvidenceRows{{
    {EvidenceKind::Echo, "echo", "echoes", judge_echoes_and_jumps, count_tally},
    {EvidenceKind::Jump, "jump", "jumps", judge_echoes_and_jumps, count_tally},
    {EvidenceKind::Movement, "movement", "movements", judge_movement, count_movement},
    {EvidenceKind::Ground, "ground", "grounds", judge_reports_on_land, count_ground},
}};

EvidenceSet kinds_left_out(std::span<const std::string> names, const std::string& where) {
  EvidenceSet left_out = names.empty() ? EvidenceSet() : ~EvidenceSet();
  std::array<std::string_view, kEvidenceKindCount> known;
  std::ranges::transform(kEvidenceRows, known.begin(), &EvidenceRow::name);
  for (const std::string& given : names) {
    const std::string name = lowered(trim(given));
    const auto* row = std::ranges::find_if(
        kEvidenceRows, [&](const EvidenceRow& each) { return name == each.name || name == each.plural; });
    if (row == kEvidenceRows.end())
      throw InputError(where, "unknown kind of evidence " + in_quotes(given), suggest(name, known));
    left_out.reset(raw(row->kind));
  }
  return left_out;
}

Findings judge_visit(const std::string& capture, const PlayerLog& log, movement::PathFinder& tested,
                     EvidenceSet left_out, const std::shared_ptr<const GameLand>& land) {
  const EchoPairing pairing = pair_echoes(log);
  Findings found{.left_out = left_out};
  count_messages(log, pairing, found);
  decltype(EvidenceRow::judge) last = nullptr;
  for (const EvidenceRow& row : kEvidenceRows) {
    if (left_out[raw(row.kind)] || found.port_failure || std::exchange(last, row.judge) == row.judge)
      continue;
    row.judge({capture, log, pairing, tested, land}, found);
  }
  return found;
}

std::vector<movement::Instance> movement_instances_in(const PlayerLog& log, const EchoPairing& pairing) {
  if (log.visit.player == ObjectId::None) return {};
  const RunRates rates(log, pairing);
  const auto has_all = [&](std::uint32_t first, std::uint32_t last) {
    return log.orders.has_all(first, last);
  };
  const auto confirmed_rate = [&](std::uint32_t frame) {
    const RunRates::Rate rate = rates.at_frame(frame);
    return rate.confirmed ? std::optional(rate.value) : std::nullopt;
  };
  std::vector<movement::Instance> instances = movement::instances_in(
      log.movement, {log.visit.player, log.visit.is_of_emulator(), has_all, confirmed_rate});
  for (movement::Instance& instance : instances) {
    if (log.is_often_held_up) instance.retail.seconds.reset();
  }
  return instances;
}

}  // namespace acreplay::capture_check
