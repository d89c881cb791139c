#include "harness/checks/audit/suspects.h"

namespace acreplay::audit {
namespace {

// A difference in keys is put down to a breach by one of its own messages. One in movement rests on many
// positions, so there it takes a client that breaks a must, and the built-in core, which retail agrees with.
bool explains_first_difference(const RuleResult& row, const capture_check::Findings& found,
                               bool tests_a_port) {
  if (found.differences.empty())
    return found.differing() > 0 && !tests_a_port && row.side == sender::Side::Client &&
           row.status == RuleStatus::Fails;
  const capture_check::EvidenceDifference& first = found.differences.front();
  const sender::Breach& breach = *row.tally->first;
  const auto has = [&](std::uint32_t frame) { return std::ranges::binary_search(row.tally->frames, frame); };
  const auto is_among = [&](std::initializer_list<sender::Rule> rules) {
    return std::ranges::count(rules, row.rule, [](sender::Rule rule) { return &entry_of(rule); }) > 0;
  };
  using enum sender::Rule;
  if (breach.capture != first.capture || breach.visit != first.visit.number) return false;
  if (is_among({RawCommand, RawHoldKey, RawSpeed})) return has(first.question.keys_frame);
  return has(first.question.frame) && (first.question.kind == capture_check::EvidenceKind::Jump
                                           ? is_among({JumpRange, JumpAxes, EchoRunRate})
                                           : is_among({EchoKeys, StateCommand, ActionForward, RunBackwards}));
}

}  // namespace

void name_suspects(capture_check::CaptureCheck& check, const InputFile& file,
                   const capture_check::CaptureCheckOptions& options) {
  const capture_check::Findings& found = check.total;
  if (found.differing() + found.unusable + found.impossible == 0) return;
  const Audit audit = audit_captures(file, {.client = options.client, .progress = options.progress});
  for (const RuleStatus status : {RuleStatus::Fails, RuleStatus::Warns}) {
    for (const RuleResult& row : audit.rows(status)) {
      const bool explains =
          check.suspect() == nullptr && explains_first_difference(row, found, options.port != nullptr);
      if (explains || status == RuleStatus::Fails)
        check.breaches.push_back({row.rule, row.side, *row.tally->first, row.tally->exceptions, explains});
    }
  }
}

}  // namespace acreplay::audit
