// Those limits of docs/limits.md that would take too long to reach through the program.
// tests/cli/limits has the others.
#include <gmock/gmock.h>

#include "decoders/io/temp_dir.h"
#include "harness/diff/window.h"
#include "harness/fuzz/fuzzer.h"
#include "harness/port/port_task.h"
#include "harness/sources/capture/replay_clock.h"
#include "harness/sources/source.h"
#include "reports/page/page.h"
#include "reports/store/runs.h"
#include "tests/support/cap.h"

namespace acreplay::test {
namespace {

class InnerLimits : public testing::Test {
 protected:
  static auto refuses(const char* words) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
  }

  static suite::SuiteRun failed_run(int number, suite::KeptFiles files) {
    suite::SuiteRun run{{.kind = "run", .label = std::to_string(number), .started = number}};
    run.info.shards[1] = {run.info.label};
    run.results.push_back({.name = "a", .status = suite::CaseStatus::Failed, .files = std::move(files)});
    run.results[0].divergence.emplace();
    return run;
  }

  TempDir folder;
  std::optional<Cap> cap{std::in_place};
};

// Limit: 90 hours of play in one visit
TEST_F(InnerLimits, HoursOfPlay) {
  constexpr std::int64_t kSecond = 1'000'000, kEnd = std::int64_t{90} * 3600 * kSecond;
  from_capture::ReplayClock clock;
  for (std::int64_t time = 0; time < kEnd; time += 10 * kSecond) clock.advance_to(time);
  EXPECT_EQ(clock.advance_to(kEnd), kEnd);
  EXPECT_EQ(clock.silences_cut(), 0U);
  EXPECT_EQ(clock.advance_to(kEnd + kSecond), kEnd);
  EXPECT_EQ(clock.silences_cut(), 1U);
}

// Limit: 50,000,000 calls in a trace
TEST_F(InnerLimits, CallsInATrace) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.mebibytes = 1024, .seconds = 20});
  Trace trace;
  trace.reserve(50'000'000);
  for (int call = 0; call < 50'000'000; ++call) trace.push_back(Trace::Entry{});
  EXPECT_THAT([&] { trace.push_back(Trace::Entry{}); }, refuses("more than 50,000,000 calls"));
}

// What happens past these two is in tests/cli/port.
// Limit: `--port-timeout`, and as much again for each 100,000 calls and object-ticks
// Limit: 16 MiB of output, and 1,000 bytes more for each call
TEST_F(InnerLimits, WhatAPortMaySpend) {
  const Scenario scenario = sources::parse_scenario("a.scn", "spawn 1 table=0x09000001\ntick 100000\n");
  const std::size_t calls = run_on_core(scenario).trace.size();
  const port::PortLimits limits = port::PortTask(scenario, {}, Entry::World).limits(3);
  EXPECT_DOUBLE_EQ(limits.seconds, 3 * (2 + static_cast<double>(calls) / 100'000));
  EXPECT_EQ(limits.bytes, (16 << 20) + 1000 * calls);
}

// Limit: 250 million steps to line up two traces
TEST_F(InnerLimits, StepsOfAnAlignment) {
  SKIP_UNLESS_CAPPED();
  static_assert(Aligner::kStepBudget == 250'000'000);
  const auto is_minimal_with = [](std::uint32_t differences) {
    std::vector<Symbol> a(differences / 2, 1), b(differences / 2, 2);
    a.back() = b.front(), b.back() = a.front();
    const SymbolStrings strings{a, b};
    Aligner aligner(strings);
    std::vector<MatchRun> runs;
    aligner.align({0, differences / 2, 0, differences / 2}, runs);
    return aligner.is_minimal();
  };
  EXPECT_TRUE(is_minimal_with(2000));
  EXPECT_FALSE(is_minimal_with(200'000));
}

// Limit: 400 million steps to find where a log begins in a longer trace
TEST_F(InnerLimits, StepsOfPlacingAWindow) {
  SKIP_UNLESS_CAPPED();
  // Each call of the log stands between cuts, and all but the last fit anywhere. Trying a place is 9 steps.
  constexpr std::uint32_t kCalls = 100;
  const auto placement_in = [](std::uint32_t host_calls) {
    std::vector<Symbol> log(kCalls, 1), host(host_calls, 1);
    log.back() = 2;
    WindowLayout layout;
    for (std::uint32_t call = 0; call < kCalls; ++call) layout.sections.push_back({call, call + 1});
    for (std::uint32_t call = 0; call < host_calls; ++call) layout.host_counts.push_back(call);
    return place_window({log, host}, layout);
  };
  EXPECT_TRUE(placement_in(1000).is_exhaustive);
  const Placement given_up = placement_in(500'000);
  EXPECT_FALSE(given_up.is_exhaustive);
  EXPECT_EQ(given_up.matched, kCalls - 1);
}

// The core, with whatever `spoil` does to each replay.
struct SpoiltCore final : Engine {
  std::function<void(Replay&)> spoil;

  Replay run(const Scenario& scenario, const GameData& data) override {
    Replay replay = run_on_core(scenario, data);
    spoil(replay);
    return replay;
  }
  std::string name() const override { return "the spoilt core"; }
};

// Limit: 20 causes in one `fuzz`
TEST_F(InnerLimits, CausesInOneFuzz) {
  std::uint8_t lost = 0;  // The port loses this function's calls, and after each cause the next one's.
  SpoiltCore port;
  port.spoil = [&](Replay& replay) {
    const Trace whole = replay.trace;
    replay.trace.clear_calls();
    for (std::size_t call = 0; call < whole.size(); ++call) {
      if (raw(whole.function(call)) != lost) replay.trace.push_back(whole[call]);
    }
  };
  const Trace usual = run_on_core(sources::parse_scenario("a.scn",
                                                          "spawn 1 table=0x09000001\n"
                                                          "do_motion 1 WalkForward\ntick 30\nstop_motion 1 "
                                                          "WalkForward\nupdate_motion 1\njump 1\ntick 60\n"))
                          .trace;
  const auto functions = usual.occurring().list();
  std::size_t next = 0;
  const auto lose_the_next = [&](const auto&...) { lost = raw(functions[next++ % functions.size()]); };
  lose_the_next();
  fuzzing::PortTrial trial(port, {}, {});
  const fuzzing::FuzzResult result = fuzz(trial, {}, lose_the_next);
  EXPECT_EQ(result.causes.size(), 20U);
  EXPECT_THAT(result.why_stopped_early, testing::HasSubstr("enough causes"));
}

// Limit: 3 hangs of the port in one `fuzz`
TEST_F(InnerLimits, HangsInOneFuzz) {
  SpoiltCore port;
  port.spoil = [](Replay& replay) { replay.failure = PortFailure{PortFailure::Kind::Hung}; };
  fuzzing::PortTrial trial(port, {}, {});
  const fuzzing::FuzzResult result = fuzz(trial, {}, [](const fuzzing::FuzzCause& /*cause*/) {});
  EXPECT_EQ(result.scenarios, 3U);
  EXPECT_THAT(result.why_stopped_early, testing::HasSubstr("keeps hanging"));
}

// Limit: a wait of 2 minutes for another program to finish writing the database
TEST_F(InnerLimits, TheWaitForTheDatabase) {
  const store::Store writing = store::Store::open_or_create(folder / "runs.db"),
                     waiting = store::Store::open_or_create(folder / "runs.db");
  EXPECT_EQ(waiting.integer("PRAGMA busy_timeout"), 120'000);
  waiting.execute("PRAGMA busy_timeout = 1");
  const store::Transaction unfinished(writing);
  EXPECT_THAT([&] { store::add_run(waiting, failed_run(1, {})); }, refuses("locked for two minutes"));
}

// Limit: 256 MiB for a trace or report that acreplay made for that case
TEST_F(InnerLimits, AKeptFile) {
  const store::Store store = store::Store::open_or_create(folder / "runs.db");
  suite::SuiteRun run = failed_run(1, {{suite::kept::kScenario, "tick\n"}});
  run.results[0].files[suite::kept::kActual].resize((256 << 20) + 1);
  EXPECT_THAT(store::load_kept_files(store, store::add_run(store, run), "a"),
              testing::ElementsAre(testing::Key(suite::kept::kScenario)));
}

// Limit: 24 MiB of failures' details on the web page
TEST_F(InnerLimits, DetailsOnThePage) {
  SKIP_UNLESS_CAPPED();
  const store::Store store = store::Store::open_or_create(folder / "runs.db");
  for (int build = 1; build <= 3; ++build) {
    const std::string report = "report " + std::to_string(build) + std::string(12 << 20, '.');
    store::add_run(store, failed_run(build, {{suite::kept::kReport, report}}));
  }
  const std::string data = page::page_data(store, {});
  const auto has = [&](const char* words) { return data.find(words) != std::string::npos; };
  EXPECT_TRUE(has("report 3") && has("report 2") && has("left_out"));
  EXPECT_FALSE(has("report 1"));
}

}  // namespace
}  // namespace acreplay::test
