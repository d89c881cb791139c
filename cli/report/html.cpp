#include <memory>

#include "cli/console.h"
#include "cli/report/report.h"
#include "decoders/io/output_file.h"
#include "reports/html/page.h"

namespace acreplay::cli {
namespace {

struct HtmlOptions {
  ReportOption report;
  std::string output = "-";
  PageOptions page;
};

ExitCode report_html(const HtmlOptions& options) {
  const Store store = Store::open_to_read(options.report.db);
  refuse_to_overwrite(InputFile(options.report.db), options.output);
  write_file(options.output, html_page(store, options.page));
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
  options->report.add_db_to(command);
  command.on_run([options] { return report_html(*options); });
}

}  // namespace acreplay::cli
