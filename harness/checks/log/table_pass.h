// The table pass: what the table's entries nest, and the count that is queued after them.
//
// It looks for one table and one first state from which the core gives all of an object's series. Nearly
// always a state close to the default one will do, so the states are tried in growing batches, and all of
// them are needed only to show that a line differs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "harness/checks/log/findings.h"
#include "harness/checks/log/table_run.h"

namespace acreplay::log_check {

class TablePass {
 public:
  // Borrows the tables, the log and the findings. The steps are for all sections together.
  TablePass(TableCache& tables, Renumbering renumbering, std::uint64_t steps, const Trace& log,
            Findings& findings);

  void check(const from_log::LogSection& section);

  std::uint64_t steps_taken() const { return steps_taken_; }
  // The tables that the log names and the data lacks.
  const std::vector<TableId>& missing_tables() const { return missing_; }

 private:
  using Requests = std::span<const LoggedRequest>;

  // How far the core follows some requests from some states of one table.
  struct Attempt {
    TableId table{};
    std::vector<std::size_t> matched;    // The lines given, for each request that it got through.
    std::optional<from_log::Miss> miss;  // What stopped it; none if the state that the log shows did.
    bool leaves_lines = false;

    bool is_better_than(const Attempt& other) const;
  };

  std::size_t explain(Requests requests);
  std::vector<TableId> tables_for(const LoggedRequest& request);
  Attempt search(Requests requests, std::span<const TableId> tables, Budget& budget);
  bool is_ruled_out(const TableStates& table, Requests requests, const Attempt& best) const;
  Attempt follow(Requests requests, const TableStates& table, StateSet states, Budget& budget);

  TableCache& tables_;
  Renumbering renumbering_;
  std::uint64_t steps_left_;
  std::uint64_t steps_taken_ = 0;
  const Trace& log_;
  Findings& findings_;
  std::vector<TableId> by_last_use_;
  std::vector<TableId> missing_;
  FunctionSet traced_;
  std::optional<TableRun> run_;
  std::size_t furthest_ = 0;  // The most requests that an attempt of this search has got through.
};

}  // namespace acreplay::log_check
