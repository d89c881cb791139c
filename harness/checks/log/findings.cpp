#include "harness/checks/log/findings.h"

#include <algorithm>

#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

CannotTellLine why_cannot_tell(Function function, bool has_data) {
  if (from_log::kTableWork.has(function))
    return has_data ? CannotTellLine::StateNotShown : CannotTellLine::NoData;
  if (from_log::kWholeStateEntries.has(function)) return CannotTellLine::CalleesNotTraced;
  const bool is_sequence_flush = function == Function::CSequence_remove_all_link_animations;
  return from_log::kQueueFunctions.has(function) || is_sequence_flush ? CannotTellLine::StateNotShown
                                                                      : CannotTellLine::DependsOnWorld;
}

// The other passes' lines that may stand before a call of this pass. This decides no verdict, only its line.
FunctionSet lines_that_may_precede(Function call, LogPass pass) {
  if (pass != LogPass::Calls || from_log::kTableEntries.has(call)) return {};
  if (call == Function::MotionTableManager_add_to_queue) return from_log::kTableWork;
  if (call == Function::CMotionInterp_add_to_queue) return from_log::kTableWork | from_log::kTruncation;
  return from_log::kTableWork | from_log::kTruncation | from_log::kCompletion |
         FunctionSet{Function::CSequence_remove_all_link_animations};
}

// With only the fields that the log's lines have, so that the two read alike.
LoggedCall unpacked(const from_log::Hit& hit, const LoggedCall& beside) {
  LoggedCall call{.function = hit.function};
  if (hit.object != ObjectId::None) call.object = hit.object;
  if (hit.object == beside.object.value_or(ObjectId::None)) call.tick = beside.tick;
  for (std::size_t place = 0; place < from_log::Hit::kMostFields; ++place) {
    const std::optional<FieldValue> value = hit.field(place);
    if (value && (!hit.is(beside.function) || beside.field(place))) call.set(place, *value);
  }
  return call;
}

}  // namespace

void Findings::chain(LogPass pass, from_log::Hits lines) {
  if (lines.empty()) return;
  marks_[lines.front().index].is_input = true;
  compared(pass, lines.subspan(1));
}

void Findings::compared(LogPass pass, from_log::Hits lines) {
  for (const from_log::Hit& line : lines) {
    Mark& mark = marks_[line.index];
    mark.compared_by = (mark.compared_by | 1U << raw(pass)) & 7U;
  }
}

void Findings::past_budget(from_log::Hits lines) {
  ++requests_past_budget_;
  for (const from_log::Hit& line : lines) marks_[line.index].is_past_budget = true;
}

// A pass sees that a call is missing only at its own next line. It was due before that.
const from_log::Hit& Findings::place_of(LogPass pass, const from_log::Miss& miss) const {
  if (!miss.core || miss.agreed.empty()) return miss.line();
  const FunctionSet nested = lines_that_may_precede(miss.core->function, pass);
  auto line = std::ranges::upper_bound(section_, miss.agreed.back().index, {}, &from_log::Hit::index);
  while (line->index < miss.line().index && nested.has(line->function)) ++line;
  return *line;
}

void Findings::differs(LogPass pass, const from_log::Miss& miss) {
  const from_log::Hit& line = place_of(pass, miss);
  chain(pass, miss.agreed);
  compared(pass, {&line, 1});
  marks_[line.index].differs = true;
  if (first_ && first_->index <= line.index) return;

  first_ = LogDifference{.pass = pass,
                         .index = line.index,
                         .logged = log_[line.index],
                         .fields = line.index == miss.line().index ? miss.fields : 0};
  if (miss.core) first_->core = unpacked(*miss.core, first_->logged);
  for (const from_log::Hit& agreed : miss.agreed) first_->leading.push_back(log_[agreed.index]);
}

void Findings::tally(std::span<const from_log::LogSection> sections, LogCheck& result) const {
  result.first = first_;
  result.requests_past_budget = requests_past_budget_;
  for (const from_log::LogSection& section : sections) {
    result.log.selected += section.hits.size();
    for (const from_log::Hit& line : section.hits) {
      const Mark mark = marks_[line.index];
      for (const LogPass pass : kLogPasses)
        result.compared_by[raw(pass)] += mark.compared_by >> raw(pass) & 1U;
      if (mark.differs) {
        ++result.differing;
        result.differing_lines.push_back(log_.entries()[line.index].line);
      } else if (mark.compared_by != 0) {
        ++result.matched;
      } else if (mark.is_input) {
        ++result.inputs;
      } else {
        const CannotTellLine reason = why_cannot_tell(line.function, result.data.has_value());
        ++result.cannot_tell_by[raw(mark.is_past_budget ? CannotTellLine::PastBudget : reason)];
      }
    }
  }
}

}  // namespace acreplay::log_check
