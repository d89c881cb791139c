#include <fmt/format.h>

#include "decoders/io/text.h"
#include "harness/checks/outcome.h"
#include "viewer/playback/show.h"

namespace acreplay::viewer::inline playback {

const transitions::RowDifference* ShownTable::difference_in(Tick row) const {
  const auto found = std::ranges::find(check.differences, table.rows[row].line,
                                       [](const transitions::RowDifference& each) { return each.row.line; });
  return found == check.differences.end() ? nullptr : &*found;
}

Show make_show(tables::TransitionTable table, transitions::Testbed testbed, Engine* port) {
  constexpr double kSecondsForARow = 0.5;
  if (table.rows.empty()) throw InputError(table.name, "it has no transition to show", "give one that has");
  Show show{.name = table.name,
            .data = testbed.data(),
            .last_tick = static_cast<Tick>(table.rows.size() - 1),
            .land = &testbed.land()};
  show.table = std::make_unique<ShownTable>(ShownTable{std::move(table), std::move(testbed)});
  auto& [rows, bed, check, answers] = *show.table;
  check = check_table(rows, bed, port);
  if (check.skip_reason) throw InputError(rows.name, *check.skip_reason, "show it without --port");
  if (check.failure) show.warnings.push_back(check.failure->text());
  answers = bed.ask(port, rows.rows);

  const checks::Outcome outcome = checks::outcome_of(check);
  show.verdicts = {
      {fmt::format("{}: {}, against {}", in_capitals(outcome.verdict()), outcome.summary, outcome.against),
       emphasis_of(outcome.verdict())}};
  for (Tick row = 0; row <= show.last_tick; ++row) {
    if (answers.ends[row] ? differing_columns(rows.rows[row].end, *answers.ends[row]).any() : true)
      show.differences.push_back({row, row});
  }
  if (!show.differences.empty()) show.opening = {show.differences.front().first};
  show.clips = std::make_unique<ClipFinder>(show.data.library(), show.numbering);
  show.sides.emplace_back([](Tick row) { return Moment{row, row * kSecondsForARow}; }, Trace(),
                          show.last_tick, *show.clips, Progress());
  return show;
}

}  // namespace acreplay::viewer::inline playback
