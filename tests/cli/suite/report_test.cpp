#include "reports/store/schema.h"
#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Reporting = SuiteTest;
using Storing = SuiteTest;

TEST_F(Reporting, FollowsARegressionFromBreakToFixToRelapse) {
  ASSERT_EQ(run({"--label", "good"}).exit, 0);
  ASSERT_EQ(run_broken({"--label", "bad"}).exit, 1);
  const Outcome compared = acreplay({"report", "compare", "good", "bad", "--json"});
  EXPECT_EQ(compared.exit, 1);
  EXPECT_EQ(json_column(compared, "/broken", "name"), "a/run b/run-too");
  EXPECT_EQ(json_column(compared, "/unchanged", "name"), "a/walk");

  const Outcome filed = acreplay({"report", "file", "--title", "Runs walk", "--json"});
  EXPECT_THAT(json_at(filed, "/regressions/0/markdown"),
              AllOf(HasSubstr("# Runs walk"), HasSubstr("First bad build:** bad"),
                    HasSubstr("Last good build:** good"), HasSubstr("Shrunk from 8 steps")));
  write("regression.scn", json_at(filed, "/regressions/0/scenario"));
  EXPECT_LT(read("regression.scn").size(), kRun.size());
  EXPECT_EQ(shell(json_at(filed, "/regressions/0/command")).exit, 1) << "the command reproduces it";
  EXPECT_EQ(json_at(acreplay({"report", "file", "run-too", "--json"}), "/regressions/0/new"), "false");

  const auto states = [&] {
    return json_column(acreplay({"report", "list", "--json"}), "/regressions", "state");
  };
  ASSERT_EQ(run({"--case", "a/walk", "--port", "acreplay port"}).exit, 0);
  ASSERT_EQ(run_broken({"--level", "behaviour", "--case", "a/run", "--label", "blind"}).exit, 0);
  EXPECT_EQ(states(), "open") << "neither of those runs could have shown it";
  EXPECT_THAT(run({"--label", "mended", "--port", "acreplay port"}).err, HasSubstr("regression 1 is fixed"));
  EXPECT_EQ(states(), "fixed");
  EXPECT_EQ(acreplay({"report", "compare", "bad", "mended"}).exit, 0);

  const Outcome history = acreplay({"report", "history", "run-too", "--json"});
  EXPECT_EQ(json_column(history, "/history", "status"), "passed failed passed");
  EXPECT_EQ(json_at(history, "/first_bad/label") + ' ' + json_at(history, "/last_good/label"), "bad good");
  EXPECT_THAT(run_broken({"--label", "again"}).err, HasSubstr("regression 1 is back"));
  EXPECT_EQ(states(), "open");
}

TEST_F(Reporting, AnotherDivergenceIsAChange) {
  run_broken();
  run({"--port", port_edited_by("/set_hold_run/d")});
  const Outcome compared = acreplay({"report", "compare", "--json"});
  EXPECT_EQ(compared.exit, 0);
  EXPECT_EQ(json_column(compared, "/changed", "name"), "a/run b/run-too");
}

TEST_F(Reporting, ShowsAndReproducesAFailureWhoseFilesAreGone) {
  const std::string fingerprint = json_at(run_broken({"--json"}), "/cases/0/first/fingerprint");
  ASSERT_EQ(shell("rm -r s").exit, 0);
  EXPECT_THAT(acreplay({"report", "show", "latest", "a/run", "--extract", "again"}).out,
              HasSubstr("hold_run"));
  EXPECT_EQ(json_at(acreplay({"run", "again", "--recorded", "again/recorded", "--json"}),
                    "/cases/0/first/fingerprint"),
            fingerprint);
  EXPECT_EQ(acreplay({"run", "again"}).exit, 0);
}

TEST_F(Reporting, DoesNotStartThePortOfADatabaseFromElsewhere) {
  run({"--db", "theirs.db", "--port", "touch started; " + port_edited_by(kRunsAsWalk)});
  ASSERT_EQ(shell("rm started && cp theirs.db ours.db").exit, 0);
  EXPECT_THAT(acreplay({"report", "file", "--db", "ours.db"}).out, HasSubstr("not shrunk"));
  EXPECT_FALSE(exists("started"));
}

TEST_F(Reporting, NothingPrivateOfACaptureIsFiledOrStored) {
  write("s/traces/c/session.pcap", read_bytes(data_path("captures/session.pcap")));
  ASSERT_EQ(
      run({"--filter", "session", "--port", port_edited_by("/Interp:/s/ forward=[^ ]*/ forward=41000012/")})
          .exit,
      1);
  const Outcome filed = acreplay({"report", "file"});
  EXPECT_THAT(filed.out, HasSubstr("spawn "));
  acreplay({"report", "show", "latest", "session", "--extract", "kept"});
  const std::string kept = shell("cat kept/*/*").out;
  const Outcome facts{.out = read_bytes(data_path("captures/session.expected.json"))};
  for (const std::string kind : {"account", "password", "character", "chat"}) {
    EXPECT_THAT(filed.out + kept, Not(HasSubstr(json_at(facts, "/private/" + kind + "/0"))));
  }
  EXPECT_THAT(filed.out, Not(HoldsPattern("[0-9]+\\.[0-9]+\\.[0-9]+\\.[0-9]+")));
}

TEST_F(Storing, ThreeShardsMergedEqualOneWholeRun) {
  add_case("c/more", kRun);
  run_broken({"--label", "x", "--db", "whole.db"});
  for (const std::string shard : {"3", "1", "2"})
    run_broken({"--label", "x", "--shard", shard + "/3", "--db", shard + ".db"});
  EXPECT_THAT(acreplay({"report", "merge", "1.db", "3.db", "--db", "all.db"}).err,
              HasSubstr("only shard 1, 3 of 3"));
  EXPECT_EQ(acreplay({"report", "merge", "1.db", "2.db", "3.db", "--db", "all.db"}).err, "");
  EXPECT_EQ(sql("SELECT count(*) FROM runs", "all.db"), "1");
  const auto shown = [&](const std::string& db) {
    return shell("acreplay report show --all --db " + db + " | sed 's/ in [0-9.]* s$//'").out;
  };
  EXPECT_THAT(shown("all.db"), HasSubstr("4 cases: 1 passed, 3 failed"));
  EXPECT_EQ(shown("all.db"), shown("whole.db"));
  for (const char* bad : {"0/3", "4/3", "2", "a/b"}) EXPECT_EQ(run({"--shard", bad}).exit, 2) << bad;
}

TEST_F(Storing, EightRunsAtOnceIntoANewDatabaseAreAllKept) {
  const Outcome outcome = shell(
      "for i in 1 2 3 4 5 6 7 8; do (acreplay run s --label $i >/dev/null || echo failed) & done; wait");
  EXPECT_EQ(outcome.out + outcome.err, "");
  EXPECT_EQ(sql("SELECT count(DISTINCT label) || ' ' || count(*) FROM runs JOIN results ON run = id"),
            "8 24");
  EXPECT_EQ(sql("PRAGMA journal_mode"), "delete");
}

// The library kills the program, or fills the disk, at its Nth write to the database.
TEST_F(Storing, AKillOrAFullDiskAtAnyWriteLeavesTheEarlierRunsWhole) {
  SKIP_ON_WINDOWS("there is no LD_PRELOAD to cause the mishap");
  ASSERT_EQ(shell("cp -r s/expected out && sed -i '$d' out/a/run.trace && acreplay run s --db first.db").exit,
            0);
  const std::string first = acreplay({"report", "show", "1", "--json", "--db", "first.db"}).out;
  for (const std::string mishap : {"KILL_AT_WRITE", "FILL_AT_WRITE"}) {
    int write = 1;
    for (int exit = -1; exit != 1; ++write) {
      exit = shell(
                 "rm -f x.db*; cp first.db x.db; ASAN_OPTIONS=verify_asan_link_order=0 "
                 "LD_PRELOAD=" MISHAP_LIBRARY " " +
                 mishap + '=' + std::to_string(write) + " acreplay run s --recorded out --db x.db")
                 .exit;
      ASSERT_THAT(exit, testing::AnyOf(1, mishap == "KILL_AT_WRITE" ? 137 : 2)) << mishap << write;
      ASSERT_EQ(acreplay({"report", "show", "1", "--json", "--db", "x.db"}).out, first) << mishap << write;
      ASSERT_THAT(sql("SELECT count(*) FROM results", "x.db"), testing::AnyOf("3", "6"));
    }
    EXPECT_GT(write, 10) << "the mishap must have happened";
  }
}

TEST_F(Storing, LeavesAForeignDamagedOrNewerFileUntouched) {
  run_broken({"--db", "ours.db"});
  const std::string ours = read("ours.db");
  write("text.db", "my notes\n");
  write("cut.db", ours.substr(0, ours.size() / 2));
  write("scribbled.db", ours.substr(0, 20000) + std::string(20000, 'x') + ours.substr(40000));
  sql("CREATE TABLE runs (id)", "foreign.db");
  write("newer.db", ours);
  sql("PRAGMA user_version = 99", "newer.db");
  for (const std::string db : {"text.db", "cut.db", "scribbled.db", "foreign.db", "newer.db"}) {
    const std::string before = read(db);
    for (const Outcome& outcome :
         {run({"--db", db}), acreplay({"report", "list", "--db", db}), acreplay({"report", "merge", db})}) {
      EXPECT_EQ(outcome.exit, 2) << db;
      EXPECT_THAT(outcome.err,
                  AllOf(HasSubstr(db), HasSubstr(db == "newer.db" ? "upgrade acreplay" : "left as it is")));
    }
    EXPECT_TRUE(read(db) == before) << db;
  }
}

TEST_F(Storing, KeepsEachBlobOnceAndPrunesWhatNoRunNeeds) {
  run_broken();
  const std::string blobs = sql("SELECT count(*) FROM blobs");
  run_broken();
  EXPECT_EQ(sql("SELECT count(*) FROM blobs"), blobs);
  acreplay({"report", "file"});
  run({"--label", "newest"});
  EXPECT_EQ(json_at(acreplay({"report", "prune", "--keep-days", "1", "--json"}), "/runs_removed"), "0");
  EXPECT_EQ(json_at(acreplay({"report", "prune", "--keep", "1", "--json"}), "/blobs_removed"), blobs);
  EXPECT_EQ(json_column(acreplay({"report", "list", "--json"}), "/runs", "label"), "newest");
  EXPECT_THAT(acreplay({"report", "file", "--id", "1"}).out, HasSubstr("spawn "));
}

TEST_F(Storing, KeepsACheckOrADiffOnlyWhenAsked) {
  const std::string walk = "s/expected/a/walk.trace";
  acreplay({"diff", walk, walk});
  EXPECT_FALSE(exists(".acreplay"));
  acreplay({"diff", walk, "s/expected/a/run.trace", "--db", "x.db"});
  acreplay({"check", "-", "--input", "s/traces/a/run.scn", "--db", "x.db"}, read(walk));
  acreplay({"check", data_path("captures/session.pcap"), "--db", "x.db", "--label", "mine"});
  acreplay({"diff", "s/expected", "s/expected", "--db", "x.db"});
  acreplay({"check", walk, "--db", "x.db"});
  acreplay({"check", write("x.scn", kWalk + "forbid Result\n"), "--db", "x.db"});
  const Outcome listed = acreplay({"report", "list", "--json", "--db", "x.db"});
  EXPECT_EQ(json_column(listed, "/runs", "kind"), "diff check check diff check check");
  EXPECT_EQ(json_column(listed, "/runs", "verdict"), "diverged diverged diverged match match diverged");
  EXPECT_EQ(json_column(listed, "/runs", "total"), "1 1 1 3 1 1");
}

// Each fixture holds the runs good, bad and mended, and one regression.
TEST_F(Storing, OpensEveryEarlierVersionWhole) {
  for (std::int64_t version = 1; version <= store::latest_schema_version(); ++version) {
    const std::string bytes = read_bytes(data_path("store/version-" + std::to_string(version) + ".db"));
    write("old.db", bytes);
    const auto everything = [&] {
      return shell(
          "for c in 'show good' 'show bad --all' 'show bad walk-to-run' 'file --id 1' 'compare bad mended'; "
          "do acreplay report $c --db old.db || exit; done");
    };
    const Outcome before = everything();
    EXPECT_THAT(before.out,
                AllOf(HasSubstr("1 passed, 2 failed"), HasSubstr("hold_run"), HasSubstr("2 mended")))
        << before;
    EXPECT_TRUE(read("old.db") == bytes) << "reading does not upgrade it";
    EXPECT_EQ(run({"--db", "old.db"}).exit, 0);
    EXPECT_EQ(sql("PRAGMA user_version", "old.db"), std::to_string(store::latest_schema_version()));
    EXPECT_EQ(everything().out, before.out);
  }
}

}  // namespace
}  // namespace acreplay::test
