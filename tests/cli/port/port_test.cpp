#include "decoders/io/text.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "tests/support/cap.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class Port : public ProgramTest {
 protected:
  const std::string walk =
      write("walk.scn", "spawn 1 table=0x09000001\ndo_motion 1 WalkForward\ntick 30\nprobe 1\n");

  Outcome check_with(const std::string& port) const { return acreplay({"check", walk, "--port", port}); }
};

TEST_F(Port, BothFormsGiveTheCoresTrace) {
  const std::string expected = acreplay({"replay", walk}).out;
  for (const char* port :
       {"acreplay port", "acreplay replay {scenario} --data {data}", "acreplay port {scenario}"}) {
    const Outcome outcome = acreplay({"replay", walk, "--port", port});
    EXPECT_EQ(outcome.exit, 0) << outcome;
    EXPECT_THAT(outcome.out, testing::EndsWith(expected)) << port;
  }
}

TEST_F(Port, MayPrintLooselyAndLeaveOutCounters) {
  EXPECT_EQ(
      check_with(R"(acreplay replay {scenario} | sed 's/^\[[0-9]*\] //; s/speed=1\b/speed=1.0E0/g; s/$/\r/')")
          .exit,
      0);
}

TEST_F(Port, GetsOnlyWhatThePlausibleTableNeeds) {
  write("any.scn",
        "numbering late\nstandin plausible\nspawn 1 table=0x09000777\n"
        "update_motion 1 style=AtlatlCombat forward=Pickup5 actions=HouseRecall:1:1\ntick 90\nprobe 1\n");
  EXPECT_EQ(acreplay({"check", "any.scn", "--port", "acreplay port"}).exit, 0);
  ASSERT_EQ(acreplay({"replay", "any.scn", "--port", "cp {data} data.json; cp {scenario} plain.scn"}).exit,
            0);
  EXPECT_LT(read("data.json").size(), 20'000U);
  EXPECT_THAT(read("plain.scn"), testing::Not(HasSubstr("standin")));
}

TEST_F(Port, PathsStayPathsInAnyQuotes) {
  SKIP_ON_WINDOWS("these quotes are not the shell's; OnWindows.APortGetsOddPathsThroughCmd stands for this");
  const std::string odd = "it's \"$(touch hit)\" #\u00E9";
  write(odd + "/data.json", read_bytes(source_path("decoders/motion/standin.motion.json")));
  for (const char* port :
       {"acreplay replay {scenario} --data {data}", "acreplay replay '{scenario}' --data '{data}'",
        R"(acreplay replay "{scenario}" "--data={data}")", "acreplay port"}) {
    const Outcome outcome = shell("TMPDIR=$PWD/" + sh_word(odd) + " acreplay check walk.scn --data " +
                                  sh_word(odd + "/data.json") + " --port " + sh_word(port));
    EXPECT_EQ(outcome.exit, 0) << port << outcome;
  }
  EXPECT_FALSE(exists("hit"));
}

TEST_F(Port, ACrashAHangAndAFloodEachFailTheScenario) {
  const Cap cap;
  const Outcome crash =
      check_with("acreplay replay {scenario}; printf 'out of \\033[1mluck' >&2; kill -SEGV $$");
  EXPECT_EQ(crash.exit, 1);
  EXPECT_THAT(crash.out, testing::AllOf(HasSubstr(kOnWindows ? "status 139" : "signal 11"),
                                        HasSubstr("out of \\x1B[1mluck")));

  const Outcome hang =
      acreplay({"check", walk, "--port", "echo $$ >pid; exec sleep 100", "--port-timeout", "0.5"});
  EXPECT_EQ(hang.exit, 1);
  EXPECT_THAT(hang.out, HasSubstr("did not finish"));
  EXPECT_NE(shell("kill -0 $(cat pid)").exit, 0);

  const Outcome flood = check_with("tr '\\0' x </dev/zero");
  EXPECT_EQ(flood.exit, 1);
  EXPECT_THAT(flood.out, HasSubstr("printed over 16 MiB"));
}

TEST_F(Port, OneThatCannotStartIsNoVerdict) {
  const Outcome outcome = check_with("./no-such-port");
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot start './no-such-port'"));
}

TEST_F(Port, OneThatStaysIsStartedOnceAndAgainAfterACrash) {
  write(
      "port.sh",
      "echo x >>\"$1\"; while read -r word rest; do case $word in jump) exit 3;; end) echo end;; esac; done");
  const auto port = port::make_engine({"sh " + sh_word(path("port.sh")) + ' ' + sh_word(path("starts"))});
  const Scenario calm = sources::parse_scenario("calm", "spawn 1 table=none");
  EXPECT_FALSE(port->run(calm, {}).failure);
  EXPECT_FALSE(port->run(calm, {}).failure);
  EXPECT_EQ(read("starts"), "x\n");
  EXPECT_TRUE(port->run(sources::parse_scenario("fatal", "spawn 1 table=none\njump 1"), {}).failure);
  EXPECT_FALSE(port->run(calm, {}).failure);
}

TEST_F(Port, AnInterruptLeavesNoChild) {
  shell(
      "acreplay replay walk.scn --port 'echo $$ >pid; exec sleep 100' & until [ -s pid ]; do sleep 0.01; "
      "done; kill $!; wait $!");
  EXPECT_EQ(shell("for i in $(seq 200); do grep -qs '^State:.[RS]' /proc/$(cat pid)/status || exit 0; sleep "
                  "0.01; done; exit 1")
                .exit,
            0);
}

TEST_F(Port, WhatItDoesNotDeclareIsSkippedAndNeverPassed) {
  const Outcome verbs = check_with("echo '# verbs: spawn tick probe'; acreplay replay {scenario}");
  EXPECT_EQ(verbs.exit, 3);
  EXPECT_THAT(verbs.out, HasSubstr("does not support the verb do_motion"));

  const Outcome fields = check_with(
      "echo '# traced: State'; echo '# fields: State.substate'; acreplay replay {scenario} | grep State | "
      "sed s/' y='/' y=9'/");
  EXPECT_EQ(fields.exit, 0) << fields;
  EXPECT_THAT(fields.out, HasSubstr("skipped"));
  EXPECT_EQ(check_with("true {scenario}").exit, 1);
}

TEST_F(Port, TheExampleAdapterAgreesOnAllThatItDeclares) {
  SKIP_ON_WINDOWS("the only Python is the host's, which cannot open the paths that it is sent");
  const std::string adapter = "python3 -B " + sh_word(source_path("examples/python-port/adapter.py"));
  const Outcome outcome = acreplay({"fuzz", "--port", adapter, "-o", "found", "--count", "300"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("the port does not support"));
}

TEST_F(Port, ExpectationsCatchWhatNoReferenceTraceShows) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"sleeper-may-charge", "own-movement/sleeper-cannot-charge-jump"},
      {"jump-error-needs-two-pending", "spell/no-jump-during-wind-up"},
      {"tiny-turns-add-up", "timing/tiny-turn-is-lost"},
      {"action-counts-out-twice", "combat/attack-while-running-completes"}};
  for (const auto& [fault, name] : cases) {
    const std::string scenario = source_path("traces/" + name + ".scn");
    EXPECT_EQ(acreplay({"check", scenario}).exit, 0) << name;
    EXPECT_EQ(acreplay({"check", scenario, "--port", "acreplay port"}).exit, 0) << name;
    const Outcome outcome = acreplay({"check", scenario, "--port", faulty_program(fault) + " port"});
    EXPECT_EQ(outcome.exit, 1) << name;
    EXPECT_THAT(outcome.out, HasSubstr("  expected  "));
  }
}

}  // namespace
}  // namespace acreplay::test
