// Makes traces look like debugger logs, and plants changes in them. bench/log_check uses this too.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/sources/log/pass_functions.h"
#include "harness/tools/cdb/cdb_script.h"

namespace acreplay::test {

using Lines = std::vector<LoggedCall>;
using Dice = std::mt19937;

// The standard's distributions differ between libraries.
inline std::size_t below(Dice& dice, std::size_t count) { return dice() % count; }

inline FunctionSet retail_functions() { return cdb::client_functions(); }

// What a script prints.
struct Form {
  std::string_view name;
  FunctionSet functions;
  bool has_guids = true;
  FieldSet hidden;
  bool is_declared = true;  // By a `# traced:` line.
};

inline std::array<Form, 3> usual_forms() {
  return {Form{"all functions, guids", retail_functions()},
          Form{"the seven, guids", cdb::kPublishedFunctions},
          Form{"the seven, no guids", cdb::kPublishedFunctions, false}};
}

inline Form random_form(Dice& dice) {
  Form form{.name = "random", .has_guids = below(dice, 2) == 0, .is_declared = below(dice, 2) == 0};
  const std::size_t tenths_traced = 2 + below(dice, 9);
  const std::size_t tenths_hidden = below(dice, 2) * below(dice, 6);
  for (const Function function : retail_functions().list()) {
    if (below(dice, 10) < tenths_traced) form.functions.add(function);
    for (const std::size_t field : fields_in(catalogue_fields(function))) {
      if (below(dice, 10) < tenths_hidden) form.hidden.add(function, field_bit(field));
    }
    if (below(dice, 30) < tenths_hidden) form.hidden.add(function, field_bit(kObjectField));
  }
  return form;
}

// What the script would have printed of those calls.
inline Lines dressed(const Trace& trace, const Form& form, std::size_t begin, std::size_t end) {
  Lines lines;
  for (std::size_t index = begin; index < end; ++index) {
    if (!form.functions.has(trace.function(index))) continue;
    LoggedCall& line = lines.emplace_back(trace[index]);
    line.tick.reset();
    line.present &= ~form.hidden.of(line.function);
    if (!form.has_guids || (form.hidden.of(line.function) & field_bit(kObjectField)) != 0)
      line.object.reset();
  }
  return lines;
}

// Begun in mid-play.
inline Lines last_two_thirds(const Trace& trace, const Form& form) {
  Lines lines = dressed(trace, form, 0, trace.size());
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(lines.size() / 3));
  return lines;
}

inline Lines random_window(const Trace& trace, const Form& form, Dice& dice) {
  const std::size_t begin = below(dice, trace.size());
  return dressed(trace, form, begin, begin + 1 + below(dice, trace.size() - begin));
}

// Adds the lines as a section of their own.
inline void append_section(const Lines& lines, Trace& log) {
  std::uint32_t counter = log.empty() ? 100 : log.entries().back().counter + 100;
  for (LoggedCall line : lines) {
    line.counter = counter++;
    line.line = static_cast<std::uint32_t>(log.size() + 1);
    log.push_back(line);
  }
}

inline Trace as_log(const Lines& lines, const Form& form) {
  Trace log;
  log.name = "dressed.log";
  if (form.is_declared) log.declared = form.functions;
  append_section(lines, log);
  return log;
}

// A change to a log. It returns the index at which the log is then first wrong; none if it has no place.
struct Plant {
  std::string_view name;
  std::function<std::optional<std::size_t>(Lines&, Dice&)> make;
};

inline std::uint32_t bits_of(const LoggedCall& line, std::string_view field) {
  return line.field(field).value_or(FieldValue()).bits;
}

// One of the lines, other than the first and the last, that `fits`.
template <class Fits>
std::optional<std::size_t> some_line(const Lines& lines, Dice& dice, Fits fits) {
  std::vector<std::size_t> places;
  for (std::size_t at = 1; at + 1 < lines.size(); ++at) {
    if (fits(at)) places.push_back(at);
  }
  return places.empty() ? std::nullopt : std::optional(places[below(dice, places.size())]);
}

inline Lines::iterator line_at(Lines& lines, std::size_t at) {
  return lines.begin() + static_cast<std::ptrdiff_t>(at);
}

inline std::optional<std::size_t> change_nested_motion(Lines& lines, Dice& dice) {
  const auto at = some_line(lines, dice, [&](std::size_t place) {
    return place > 1 && lines[place].function == Function::CMotionTable_DoObjectMotion;
  });
  if (!at) return at;
  const bool is_walk = bits_of(lines[*at], "motion") == raw(Motion::WalkForward);
  lines[*at].set(0, FieldValue::of(is_walk ? Motion::RunForward : Motion::WalkForward));
  return at;
}

// Of any function that is never an outermost call and that some pass reads.
inline std::optional<std::size_t> delete_nested_call(Lines& lines, Dice& dice) {
  constexpr FunctionSet kNested =
      (from_log::kCommandFunctions | from_log::kTableWork | from_log::kTruncation) -
      from_log::kInterpretedCommands -
      FunctionSet{Function::CMotionInterp_StopCompletely, Function::CPhysicsObj_DoInterpretedMotion,
                  Function::CPhysicsObj_StopInterpretedMotion};
  const auto at =
      some_line(lines, dice, [&](std::size_t place) { return kNested.has(lines[place].function); });
  if (at) lines.erase(line_at(lines, *at));
  return at;
}

inline std::optional<std::size_t> truncate_run_to_walk(Lines& lines, Dice& dice) {
  std::map<std::optional<ObjectId>, std::uint32_t> last_with_links;
  const auto at = some_line(lines, dice, [&](std::size_t place) {
    const LoggedCall& line = lines[place];
    if (line.function != Function::MotionTableManager_add_to_queue || bits_of(line, "num_anims") == 0)
      return false;
    const bool follows_walk = last_with_links[line.object] == raw(Motion::WalkForward);
    last_with_links[line.object] = bits_of(line, "motion");
    return follows_walk && bits_of(line, "motion") == raw(Motion::RunForward);
  });
  if (!at) return at;
  LoggedCall truncation = lines[*at];
  truncation.function = Function::MotionTableManager_truncate_animation_list;
  truncation.set(0, FieldValue::of(Motion::WalkForward));
  lines.insert(line_at(lines, *at + 1), truncation);
  return *at + 1;
}

// Where the stop fails, which leaves it the same five nested lines each time.
inline std::optional<std::size_t> drop_sidestep_stop(Lines& lines, Dice& dice) {
  constexpr std::size_t kFailedStop = 6;
  bool is_applying = false;
  const auto at = some_line(lines, dice, [&](std::size_t place) {
    is_applying |= lines[place].function == Function::CMotionInterp_apply_current_movement;
    if (lines[place].function != Function::CMotionInterp_StopInterpretedMotion) return false;
    return std::exchange(is_applying, false) && place + kFailedStop < lines.size() &&
           bits_of(lines[place], "motion") == raw(Motion::SideStepRight) &&
           lines[place + kFailedStop].function == Function::CPhysicsObj_StopInterpretedMotion;
  });
  if (at) lines.erase(line_at(lines, *at), line_at(lines, *at + kFailedStop));
  return at;
}

inline std::optional<std::size_t> raise_count(Lines& lines, Dice& dice) {
  const auto at = some_line(lines, dice, [&](std::size_t place) {
    return lines[place].function == Function::MotionTableManager_add_to_queue;
  });
  if (at) lines[*at].set(1, {bits_of(lines[*at], "num_anims") + 1});
  return at;
}

inline std::array<Plant, 5> plants() {
  return {Plant{"a nested `DoObjectMotion`'s motion", change_nested_motion},
          Plant{"a nested call deleted", delete_nested_call},
          Plant{"a run truncates to the walk before it", truncate_run_to_walk},
          Plant{"a re-application lacks its sidestep stop", drop_sidestep_stop},
          Plant{"`num_anims` raised by 1", raise_count}};
}

}  // namespace acreplay::test
