#include "harness/checks/log/log_check.h"

#include <fmt/format.h>

#include <numeric>

#include "decoders/io/input_error.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/log/blind_spots.h"
#include "harness/checks/log/queue_pass.h"
#include "harness/checks/log/table_pass.h"
#include "harness/diff/scope.h"
#include "harness/sources/log/chain_finder.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

constexpr std::uint64_t kStepsPerLine = 40;

// The client that was traced and the dat that is named need not be of one age.
Renumbering renumbering_for(const GameData& data, std::optional<Numbering> of_log) {
  const std::optional<Numbering> of_data = data.dat() ? data.dat()->detected_numbering() : std::nullopt;
  return {.to_2013 = of_log != Numbering::Of2013 && of_data != Numbering::Late,
          .to_late = of_log != Numbering::Late && of_data != Numbering::Of2013};
}

void check_calls(const from_log::LogSection& section, bool uses_sequencer, Findings& findings) {
  const std::vector<from_log::Hit> lines = section.of(from_log::calls_functions(section.traced));
  const from_log::Chains chains = from_log::find_chains(lines, section.traced, uses_sequencer);
  for (const from_log::Chain& chain : chains.found) findings.chain(LogPass::Calls, chain.lines);
  for (const from_log::Miss& miss : chains.misses) findings.differs(LogPass::Calls, miss);
}

std::optional<std::uint32_t> unread_line_before(const LogDifference& difference, const Trace& log) {
  if (difference.leading.empty()) return std::nullopt;
  const auto unread = std::ranges::find_if(log.remarks, [&](const Remark& remark) {
    const bool is_unread = remark.kind != Remark::Kind::Notice || !remark.unknown.empty();
    return is_unread && remark.line > difference.leading.front().line && remark.line < difference.logged.line;
  });
  return unread == log.remarks.end() ? std::nullopt : std::optional(unread->line);
}

}  // namespace

std::string_view name_of(LogPass pass) {
  constexpr std::array<std::string_view, kLogPasses.size()> kNames{"calls", "table", "queue"};
  return kNames[raw(pass)];
}

std::string_view name_of(CannotTellLine reason) {
  constexpr std::array<std::string_view, kCannotTellLineReasons.size()> kNames{
      "no_data", "state_not_shown", "depends_on_the_world", "callees_not_traced", "past_the_budget"};
  return kNames[raw(reason)];
}

Divergence LogDifference::as_divergence() const {
  using Kind = Divergence::Kind;
  Divergence divergence{.kind = !core                               ? Kind::Missing
                                : core->function == logged.function ? Kind::Changed
                                                                    : Kind::Replaced,
                        .expected = PlacedCall{index, logged},
                        .fields = fields};
  if (core) divergence.actual = PlacedCall{index, *core};
  return divergence;
}

std::size_t LogCheck::cannot_tell() const {
  return std::accumulate(cannot_tell_by.begin(), cannot_tell_by.end(), std::size_t{0});
}

LogChecker::LogChecker(GameData data, std::uint64_t steps) : data_(std::move(data)), steps_(steps) {
  if (!data_.is_built_in()) tables_ = std::make_unique<TableCache>(data_.library());
}

LogChecker::~LogChecker() = default;

LogCheck LogChecker::check(const Trace& log, const CompareOptions& options) {
  if (options.object && !log.empty() && !log.has_objects()) {
    throw InputError(log.name, "the log has no guids, so --object cannot pick from it",
                     "leave out --object, or record with `acreplay cdb-script`");
  }
  const std::vector<from_log::LogSection> sections = from_log::sections_of(log, options);
  const std::optional<Numbering> numbering = from_log::numbering_shown(sections);
  LogCheck result{.log = summary_of(log, options),
                  .numbering = numbering.value_or(Numbering::Of2013),
                  .sections = sections.size()};

  Findings findings(log);
  std::optional<TablePass> table_pass;
  if (tables_) {
    result.data = data_.name();
    table_pass.emplace(*tables_, renumbering_for(data_, numbering), steps_ + kStepsPerLine * log.size(), log,
                       findings);
  }
  for (const from_log::LogSection& section : sections) {
    findings.turn_to(section);
    check_calls(section, from_log::may_use_sequencer(log), findings);
    if (table_pass) table_pass->check(section);
    check_queue(section, findings);
  }

  findings.tally(sections, result);
  if (result.first) result.first->unread_line = unread_line_before(*result.first, log);
  if (table_pass) result.steps = table_pass->steps_taken();
  if (result.compared() > 0) result.verdict = result.differing > 0 ? Verdict::Diverged : Verdict::Match;
  result.notes = notes_on_selection(log, options, result);
  result.blind_spots =
      blind_spots_of(sections, table_pass ? table_pass->missing_tables() : std::vector<TableId>(), result);
  return result;
}

std::string LogDifference::in_words(Numbering numbering) const {
  const Function function = logged.function;
  if (!core) return fmt::format("the core does not call {} there", info(function).name);
  if (core->function != function) {
    return fmt::format("the core calls {} first", info(core->function).name);
  }
  std::string text(info(function).name);
  std::string_view separator = ": ";
  for (const std::size_t field : fields_in(fields)) {
    const auto words = [&](const LoggedCall& call) {
      return value_in_words(function, field, call.field(field).value_or(FieldValue()), numbering);
    };
    text += fmt::format("{}{} is {} in the log, {} in the core", separator, field_name(function, field),
                        words(logged), words(*core));
    separator = "; ";
  }
  return text;
}

}  // namespace acreplay::log_check
