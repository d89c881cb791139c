#include "reports/check/excerpt.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "decoders/trace/call_text.h"
#include "harness/diff/alignment.h"
#include "harness/diff/tolerance.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {
namespace {

constexpr std::uint32_t kExcerptContext = 10;
constexpr std::size_t kMostExcerptRows = 160;
constexpr std::size_t kMostChartObjects = 3;
constexpr std::size_t kMostChartEntries = 400;

class ExcerptRows {
 public:
  ExcerptRows(const Alignment& alignment, Numbering numbering)
      : alignment_(&alignment), numbering_(numbering) {
    for (const AlignedSpan& span : alignment.spans) {
      if (span.kind == AlignedSpan::Kind::Equal) add_equal(span.region);
      if (span.kind == AlignedSpan::Kind::Differing) add_differing(span);
    }
  }

  Json rows = Json::array();
  bool is_cut = false;

 private:
  bool is_full() const { return rows.size() >= kMostExcerptRows; }

  Json cell(const LoggedCall& call) const {
    std::string text(call.name());
    for (const std::size_t field : fields_in(call.known_fields())) {
      text += fmt::format(" {}={}", call.field_name(field), value_in_words(call, field, numbering_));
    }
    return {{"line", call.line}, {"text", text}};
  }

  Json pair_row(std::uint32_t a, std::uint32_t b) const {
    return {{"expected", cell(alignment_->expected.call(a))}, {"actual", cell(alignment_->actual.call(b))}};
  }

  void add_equal(Region region) {
    const std::uint32_t head = region.a == 0 ? 0 : kExcerptContext;
    for (std::uint32_t i = 0; i < region.a_size() && !is_full(); ++i) {
      if (i == head && region.a_size() > head + kExcerptContext + 1) {
        rows.push_back({{"omitted", region.a_size() - head - kExcerptContext}});
        i = region.a_size() - kExcerptContext;
      }
      rows.push_back(pair_row(region.a + i, region.b + i));
      rows.back()["equal"] = true;
    }
  }

  Json differing_row(const AlignedRow& places) const {
    if (!places.actual) return {{"expected", cell(alignment_->expected.call(*places.expected))}};
    const LoggedCall actual = alignment_->actual.call(*places.actual);
    if (!places.expected) return {{"actual", cell(actual)}};
    const FieldMask fields = differing_fields(alignment_->expected.call(*places.expected), actual);
    Json row = pair_row(*places.expected, *places.actual);
    row["fields"] = actual.field_names(fields & ~alignment_->left_out.of(actual.function));
    return row;
  }

  void add_differing(const AlignedSpan& span) {
    for (const AlignedRow& places : rows_of(*alignment_, span)) {
      is_cut = is_full();
      if (is_cut) return;
      rows.push_back(differing_row(places));
    }
  }

  const Alignment* alignment_;
  Numbering numbering_;
};

// The function that tells best what a trace's objects play, among those that it has.
std::optional<Function> telling_function(const Trace& trace) {
  for (const Function function :
       {Function::CMotionTable_GetObjectSequence, Function::AnimationSequencer_SetCycle,
        Function::CPhysicsObj_DoInterpretedMotion, Function::MotionTableManager_add_to_queue,
        Function::State}) {
    if (trace.occurring().has(function)) return function;
  }
  return std::nullopt;
}

std::uint32_t last_tick_of(const Trace& trace) { return trace.empty() ? 0 : trace.entries().back().tick; }

// A held motion is a bar that lasts until the next; any other is a mark.
Json chart_side(const Trace& trace, std::uint32_t object, Numbering numbering) {
  Json cycles = Json::array(), marks = Json::array();
  const std::optional<Function> function = telling_function(trace);
  std::size_t end = trace.has_ticks() ? last_tick_of(trace) + 1 : trace.size();
  std::optional<FieldValue> style;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    if (trace.function(i) != function || (trace.has_objects() && trace.entries()[i].object != object))
      continue;
    const std::size_t field = *find_field(*function, function == Function::State ? "substate" : "motion");
    const std::optional<FieldValue> value = trace[i].field(field);
    if (!value || (is_style(Motion{value->bits}) && std::exchange(style, value) == value)) continue;
    const std::size_t at = trace.has_ticks() ? trace.entries()[i].tick : i;
    if (cycles.size() + marks.size() >= kMostChartEntries) {
      end = at;
      break;
    }
    const std::string name = value_in_words(*function, field, *value, numbering);
    const bool is_held = is_substate(Motion{value->bits}) && !is_modifier(Motion{value->bits});
    if (is_held && !cycles.empty() && cycles.back()[0] == at) cycles.erase(cycles.size() - 1);
    if (!is_held || cycles.empty() || cycles.back()[1] != name)
      (is_held ? cycles : marks).push_back(Json::array({at, name}));
  }
  return {{"by_tick", trace.has_ticks()},
          {"calls", trace.size()},
          {"end", end},
          {"cycles", cycles},
          {"marks", marks}};
}

// The object that diverged comes first.
std::vector<std::uint32_t> chart_objects(const Divergence& first, const Trace& expected,
                                         const Trace& actual) {
  std::vector<std::uint32_t> objects;
  const auto add = [&](std::uint32_t object) {
    if (objects.size() < kMostChartObjects && std::ranges::count(objects, object) == 0)
      objects.push_back(object);
  };
  if (first.subject().object) add(raw(*first.subject().object));
  for (const Trace::Entry& entry : (actual.has_objects() ? actual : expected).entries()) add(entry.object);
  return objects;
}

}  // namespace

std::string excerpt_json(const Comparison& comparison, const Trace& expected, const Trace& actual,
                         Numbering numbering) {
  const Divergence& first = comparison.first.value();
  Json excerpt = {{"rows", Json::array()}, {"objects", Json::array()}};
  if (comparison.alignment) {
    ExcerptRows rows(*comparison.alignment, numbering);
    excerpt["rows"] = std::move(rows.rows);
    excerpt["cut"] = rows.is_cut;
  }
  excerpt["ticks"] = std::max(last_tick_of(expected), last_tick_of(actual)) + 1;
  for (const std::optional<PlacedCall>& side : {first.expected, first.actual}) {
    if (side && side->call.tick)
      excerpt["tick"] = std::min(*side->call.tick, excerpt.value("tick", UINT32_MAX));
  }
  for (const std::uint32_t object : chart_objects(first, expected, actual)) {
    excerpt["objects"].push_back({{"id", fmt::format("{:08x}", object)},
                                  {"expected", chart_side(expected, object, numbering)},
                                  {"actual", chart_side(actual, object, numbering)}});
  }
  return json_line(excerpt);
}

}  // namespace acreplay::check_report
