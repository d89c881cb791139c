#include "harness/sources/log/log_sections.h"

#include <algorithm>
#include <iterator>

namespace acreplay::from_log {
namespace {

Hit hit_at(const Trace& log, std::size_t index, const FieldSet& ignored) {
  const Trace::Entry& entry = log.entries()[index];
  const Trace::Shape& shape = log.shapes()[entry.shape];
  const FieldMask known = shape.fields & ~ignored.of(shape.function);
  Hit hit{.function = shape.function, .index = static_cast<std::uint32_t>(index)};
  if ((known & field_bit(kObjectField)) != 0) hit.object = ObjectId{entry.object};
  const std::span<const std::uint32_t> bits = log.field_bits(entry.shape);
  for (std::size_t place = 0; place < std::min(bits.size(), Hit::kMostFields); ++place) {
    if ((known & field_bit(place)) != 0) hit.set(place, {bits[place]});
  }
  return hit;
}

// The calls from `begin` up to `end`, which one script recorded in one go.
struct Recording {
  std::size_t begin = 0, end = 0;
  std::vector<std::size_t> gaps;  // The first call after each gap.
};

std::vector<Recording> recordings_of(const Trace& log) {
  std::vector<Recording> recordings{{.end = log.size()}};
  for (const CounterBreak& gap : log.counter_breaks()) {
    if (gap.lost) {
      recordings.back().gaps.push_back(gap.next_call);
    } else {
      recordings.back().end = gap.next_call;
      recordings.push_back({gap.next_call, log.size()});
    }
  }
  return recordings;
}

// One file may hold the recordings of several scripts, and what it says of itself then fits none for sure.
FunctionSet traced_in(const Trace& log, const Recording& recording, const Traced& stated) {
  FunctionSet occurring;
  for (std::size_t index = recording.begin; index < recording.end; ++index)
    occurring.add(log.function(index));
  const bool is_whole_file = recording.end - recording.begin == log.size();
  const bool holds = is_whole_file || stated.by == TracedBy::Option || stated.by == TracedBy::WholeRun;
  return holds ? occurring | stated.functions : occurring;
}

}  // namespace

std::optional<std::uint32_t> Hit::integer(std::string_view name) const {
  const std::optional<std::size_t> place = info(function).find_field(name);
  const std::optional<FieldValue> value = place ? field(*place) : std::nullopt;
  return value ? std::optional(value->bits) : std::nullopt;
}

std::optional<float> Hit::real(std::string_view name) const {
  const std::optional<std::uint32_t> bits = integer(name);
  return bits ? std::optional(FieldValue{*bits}.as_float()) : std::nullopt;
}

std::optional<Motion> Hit::command(std::string_view name) const {
  const std::optional<std::uint32_t> bits = integer(name);
  return bits ? std::optional(Motion{*bits}) : std::nullopt;
}

std::vector<Hit> LogSection::of(FunctionSet functions) const {
  std::vector<Hit> chosen;
  std::ranges::copy_if(hits, std::back_inserter(chosen),
                       [&](const Hit& hit) { return functions.has(hit.function); });
  return chosen;
}

FunctionSet observations() {
  FunctionSet reports;
  for (const FunctionInfo& function : kFunctions) {
    if (function.is_pseudo()) reports.add(function.function);
  }
  return reports -
         FunctionSet{Function::AnimationSequencer_SetCycle, Function::AnimationSequencer_PlayAction};
}

std::vector<LogSection> sections_of(const Trace& log, const CompareOptions& options) {
  const FunctionSet wanted = options.only.value_or(FunctionSet::all()) - options.ignored.functions -
                             observations() - kCollisionFunctions;
  const Traced stated = log.traced(options.traced);
  std::vector<LogSection> sections;
  for (Recording& recording : recordings_of(log)) {
    const FunctionSet traced = traced_in(log, recording, stated) & wanted;
    recording.gaps.push_back(recording.end);
    std::size_t index = recording.begin;
    for (const std::size_t end : recording.gaps) {
      LogSection section{.traced = traced};
      for (; index < end; ++index) {
        const bool is_asked_for = !options.object || log.entries()[index].object == raw(*options.object);
        if (is_asked_for && traced.has(log.function(index))) {
          section.hits.push_back(hit_at(log, index, options.ignored.fields));
        }
      }
      if (!section.hits.empty()) sections.push_back(std::move(section));
    }
  }
  return sections;
}

std::optional<Numbering> numbering_shown(std::span<const LogSection> sections) {
  bool only_of_2013 = false;
  bool only_late = false;
  for (const LogSection& section : sections) {
    for (const Hit& hit : section.hits) {
      const std::optional<Motion> motion = hit.motion();
      if (!motion) continue;
      const bool of_2013 = !motion_name(*motion, Numbering::Of2013).empty();
      const bool late = !motion_name(*motion, Numbering::Late).empty();
      only_of_2013 |= of_2013 && !late;
      only_late |= late && !of_2013;
    }
  }
  if (only_of_2013 == only_late) return std::nullopt;
  return only_late ? Numbering::Late : Numbering::Of2013;
}

}  // namespace acreplay::from_log
