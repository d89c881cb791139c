#include "cli/options/ci_option.h"

#include <filesystem>

#include "cli/console.h"
#include "decoders/io/output_file.h"
#include "decoders/platform/system.h"
#include "reports/run/ci_outputs.h"
#include "reports/run/json.h"

namespace acreplay::cli {
namespace {

// A fresh checkout seldom has the folder that CI collects its reports from.
void write_report(const std::string& path, const std::string& text) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  write_file(path, text);
}

}  // namespace

void CiOption::add_to(Command& command) {
  command.flag("--all", every_case, "List every case, and show every cause in full");
  command.flag("--json", json, "Print one JSON object");
  command.option("--json-file", json_file, "Write that JSON here").value_name("FILE");
  command.option("--junit", junit, "Write JUnit XML").value_name("FILE");
  command.option("--markdown", markdown, "Write a summary in Markdown").value_name("FILE");
  command.flag("--github", github, "Also print GitHub annotations, at each failing scenario's line");
}

void CiOption::write(const SuiteRun& run) const {
  const bool output_is_taken = junit == "-" || markdown == "-" || json_file == "-";
  if (!output_is_taken) print(json ? run_json(run) : render_run(run, output_style(), every_case));
  if (github) {
    const std::string workspace = environment_variable("GITHUB_WORKSPACE");
    // GitHub reads both streams.
    (json || output_is_taken ? print_error_text
                             : print)(github_annotations(run, workspace.empty() ? "." : workspace));
  }
  if (junit) write_report(*junit, junit_xml(run));
  if (markdown) write_report(*markdown, markdown_summary(run));
  if (json_file) write_report(*json_file, run_json(run));
}

}  // namespace acreplay::cli
