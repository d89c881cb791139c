// `audit CAPTURE`: would retail have sent this? It judges a capture's senders, with no core, port or game
// data. docs/audit.md is its manual.
#pragma once

#include <bitset>

#include "harness/checks/capture/capture_reading.h"
#include "harness/checks/sender/sender_rules.h"

namespace acreplay::audit {

// What the user asks of an audit. It changes no count.
struct AuditChoices {
  std::optional<sender::Side> side;  // By default both.
  std::bitset<sender::kRuleCount> allowed;
  bool is_strict = false;  // A broken habit fails too.
};

struct AuditOptions {
  std::optional<std::string> client;  // By default every client's visits are judged.
  AuditChoices choices;
  Warn warn = ignore_warning;
  Progress progress;
};

enum class RuleStatus : std::uint8_t { Fails, Warns, Allowed, Holds, NotShown };
inline constexpr std::array<std::string_view, 5> kRuleStatusNames{"fails", "warns", "allowed", "holds",
                                                                  "not_shown"};

// One rule, for one side.
struct RuleResult {
  const catalogue::RetailRule* rule;
  sender::Side side;
  const sender::RuleTally* tally;  // The audit's.
  RuleStatus status;

  // How ACE is known to break it, if ACE is who did.
  std::string_view known_of_ace() const;
};

struct Audit {
  std::string name;
  AuditChoices choices;
  std::array<sender::Tallies, 2> tallies;  // By side.

  std::uint64_t captures = 0, visits = 0, without_player = 0, by_vote = 0, of_ace = 0;
  capture_check::CaptureDamage damage;
  std::vector<PassedOver> unread;

  // Of the sides that were asked for, in the catalogue's order.
  std::vector<RuleResult> rows() const;
  // Those of one standing. The broken ones are sorted by their first frames.
  std::vector<RuleResult> rows(RuleStatus status) const;

  bool shows_motion(sender::Side side) const;  // False too for a side that was not asked for.
  std::uint64_t judged() const;  // Instances of the rules that are not allowed. 0 if there is no motion.
  std::string summary() const;   // "the client breaks jump-range", "no rule is broken; ...".
  std::string senders() const;   // "the client and the server".
  std::string why_inconclusive() const;
  std::vector<Note> notes() const;
};

// Of a capture, or of a folder or archive of them. Throws InputError if not one can be read.
Audit audit_captures(const InputFile& file, const AuditOptions& options = {});
Audit audit_capture(const Capture& capture, const AuditOptions& options = {});

}  // namespace acreplay::audit
