#include "tests/cli/suite/suite_fixture.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class Export : public SuiteTest {
 protected:
  void SetUp() override {
    SuiteTest::SetUp();
    write("s/traces/a/asks.scn", kWalk +
                                     "hold_run 0x50000001 on=1\nexpect DoObjectMotion motion=RunForward\n"
                                     "stop_completely 0x50000001\nforbid DoObjectMotion motion=RunForward\n");
    write("s/traces/a/capture.pcap", made_up_tour().pcap());
    add_case("b/deck", "spawn 1 table=0x09000004\nset_deck 1 air\ntick 9\n");
  }

  // Does what a port's own tests would.
  void record(const std::string& entry, const std::string& program = "acreplay") const {
    ASSERT_EQ(shell("rm -rf out traces; acreplay run s --export out --entry " + entry +
                    " && mkdir -p traces/a traces/b && cd out && for f in */*.scn; do " + program +
                    " port --entry " + entry + " $f > ../traces/${f%.scn}.trace || exit; done")
                  .exit,
              0);
  }
  std::string statuses() const {
    return json_column(run({"--recorded", "traces", "--json"}), "/cases", "status");
  }
};

TEST_F(Export, EveryCaseThatTheEntryReachesIsJudged) {
  record("world");
  EXPECT_EQ(statuses(), "passed passed passed passed passed passed");
  record("object");
  EXPECT_EQ(statuses(), "passed passed passed passed skipped passed");
}

TEST_F(Export, AFaultFailsTheSameCasesAsInALivePort) {
  const std::string program = faulty_program("run-key-is-not-reapplied");
  for (const std::string entry : {"world", "object"}) {
    record(entry, program);
    EXPECT_THAT(statuses(), testing::StartsWith("failed"));
    EXPECT_EQ(statuses(),
              json_column(run({"--json", "--port", program + " port --entry " + entry}), "/cases", "status"));
  }
}

TEST_F(Export, AMissingTraceFailsItsCase) {
  for (const std::string entry : {"world", "object"}) {
    record(entry);
    shell("rm traces/a/asks*");
    EXPECT_THAT(statuses(), testing::StartsWith("failed passed")) << entry;
  }
}

TEST_F(Export, WhatAPortDeclaresIsReadFromAFileAsFromAPipe) {
  write("s/traces/a/body.scn", "spawn 1 table=0x09000001\nexpect BodyState 1 scale=1\n");
  record("world");
  const Outcome outcome = run({"--recorded", "traces", "--case", "a/body"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("unknown function")));
}

}  // namespace
}  // namespace acreplay::test
