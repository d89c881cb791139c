// Checks the core against a log alone, as docs/reference/log-check.md describes.
//
// A log shows what retail was asked and what it did, but not the state that it was in. So the core is run
// from every state that the object could be in, and a line differs only if no run gives it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/diff/compare.h"
#include "harness/diff/verdict.h"
#include "harness/engine/game_data.h"

namespace acreplay::log_check {

class TableCache;

// Each pass reads its own functions and keeps its own states, so that the unknowns do not multiply.
enum class LogPass : std::uint8_t { Calls, Table, Queue };
inline constexpr std::array kLogPasses{LogPass::Calls, LogPass::Table, LogPass::Queue};

// Why a line is neither an input nor compared.
enum class CannotTellLine : std::uint8_t {
  NoData,
  StateNotShown,
  DependsOnWorld,
  CalleesNotTraced,
  PastBudget
};
inline constexpr std::array kCannotTellLineReasons{
    CannotTellLine::NoData, CannotTellLine::StateNotShown, CannotTellLine::DependsOnWorld,
    CannotTellLine::CalleesNotTraced, CannotTellLine::PastBudget};

// As JSON keys: "calls", "state_not_shown".
std::string_view name_of(LogPass pass);
std::string_view name_of(CannotTellLine reason);

// A line that no run gives.
struct LogDifference {
  LogPass pass{};
  std::size_t index = 0;  // In the trace.
  LoggedCall logged;
  // What the run that got furthest has in its place, less the fields that hang on an unknown.
  // None if that run has ended.
  std::optional<LoggedCall> core;
  FieldMask fields = 0;                      // Those that differ, if the functions are the same.
  std::vector<LoggedCall> leading;           // The lines that this run did give, its input first.
  std::optional<std::uint32_t> unread_line;  // One between those and this, in the file.

  // The log is the expected side.
  Divergence as_divergence() const;
  // "CMotionTable::DoObjectMotion: motion is RunForward in the log, WalkForward in the core".
  std::string in_words(Numbering numbering) const;
};

struct LogCheck {
  Verdict verdict = Verdict::Inconclusive;
  SideSummary log;                          // Its `selected` lines are the sum of the four counts below.
  Numbering numbering = Numbering::Of2013;  // For naming its motions.
  std::optional<std::string> data;          // The name of the data that the table was checked with.
  std::size_t sections = 0;

  std::size_t inputs = 0;
  std::size_t matched = 0;
  std::size_t differing = 0;
  std::array<std::size_t, kCannotTellLineReasons.size()> cannot_tell_by{};

  std::array<std::size_t, kLogPasses.size()> compared_by{};  // A line can count in two.
  std::uint64_t steps = 0;                                   // Runs of the core on a table.
  std::size_t requests_past_budget = 0;
  std::optional<LogDifference> first;
  std::vector<std::uint32_t> differing_lines;  // In the file, rising.
  std::vector<Note> notes;                     // What was left out or assumed.
  std::vector<std::string> blind_spots;        // What cannot be told, each with what would tell it.

  std::size_t compared() const { return matched + differing; }
  std::size_t cannot_tell() const;
};

// The search for an object's table state stops after this many runs of the core, and 40 more for each line.
inline constexpr std::uint64_t kLogCheckSteps = 6'000'000;

// Keeps what it has learnt of the tables from one log to the next. Not for several threads at once.
class LogChecker {
 public:
  // The table is checked only with data that the user named, never with the built-in stand-in.
  explicit LogChecker(GameData data = {}, std::uint64_t steps = kLogCheckSteps);
  ~LogChecker();
  LogChecker(const LogChecker&) = delete;
  LogChecker& operator=(const LogChecker&) = delete;

  // Of the options, `only`, `ignored`, `object` and `traced` apply.
  // Throws InputError if an object is asked for and the log has no guids.
  LogCheck check(const Trace& log, const CompareOptions& options = {});

 private:
  GameData data_;
  std::uint64_t steps_;
  std::unique_ptr<TableCache> tables_;
};

}  // namespace acreplay::log_check
