#include "harness/fuzz/shrink.h"

#include <fmt/format.h>

#include <chrono>
#include <memory>
#include <mutex>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "harness/fuzz/transition_fuzzer.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "harness/sources/state_probes.h"
#include "harness/sources/transition_scenario.h"
#include "reports/check/fuzz_report.h"

namespace acreplay::cli {
namespace {

struct ShrinkOptions {
  std::string input;
  std::string output = "-";
  checks::Settings settings;
  bool json = false;
};

std::string size_in_words(const fuzzing::Shrunk& shrunk) {
  return shrunk.transition ? "1 row" : counted(shrunk.scenario.steps.size(), "line");
}

// Holds the smallest form so far, and writes it out if the program is stopped.
class SmallestSoFar {
 public:
  explicit SmallestSoFar(const std::string& path) : path_(path), output_(path) {}

  void keep(std::optional<fuzzing::Shrunk> shrunk) {
    const std::lock_guard lock(mutex_);
    kept_ = std::move(shrunk);
  }

  void finish(const fuzzing::Shrunk& shrunk) {
    const std::lock_guard lock(mutex_);
    kept_.reset();
    write(shrunk);
  }

 private:
  void write(const fuzzing::Shrunk& shrunk) {
    output_.write(shrunk.text());
    output_.commit();
  }

  void write_what_is_kept() try {
    const std::lock_guard lock(mutex_);
    if (!kept_) return;
    write(*kept_);
    note(fmt::format("stopped; the smallest so far has {}, and is in {}", size_in_words(*kept_),
                     path_ == "-" ? "the standard output" : path_));
  } catch (const std::exception& error) {
    print_error(error.what());
  }

  std::string path_;
  OutputFile output_;
  std::mutex mutex_;
  std::optional<fuzzing::Shrunk> kept_;
  OnInterrupt on_interrupt_{[this] { write_what_is_kept(); }};  // It runs before the output's own.
};

// Whole lines, which suit a log as well as a terminal. A short scenario that shrinks quickly gets none.
class ShrinkProgress {
 public:
  void set_lines(std::size_t lines) { lines_ = lines; }

  void after_run(std::uint64_t runs) {
    constexpr std::size_t kFewLines = 100;
    constexpr std::uint64_t kMostRunsUntold = 200;
    constexpr std::chrono::seconds kLongestSilence{2};
    const auto now = std::chrono::steady_clock::now();
    const bool has_halved =
        std::max(lines_, told_lines_.value_or(0)) > kFewLines && lines_ <= told_lines_.value_or(SIZE_MAX) / 2;
    if (!has_halved && runs < told_runs_ + kMostRunsUntold && now < told_at_ + kLongestSilence) return;
    print_error_text(fmt::format("acreplay: shrinking: {} after {} of at most {}\n", counted(lines_, "line"),
                                 counted(runs, "run"), with_commas(fuzzing::kMostShrinkRuns)));
    told_lines_ = lines_;
    told_runs_ = runs;
    told_at_ = now;
  }

 private:
  std::size_t lines_ = 0;
  std::optional<std::size_t> told_lines_;
  std::uint64_t told_runs_ = 0;
  std::chrono::steady_clock::time_point told_at_ = std::chrono::steady_clock::now();
};

std::nullopt_t nothing_to_shrink(const InputFile& input, std::string_view reason) {
  note(fmt::format("{}: nothing to shrink: {}", input.name(), reason));
  return std::nullopt;
}

std::optional<fuzzing::Shrunk> shrink_scenario(const InputFile& input, const checks::Settings& settings,
                                               const GameData& data, Engine& port, SmallestSoFar& smallest) {
  const CompareOptions how = checks::compare_options_of(settings);
  Scenario scenario = sources::load_scenario(input, {data, settings.client, warn, {}, settings.objects});
  if (how.level == Level::Behaviour)
    scenario = sources::with_probes_for_behaviour(scenario).value_or(scenario);
  fuzzing::PortTrial trial(port, data, how);
  const fuzzing::TrialResult tried = trial.run(scenario);
  if (!tried.finding) {
    return nothing_to_shrink(input, tried.compared > 0
                                        ? "the port agrees with the core"
                                        : "the port supports too little of it for anything to be compared");
  }

  ShrinkProgress progress;
  trial.after_each_run = [&] { progress.after_run(trial.cost()); };
  auto [repeatability, shrunk] =
      fuzzing::shrink(scenario, *tried.finding, trial, [&](fuzzing::Shrunk smaller) {
        progress.set_lines(smaller.scenario.steps.size());
        smallest.keep(std::move(smaller));
        progress.after_run(trial.cost());
      });
  if (repeatability == fuzzing::Repeatability::Repeats) return std::move(shrunk);
  smallest.keep(std::nullopt);
  return nothing_to_shrink(
      input,
      repeatability == fuzzing::Repeatability::OnlyRounding
          ? "the difference goes away when the numbers change in their last digits, so it is only rounding"
          : "the port gave another answer when it was run again; does it keep state, or lose output?");
}

std::optional<fuzzing::Shrunk> shrink_table(const InputFile& input, const checks::Settings& settings,
                                            const GameData& data, Engine& port, SmallestSoFar& smallest) {
  LineReader lines(input);
  transitions::Testbed testbed(data, sources::obstacles_of(settings.objects, *data.land()));
  std::string why_not;
  std::optional<fuzzing::Shrunk> shrunk =
      fuzzing::shrink_transitions(tables::read_transition_table(lines), testbed, port, why_not,
                                  [&](fuzzing::Shrunk smaller) { smallest.keep(std::move(smaller)); });
  return shrunk ? shrunk : nothing_to_shrink(input, why_not);
}

ExitCode shrink_input(const ShrinkOptions& options) {
  const InputFile input(options.input);
  refuse_to_overwrite(input, options.output);
  const GameData data = checks::data_to_replay(input, options.settings, warn);
  warn_unused(options.json && options.output == "-", "json",
              "with -o FILE, since the scenario takes the standard output");
  SmallestSoFar smallest(options.output);
  const auto port = port::make_engine(checks::engine_options_of(options.settings));
  const std::optional<fuzzing::Shrunk> found =
      kind_of(input) == InputKind::Transitions
          ? shrink_table(input, options.settings, sources::on_some_land(data), *port, smallest)
          : shrink_scenario(input, options.settings, data, *port, smallest);
  if (!found) return ExitCode::Inconclusive;

  const fuzzing::Shrunk& shrunk = *found;
  smallest.finish(shrunk);
  if (options.output == "-") return ExitCode::Ok;
  checks::Settings less_client = options.settings;
  less_client.client.reset();
  print(options.json ? check_report::shrunk_json(shrunk, options.output)
                     : fmt::format("Shrunk {} to {} in {}\n\n{}", printable(input.name()),
                                   size_in_words(shrunk), printable(options.output),
                                   check_report::shrunk_rows(shrunk, options.output,
                                                             checks::as_arguments(less_client))));
  return ExitCode::Ok;
}

}  // namespace

void define_shrink(Command& command) {
  const auto options = std::make_shared<ShrinkOptions>();
  command.describe("Make a scenario minimal while a port still differs in the same way",
                   "acreplay shrink long.scn --port ./my-port -o short.scn");
  command.option("SCENARIO", options->input, "A scenario, capture, log or table of transitions").required();
  command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  add_settings(command, options->settings,
               checks::kPortSettings | checks::kFilterSettings | checks::kSourceSettings);
  command.find("--port").required();
  command.flag("--json", options->json, "Print one JSON object");
  command.on_run([options] { return shrink_input(*options); });
}

}  // namespace acreplay::cli
