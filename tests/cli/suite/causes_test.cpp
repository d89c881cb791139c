#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {
namespace {

// The core, less the inputs that fit a pattern.
std::string port_that_drops(const std::string& pattern) {
  return "sed -u -E " + sh_word('/' + pattern + "/d") + " | acreplay port";
}

const std::string kWaves = "^do_motion .* 0x13000087", kSidesteps = "^do_motion .* 0x650000(0F|10)",
                  kRunKey = "^hold_run";

class Causes : public ProgramTest {
 protected:
  std::string causes_of(const std::string& port) const {
    return json_column(acreplay({"run", "--json", "--port", port}), "/causes", "title");
  }
  std::string regressions() const {
    return json_column(acreplay({"report", "list", "--json"}), "/regressions", "state");
  }
};

TEST_F(Causes, AnIgnoredRunKeyIsOneCauseAndOneRegression) {
  EXPECT_EQ(causes_of(port_that_drops(kRunKey)), "goes wrong on hold_run");
  acreplay({"report", "file"});
  EXPECT_EQ(regressions(), "open");
}

TEST_F(Causes, TwoBugsThatLoseTheSameCallAreTwo) {
  EXPECT_EQ(causes_of(port_that_drops(kWaves + '|' + kSidesteps)),
            "goes wrong on do_motion of Wave goes wrong on do_motion of a sidestep");
}

TEST_F(Causes, AnotherBugDoesNotReopenARegression) {
  write("port", port_that_drops(kWaves));
  causes_of("sh port");
  acreplay({"report", "file"});
  write("port", "acreplay port");
  causes_of("sh port");
  EXPECT_EQ(regressions(), "fixed");
  write("port", port_that_drops(kSidesteps));
  causes_of("sh port");
  EXPECT_EQ(regressions(), "fixed");
  write("port", port_that_drops(kWaves));
  causes_of("sh port");
  EXPECT_EQ(regressions(), "open");
}

TEST_F(Causes, TheFirstExampleIsNeitherHarmlessNorAWindow) {
  for (const std::string& port : {port_that_drops(kRunKey), faulty_program("never-truncates") + " port"}) {
    const Outcome outcome = acreplay({"run", "--no-db", "--verbose", "--port", port});
    EXPECT_EQ(outcome.exit, 1);
    EXPECT_THAT(outcome.out, testing::Not(HoldsPattern("may be harmless|shows only a part of the play")));
  }
}

}  // namespace
}  // namespace acreplay::test
