// Input past a limit of docs/limits.md is refused, within 2 GiB of memory.
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

class Limits : public ProgramTest {
 protected:
  // `make` is a shell command that prints the input.
  void expect_refusal(const std::string& make, const std::string& command, const std::string& words) const {
    // ASan reserves terabytes of addresses, so a cap stops such a program before it starts.
    const bool can_cap = shell("ulimit -v 2097152; acreplay --version").exit == 0;
    const Outcome outcome =
        shell("(" + make + ") > input; " + (can_cap ? "ulimit -v 2097152; " : "") + command);
    EXPECT_EQ(outcome.exit, 2) << outcome;
    EXPECT_THAT(outcome.err, testing::AllOf(testing::HasSubstr("error: input"), testing::HasSubstr(words)));
  }

  const std::string replay = "acreplay replay input --quiet";
  const std::string inspect = "acreplay inspect input";
  const std::string json_start = R"(printf '{"format": "acreplay-motion-data/1", "tables": '; )";
};

TEST_F(Limits, Ticks) {
  expect_refusal("echo tick 4000000000", replay, ":1: the scenario has more than 10,000,000 ticks");
}

TEST_F(Limits, Objects) {
  expect_refusal("seq -f 'spawn %.0f table=none' 100001", replay, ":100001: more than 100,000 objects");
}

TEST_F(Limits, ObjectsTimesTicks) {
  expect_refusal("seq -f 'spawn %.0f table=none' 201; echo tick 10000000", replay,
                 ":202: objects times ticks");
}

TEST_F(Limits, ALine) {
  expect_refusal("head -c 129M /dev/zero | tr '\\0' a", "acreplay convert input --to trace",
                 ":1: a line of over 128 MiB");
}

TEST_F(Limits, JsonNesting) {
  expect_refusal(json_start + "yes '[' | head -n 99", inspect, ":32: values are nested");
}

TEST_F(Limits, JsonValues) {
  expect_refusal(json_start + "echo [; yes '[],' | head -n 4000000", inspect, "more than 8,000,000 values");
}

TEST_F(Limits, Rules) {
  write("a.trace", "[1] Result: obj=1 tick=0 code=0\n");
  expect_refusal("seq -f 'accept r%.0f\n reason none\n extra Hook' 1001",
                 "acreplay diff a.trace a.trace --rules input", "1,000");
}

TEST_F(Limits, AnInterruptLeavesNoHalfWrittenFile) {
  write("in/long.scn", "spawn 1 table=0x09000001\ndo_motion 1 WalkForward speed=900\ntick 10000000\n");
  write("out/long.trace", "as before");
  // A job in the background ignores SIGINT, so `timeout` stands between, and passes it on.
  const Outcome outcome = shell(
      "timeout 600 acreplay replay in/long.scn -o out/long.trace & "
      "while [ $(ls -A out | wc -l) = 1 ]; do sleep 0.01; done; kill -INT $!; wait; ls -A out");
  EXPECT_EQ(outcome.out, "long.trace\n") << outcome;
  EXPECT_EQ(read("out/long.trace"), "as before");
}

}  // namespace
}  // namespace acreplay::test
