#include "harness/checks/marks.h"

#include <fmt/format.h>

#include <cmath>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "harness/diff/alignment.h"
#include "harness/diff/tolerance.h"

namespace acreplay::checks {
namespace {

// Floats keep three digits, and none below the tolerance, so that other machines give the same text.
std::string rough_call(const LoggedCall& call, FieldMask fields) {
  std::string text(call.name());
  for (const std::size_t field : fields_in(fields & call.known_fields())) {
    const FieldValue value = *call.field(field);
    if (const OwnLayout::Field* own = own_field(call.own.get(), field);
        own && own->type == OwnLayout::Type::Text) {
      text += ' ' + value_text(call, field);
    } else if (!is_float_field(call.function, call.own.get(), field)) {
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
    if (is_float_field(call.function, call.own.get(), field)) fields &= ~field_bit(field);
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

// Three digits do not tell 100.1 from 100.4.
std::string finer_floats(const LoggedCall& call, FieldMask fields) {
  std::string text;
  for (const std::size_t field : fields_in(fields & call.known_fields())) {
    if (is_float_field(call.function, call.own.get(), field))
      text += fmt::format("{:.6g} ", std::round(double{call.field(field)->as_float()} * 100) / 100 + 0.0);
  }
  return text;
}

std::string detail_of(const Divergence& first) {
  if (!first.actual || first.kind == Divergence::Kind::Missing) return "";
  return finer_floats(first.actual->call, first.fields != 0 ? first.fields : ~FieldMask{0});
}

// The last few lines that are no frame of a stack, less each word that may be a path, an address or a time.
std::string gist_of(std::string_view errors) {
  constexpr std::size_t kLines = 3;
  std::vector<std::string_view> lines = split(errors, '\n');
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty() || is_blank(line.front()); });
  std::string gist;
  for (std::string_view line : std::span(lines).last(std::min(lines.size(), kLines))) {
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      if (word.find_first_of("0123456789/\\") == std::string_view::npos) gist.append(word).push_back(' ');
    }
  }
  return gist;
}

MarkTexts own_marks(const PortFailure& failure) {
  using Kind = PortFailure::Kind;
  // Marks that users hold for a port that does not start call it a crash.
  const bool has_ended = failure.kind == Kind::Crashed || failure.kind == Kind::NeverStarted;
  const std::string cause = PortFailure{has_ended ? Kind::Crashed : failure.kind}.signature();
  std::string detail;
  if (has_ended) detail = fmt::format("{} {} {}", failure.what, failure.calls, gist_of(failure.errors));
  if (failure.kind == Kind::Garbled) detail = failure.what.substr(failure.what.find(": ") + 1);
  if (failure.kind == Kind::Hung) detail = std::to_string(failure.calls);
  return {cause, cause, detail};
}

MarkTexts own_marks(const Comparison& comparison) {
  if (!comparison.first) return {};
  MarkTexts marks{first_of(*comparison.first), std::to_string(comparison.edits),
                  detail_of(*comparison.first)};
  if (!comparison.alignment) return marks;
  for (const AlignedSpan& span : comparison.alignment->spans) {
    if (span.kind == AlignedSpan::Kind::Differing)
      marks.rest += differences_in(*comparison.alignment, span.region);
  }
  return marks;
}

MarkTexts own_marks(const expect::ExpectationReport& report) {
  MarkTexts marks;
  for (const expect::UnmetExpectation& unmet : report.unmet) {
    marks.rest += unmet.text + (unmet.call ? rough_call(*unmet.call) : unmet.found);
    if (marks.first.empty()) marks.first = marks.rest;
    if (unmet.call) marks.detail += unmet.fields == 0 ? unmet.found : "";
    if (unmet.call) marks.detail += finer_floats(*unmet.call, unmet.tested_fields);
  }
  return marks;
}

MarkTexts own_marks(const movement::MovementFindings& found) {
  MarkTexts marks;
  const auto add = [&](const std::string& difference, const std::string& detail) {
    if (marks.first.empty()) marks.first = difference;
    marks.rest += difference;
    marks.detail += detail;
  };
  for (const movement::Group group : found.differing_groups()) {
    const movement::GroupFindings& own = found.groups[raw(group)];
    const paths::Pose nearest = own.first_miss->nearest.value_or(paths::Pose());
    const auto rough = [](double value) { return std::round(value * 100) / 100 + 0.0; };
    add(fmt::format("group {} {} {};", raw(group), own.on_path, own.first_miss->instance.last_frame),
        fmt::format("{} {} {} {};", rough(nearest.position.x), rough(nearest.position.y),
                    rough(nearest.position.z), rough(nearest.heading)));
  }
  for (const movement::Pace pace : found.differing_paces())
    add(fmt::format("pace {};", raw(pace)),
        fmt::format("{:.2f};", paths::median_of(found.paces[raw(pace)].paces)));
  return marks;
}

MarkTexts own_marks(const capture_check::CaptureCheck& check) {
  const capture_check::Findings& found = check.total;
  MarkTexts marks = found.port_failure ? own_marks(*found.port_failure) : MarkTexts();
  marks.rest.clear();
  for (const capture_check::EvidenceDifference& each : found.differences) {
    marks.rest +=
        fmt::format("{} {}", each.question.frame, each.actual ? rough_call(*each.actual, each.fields) : "");
    if (!marks.first.empty()) continue;
    marks.first = marks.rest;
    if (each.actual) marks.detail = finer_floats(*each.actual, each.fields);
  }
  if (found.differing_in_keys() > 0) marks.rest += std::to_string(found.differing_in_keys());

  // The marks of version 0.1.0 know nothing of movement, so beside another failure it goes in the last part.
  MarkTexts moved = own_marks(found.movement);
  for (const capture_check::GroundMiss& miss : found.ground.misses) {
    moved.rest += fmt::format("ground {};", miss.frame);
    if (moved.first.empty()) moved.first = moved.rest;
  }
  if (marks.first.empty()) return moved;
  marks.detail += moved.rest + moved.detail;
  return marks;
}

MarkTexts own_marks(const log_check::LogCheck& check) {
  if (!check.first) return {};
  const Divergence first = check.first->as_divergence();
  return {first_of(first) + std::to_string(check.first->index), std::to_string(check.differing),
          detail_of(first)};
}

// A new recording of the same sender has other frames and counts, so only the rules count.
MarkTexts own_marks(const audit::Audit& audit) {
  MarkTexts marks;
  for (const audit::RuleResult& row : audit.rows()) {
    if (row.status != audit::RuleStatus::Fails) continue;
    marks.rest += fmt::format("{} {};", name_of(row.side), row.rule->name);
    if (marks.first.empty()) marks.first = marks.rest;
  }
  return marks;
}

// A row is known by its name, and an end to a centimetre.
MarkTexts own_marks(const transitions::TableCheck& check) {
  MarkTexts marks;
  for (const transitions::RowDifference& each : check.differences) {
    marks.rest += fmt::format("{} {};", each.row.name, each.columns.to_ulong());
    if (marks.first.empty()) marks.first = marks.rest;
    if (!each.actual) continue;
    for (std::size_t column = 0; column < each.actual->numbers.size(); ++column) {
      if (each.columns[column])
        marks.detail += fmt::format("{} ", std::round(each.actual->numbers[column].value_or(0) * 100) + 0.0);
    }
  }
  if (check.differing > 0) marks.rest += std::to_string(check.differing);
  return marks;
}

MarkTexts own_marks(const TraceCheck& check) { return own_marks(check.comparison); }
MarkTexts own_marks(const log_in_capture::LogInCapture& check) { return own_marks(check.comparison); }
MarkTexts own_marks(std::monostate /*skipped*/) { return {}; }

}  // namespace

MarkTexts mark_texts_of(const Outcome& outcome) {
  // A port may fail on one visit of a capture, and differ on another.
  if (outcome.failure && !std::holds_alternative<capture_check::CaptureCheck>(outcome.details))
    return own_marks(*outcome.failure);
  return std::visit([](const auto& details) { return own_marks(details); }, outcome.details);
}

}  // namespace acreplay::checks
