#include "tests/fuzz/promises.h"

#include <filesystem>
#include <fstream>

#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/sources/source.h"
#include "reports/check/check_report.h"

namespace acreplay::test {
namespace {

void try_reports_of(const checks::CheckRun& run) {
  if (run.outcomes.empty()) return;
  for (const Length length : {Length::Brief, Length::Full})
    require_printable(check_report::render_checks(run, {}, length));
  check_report::checks_json(run);
}

}  // namespace

void require_that(bool holds, const char* otherwise) {
  if (!holds) throw std::logic_error(otherwise);
}

void require_printable(std::string_view report) {
  const std::size_t at = report.find_first_of(std::string_view("\x1B\r\b\a\0", 5));
  if (at != std::string_view::npos)
    throw std::logic_error("a report has a control character: " + printable(report.substr(0, at + 1)));
}

void try_reports(checks::Outcome outcome) {
  checks::CheckRun run;
  run.outcomes.push_back(std::move(outcome));
  try_reports_of(run);
}

void try_checks(const checks::CheckPlan& plan) { try_reports_of(checks::Checker({}).run(plan)); }

bool is_short(const Scenario& scenario) {
  std::uint64_t ticks = 0;
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (const auto* tick = input != nullptr ? std::get_if<verb::Tick>(&input->verb) : nullptr)
      ticks += tick->count;
  }
  return ticks <= kMostTicksPlayed;
}

void try_made_scenario(const Scenario& scenario) {
  if (!is_short(scenario)) return;
  const std::string plain = scenario_text(scenario, ScenarioForm::Plain);
  const Scenario again =
      read_back([&] { return sources::parse_scenario("again.scn", scenario_text(scenario)); });
  require_that(scenario_text(again, ScenarioForm::Plain) == plain, "a scenario's text says something else");
  read_back([&] { return run_on_core(again); });
}

std::string scratch_file(std::string_view name, std::string_view bytes) {
  static const TempDir folder;
  std::string path = folder / name;
  std::filesystem::remove(path);  // Writing over a file makes some file systems wait for the disk.
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string two_files(std::string_view first, std::string_view second) {
  return std::string(first).append(kBetweenFiles).append(second);
}

std::pair<std::string_view, std::string_view> files_in(std::string_view bytes, std::string_view usual_first) {
  const std::size_t at = bytes.find(kBetweenFiles);
  if (at == std::string_view::npos) return {usual_first, bytes};
  return {bytes.substr(0, at), bytes.substr(at + kBetweenFiles.size())};
}

}  // namespace acreplay::test
