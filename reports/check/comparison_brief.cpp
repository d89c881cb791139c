#include <fmt/format.h>

#include "decoders/io/text.h"
#include "reports/check/call_line.h"
#include "reports/check/details.h"
#include "reports/check/game_words.h"

namespace acreplay::check_report {
namespace {

// With no scenario at hand, the last request that the trace shows for the object, in the same tick.
std::string last_request_row(const Trace& trace, const Divergence& first, Numbering numbering,
                             const TerminalStyle& style) {
  using enum Function;
  constexpr FunctionSet kRequests{CMotionInterp_DoMotion,     CMotionInterp_StopMotion,
                                  CMotionInterp_set_hold_run, CMotionInterp_move_to_interpreted_state,
                                  CMotionInterp_charge_jump,  CMotionInterp_jump,
                                  MoveToManager_MoveToObject, MoveToManager_MoveToPosition,
                                  MoveToManager_TurnToObject, MoveToManager_TurnToHeading};
  constexpr std::size_t kFarthestBack = 200;
  if (!first.expected) return "";
  const LoggedCall& subject = first.subject();
  const std::size_t end = std::min(first.expected->index, trace.size());
  for (std::size_t at = end; at > end - std::min(end, kFarthestBack); --at) {
    if (!kRequests.has(trace.function(at - 1))) continue;
    const LoggedCall request = trace[at - 1];
    if (request.object != subject.object || request.tick != subject.tick) continue;
    const CallLine::Form form{.hidden = field_bit(kObjectField) | field_bit(kTickField),
                              .most_columns = style.text_columns() - 12,
                              .numbering = numbering,
                              .is_in_words = true};
    return labelled_row(
        "input", fmt::format("line {}: {}", request.line, CallLine(request, form).text({}, Tone::Faint)));
  }
  return "";
}

std::string when_and_who(const LoggedCall& call) {
  return (call.tick ? fmt::format("tick {}, ", *call.tick) : "") +
         (call.object ? fmt::format("object {:08x}, ", raw(*call.object)) : "");
}

}  // namespace

Brief comparison_brief(const Comparison& comparison, const Explanation& explanation,
                       const TerminalStyle& style) {
  Brief brief{.amount = counted(comparison.compared, "call")};
  if (comparison.level != Level::Calls)
    brief.remark = fmt::format(", at the level of {}", name_of(comparison.level));
  if (!comparison.first) return brief;
  const Divergence& first = *comparison.first;
  const LoggedCall& placed = first.subject().object || !first.actual ? first.subject() : first.actual->call;
  brief.headline = in_game_words(first, who_makes(placed), explanation.numbering);
  brief.rows = input_rows(explanation, style) +
               style.prose_row("where", when_and_who(placed) + places_of_both(comparison)) +
               both_sides_rows(first, explanation.numbering, style);
  if (!first.actual) brief.last_rows = style.prose_row("hint", explanation.hint);
  return brief;
}

Brief brief_of(const checks::TraceCheck& check, const TerminalStyle& style) {
  Brief brief = comparison_brief(check.comparison, check.explanation, style);
  if (check.comparison.first && check.expected && check.explanation.inputs.empty())
    brief.rows.insert(
        0, last_request_row(*check.expected, *check.comparison.first, check.explanation.numbering, style));
  return brief;
}

}  // namespace acreplay::check_report
