#include <nlohmann/json.hpp>

#include "tests/cli/verdicts/verdict_fixture.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

// A file, and the shell command that makes it as `$f`. The made-up capture is play.pcap.
struct Part {
  const char* ending;
  const char* recipe;
};

constexpr Part kNothing{"", ""};
constexpr Part kScenario{".scn", "cp run.scn $f"};
constexpr Part kExpecting{".scn", "(cat run.scn; echo 'expect State 0x50000001 substate=Ready') > $f"};
constexpr Part kExpectingWrongly{".scn", "(cat run.scn; echo 'expect State 0x50000001 y<0') > $f"};
constexpr Part kUnprobed{".scn", "grep -v probe run.scn > $f"};
constexpr Part kCapture{".pcap", "cp play.pcap $f"};
constexpr Part kTrace{".trace", "cp run.trace $f"};
constexpr Part kLog{".log", "cp run.log $f"};
constexpr Part kWrongLog{".log", "sed '/Manager::add_to_queue/s/=44000007/=45000005/' run.log > $f"};
constexpr Part kWrappedLog{".log", "fold -w 80 run.log > $f"};
constexpr Part kClientLog{".log", "echo 'SetCycle(style=NonCombat, motion=WalkForward, speed=1.00)' > $f"};
constexpr Part kLogOfCapture{".log",
                             "acreplay replay play.pcap 2>&- | grep :: | head -600 | sed -E "
                             "'s/^[^ ]* //; s/ tick=[0-9]+//' | awk '{print \"[\" NR \"] \" $0}' > $f"};

struct Pair {
  const char* name;
  Part evidence, input;
  const char* verdicts;  // Of a right port, by level: match, diverged, inconclusive or error.
};

const auto kPairs = std::to_array<Pair>({
    {"capture", kCapture, kNothing, "mmm"},
    {"log", kLog, kNothing, "mim"},
    {"trace", kTrace, kNothing, "mmm"},
    {"expectations", kNothing, kExpecting, "mmm"},
    {"unmet_expectations", kNothing, kExpectingWrongly, "ddd"},
    {"bare_scenario", kNothing, kUnprobed, "mmm"},
    {"trace_and_scenario", kTrace, kScenario, "mmm"},
    {"trace_and_unmet_expectations", kTrace, kExpectingWrongly, "ddd"},
    {"log_and_scenario", kLog, kScenario, "mim"},
    {"log_and_expectations", kLog, kExpecting, "mmm"},
    {"wrong_log_and_scenario", kWrongLog, kScenario, "dim"},
    {"wrapped_log_and_scenario", kWrappedLog, kScenario, "eee"},
    {"client_log_and_scenario", kClientLog, kScenario, "dim"},
    {"log_and_capture", kLogOfCapture, kCapture, "mim"},
    {"client_log_and_capture", kClientLog, kCapture, "iim"},
});

class OneAnswer : public VerdictTest, public testing::WithParamInterface<Pair> {
 protected:
  // Lays the pair out as a suite of one, and returns `check` of the same files.
  Arguments lay_out(const Pair& pair) const {
    write("play.pcap", made_up_tour().pcap());
    shell("mkdir -p one/traces");
    Arguments check{"check"};
    for (const Part& part : {pair.evidence, pair.input}) {
      if (*part.ending == '\0') continue;
      if (check.size() > 1) check.emplace_back("--input");
      check.push_back(std::string("one/traces/x") + part.ending);
      shell("f=" + check.back() + "; " + part.recipe);
    }
    return check;
  }

  // Returns the first letter of the verdict.
  char expect_one_answer(Arguments check, const Arguments& options) const {
    Arguments suite{"run", "one", "--no-db"};
    for (Arguments* command : {&check, &suite}) {
      command->insert(command->end(), options.begin(), options.end());
      command->emplace_back("--json");
    }
    const Outcome checked = acreplay(check), ran = acreplay(suite);
    SCOPED_TRACE(testing::PrintToString(check));
    const nlohmann::json in_suite = nlohmann::json::parse(ran.out)["cases"][0];
    if (checked.exit == 2) {
      EXPECT_THAT(in_suite["status"].get<std::string>(), testing::AnyOf("error", "new")) << checked;
      return 'e';
    }
    const nlohmann::json alone = nlohmann::json::parse(checked.out);
    EXPECT_EQ(checked.exit, ran.exit);
    for (const char* key : {"verdict", "compared", "edits"}) EXPECT_EQ(alone[key], in_suite[key]) << key;
    if (!alone.contains("also")) {
      EXPECT_EQ(alone["origin"], in_suite["origin"]);
    }
    return alone["verdict"].get<std::string>().front();
  }
};

TEST_P(OneAnswer, FromCheckAndFromRun) {
  const Arguments check = lay_out(GetParam());
  std::string verdicts;
  for (const char* level : {"calls", "behaviour", "cycles"}) {
    expect_one_answer(check, {"--level", level});
    expect_one_answer(check, {"--level", level, "--port", port_edited_by(kRunsAsWalk)});
    verdicts += expect_one_answer(check, {"--level", level, "--port", kRightPort});
  }
  expect_one_answer(check, {"--port", "exit 3 # {scenario}"});
  EXPECT_EQ(verdicts, GetParam().verdicts);
}

INSTANTIATE_TEST_SUITE_P(Pairs, OneAnswer, testing::ValuesIn(kPairs),
                         [](const auto& each) { return each.param.name; });

using Levels = VerdictTest;

TEST_F(Levels, ARightPortPassesTheBuiltInSuiteAtEach) {
  for (const char* level : {"behaviour", "cycles"})
    EXPECT_THAT(acreplay({"run", "--no-db", "--level", level, "--port", kRightPort, "--filter", "door/",
                          "--filter", "walk-to-run"}),
                Ends(0, "1 skipped"))
        << level;
}

TEST_F(Levels, BehaviourProbesAScenarioThatHasNoProbe) {
  write("s/traces/a/bare.scn",
        "spawn 0x1 table=0x09000001\nupdate_motion 0x1 forward=WalkForward forward_speed=2\ntick 30\n");
  // No hook shows the difference, so only a probe can.
  const std::string slow = port_through("/State/s/ speed=[^ ]*/ speed=1/");
  EXPECT_THAT(acreplay({"check", "s/traces/a/bare.scn", "--level", "behaviour", "--port", slow}),
              Ends(1, "speed"));
  EXPECT_EQ(acreplay({"shrink", "s/traces/a/bare.scn", "--level", "behaviour", "--port", slow}).exit, 0);
  ASSERT_THAT(acreplay({"bless", "s", "--all", "--port", kRightPort}), Ends(0, "1 accepted"));
  EXPECT_EQ(run({"--case", "a/bare", "--level", "behaviour", "--port", slow}).exit, 1);
  EXPECT_EQ(run({"--case", "a/bare", "--level", "behaviour", "--port", kRightPort}).exit, 0);
}

TEST_F(Levels, BehaviourAsksForNoInstrumentedFunction) {
  write(
      "e.scn",
      kWalk + "do_motion 0x50000001 TurnRight\nexpect DoObjectMotion\nexpect State 0x50000001 modifiers=1\n");
  const Arguments check{"check", "e.scn", "--port", port_through("/::/d"), "--level"};
  const auto at = [&](const char* level) {
    Arguments arguments = check;
    arguments.emplace_back(level);
    return acreplay(arguments);
  };
  EXPECT_THAT(at("behaviour"), Ends(0, "1 of 2 expectations held"));
  EXPECT_EQ(at("calls").exit, 1);
}

using Options = VerdictTest;

TEST_F(Options, AWrongValueIsRefusedThoughTheCheckHasNoUseForIt) {
  write("e.scn", kWalk + "expect State 0x50000001 y>0\n");
  write("play.pcap", made_up_tour().pcap());
  for (const char* file : {"e.scn", "play.pcap"}) {
    for (const char* option :
         {"--rules", "--only", "--ignore", "--traced", "--object", "--data", "--patterns", "--port-timeout"})
      EXPECT_THAT(acreplay({"check", file, option, "nonsense"}), Ends(2, "nonsense")) << file << option;
  }
}

TEST_F(Options, OneThatHasNoEffectGetsAWarning) {
  write("e.scn", kWalk + "expect State 0x50000001 y>0\n");
  write("play.pcap", made_up_tour().pcap());
  write("none.rules", "# None yet.\n");
  for (const auto& [command, option] : std::initializer_list<std::pair<const char*, std::string>>{
           {"check e.scn --only State", "--only"},
           {"check e.scn --client 1", "--client"},
           {"check e.scn --port-timeout 1", "--port-timeout"},
           {"check play.pcap --data builtin", "--data"},
           {"check play.pcap --level cycles", "--level"},
           {"check run.log --rules none.rules", "--rules"},
           {"run s --no-db --client 1", "--client"},
           {"run s --no-db --db x.db", "--db"},
           {"replay run.scn --client 1", "--client"},
           {"diff run.trace run.trace --label a", "--label"},
           {"diff run.trace run.trace --traced jump", "--traced"},
           {"shrink run.scn --json --port 'sed /hold_run/d {scenario} | acreplay replay -'", "--json"}}) {
    EXPECT_THAT(shell(std::string("acreplay ") + command), Ends(0, option + " is not used")) << command;
  }
  EXPECT_EQ(
      acreplay({"check", "run.log", "--input", "run.scn", "--rules", "none.rules", "--only", "add_to_queue"})
          .err,
      "");
}

TEST_F(Options, EachCanStandInACaseFileAndComesBackInTheCommand) {
  write("s/traces/c/own.scn", kWalk);
  write("s/traces/c/own.log", "now playing WalkForward\n");
  write("s/traces/c/own.patterns", "SetCycle now playing {motion}\n");
  write("s/traces/c/own.case", "level = cycles\npatterns = own.patterns\nwindow = yes\n");
  const Outcome own = run({"--case", "c/own", "--json"});
  EXPECT_EQ(json_at(own, "/cases/0/status") + ' ' + json_at(own, "/cases/0/origin"), "passed client_log");
  EXPECT_THAT(json_at(run_broken({"--case", "a/run", "--port-timeout", "7", "--whole", "--json"}),
                      "/cases/0/command"),
              testing::EndsWith("--port-timeout 7 --whole"));
}

}  // namespace

}  // namespace acreplay::test
