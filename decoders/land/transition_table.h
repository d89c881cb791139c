// A table of single transitions with their ends, and a table of the objects that they meet.
// docs/reference/transitions.md has the columns.
#pragma once

#include "core/inputs.h"
#include "decoders/io/line_reader.h"
#include "decoders/land/end_values.h"
#include "decoders/trace/trace.h"

namespace acreplay::tables {

inline constexpr std::size_t kMostRows = 500'000, kMostObstacles = 10'000;
inline constexpr float kLeastScale = 0.01F, kMostScale = 100;

struct TransitionRow {
  std::string name;
  std::uint32_t line = 0;
  verb::Transition asked;
  EndValues end;
};

struct TransitionTable {
  std::string name;
  Origin origin = Origin::Unstated;
  std::vector<TransitionRow> rows;
  std::vector<std::string> other_columns;
  std::size_t rows_in_comments = 0;
};

struct ObstacleRow {
  ObjectId id{};
  std::string place;  // "FILE:LINE".
  verb::Obstacle obstacle;
};

// Each throws InputError.
TransitionTable read_transition_table(LineReader& lines);
std::vector<ObstacleRow> read_obstacle_table(LineReader& lines);

// Each line of `comment` goes above the table.
std::string table_text(const TransitionTable& table, std::string_view comment);

}  // namespace acreplay::tables
