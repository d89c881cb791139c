#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

#include "decoders/io/text.h"
#include "reports/inspect/file_summaries.h"
#include "reports/text/json_text.h"

namespace acreplay::inspect_report {
namespace {

struct TransitionCounts {
  std::uint64_t moves = 0, placings = 0;
  std::set<CellId> landblocks;
  std::set<SetupId> setups;

  explicit TransitionCounts(const tables::TransitionTable& table) {
    for (const tables::TransitionRow& row : table.rows) {
      ++(row.asked.kind == TransitionKind::Move ? moves : placings);
      landblocks.insert(landblock_of(row.asked.cell));
      setups.insert(row.asked.setup);
    }
  }
};

}  // namespace

std::string table_summary_text(const tables::TransitionTable& table) {
  const TransitionCounts counts(table);
  return fmt::format("{}: a table of {}\n", printable(table.name), counted(table.rows.size(), "transition")) +
         labelled_row("origin", name_of(table.origin)) +
         labelled_row("holds",
                      fmt::format("{} and {}, of {}, in {}", counted(counts.moves, "move"),
                                  counted(counts.placings, "placing"), counted(counts.setups.size(), "setup"),
                                  counted(counts.landblocks.size(), "landblock")));
}

std::string table_summary_json(const tables::TransitionTable& table) {
  const TransitionCounts counts(table);
  return json_text({{"kind", "transitions"},
                    {"origin", name_of(table.origin)},
                    {"moves", counts.moves},
                    {"placings", counts.placings},
                    {"setups", counts.setups.size()},
                    {"landblocks", counts.landblocks.size()}});
}

}  // namespace acreplay::inspect_report
