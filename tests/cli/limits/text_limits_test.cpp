// The limits of scenarios, logs, and the other files that are text.
#include "tests/cli/limits/limit_fixture.h"

namespace acreplay::test {
namespace {

class TextLimits : public Limits {
 protected:
  Outcome replay(const std::string& file) const { return acreplay({"replay", file, "--quiet"}); }
  Outcome replay_text(const std::string& text) const { return replay(write("input", text)); }
  Outcome in_combat(const std::string& mode, const std::string& verb) const {
    const std::string start =
        "standin plausible\nspawn 1 table=0x09000001 kind=player\ncombat_mode 1 " + mode;
    return replay_text(start + "\ntick 60\n" + verb + '\n');
  }
  Outcome diff_with(const std::string& option, const std::string& file) const {
    return acreplay({"diff", trace, trace, option, file});
  }

  const std::string trace = write("a.trace", "[1] Result: obj=1 tick=0 code=0\n");
};

// Limit: a line of text of 128 MiB
TEST_F(TextLimits, ALine) {
  cap.emplace(Cap::Amounts{.mebibytes = 1024});
  expect_refusal(replay(padded("tick\n", 129 << 20)), "input:2: a line of over 128 MiB");
}

// Limit: 1 GiB from a pipe
TEST_F(TextLimits, APipe) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.mebibytes = 64});
  expect_refusal(shell("cat /dev/zero | acreplay inspect -"), "standard input: more than 1 GiB");
}

// Limit: 10,000,000 ticks, which is nearly four days
TEST_F(TextLimits, Ticks) {
  expect_taken(acreplay({"inspect", write("input", "tick 10000000\n")}));
  expect_refusal(replay_text("tick\ntick 10000000\n"),
                 "input:2: the scenario has more than 10,000,000 ticks");
}

// Limit: 100,000 objects at once
TEST_F(TextLimits, Objects) {
  expect_refusal(replay(made_by("seq -f 'spawn %.0f table=none' 100001")),
                 "input:100001: more than 100,000 objects");
}

// Limit: 10,000 motions that wait on one object, and one more for each tick so far
TEST_F(TextLimits, MotionsThatWait) {
  const std::string spawn = "spawn 1 table=0x09000001\ndo_motion 1 Wave\n",
                    motions = repeated("do_motion 1 TurnRight\nstop_motion 1 TurnRight\n", 2600);
  expect_refusal(replay(write("input", spawn + motions + motions)),
                 "input:10002: object 0x00000001 has more than 10,000 motions waiting");
  expect_taken(replay(write("input", spawn + motions + "tick 90\n" + motions)));
}

// Limit: 2,000 million object-ticks
TEST_F(TextLimits, ObjectsTimesTicks) {
  expect_refusal(replay(made_by("seq -f 'spawn %.0f table=none' 201; echo tick 10000000")),
                 "input:202: objects times ticks come to more than 2,000,000,000");
}

// Limit: 1,000,000 steps of the verbs `sample` and `frames`
TEST_F(TextLimits, SamplesAndFrames) {
  expect_refusal(replay_text("spawn 1 table=none\nprobe 1\nframes 1000000 dt=0\nsample 1\n"),
                 "input:4: the scenario has more than 1,000,000 samples and frames");
}

// Limit: 1,000 repeats of an attack
// Limit: an attack's speed from 0.01 to 100
TEST_F(TextLimits, AnAttack) {
  expect_taken(in_combat("melee", "attack 1 repeat=1000 speed=100"));
  expect_taken(in_combat("melee", "attack 1 speed=0.01"));
  expect_refusal(in_combat("melee", "attack 1 repeat=1001"), "input:5: repeat");
  expect_refusal(in_combat("missile", "shoot 1 repeat=1001"), "input:5: repeat");
  expect_refusal(in_combat("melee", "attack 1 speed=100.1"), "input:5: speed");
  expect_refusal(in_combat("melee", "attack 1 speed=0.009"), "input:5: speed");
}

// Limit: 8 scarabs in a spell
TEST_F(TextLimits, Scarabs) {
  expect_taken(in_combat("magic", "cast 1 scarabs=iron" + repeated(",iron", 7)));
  expect_refusal(in_combat("magic", "cast 1 scarabs=iron" + repeated(",iron", 8)),
                 "input:5: a formula has at most 8");
}

// Limit: 1,000 loops of an animation in one tick
TEST_F(TextLimits, LoopsOfAnAnimation) {
  write("one.json", R"({"format": "acreplay-motion-data/1", "animations": {"0x03000001": {"frames": 10}},
      "tables": {"0x09000001": {"default_style": "0x8000003D", "style_defaults": {"0x8000003D": "0x41000003"},
      "cycles": [{"style": "0x8000003D", "motion": "0x41000003",
                  "anims": [{"id": "0x03000001", "low": 0, "high": -1, "framerate": RATE}]}]}}})");
  const auto warnings_at = [&](const std::string& frames_a_second) {
    write("input", "spawn 1 table=0x09000001\ntick dt=0.1\n");
    const Outcome outcome = shell("sed s/RATE/" + frames_a_second +
                                  "/ one.json > data.json; acreplay replay input --quiet --data data.json");
    EXPECT_EQ(outcome.exit, 0) << outcome;
    return outcome.err;
  };
  EXPECT_EQ(warnings_at("99900"), "");
  EXPECT_THAT(warnings_at("100200"), testing::HasSubstr("warning: input:2: "));
  EXPECT_THAT(warnings_at("1e38"), testing::HasSubstr("warning: input:2: "));
}

// Limit: 20,000,000 steps of animation for a port at the entry `object` or `table`
TEST_F(TextLimits, StepsForAnEnteredPort) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.seconds = 30});
  made_by("seq -f 'spawn %.0f table=0x09000202 kind=object' 21; echo tick 1000000");
  expect_refusal(acreplay({"convert", "input", "--to", "scenario", "--entry", "table"}),
                 "input:22: its objects take more than 20,000,000 steps");
}

// Limit: 5,000,000 hits of functions that acreplay does not know
TEST_F(TextLimits, HitsOfUnknownFunctions) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.mebibytes = 2048, .seconds = 30});
  expect_refusal(acreplay({"inspect", made_by("yes '[1] A::b:' | head -n 5000001")}),
                 "input:5000001: more than 5,000,000 hits of unknown functions");
}

// Limit: 5,000,000 hits that are read by your `Call` patterns
TEST_F(TextLimits, HitsOfAPattern) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.mebibytes = 2048, .seconds = 30});
  made_by("yes hit | head -n 5000001");
  expect_refusal(acreplay({"diff", "input", trace, "--patterns", write("patterns", "Call A::b hit\n")}),
                 "input:5000001: more than 5,000,000 hits");
}

// Limit: 2,000,000 calls in a client's own log
TEST_F(TextLimits, CallsInAClientsLog) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.mebibytes = 1536, .seconds = 20});
  made_by("yes 'c Ready' | head -n 2000001");
  expect_refusal(acreplay({"diff", "input", trace, "--patterns", write("patterns", "SetCycle c {motion}\n")}),
                 "input:2000001: more than 2,000,000 calls");
}

// Limit: 4,000 functions of your own in one `diff`
TEST_F(TextLimits, OwnFunctions) {
  expect_taken(acreplay({"diff", made_by("seq -f '[1] Own::f%.0f: x=1' 4000"), "input"}));
  expect_refusal(acreplay({"diff", made_by("seq -f '[1] Own::f%.0f: x=1' 4001"), "input"}),
                 "input: the two logs hold over 4,000 unknown functions");
}

// Limit: 46 fields of one such function
TEST_F(TextLimits, FieldsOfAnOwnFunction) {
  expect_taken(acreplay({"diff", made_by("echo '[1] A::b:' $(seq -f 'f%.0f=1' 46)"), "input"}));
  expect_refusal(acreplay({"diff", made_by("echo '[1] A::b:' $(seq -f 'f%.0f=1' 47)"), "input"}),
                 "input: 'A::b' has over 46 fields");
}

// Limit: a file of rules of 1 MiB
// Limit: 1,000 rules in a file
// Limit: 64 lines in a rule
TEST_F(TextLimits, Rules) {
  expect_refusal(diff_with("--rules", padded("#", (1 << 20) + 1)), "input: larger than 1,048,576 bytes");
  const std::string rules = "seq -f 'accept r%.0f\n reason none\n extra Hook' ";
  expect_taken(diff_with("--rules", made_by(rules + "1000")));
  expect_refusal(diff_with("--rules", made_by(rules + "1001")), "input:3001: more than 1,000 rules");
  const std::string rule = "accept long\n reason none\n" + repeated(" extra Hook\n", 63);
  expect_taken(diff_with("--rules", write("input", rule)));
  expect_refusal(diff_with("--rules", write("input", rule + " extra Hook\n")),
                 "input:66: a rule of over 64 lines");
}

// Limit: 100 patterns in a file
// Limit: 500 characters in a pattern
TEST_F(TextLimits, Patterns) {
  expect_taken(diff_with("--patterns", write("input", repeated("Skip noise\n", 100))));
  expect_refusal(diff_with("--patterns", write("input", repeated("Skip noise\n", 101))),
                 "input:101: more than 100 patterns");
  expect_taken(diff_with("--patterns", write("input", "Skip " + std::string(495, 'x'))));
  expect_refusal(diff_with("--patterns", write("input", "Skip " + std::string(496, 'x'))),
                 "input:1: the pattern is longer than 500 characters");
}

// Limit: 1,000,000 files in a suite
TEST_F(TextLimits, FilesInASuite) {
  SKIP_UNLESS_CAPPED();
  shell("mkdir -p many suite/traces; cd many; touch $(seq -f .%.0f 1000)");
  for (int link = 0; link < 1000; ++link)
    std::filesystem::create_directory_symlink(path("many"), path("suite/traces/" + std::to_string(link)));
  expect_refusal(acreplay({"run", "suite", "--list"}), ": the suite has over 1,000,000 files");
}

// Limit: a `.case` or `acreplay.ini` of 1 MiB
// Limit: 1,024 jobs
TEST_F(TextLimits, Settings) {
  write("suite/traces/a.scn", "tick\n");
  const auto list_with = [&](const std::string& name, const std::string& text) {
    write("suite/" + name, text);
    return acreplay({"run", "suite", "--list"});
  };
  const std::string comment = '#' + std::string((1 << 20) - 1, 'x');
  for (const std::string name : {"traces/a.case", "acreplay.ini"}) {
    expect_refusal(list_with(name, comment + 'x'), name + ": larger than 1,048,576 bytes");
    expect_taken(list_with(name, comment));
  }
  expect_refusal(list_with("acreplay.ini", "jobs = 1025\n"),
                 "acreplay.ini:1: '1025' is not a number of jobs");
  expect_taken(list_with("acreplay.ini", "jobs = 1024\n"));
  expect_refusal(acreplay({"run", "suite", "--jobs", "1025"}), "1024");
}

// Limit: 85 MiB for each of a failing case's own files
TEST_F(TextLimits, AFailingCasesOwnFile) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.mebibytes = 1024});
  write("suite/traces/a.scn", "spawn 1 table=0x09000001\n");
  std::filesystem::resize_file(path(write("suite/expected/a.trace", read(trace) + '#')), 86 << 20);
  EXPECT_EQ(acreplay({"run", "suite", "--db", "runs.db"}).exit, 1);
  EXPECT_EQ(acreplay({"report", "show", "latest", "a", "--db", "runs.db", "--extract", "kept"}).exit, 0);
  EXPECT_THAT(shell("ls kept").out, HoldsPattern("^recorded\ntraces\n$"));
}

// Limit: 1,000 builds on the web page
TEST_F(TextLimits, BuildsOnThePage) {
  write("runs.db", read_bytes(data_path("store/version-4.db")));
  expect_taken(acreplay({"report", "html", "--db", "runs.db", "-o", "page.html", "--builds", "1000"}));
  expect_refusal(acreplay({"report", "html", "--db", "runs.db", "-o", "page.html", "--builds", "1001"}),
                 "1000");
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
