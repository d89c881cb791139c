// What `shrink` shows and keeps of work that is long.
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class LongWork : public ProgramTest {
 protected:
  static std::string times(int count, std::string_view lines) {
    std::string all;
    for (; count > 0; --count) all += lines;
    return all;
  }

  void write_long_scenario() const {
    write("long.scn", "spawn 1 table=0x09000001 kind=player\n" + times(150, "tick\n") + "hold_run 1 on=1\n" +
                          times(150, "tick\n"));
  }
};

TEST_F(LongWork, ShrinkShowsItsProgressInALog) {
  write_long_scenario();
  const Outcome outcome =
      acreplay({"shrink", "long.scn", "-o", "short.scn", "--port", "sed -u /^hold_run/d | acreplay port"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.err,
              testing::StartsWith("acreplay: shrinking: 302 lines after 1 run of at most 3,000\n"));
  EXPECT_THAT(outcome.err, HasSubstr("\nacreplay: shrinking: 2 lines after"));
}

TEST_F(LongWork, ShrinkThatIsStoppedLeavesTheSmallestSoFar) {
  SKIP_ON_WINDOWS(
      "there is no SIGTERM; the same OnInterrupt serves OnWindows.CtrlCEndsThePortAndKeepsTheOldOutput");
  write_long_scenario();
  // The port's third run is the first after a cut.
  write("port.sh",
        "echo >>runs; if [ $(wc -l <runs) = 3 ]; then kill -TERM $(cat pid); exec sleep 600; fi\n"
        "sed /^hold_run/d \"$1\" | acreplay replay -\n");
  const Outcome outcome = shell(
      "mkdir out; sh -c 'echo $$ >pid; exec acreplay shrink long.scn -o out/short.scn --port \"sh port.sh "
      "{scenario}\"'; echo $?; ls -A out; tail -n 1 out/short.scn");
  EXPECT_EQ(outcome.out, "143\nshort.scn\nhold_run 0x00000001 on=1\n");
  EXPECT_THAT(outcome.err, HasSubstr("stopped; the smallest so far has 152 lines, and is in out/short.scn"));
}

}  // namespace
}  // namespace acreplay::test
