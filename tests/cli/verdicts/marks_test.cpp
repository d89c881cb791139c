#include "reports/store/sqlite.h"
#include "tests/cli/verdicts/verdict_fixture.h"

namespace acreplay::test {
namespace {

class KnownFailures : public VerdictTest {
 protected:
  // Marks a case with how it fails on `port`, and returns that mark.
  std::string mark(const std::string& name, const std::string& port) const {
    std::string text =
        json_at(run({"--case", name, "--port", port, "--json"}), "/cases/0/first/known_failure");
    write("s/traces/" + name + ".case", "known_failure = " + text + '\n');
    return text;
  }
  std::string status(const std::string& name, const std::string& port) const {
    return json_at(run({"--case", name, "--port", port, "--json"}), "/cases/0/status");
  }
};

TEST_F(KnownFailures, OneCrashDoesNotCoverAnother) {
  const auto dying = [](const std::string& how) { return "acreplay replay {scenario} 2>&-; " + how; };
  mark("a/walk", dying("echo \"KeyError at /tmp/$$\" >&2; exit 3"));
  EXPECT_EQ(status("a/walk", dying("echo \"KeyError at /tmp/$$\" >&2; exit 3")), "known_failure");
  for (const std::string& other :
       {dying("echo KeyError at >&2; exit 4"), dying("echo TypeError at >&2; exit 3"), dying("kill -SEGV $$"),
        std::string("acreplay replay {scenario} 2>&- | head -3; echo KeyError at >&2; exit 3")})
    EXPECT_EQ(status("a/walk", other), "failed") << other;
}

TEST_F(KnownFailures, OneWrongValueDoesNotCoverAnother) {
  write("s/traces/a/far.scn", kWalk + "expect State 0x50000001 y>500\n");
  for (const char* name : {"a/far", "a/walk"}) {
    mark(name, port_through("s/ y=[^ ]*/ y=100.1/"));
    EXPECT_EQ(status(name, port_through("s/ y=[^ ]*/ y=100.1001/")), "known_failure");
    EXPECT_EQ(status(name, port_through("s/ y=[^ ]*/ y=100.4/")), "failed");
  }
}

// These values were printed by release 0.1.0.
TEST_F(KnownFailures, ThoseOfTheFirstReleaseStillHold) {
  write("s/traces/a/far.scn", kWalk + "expect State 0x50000001 y>500\n");
  for (const auto& [name, port, old_mark] :
       std::initializer_list<std::tuple<std::string, std::string, std::string>>{
           {"a/run", port_edited_by(kRunsAsWalk), "5b780261-44d67200"},
           {"a/walk", port_through("s/ y=[^ ]*/ y=100.1/"), "6cfee647-f55b0c69"},
           {"a/far", kRightPort, "8fa28ccc-8fa28ccc"},
           {"b/run-too", "exit 3", "fa07f468-fa07f468"}}) {
    write("s/traces/" + name + ".case", "known_failure = " + old_mark + '\n');
    EXPECT_EQ(status(name, port), "known_failure") << name;
  }
  EXPECT_EQ(json_at(run({"--case", "a/run", "--json"}), "/cases/0/trace_hash"),
            "957967b8737c695010deb645ee63f21b")
      << "sign-offs hold it";
}

class Regressions : public VerdictTest {
 protected:
  void SetUp() override {
    VerdictTest::SetUp();
    run_broken({"--label", "bad"});
    ASSERT_THAT(acreplay({"report", "file"}), Ends(0, "filed as regression 1"));
  }
  std::string state() const { return sql("SELECT state FROM regressions"); }
};

TEST_F(Regressions, AreFixedOnlyByTheSameTestOfAsMuch) {
  shell("cp -r s/expected got");
  for (const std::string& options : std::initializer_list<std::string>{
           "", "--recorded got", "P --bisect", "P --ignore motion", "P --only State", "P --level cycles",
           "P --object 50000001", "P --window", "P --case a/run", "P --shard 1/2",
           "--port \"echo '# traced: State'; acreplay replay {scenario}\"",
           "--port \"acreplay replay {scenario} | sed 's/ motion=[^ ]*//'\""}) {
    const std::string given =
        options.starts_with('P') ? "--port 'acreplay port'" + options.substr(1) : options;
    EXPECT_EQ(shell("acreplay run s " + given).exit, 0) << given;
    EXPECT_EQ(state(), "open") << given;
  }
  EXPECT_THAT(run({"--port", kRightPort, "--filter", "run"}), Ends(0, "regression 1 is fixed"));
  run_broken({"--bisect"});
  EXPECT_EQ(state(), "fixed") << "an old commit brings nothing back";
}

TEST_F(Regressions, AreNotFixedByAnotherPortThatSharesTheDatabase) {
  run_broken({"--commit", "aaa111"});
  for (const char* commit : {"aaa111", "bbb222"}) {
    EXPECT_EQ(run({"--port", kRightPort, "--commit", commit}).exit, 0);
    EXPECT_EQ(state(), "open") << commit;
  }
  EXPECT_THAT(run({"--port", "acreplay  port", "--commit", "ccc333"}), Ends(0, "is fixed"))
      << "its command has changed with its code";
}

TEST_F(Regressions, AreNotFixedByEditingTheirCases) {
  for (const char* name : {"a/run", "b/run-too"}) add_case(name, kWalk);
  EXPECT_EQ(run_broken().exit, 0);
  EXPECT_EQ(state(), "open");
  add_case("a/run", kRun + "tick 1\n");
  EXPECT_EQ(run_broken().exit, 1);
  EXPECT_THAT(run({"--port", kRightPort}), Ends(0, "is fixed")) << "the edited case was seen to fail too";
}

TEST_F(Regressions, APortThatCannotStartIsNoneAndIsNotBad) {
  EXPECT_THAT(run({"--port", "python3 missing.py"}), Ends(1, "the port could not start"));
  EXPECT_THAT(acreplay({"report", "file"}), Ends(0, "no regression"));
  EXPECT_EQ(sql("SELECT count(*) FROM regressions"), "1");
  EXPECT_EQ(run({"--bisect", "--port", "python3 missing.py"}).exit, 125);
  EXPECT_EQ(run({"--bisect", "--port", "grep -q spawn {scenario} && exit 3; true"}).exit, 1)
      << "it starts, and then crashes";
  for (const char* typo : {"--filtr=a", "--only=Bogus", "--shard=5"})
    EXPECT_EQ(run({"--bisect", typo}).exit, 128) << typo;
}

using History = VerdictTest;

TEST_F(History, ARegressionOfSchema2IsHeldToItsOwnFilesAndOptions) {
  write("old.db", read_bytes(data_path("store/version-2.db")));
  sql("UPDATE regressions SET state = 'open'", "old.db");
  for (const char* name : {"run-to-walk", "walk-to-run"})
    add_case(std::string("own-movement/") + name, kWalk);
  EXPECT_THAT(run({"--db", "old.db", "--port", kRightPort}).err, Not(HasSubstr("fixed")));
  EXPECT_EQ(sql("SELECT tested FROM regressions", "old.db"), "port");
  sql("UPDATE regression_cases SET (input_hash, expected_hash) = (SELECT input_hash, expected_hash FROM "
      "results WHERE name = 'a/walk')",
      "old.db");
  EXPECT_THAT(run({"--db", "old.db", "--port", kRightPort, "--ignore", "motion"}).err,
              Not(HasSubstr("fixed")));
  EXPECT_THAT(run({"--db", "old.db", "--port", kRightPort}).err, HasSubstr("fixed"));
}

TEST_F(History, APartialRunStandsForNoWholeOne) {
  run({"--label", "a"});
  run_broken({"--label", "b", "--filter", "walk"});
  EXPECT_THAT(acreplay({"report", "compare"}), Ends(3, "only a part of the suite"));
  run_broken({"--label", "c"});
  EXPECT_THAT(acreplay({"report", "compare"}), Ends(1, "2 newly broken"));
  EXPECT_EQ(acreplay({"report", "compare", "b", "c"}).exit, 3);
}

TEST_F(History, AnErrorIsAFailure) {
  run({"--label", "a"});
  write("s/traces/a/walk.scn", kWalk + "bogus 1\n");
  run({"--label", "b"});
  EXPECT_EQ(json_at(acreplay({"report", "history", "walk", "--json"}), "/first_bad/label"), "b");
}

TEST_F(History, ARunThatLacksAShardIsNoPass) {
  EXPECT_EQ(run({"--label", "b", "--shard", "1/2"}).exit, 0);
  for (const Arguments& other : {Arguments{"--port", kRightPort}, {"--ignore", "speed"}}) {
    Arguments arguments{"--label", "b", "--shard", "2/2"};
    arguments.insert(arguments.end(), other.begin(), other.end());
    run(arguments);
    EXPECT_THAT(acreplay({"report", "show", "b", "--junit", "j.xml"}), Ends(3, "only shard 2 of 2"));
    EXPECT_THAT(acreplay({"report", "show", "b", "--exit-code"}), Ends(3, "INCONCLUSIVE"));
    EXPECT_THAT(read("j.xml"), HasSubstr(R"(errors="1")"));
  }
  run({"--label", "b", "--shard", "2/2"});
  EXPECT_THAT(acreplay({"report", "show", "1"}), Ends(0, "MATCH 3 cases"));
}

TEST_F(History, AShardThatIsRunAgainReplacesItself) {
  const auto shard = [&](const std::string& which, const std::string& db) {
    run({"--label", "b", "--shard", which, "--db", db, "--port", "sh port.sh {scenario}"});
  };
  write("port.sh", "kill -SEGV $$\n");
  shard("2/2", "old.db");
  write("port.sh", "acreplay replay $1\n");
  shard("1/2", "one.db");
  acreplay({"report", "merge", "one.db", "old.db"});
  EXPECT_THAT(acreplay({"report", "show"}), Ends(0, "2 passed, 1 failed"));
  EXPECT_EQ(acreplay({"report", "show", "--exit-code"}).exit, 1);
  shard("2/2", "new.db");
  for (const char* db : {"new.db", "old.db"}) {
    acreplay({"report", "merge", db});
    EXPECT_THAT(acreplay({"report", "show", "--exit-code"}), Ends(0, "3 passed")) << db;
  }
  EXPECT_EQ(sql("SELECT count(*) FROM runs"), "1");
}

TEST_F(History, AFindingThatComesOnceIsNotRounding) {
  EXPECT_THAT(acreplay({"fuzz", "--count", "3", "-o", "found", "--port", "acreplay port | sed -u 100d"}),
              Ends(1, "does not answer alike twice"));
  EXPECT_THAT(acreplay({"shrink", "run.scn", "--port", "acreplay port | sed -u 100d"}),
              Ends(3, "gave another answer"));
}

using DatabaseFile = VerdictTest;

TEST_F(DatabaseFile, IsWholeByItselfWhileAnotherConnectionIsOpen) {
  write("old.db", read_bytes(data_path("store/version-2.db")));
  run({"--db", "new.db"});
  for (const char* db : {"old.db", "new.db"}) {
    const store::Database other(path(db), store::Database::Mode::Existing);
    other.integer("SELECT count(*) FROM runs");
    EXPECT_EQ(run({"--db", db, "--label", "newest"}).exit, 0);
    shell(std::string("rm -f copy.db*; cp ") + db + " copy.db");
    EXPECT_EQ(acreplay({"report", "show", "newest", "--db", "copy.db"}).exit, 0) << db;
  }
}

TEST_F(DatabaseFile, IsReadWithItsLogWhereNothingMayBeWritten) {
  write("old.db", read_bytes(data_path("store/version-2.db")));
  const store::Database writer(path("old.db"), store::Database::Mode::Existing);
  writer.execute("UPDATE runs SET label = 'only-in-the-log' WHERE id = 1");
  // The superuser may write anywhere, unless it gives that right up.
  const std::string show =
      "$([ $(id -u) = 0 ] && echo setpriv --bounding-set -dac_override) acreplay report show only-in-the-log "
      "--db ro/old.db";
  for (const char* locked : {"ro/*", "ro/* ro"}) {
    const Outcome outcome = shell("mkdir ro; cp old.db old.db-wal ro; chmod a-w " + std::string(locked) +
                                  "; " + show + "; ls ro; chmod u+w ro; rm -rf ro");
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("3 passed"), Not(HasSubstr("-shm")))) << outcome;
  }
}

TEST_F(DatabaseFile, WithoutLocksTheErrorNamesANetworkFolder) {
  SKIP_ON_WINDOWS("there is no LD_PRELOAD to cause the mishap");
  run();
  for (const char* command : {"run s", "report show"})
    EXPECT_THAT(
        shell("NO_LOCKS=1 ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=" MISHAP_LIBRARY " acreplay " +
              std::string(command)),
        Ends(2, "network folder"));
}

}  // namespace

}  // namespace acreplay::test
