// repeat_moves TABLE ROUNDS: makes each move of the table that many times, in the invented world, and prints
// how many moves it has. The first round reads the land, so two counts of instructions give a move's cost.
#include <fmt/format.h>

#include "decoders/io/text.h"
#include "harness/checks/transitions/testbed.h"
#include "harness/engine/game_land.h"

int main(int argc, char** argv) {
  using namespace acreplay;
  const std::uint32_t rounds = argc == 3 ? parse_u32(argv[2]).value_or(0) : 0;
  if (rounds == 0) {
    std::fputs("usage: repeat_moves TABLE ROUNDS\n", stderr);
    return 2;
  }
  LineReader table_lines{InputFile(argv[1])}, object_lines("the invented objects", invented::objects());
  std::vector<tables::TransitionRow> rows = tables::read_transition_table(table_lines).rows;
  std::erase_if(rows,
                [](const tables::TransitionRow& row) { return row.asked.kind != TransitionKind::Move; });
  transitions::Testbed testbed(GameData().on(GameLand::of()), tables::read_obstacle_table(object_lines));
  for (std::uint32_t round = 0; round < rounds; ++round) {
    for (const tables::TransitionRow& row : rows) testbed.end_of(row.asked);
  }
  fmt::print("{}\n", rows.size());
  return 0;
}
