#include <memory>

#include "cli/console.h"
#include "cli/report/report.h"
#include "cli/viewer_process.h"
#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "harness/suite/settings.h"
#include "reports/page/page.h"

namespace acreplay::cli::inline report {
namespace {

struct HtmlOptions {
  ReportOption report;
  std::string output = "-";
  page::PageOptions page;
  bool sheets = false;
};

// The viewer says so if the file is gone.
std::string data_that_ran(const suite::CaseResult& result) {
  constexpr std::string_view kKey = "data = \"";
  const auto settings = result.files.find(suite::kept::kSettings);
  for (const std::string_view line :
       split(settings == result.files.end() ? std::string_view() : settings->second, '\n')) {
    if (line.starts_with(kKey)) return std::string(line.substr(kKey.size(), line.size() - kKey.size() - 1));
  }
  return checks::kBuiltInData;
}

// The core's replay of the kept scenario, beside the trace that failed.
std::optional<std::string> sheet_of_failure(const suite::CaseResult& result) {
  if (!result.files.contains(suite::kept::kScenario) || !has_viewer()) return std::nullopt;
  const TempDir folder;
  write_file(folder / "case.scn", result.files.at(suite::kept::kScenario));
  std::vector<std::string> arguments{folder / "case.scn", "--data", data_that_ran(result)};
  if (result.files.contains(suite::kept::kActual)) {
    write_file(folder / "actual.trace", result.files.at(suite::kept::kActual));
    arguments.insert(arguments.end(), {"--recorded", folder / "actual.trace"});
  }
  return contact_sheet_png(arguments);
}

ExitCode report_html(const HtmlOptions& options) {
  const store::Store store = store::Store::open_to_read(options.report.db);
  refuse_to_overwrite(InputFile(options.report.db), options.output);
  page::PageOptions page = options.page;
  if (options.sheets) page.draw_sheet = sheet_of_failure;
  if (options.sheets && !has_viewer()) warn("the viewer is not installed, so failing cases get no sheet");
  write_file(options.output, page::html_page(store, page));
  return ExitCode::Ok;
}

}  // namespace

void define_report_html(Command command) {
  const auto options = std::make_shared<HtmlOptions>();
  command.describe("Write the runs, causes and regressions as one web page",
                   "acreplay report html -o report.html");
  command.option("-o,--output,FILE", options->output, "Write here, not to standard output")
      .value_name("FILE");
  command.option("--builds", options->page.builds, "How many of the newest builds (default 50)")
      .value_name("N")
      .between(1, 1000);
  command.flag("--sheets", options->sheets, "Add the contact sheets of failing and signed-off cases");
  options->report.add_db_to(command);
  command.on_run([options] { return report_html(*options); });
}

}  // namespace acreplay::cli::inline report
