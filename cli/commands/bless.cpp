#include "harness/suite/bless.h"

#include <fmt/format.h>

#include <iostream>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/suite_option.h"
#include "decoders/io/text.h"
#include "decoders/platform/system.h"
#include "decoders/platform/terminal.h"
#include "reports/check/alignment_view.h"

namespace acreplay::cli {
namespace {

// From a terminal, one key. From anything else, the first letter of the next word.
std::optional<char> read_answer() {
  if (is_terminal(StandardStream::Input)) return read_key();
  std::string word;
  return std::cin >> word ? std::optional(word.front()) : std::nullopt;
}

struct BlessOptions {
  SuiteOption suite;
  bool all = false, expect_too = false;
};

enum class BlessAnswer : std::uint8_t { Accept, Reject, Quit };

void refuse_to_bless_in_ci() {
  if (environment_variable("CI").empty()) return;
  throw InputError("", "bless does not run while CI is set, since a person must accept each trace",
                   "run it on your own machine, and commit expected/");
}

// What there is to see: all of a new trace, or the differences of a changed one.
std::string blessing_in_full(const suite::Blessing& blessing) {
  const Comparison* comparison = blessing.comparison();
  if (comparison == nullptr || !comparison->first) return blessing.text;
  std::string text;
  check_report::write_alignment(*comparison, {.numbering = blessing.run.checks.scenario->header.numbering},
                                output_style(), [&](std::string_view piece) { text += piece; });
  return text;
}

std::string first_lines(std::string_view text, std::size_t count) {
  const std::vector<std::string_view> lines = split(text, '\n');
  if (lines.size() <= count + 2) return std::string(text);
  return fmt::format("{}... {} more\n",
                     text.substr(0, static_cast<std::size_t>(lines[count].data() - text.data())),
                     counted(lines.size() - 1 - count, "line"));
}

void show_blessing(const suite::Blessing& blessing, std::size_t lines) {
  const TerminalStyle style = output_style();
  const Comparison* comparison = blessing.comparison();
  std::string summary = counted(blessing.run.checks.replay->trace.size(), "call");
  if (comparison != nullptr && comparison->first) {
    summary = counted(comparison->edits, "edit") + "; first " +
              comparison->first->in_words(blessing.run.checks.scenario->header.numbering);
  }
  print(fmt::format("{} {}: {}\n{}", style.paint(Tone::Warning, comparison != nullptr ? "CHANGED" : "NEW"),
                    style.paint(Tone::Strong, printable(blessing.run.plan->files.name)), summary,
                    first_lines(blessing_in_full(blessing), lines)));
}

BlessAnswer ask_about(const suite::Blessing& blessing) {
  while (true) {
    print("[a]ccept, [r]eject, [v]iew all, [q]uit? ");
    finish_output();
    const char key = lower(read_answer().value_or('q'));
    print("\n");
    if (key == 'a' || key == 'y') return BlessAnswer::Accept;
    if (key == 'r' || key == 'n') return BlessAnswer::Reject;
    if (key == 'q') return BlessAnswer::Quit;
    if (key == 'v') print(blessing_in_full(blessing));
  }
}

struct BlessTally {
  std::uint64_t accepted = 0, rejected = 0, refused = 0, unchanged = 0;
};

// Returns false if the user quits.
bool review_blessing(const suite::Blessing& blessing, bool accept_all, BlessTally& tally) {
  constexpr std::size_t kLinesWhenAsking = 30, kLinesOtherwise = 8;
  const suite::Case& files = blessing.run.plan->files;
  if (blessing.kind == suite::Blessing::Kind::NotNeeded) {
    ++tally.unchanged;
  } else if (blessing.kind == suite::Blessing::Kind::Refused) {
    ++tally.refused;
    print(output_style().paint(Tone::Bad, "REFUSED") +
          printable(' ' + files.name + ": " + blessing.why_refused) + "\n\n");
  } else {
    show_blessing(blessing, accept_all ? kLinesOtherwise : kLinesWhenAsking);
    const BlessAnswer answer = accept_all ? BlessAnswer::Accept : ask_about(blessing);
    if (answer == BlessAnswer::Quit) return false;
    if (answer == BlessAnswer::Accept) suite::accept_blessing(blessing);
    ++(answer == BlessAnswer::Accept ? tally.accepted : tally.rejected);
    print(answer == BlessAnswer::Accept ? "Wrote " + printable(files.expected) + "\n\n" : "Rejected.\n\n");
  }
  return true;
}

ExitCode bless(const BlessOptions& options) {
  refuse_to_bless_in_ci();
  const suite::Suite suite = suite::load_suite(options.suite.folder.value_or("."));
  const std::vector<suite::CasePlan> plans =
      options.suite.plan(suite, suite::select_cases(suite, options.suite.filter));
  checks::Checker checker(options.suite.engine_for(suite));
  BlessTally tally;
  std::size_t seen = 0;
  while (seen < plans.size() &&
         review_blessing(suite::consider_blessing(checker, plans[seen], options.expect_too), options.all,
                         tally)) {
    ++seen;
  }
  print(fmt::format("{} accepted, {} rejected, {} refused, {} unchanged{}\n", tally.accepted, tally.rejected,
                    tally.refused, tally.unchanged,
                    seen < plans.size() ? fmt::format(", {} not looked at", plans.size() - seen) : ""));
  if (seen < plans.size() && !is_terminal(StandardStream::Input))
    note("with no terminal to ask on, --all accepts every trace");
  if (plans.empty()) return ExitCode::Inconclusive;
  return tally.accepted + tally.unchanged == plans.size() ? ExitCode::Ok : ExitCode::Diverged;
}

}  // namespace

void define_bless(Command& command) {
  const auto options = std::make_shared<BlessOptions>();
  command.describe("Review new and changed traces, and accept them as expected",
                   "acreplay bless my-suite\nacreplay bless my-suite --filter combat/ --all");
  options->suite.add_to(command, "A folder with traces/ (default: this one)");
  command.flag("--all", options->all, "Accept every trace that may be accepted, without asking");
  command.flag("--expect-too", options->expect_too,
               "Also offer a trace for a case that has only expect lines");
  command.on_run([options] { return bless(*options); });
}

}  // namespace acreplay::cli
