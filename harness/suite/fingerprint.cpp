#include "harness/suite/fingerprint.h"

#include <fmt/core.h>

#include <cmath>

#include "decoders/trace/call_text.h"
#include "harness/diff/alignment.h"
#include "harness/diff/tolerance.h"
#include "harness/suite/hash.h"

namespace acreplay {
namespace {

// Floats keep three digits, and none below the tolerance, so that other machines give the same text.
std::string rough_call(const LoggedCall& call, FieldMask fields) {
  std::string text(info(call.function).name);
  for (const std::size_t field : fields_in(fields & call.known_fields())) {
    const FieldValue value = *call.field(field);
    if (!is_float_field(call.function, field)) {
      text += fmt::format(" {:x}", value.bits);
    } else {
      text += fmt::format(" {:.3g}", std::abs(value.as_float()) < kAbsoluteTolerance ? 0 : value.as_float());
    }
  }
  return text + ';';
}

// Of a call with no partner, only the integers count: they say which call it is.
std::string rough_call(const LoggedCall& call) {
  FieldMask fields = call.known_fields();
  for (const std::size_t field : fields_in(fields)) {
    if (is_float_field(call.function, field)) fields &= ~field_bit(field);
  }
  return rough_call(call, fields);
}

std::string first_of(const Divergence& first) {
  std::string text = fmt::format("{} {} ", first.signature(), first.agreed);
  for (const std::optional<PlacedCall>& side : {first.expected, first.actual}) {
    if (side) text += first.fields != 0 ? rough_call(side->call, first.fields) : rough_call(side->call);
  }
  return text;
}

std::string differences_in(const Alignment& alignment, Region region) {
  std::string text = fmt::format("@{} -{} ", region.a, region.a_size());
  for (std::uint32_t b = region.b; b < region.b_end; ++b) text += rough_call(alignment.actual.call(b));
  for (const MatchRun& pairs : changed_pairs(alignment, region)) {
    for (std::uint32_t i = 0; i < pairs.length; ++i) {
      const LoggedCall actual = alignment.actual.call(pairs.b + i);
      const FieldMask fields = differing_fields(alignment.expected.call(pairs.a + i), actual);
      text += rough_call(actual, fields & ~alignment.left_out.of(actual.function));
    }
  }
  return text;
}

struct CheckMarks {
  std::string first, rest;
};

CheckMarks marks_of(const NoTrace& failure) { return {failure.cause, failure.cause}; }

CheckMarks marks_of(const Comparison& comparison) {
  if (!comparison.first) return {};
  CheckMarks marks{first_of(*comparison.first), std::to_string(comparison.edits)};
  if (!comparison.alignment) return marks;
  for (const Stretch& stretch : comparison.alignment->stretches) {
    if (stretch.kind == Stretch::Kind::Differing)
      marks.rest += differences_in(*comparison.alignment, stretch.region);
  }
  return marks;
}

CheckMarks marks_of(const TraceCheck& check) { return marks_of(check.comparison); }
CheckMarks marks_of(const LogInCapture& check) { return marks_of(check.comparison); }

CheckMarks marks_of(const ExpectationReport& report) {
  CheckMarks marks;
  for (const UnmetExpectation& unmet : report.unmet) {
    marks.rest += unmet.text + (unmet.call ? rough_call(*unmet.call) : unmet.found);
    if (marks.first.empty()) marks.first = marks.rest;
  }
  return marks;
}

CheckMarks marks_of(const CaptureCheck& check) {
  CheckMarks marks{check.total.port_failure ? check.total.port_failure->signature() : ""};
  for (const EvidenceDifference& each : check.total.differences) {
    marks.rest +=
        fmt::format("{} {}", each.question.frame, each.actual ? rough_call(*each.actual, each.fields) : "");
    if (marks.first.empty()) marks.first = marks.rest;
  }
  if (check.total.differing() > 0) marks.rest += std::to_string(check.total.differing());
  return marks;
}

CheckMarks marks_of(const LogCheck& check) {
  if (!check.first) return {};
  return {first_of(check.first->as_divergence()) + std::to_string(check.first->index),
          std::to_string(check.differing)};
}

}  // namespace

std::string fingerprint_of(const CaseRun& run, const CaseCheck& deciding) {
  CheckMarks whole;
  for (const CaseCheck& check : run.checks) {
    const CheckMarks marks = std::visit([](const auto& each) { return marks_of(each); }, check);
    if (&check == &deciding) whole.first = marks.first;
    whole.rest += marks.rest;
  }
  return hash_of(whole.first).substr(0, 8) + '-' + hash_of(whole.rest).substr(0, 8);
}

}  // namespace acreplay
