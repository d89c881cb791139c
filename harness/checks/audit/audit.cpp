#include "harness/checks/audit/audit.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "harness/checks/capture/findings.h"

namespace acreplay::audit {
namespace {

RuleStatus status_of(sender::Rule rule, const sender::RuleTally& tally, const AuditChoices& choices) {
  if (choices.allowed[raw(rule)]) return RuleStatus::Allowed;
  if (tally.exceptions == 0) return tally.instances > 0 ? RuleStatus::Holds : RuleStatus::NotShown;
  return entry_of(rule).audit_facts->is_habit && !choices.is_strict ? RuleStatus::Warns : RuleStatus::Fails;
}

// "the client breaks a and b, and the server breaks c".
std::string breaches_in_words(const std::vector<RuleResult>& rows) {
  std::string words;
  for (const sender::Side side : catalogue::kSides) {
    std::vector<std::string_view> names;
    for (const RuleResult& row : rows) {
      if (row.side == side) names.push_back(row.rule->name);
    }
    if (!names.empty())
      words +=
          fmt::format("{}the {} breaks {}", words.empty() ? "" : ", and ", name_of(side), join_words(names));
  }
  return words;
}

}  // namespace

std::string_view RuleResult::known_of_ace() const {
  return tally->exceptions_of_ace > 0 && !rule->departures.empty() ? rule->departures.front().how : "";
}

std::vector<RuleResult> Audit::rows() const {
  std::vector<RuleResult> rows;
  for (const sender::Side side : catalogue::kSides) {
    for (std::uint8_t index = 0; index < sender::kRuleCount && choices.side.value_or(side) == side; ++index) {
      const sender::Rule rule{index};
      const sender::RuleTally& tally = tallies[raw(side)][rule];
      if (entry_of(rule).audit_facts->binds(side))
        rows.push_back({&entry_of(rule), side, &tally, status_of(rule, tally, choices)});
    }
  }
  return rows;
}

std::vector<RuleResult> Audit::rows(RuleStatus status) const {
  std::vector<RuleResult> chosen = rows();
  std::erase_if(chosen, [&](const RuleResult& row) { return row.status != status; });
  std::ranges::stable_sort(
      chosen, {}, [](const RuleResult& row) { return row.tally->first ? row.tally->first->frame : 0; });
  return chosen;
}

bool Audit::shows_motion(sender::Side side) const {
  return std::ranges::any_of(rows(), [&](const RuleResult& row) {
    // These two count any message at all.
    const bool is_of_motion = row.rule != &entry_of(sender::Rule::ActionOrder) &&
                              row.rule != &entry_of(sender::Rule::WrongDirection);
    return row.side == side && row.status != RuleStatus::Allowed &&
           (row.tally->exceptions > 0 || (is_of_motion && row.tally->instances > 0));
  });
}

std::uint64_t Audit::judged() const {
  if (!shows_motion(sender::Side::Client) && !shows_motion(sender::Side::Server)) return 0;
  std::uint64_t instances = 0;
  for (const RuleResult& row : rows())
    instances += row.status == RuleStatus::Allowed ? 0 : row.tally->instances;
  return instances;
}

std::string Audit::summary() const {
  const std::vector<RuleResult> failing = rows(RuleStatus::Fails), warning = rows(RuleStatus::Warns);
  if (!failing.empty())
    return breaches_in_words(failing) +
           (warning.empty() ? "" : "; also " + counted(warning.size(), "warning"));
  if (judged() == 0) return "it holds no motion to judge";
  if (!warning.empty())
    return "nothing fails the audit, but there are warnings: " + breaches_in_words(warning);
  const bool allows_some = std::ranges::any_of(
      rows(RuleStatus::Allowed), [](const RuleResult& row) { return row.tally->exceptions > 0; });
  return fmt::format("no {}rule is broken in {}", allows_some ? "other " : "", counted(judged(), "instance"));
}

std::string Audit::senders() const {
  return choices.side ? fmt::format("the {}'s messages", name_of(*choices.side))
                      : "the client's and the server's messages";
}

std::string Audit::why_inconclusive() const {
  if (judged() > 0 || damage.snap_length_hides_much()) return {};
  if (visits == 0) return "nobody enters the world; record while a character is playing";
  if (choices.allowed.count() == sender::kRuleCount) return "--allow names every rule";
  return fmt::format("there is no movement in {}; record again while you walk and jump", senders());
}

std::vector<Note> Audit::notes() const {
  using enum Note::Kind;
  std::vector<Note> notes;
  for (const PassedOver& file : unread) capture_check::note_unread(file, notes);
  if (without_player > 0)
    notes.push_back({CannotTell, "the rules that need to know the player", without_player, "visit"});
  for (const RuleResult& row : rows(RuleStatus::Allowed)) {
    if (row.tally->exceptions > 0)
      add_note(notes,
               {LeftOut, fmt::format("the rule {}, which is broken, but which --allow names", row.rule->name),
                row.tally->exceptions, "exception"});
  }
  if (choices.side) {
    notes.push_back({LeftOut, fmt::format("the {}, as --side says",
                                          choices.side == sender::Side::Client ? "server" : "client")});
  }
  damage.add_notes(notes);
  if (by_vote > 0) notes.push_back({Assumed, capture_check::kPlayerByVote, by_vote, "visit"});
  return notes;
}

}  // namespace acreplay::audit
