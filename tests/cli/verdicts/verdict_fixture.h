// For tests that try to get a MATCH out of something wrong.
#pragma once

#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {

using testing::HasSubstr;
using testing::Not;

inline const std::string kRightPort = "acreplay port";

// The core as a port, with its output edited by a sed script.
inline std::string port_through(const std::string& script) {
  return "acreplay replay {scenario} 2>&- | sed -E '" + script + "'";
}

MATCHER_P2(Ends, exit, words, "exits with " + std::to_string(exit) + " and says '" + words + "'") {
  return arg.exit == exit && (arg.out + arg.err).find(words) != std::string::npos;
}

// Beside the suite, run.scn is kRun, run.trace its trace, and run.log that as a debugger would have logged
// it.
class VerdictTest : public SuiteTest {
 protected:
  void SetUp() override {
    SuiteTest::SetUp();
    write("run.scn", kRun);
    write("run.trace", read("s/expected/a/run.trace"));
    shell(
        "grep '::' run.trace | sed -E 's/^[^ ]* //; s/ tick=[0-9]+//' | awk '{print \"[\" NR \"] \" $0}' > "
        "run.log");
  }
};

}  // namespace acreplay::test
