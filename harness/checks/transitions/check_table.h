// `check TABLE`: each row's transition is made, and its end compared with the row's.
// docs/reference/transitions.md has the rest.
#pragma once

#include "harness/checks/transitions/culprits.h"

namespace acreplay::transitions {

struct RowDifference {
  TransitionRow row;
  std::optional<EndValues> actual;  // None if a port gave none.
  EndColumns columns;
  std::optional<collision::Rule> rule;

  std::string words() const;  // "it ends 0.42 m from where it should".
  std::string cause() const;  // The same for differences that are alike.
};

struct TableCheck {
  static constexpr std::size_t kMostDifferences = 1000;

  std::string name, tested, land;
  Origin origin = Origin::Unstated;
  std::uint64_t compared = 0, differing = 0, ties_left_out = 0;
  std::vector<RowDifference> differences;  // The first ones.
  collision::Story story;                  // The built-in core's, of the very first.
  std::vector<Note> notes;
  std::optional<PortFailure> failure;
  std::optional<std::string> skip_reason;
  std::string options;  // With which to run it again, each after a space.

  std::string differing_rows_text() const;  // As a table.
};

// What becomes of a row that differs, if rounding may decide it.
enum class Ties : std::uint8_t { Judged, LeftOut };

// With no port, the built-in core is tested. Throws InputError for a row that does not fit the land.
TableCheck check_table(const tables::TransitionTable& table, Testbed& testbed, Engine* port,
                       const Warn& warn = ignore_warning, Ties ties = Ties::Judged);

}  // namespace acreplay::transitions
