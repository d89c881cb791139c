// The core against the reference traces, on each form of the stand-in data.
#include <filesystem>

#include "decoders/trace/trace_reader.h"
#include "harness/diff/compare.h"
#include "harness/engine/engine.h"
#include "harness/sources/source.h"
#include "reports/check/check_report.h"
#include "tests/support/program.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

std::vector<GameData> every_form_of_the_stand_in() {
  const std::string json = have_shared() ? shared_path("reference/standin.motion.json")
                                         : source_path("decoders/motion/standin.motion.json");
  return {GameData(), GameData::load(json, ignore_warning),
          GameData::load(standin_dat_path(), ignore_warning)};
}

void expect_every_line(const std::string& scenario_path, const Trace& expected,
                       const std::vector<GameData>& forms) {
  const Scenario scenario = sources::load_scenario(InputFile(scenario_path));
  for (const GameData& data : forms) {
    const Replay replay = run_on_core(scenario, data);
    const Comparison comparison = compare(expected, replay.trace);
    EXPECT_TRUE(comparison.matches())
        << scenario_path << " on " << data.name() << '\n'
        << check_report::render_outcome(checks::outcome_of(checks::TraceCheck{.comparison = comparison}));
    EXPECT_EQ(comparison.compared, expected.size());
    EXPECT_THAT(replay.warnings, testing::IsEmpty());
  }
}

TEST(Reference, TheNamedScenariosMatch) {
  const std::vector<GameData> forms = every_form_of_the_stand_in();
  int cases = 0;
  for (const std::string& path : files_under(source_path("expected"), ".trace")) {
    const Trace expected = read_trace(InputFile(path));
    if (expected.origin != Origin::Reference) continue;
    ++cases;
    const auto name = std::filesystem::relative(path, source_path("expected")).replace_extension(".scn");
    expect_every_line(source_path("traces/" + name.string()), expected, forms);
  }
  EXPECT_EQ(cases, 88);
}

TEST(Reference, TheRandomScenariosMatch) {
  SKIP_WITHOUT_SHARED();
  const std::vector<GameData> forms = every_form_of_the_stand_in();
  const std::vector<std::string> scenarios = files_under(shared_path("reference/random"), ".scn");
  EXPECT_EQ(scenarios.size(), 150U);
  for (const std::string& path : scenarios) {
    expect_every_line(
        path, read_trace(InputFile(std::filesystem::path(path).replace_extension(".trace").string())), forms);
  }
}

class RetailRecording : public ProgramTest {
 protected:
  const std::string recording = source_path("expected/own-movement/retail-walk-to-run.trace");
  const std::string inputs = source_path("traces/own-movement/retail-walk-to-run.scn");
};

TEST_F(RetailRecording, MatchesWithOrWithoutPadding) {
  EXPECT_EQ(acreplay({"check", recording, "--input", inputs}).exit, 0);
  EXPECT_EQ(
      acreplay({"check", recording, "--input", source_path("traces/own-movement/walk-to-run.scn")}).exit, 0);
}

TEST_F(RetailRecording, DivergesIfTheWalkIsStoppedFirst) {
  std::string text = read_bytes(inputs);
  text.insert(text.find("hold_run"), "stop_motion 0x50000001 WalkForward\n");
  text.insert(text.find("tick", text.find("hold_run")), "do_motion 0x50000001 WalkForward\n");
  EXPECT_EQ(acreplay({"check", recording, "--input", write("stopped.scn", text)}).exit, 1);
}

TEST_F(RetailRecording, CatchesATruncationBetweenWalkAndRun) {
  EXPECT_EQ(acreplay_with_fault("truncates-walk-to-run", {"check", recording, "--input", inputs}).exit, 1);
}

}  // namespace
}  // namespace acreplay::test
