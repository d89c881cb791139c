#include "harness/checks/log/blind_spots.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "harness/diff/notes.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

struct WhatIsShown {
  FunctionSet traced;
  bool has_guids = false;
};

WhatIsShown what_is_shown(std::span<const from_log::LogSection> sections) {
  WhatIsShown shown;
  for (const from_log::LogSection& section : sections) {
    shown.traced = shown.traced | section.traced;
    shown.has_guids |= std::ranges::any_of(
        section.hits, [](const from_log::Hit& hit) { return hit.object != ObjectId::None; });
  }
  return shown;
}

// The table's pass judges the counts, if there is data for it.
FieldSet fields_not_judged(bool has_data) {
  FieldSet fields;
  for (const FunctionInfo& function : kFunctions) {
    fields.add(function.function, field_bit(kTickField));
    for (std::size_t field = 0; field < function.fields.size(); ++field) {
      const std::string_view name = function.fields[field].name;
      if (from_log::is_never_compared(name) && !(has_data && name == "num_anims"))
        fields.add(function.function, field_bit(field));
    }
  }
  return fields;
}

void add_table_spots(const WhatIsShown& shown, std::span<const TableId> missing, const LogCheck& result,
                     std::vector<std::string>& spots) {
  if (!result.data) {
    spots.emplace_back("num_anims and the calls inside the motion table: give --data client_portal.dat");
  } else if ((shown.traced & from_log::kTableEntries).empty()) {
    spots.emplace_back(
        "num_anims and the calls inside the motion table: record DoObjectMotion and StopObjectMotion too");
  } else if (!from_log::shows_every_request(shown.traced)) {
    spots.emplace_back(
        "a wrong num_anims, since it may belong to a call that was not recorded: record PerformMovement too");
  }
  if (!missing.empty()) {
    spots.push_back(
        fmt::format("the work of {} that the data lacks, such as 0x{:08X}: name the client's own dat",
                    counted(missing.size(), "table"), raw(missing.front())));
  }
  if (result.requests_past_budget > 0) {
    spots.push_back(
        fmt::format("whether some state explains {}, as the search ran out of steps: record with "
                    "cdb-script, which prints each table's id and state",
                    counted(result.requests_past_budget, "request")));
  }
}

void add_queue_spots(const WhatIsShown& shown, std::vector<std::string>& spots) {
  if ((shown.traced & from_log::kTruncation).empty()) {
    spots.emplace_back(
        "whether a truncation is missing: record truncate_animation_list, or name it with --traced if you "
        "did");
  } else if (!shown.traced.has(Function::MotionTableManager_add_to_queue)) {
    spots.emplace_back("whether the truncations are right: trace MotionTableManager::add_to_queue");
  } else if (!shown.traced.has_all(from_log::kCompletion) || !shown.has_guids) {
    spots.emplace_back(
        "whether a truncation is missing, since the log does not show when links end: record AnimationDone "
        "and MotionDone, with guids");
  }
}

}  // namespace

std::vector<Note> notes_on_selection(const Trace& log, const CompareOptions& options,
                                     const LogCheck& result) {
  std::vector<Note> notes;
  add_notes_on_reading(log, notes);
  const FunctionSet reporting = from_log::observations();
  const auto count = [&](Note::Kind kind, const std::string& reason, std::size_t lines) {
    if (lines > 0) notes.push_back({kind, reason, lines, "line"});
  };
  const auto left_out = [&](const std::string& reason, auto pick) {
    FieldSet fields;
    std::size_t lines = 0;
    for (const Trace::Entry& entry : log.entries()) {
      const Trace::Shape& shape = log.shapes()[entry.shape];
      const FieldMask picked =
          (reporting | kCollisionFunctions).has(shape.function) ? 0 : shape.fields & pick(shape.function);
      fields.add(shape.function, picked);
      lines += picked != 0 ? 1 : 0;
    }
    count(Note::Kind::LeftOut, join_words(fields.names()) + reason, lines);
  };
  const auto lines_of = [&](FunctionSet functions) {
    return static_cast<std::size_t>(std::ranges::count_if(log.entries(), [&](const Trace::Entry& entry) {
      return functions.has(log.shapes()[entry.shape].function);
    }));
  };
  const std::size_t reports = lines_of(reporting), of_collision = lines_of(kCollisionFunctions);
  count(Note::Kind::LeftOut, "calls of collision, which are checked apart, and only with --land",
        of_collision);
  count(Note::Kind::LeftOut, "State, Hook, Result and Interp, which are no calls", reports);
  count(Note::Kind::LeftOut, "what --only, --ignore or --object leave out",
        log.size() - reports - of_collision - result.log.selected);
  count(Note::Kind::LeftOut, "the outermost calls, which are taken as inputs", result.inputs);
  left_out(" (--ignore)", [&](Function function) { return options.ignored.fields.of(function); });
  const FieldSet unjudged = fields_not_judged(result.data.has_value());
  left_out(
      result.data ? ", which a log alone cannot check: give --input" : ", which a log alone cannot check",
      [&](Function function) { return unjudged.of(function); });

  constexpr std::array<const char*, kCannotTellLineReasons.size()> kWords{
      "no data", "state not shown", "depends on the world", "what it calls is not traced", "past the budget"};
  for (const CannotTellLine reason : kCannotTellLineReasons)
    count(Note::Kind::CannotTell, kWords[raw(reason)], result.cannot_tell_by[raw(reason)]);
  if (result.log.traced.by == TracedBy::Guess && !log.empty()) {
    notes.push_back(
        {Note::Kind::Assumed,
         fmt::format("only the {} in the log {} traced; if more were, name them all with --traced",
                     counted(log.occurring().size(), "function"),
                     log.occurring().size() == 1 ? "was" : "were")});
  }
  return notes;
}

std::vector<std::string> blind_spots_of(std::span<const from_log::LogSection> sections,
                                        std::span<const TableId> missing, const LogCheck& result) {
  if (sections.empty())
    return {"anything, as no call is left to check: `acreplay inspect` says what the file holds"};
  const WhatIsShown shown = what_is_shown(sections);
  std::vector<std::string> spots;
  if (result.compared() == 0) {
    spots.emplace_back(
        "anything, since no call is known to be made by another: record calls without gaps, as `acreplay "
        "cdb-script` does");
  }
  add_table_spots(shown, missing, result, spots);
  add_queue_spots(shown, spots);
  if (!shown.traced.has_all(from_log::kInterpretedCommands)) {
    spots.emplace_back("what the interpreter did: trace CMotionInterp::*");
  }
  if (!shown.has_guids) {
    spots.emplace_back(
        "anything that depends on an earlier call: record guids, as `acreplay cdb-script` does");
  }
  return spots;
}

}  // namespace acreplay::log_check
