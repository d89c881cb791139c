#include <fmt/format.h>

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "harness/suite/new_suite.h"

namespace acreplay::cli {
namespace {

ExitCode init(const std::string& folder) {
  for (const suite::PlacedFile& file : suite::start_suite(folder)) {
    print(fmt::format("{:<6} {}\n", file.was_there ? "kept" : "wrote", printable(file.path)));
  }
  print(fmt::format(
      "\nRun it with 'acreplay run {0}'. To test your own code, name it as the port in acreplay.ini.\n"
      "To add a case, put a scenario, capture or log under traces/; 'acreplay bless {0}' offers a\n"
      "scenario its expected trace. The CI job belongs at the top of your repository.\n",
      printable(shell_word(folder))));
  return ExitCode::Ok;
}

}  // namespace

void define_init(Command& command) {
  const auto folder = std::make_shared<std::string>(".");
  command.describe("Start a suite, with one case and a sample CI job", "acreplay init conformance");
  command.option("FOLDER", *folder, "Where (default: here). Nothing is overwritten");
  command.on_run([folder] { return init(*folder); });
}

}  // namespace acreplay::cli
