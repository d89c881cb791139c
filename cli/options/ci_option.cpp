#include "cli/options/ci_option.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "cli/console.h"
#include "decoders/io/output_file.h"
#include "decoders/platform/system.h"
#include "reports/run/ci_outputs.h"
#include "reports/run/json.h"

namespace acreplay::cli::inline options {
namespace {

// A fresh checkout seldom has the folder that CI collects its reports from.
void write_report(const std::string& path, const std::string& text) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  write_file(path, text);
}

// GitHub's summary is shared by all that a step runs, so it is added to.
std::string earlier_summary(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::equivalent(path, environment_variable("GITHUB_STEP_SUMMARY"), ignored)) return "";
  const InputFile file(path);
  return file.size() == 0 ? "" : file.head(file.size()) + '\n';
}

}  // namespace

void CiOption::add_to(Command& command) {
  command.flag("-v,--verbose", verbose, "Show every cause in full, and all that was excused");
  command.flag("--all", every_case, "As --verbose, and list every case too");
  command.flag("--json", json, "Print one JSON object");
  command.option("--json-file", json_file, "Write that JSON here").value_name("FILE");
  command.option("--junit", junit, "Write JUnit XML").value_name("FILE");
  command.option("--markdown", markdown, "Write a summary in Markdown").value_name("FILE");
  command.flag("--github", github, "Also print GitHub annotations, at each failing scenario's line");
}

void CiOption::refuse_shared_files(const std::string& db) const {
  std::map<std::filesystem::path, const char*> users;
  for (const auto& [option, path] : {std::pair("--db", std::optional(db)),
                                     {"--junit", junit},
                                     {"--markdown", markdown},
                                     {"--json-file", json_file}}) {
    std::error_code ignored;
    if (!path || std::filesystem::is_other(*path, ignored)) continue;
    const auto [first, is_new] =
        users.emplace(std::filesystem::weakly_canonical(std::filesystem::absolute(*path), ignored), option);
    if (!is_new)
      throw InputError(*path, fmt::format("both {} and {} would write this file", first->second, option),
                       "give each its own");
  }
}

// The files come first: whoever reads the standard output may close it.
void CiOption::write(const suite::SuiteRun& run) const {
  if (junit) write_report(*junit, run_report::junit_xml(run));
  if (markdown) write_report(*markdown, earlier_summary(*markdown) + run_report::markdown_summary(run));
  if (json_file) write_report(*json_file, run_report::run_json(run));
  const bool output_is_taken = junit == "-" || markdown == "-" || json_file == "-";
  if (!output_is_taken)
    print(json ? run_report::run_json(run)
               : run_report::render_run(run, output_style(), length(), every_case));
  if (github) {
    const std::string workspace = environment_variable("GITHUB_WORKSPACE");
    // GitHub reads both streams.
    (json || output_is_taken ? print_error_text : print)(
        run_report::github_annotations(run, workspace.empty() ? "." : workspace));
  }
}

}  // namespace acreplay::cli::inline options
