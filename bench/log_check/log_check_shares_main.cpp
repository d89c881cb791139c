// Measures what `check LOG` tells of whole traces that are dressed as logs, and prints the table of
// docs/reference/log-check.md. It exits with 1 on a false alarm.
//
//     log_check_shares DATA WINDOWS_PER_TRACE FAULTY_PROGRAM|- TRACE...
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <set>

#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_reader.h"
#include "harness/checks/log/log_check.h"
#include "reports/check/check_report.h"
#include "tests/harness/checks/log/dressing.h"

namespace acreplay::test {
namespace {

constexpr std::size_t kPlantsPerLog = 3;

std::string percent(std::size_t part, std::size_t whole) {
  return fmt::format("{:.0f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

class Shares {
 public:
  Shares(const std::string& data, std::vector<Trace> traces)
      : data_(data), with_data_(GameData::load(data, ignore_warning)), traces_(std::move(traces)) {}

  template <class Cell>
  void row(std::string_view name, Cell cell) {
    fmt::print("| {} |", name);
    for (const Form& form : usual_forms()) fmt::print(" {} |", cell(form));
    fmt::print("\n");
    std::fflush(stdout);
  }

  template <class Count>
  std::string share_of_lines(const Form& form, bool has_data, Count count) {
    std::size_t part = 0, whole = 0;
    for (const Trace& trace : traces_) {
      const log_check::LogCheck check =
          expect_no_alarm(as_log(last_two_thirds(trace, form), form), has_data, trace.name);
      part += count(check);
      whole += check.log.selected;
    }
    return percent(part, whole);
  }

  std::string found_at_its_line(const Form& form, const Plant& plant) {
    Dice dice(1);
    std::size_t found = 0, planted = 0;
    for (std::size_t turn = 0; turn < kPlantsPerLog * traces_.size(); ++turn) {
      Lines lines = last_two_thirds(traces_[turn / kPlantsPerLog], form);
      const std::optional<std::size_t> at = plant.make(lines, dice);
      if (!at) continue;
      ++planted;
      const log_check::LogCheck check = with_data_.check(as_log(lines, form));
      found += check.first && check.first->index == at ? 1U : 0U;
    }
    return planted == 0 ? "" : fmt::format("{} of {}", percent(found, planted), planted);
  }

  // All the logs go into one file, each as a section, so that the tables' states are found only once.
  std::size_t logs_that_differ(const Form& form, const std::string& program, std::string_view fault) const {
    Trace log = as_log({}, form);
    std::vector<std::size_t> last_lines;
    for (const Trace& trace : traces_) {
      append_section(last_two_thirds(trace, form), log);
      last_lines.push_back(log.size() + 1);  // The `# traced:` line comes first.
    }
    const TempDir folder;
    write_file(folder / "all.log", canonical_text(log));
    const std::string command =
        fmt::format("ACREPLAY_FAULT={} {} check {} --data {} --json > {}", fault, shell_word(program),
                    shell_word(folder / "all.log"), shell_word(data_), shell_word(folder / "out"));
    if (std::system(command.c_str()) < 0)
      throw InputError(program, "it cannot be run", "build acreplay-faulty");
    const nlohmann::json result = nlohmann::json::parse(InputFile(folder / "out").open().get());
    std::set<std::ptrdiff_t> differing;
    for (const std::size_t line : result.at("differing_lines")) {
      differing.insert(std::ranges::lower_bound(last_lines, line) - last_lines.begin());
    }
    return differing.size();
  }

  void try_windows(std::uint32_t per_trace) {
    std::uint32_t seed = 0;
    for (const Trace& trace : traces_) {
      expect_no_alarm(trace, true, trace.name);
      for (std::uint32_t window = 0; window < per_trace; ++window) {
        Dice dice(++seed);
        const Form form = random_form(dice);
        const Trace log = as_log(random_window(trace, form, dice), form);
        expect_no_alarm(log, true, fmt::format("{}, seed {}", trace.name, seed));
      }
    }
    fmt::print("\n{} in {} and {}\n", counted(false_alarms_, "false alarm"), counted(traces_.size(), "trace"),
               counted(seed, "random window"));
  }

  bool has_false_alarms() const { return false_alarms_ > 0; }

 private:
  log_check::LogCheck expect_no_alarm(const Trace& log, bool has_data, const std::string& name) {
    log_check::LogCheck check = (has_data ? with_data_ : without_data_).check(log);
    if (check.first) {
      ++false_alarms_;
      fmt::print(stderr, "{}\n{}\n", name, check_report::render_outcome(checks::outcome_of(check)));
    }
    return check;
  }

  std::string data_;
  log_check::LogChecker with_data_, without_data_;
  std::vector<Trace> traces_;
  std::size_t false_alarms_ = 0;
};

int measure_shares(const std::vector<std::string>& arguments) {
  if (arguments.size() < 4 || !parse_u32(arguments[1])) {
    throw InputError("log_check_shares", "wrong arguments",
                     "give DATA WINDOWS_PER_TRACE FAULTY_PROGRAM|- TRACE...");
  }
  std::vector<Trace> traces;
  for (std::size_t at = 3; at < arguments.size(); ++at)
    traces.push_back(read_trace(InputFile(arguments[at])));
  Shares shares(arguments[0], std::move(traces));

  shares.row("", [](const Form& form) { return form.name; });
  shares.row("---", [](const Form& /*form*/) { return "---"; });
  const auto compared = [](const log_check::LogCheck& check) { return check.compared(); };
  const auto inputs = [](const log_check::LogCheck& check) { return check.inputs; };
  shares.row("lines compared", [&](const Form& form) { return shares.share_of_lines(form, true, compared); });
  shares.row("the same, with no data",
             [&](const Form& form) { return shares.share_of_lines(form, false, compared); });
  shares.row("inputs", [&](const Form& form) { return shares.share_of_lines(form, true, inputs); });
  for (const Plant& plant : plants()) {
    shares.row(fmt::format("found at its line: {}", plant.name),
               [&](const Form& form) { return shares.found_at_its_line(form, plant); });
  }
  for (const std::string_view fault : {"never-truncates", "never-demotes", "default-from-old-style"}) {
    if (arguments[2] == "-") break;
    shares.row(fmt::format("logs that differ, for the core `{}`", fault),
               [&](const Form& form) { return shares.logs_that_differ(form, arguments[2], fault); });
  }
  shares.try_windows(*parse_u32(arguments[1]));
  return shares.has_false_alarms() ? 1 : 0;
}

}  // namespace
}  // namespace acreplay::test

int main(int argc, char** argv) {
  try {
    return acreplay::test::measure_shares({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
