// A small suite in the test's folder, and ports that are wrong in known ways.
#pragma once

#include <string>

#include "tests/support/program.h"

namespace acreplay::test {

inline const std::string kWalk =
    "spawn 0x50000001 table=0x09000001 kind=player run_rate=2.5\n"
    "do_motion 0x50000001 WalkForward\ntick 30\nprobe 0x50000001\n";
inline const std::string kRun =
    kWalk + "hold_run 0x50000001 on=1\ntick 30\nstop_motion 0x50000001 WalkForward\ntick 9\n";

// The core, with its trace edited by a sed script.
std::string port_edited_by(const std::string& script);
// It queues a walk where the core queues a run.
inline const std::string kRunsAsWalk = "/Manager::add_to_queue/s/motion=44000007/motion=45000005/";

// The value at a JSON pointer such as "/cases/0/name": a string as it is, anything else as JSON.
std::string json_at(const Outcome& outcome, const std::string& pointer);
// That key of each object in the array at `pointer`, joined by spaces.
std::string json_column(const Outcome& outcome, const std::string& pointer, const std::string& key);

class SuiteTest : public ProgramTest {
 protected:
  // s/ holds a/walk, a/run and b/run-too, with blessed traces. kRunsAsWalk breaks the last two.
  void SetUp() override;

  void add_case(const std::string& name, const std::string& scenario,
                const std::string& origin = "blessed") const;
  Outcome run(Arguments arguments = {}) const;
  Outcome run_broken(Arguments arguments = {}) const;
  // The first column of the first row, from the default database.
  std::string sql(const std::string& query, const std::string& db = ".acreplay/reports.db") const;
};

}  // namespace acreplay::test
