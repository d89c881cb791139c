#include <future>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/compare_option.h"
#include "cli/options/lone_check.h"
#include "cli/options/view_option.h"
#include "decoders/client_log/client_log.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/trace/trace_reader.h"
#include "harness/diff/folders.h"
#include "reports/check/comparison_json.h"
#include "reports/check/folder_text.h"

namespace acreplay::cli {
namespace {

struct DiffOptions {
  std::string expected, actual;
  CompareOption compare;
  ViewOption view;
  StoreOption store;
};

Trace read_side(const InputFile& file, const LinePatterns& patterns) {
  const InputKind kind = kind_of(file);
  if ((kind == InputKind::Scenario && patterns.empty()) || kind == InputKind::Capture) {
    throw InputError(
        file.name(), "this is " + std::string(describe(kind)) + ", not a log or trace",
        "compare a log with its replay by 'acreplay check LOG --input " + shell_word(file.name()) + "'");
  }
  return read_trace_or_client_log(file, patterns);
}

ExitCode diff_files(const InputFile& expected_file, const InputFile& actual_file,
                    const DiffOptions& options) {
  const CompareOptions how = options.compare.load();
  const LinePatterns patterns = options.compare.load_patterns();
  std::future<Trace> reading =
      std::async(std::launch::async, [&] { return read_side(actual_file, patterns); });
  const Trace expected = read_side(expected_file, patterns);
  const Trace actual = reading.get();
  report_remarks(expected, warn);
  report_remarks(actual, warn);
  const Comparison comparison = compare(expected, actual, how);
  const std::string command = "acreplay diff " + shell_word(options.expected) + ' ' +
                              shell_word(options.actual) + options.compare.as_arguments();
  options.view.print(comparison, explain(comparison), command);
  keep_check(options.store,
             {.kind = "diff",
              .command = command,
              .evidence = options.expected,
              .compare = &options.compare,
              .expected = &expected,
              .recorded = &actual},
             comparison);
  return exit_code(comparison.verdict);
}

ExitCode diff_folders(const DiffOptions& options) {
  if (options.view.shows_every_difference()) {
    throw InputError("", "two folders are shown by their causes", "give two files to see every difference");
  }
  const FolderComparison result =
      compare_folders(options.expected, options.actual, options.compare.load(), warn);
  print(options.view.json ? folder_comparison_json_text(result)
                          : render_folder_comparison(result, output_style(), options.compare.as_arguments()));
  keep_folder_diff(options.store, result, options.actual, options.compare);
  if (result.errors() == 0) return exit_code(result.verdict);
  print_error(counted(result.errors(), "pair") + " could not be read");
  return ExitCode::CouldNotRun;
}

ExitCode diff(const DiffOptions& options) {
  if (options.expected == "-" && options.actual == "-") {
    throw InputError("", "standard input can be only one of the two sides", "save the other to a file");
  }
  const InputFile expected(options.expected);
  const InputFile actual(options.actual);
  if (expected.is_folder() != actual.is_folder()) {
    throw InputError((expected.is_folder() ? expected : actual).name(),
                     "this is a folder, and the other side is a file", "give two files or two folders");
  }
  return expected.is_folder() ? diff_folders(options) : diff_files(expected, actual, options);
}

}  // namespace

void define_diff(Command& command) {
  const auto options = std::make_shared<DiffOptions>();
  command.describe(
      "Compare two logs or traces; or two folders of them, by cause",
      "acreplay diff retail.log mine.trace\nacreplay diff walk.trace mine.trace --level behaviour --unified\n"
      "acreplay diff expected my-traces --rules examples/ace.rules");
  command.option("EXPECTED", options->expected, "The log or trace that is right, or a folder of them")
      .required();
  command.option("ACTUAL", options->actual, "The one to test, or a folder of them").required();
  options->compare.add_to(command);
  options->compare.add_log_options_to(command);
  options->view.add_to(command);
  options->store.add_to(command);
  command.on_run([options] { return diff(*options); });
}

}  // namespace acreplay::cli
