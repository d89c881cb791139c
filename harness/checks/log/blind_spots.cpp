#include "harness/checks/log/blind_spots.h"

#include <fmt/core.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

struct WhatIsShown {
  FunctionSet traced;
  bool has_guids = false;
};

WhatIsShown what_is_shown(std::span<const Piece> pieces) {
  WhatIsShown shown;
  for (const Piece& piece : pieces) {
    shown.traced = shown.traced | piece.traced;
    shown.has_guids |=
        std::ranges::any_of(piece.hits, [](const Hit& hit) { return hit.object != ObjectId::None; });
  }
  return shown;
}

void add_table_spots(const WhatIsShown& shown, std::span<const TableId> missing, const LogCheck& result,
                     std::vector<std::string>& spots) {
  if (!result.data) {
    spots.emplace_back(
        "the counts (num_anims), and all inside the table: name your client_portal.dat with --data");
  } else if ((shown.traced & kTableEntries).empty()) {
    spots.emplace_back(
        "the counts (num_anims), and all inside the table: trace DoObjectMotion and StopObjectMotion");
  } else if (!shows_every_request(shown.traced)) {
    spots.emplace_back(
        "that a count (num_anims) is wrong, as it may be an unseen call's: trace PerformMovement");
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
  if ((shown.traced & kTruncation).empty()) {
    spots.emplace_back("that nothing was truncated: trace truncate_animation_list, or name it with --traced");
  } else if (!shown.traced.has(Function::MotionTableManager_add_to_queue)) {
    spots.emplace_back("whether the truncations are right: trace MotionTableManager::add_to_queue");
  } else if (!shown.traced.has_all(kCompletion) || !shown.has_guids) {
    spots.emplace_back(
        "that nothing was truncated because nothing had to be, as links end unseen: trace AnimationDone and "
        "MotionDone, with guids");
  }
}

}  // namespace

std::vector<Note> notes_on_selection(const Trace& log, const CompareOptions& options,
                                     const LogCheck& result) {
  std::vector<Note> notes;
  const auto left_out = [&](std::size_t count, std::string_view what, std::string_view why) {
    if (count > 0) notes.push_back({Note::Kind::LeftOut, fmt::format("{} {}", counted(count, what), why)});
  };
  std::size_t reports = 0;
  const FunctionSet reporting = observations();
  for (std::size_t index = 0; index < log.size(); ++index)
    reports += reporting.has(log.function(index)) ? 1U : 0U;
  left_out(reports, "line", "of pseudo-functions");
  left_out(log.size() - reports - result.log.selected, "line", "by --only, --ignore or --object");
  left_out(log.foreign_hits.size(), "hit", "of functions that the catalogue lacks");
  if (!options.ignored.fields.empty()) notes.push_back({Note::Kind::LeftOut, "the fields named by --ignore"});
  if (result.log.traced.by == TracedBy::Guess && !log.empty()) {
    notes.push_back(
        {Note::Kind::Assumed, fmt::format("only the {} in the log {} traced; --traced names them all",
                                          counted(log.occurring().size(), "function"),
                                          log.occurring().size() == 1 ? "was" : "were")});
  }
  return notes;
}

std::vector<std::string> blind_spots_of(std::span<const Piece> pieces, std::span<const TableId> missing,
                                        const LogCheck& result) {
  if (pieces.empty())
    return {"anything, as no call is left to check: `acreplay inspect` says what the file holds"};
  const WhatIsShown shown = what_is_shown(pieces);
  std::vector<std::string> spots;
  if (result.compared() == 0) {
    spots.emplace_back(
        "anything, as no line is known to be nested in another: record calls that follow one "
        "another, uncut, as `acreplay cdb-script` does");
  }
  add_table_spots(shown, missing, result, spots);
  add_queue_spots(shown, spots);
  if (!shown.traced.has_all(kInterpretedCommands)) {
    spots.emplace_back("what the interpreter did: trace CMotionInterp::*");
  }
  if (!shown.has_guids) {
    spots.emplace_back("whatever hangs on an earlier call: record guids, as `acreplay cdb-script` does");
  }
  return spots;
}

}  // namespace acreplay::log_check
