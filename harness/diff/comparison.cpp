#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "harness/diff/compare.h"

namespace acreplay::inline diff {
namespace {

// "CMotionTable::DoObjectMotion of RunForward".
std::string call_in_words(const LoggedCall& call, Numbering numbering) {
  std::string text(call.name());
  const std::optional<std::size_t> motion = find_field(call.function, "motion");
  if (!motion || !call.field(*motion)) return text;
  return text + " of " + value_in_words(call.function, *motion, *call.field(*motion), numbering);
}

}  // namespace

std::string_view name_of(Level level) { return kLevelNames[raw(level)]; }

std::optional<Level> find_level(std::string_view name) {
  for (const Level level : {Level::Calls, Level::Behaviour, Level::Cycles}) {
    if (equal_ignoring_case(name, name_of(level))) return level;
  }
  return std::nullopt;
}

std::string_view SideSummary::description() const {
  switch (origin) {
    case Origin::Retail: return "a retail recording";
    case Origin::Reference: return "the reference";
    case Origin::Blessed: return "a blessed run";
    case Origin::Unstated: break;
  }
  if (is_program_output) return "a replay";
  return is_debugger_log ? "a debugger log" : "a trace";
}

const LoggedCall& Divergence::subject() const {
  return kind == Kind::Extra || !expected ? actual->call : expected->call;
}

std::vector<std::string_view> Divergence::field_names() const { return subject().field_names(fields); }

std::string Divergence::signature() const {
  const std::string name(subject().name());
  switch (kind) {
    case Kind::Missing: return "missing " + name;
    case Kind::Extra: return "extra " + name;
    case Kind::Replaced: return std::string(actual->call.name()) + " instead of " + name;
    case Kind::Gap: return (gap_excess > 0 ? "more calls before " : "fewer calls before ") + name;
    case Kind::Changed: break;
  }
  // In a snapshot one fault spreads to many fields, and to others in each scenario. Causes come first in it.
  const bool is_snapshot = subject().function == Function::State || subject().function == Function::Interp;
  std::string text = "changed " + name + ':';
  for (const std::string_view field : field_names()) {
    text.append(text.ends_with(':') ? " " : ",").append(field);
    if (is_snapshot) break;
  }
  return text;
}

std::string Divergence::change_of(std::size_t field, Numbering numbering) const {
  return fmt::format("expected {}, got {}", value_in_words(expected->call, field, numbering),
                     value_in_words(actual->call, field, numbering));
}

std::string Divergence::in_words(Numbering numbering) const {
  const std::string call = call_in_words(subject(), numbering);
  const std::string more = run > 1 ? ", the first of " + counted(run, "call") : "";
  const auto excess = static_cast<std::uint64_t>(std::abs(gap_excess));
  switch (kind) {
    case Kind::Missing: return call + " is missing" + more;
    case Kind::Extra: return call + " is extra" + more;
    case Kind::Replaced: return call_in_words(actual->call, numbering) + " stands in place of " + call;
    case Kind::Gap:
      return fmt::format("{} comes {} {} than the counter says", call, counted(excess, "call"),
                         gap_excess > 0 ? "later" : "sooner");
    case Kind::Changed: break;
  }
  const std::vector<std::size_t> changed = fields_in(fields);
  const std::string_view field = subject().field_name(changed.front());
  return fmt::format("{}: {} {}{}", field == "motion" ? std::string(subject().name()) : call, field,
                     change_of(changed.front(), numbering),
                     changed.size() > 1 ? " (and " + counted(changed.size() - 1, "more field") + ")" : "");
}

void add_rule_uses(std::vector<RuleUse>& total, const std::vector<RuleUse>& uses) {
  for (const RuleUse& use : uses) {
    const auto same = std::ranges::find(total, use.name, &RuleUse::name);
    if (same == total.end()) {
      total.push_back(use);
    } else {
      same->fired += use.fired;
      same->in_view = same->in_view || use.in_view;
    }
  }
}

}  // namespace acreplay::inline diff
