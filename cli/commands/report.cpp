#include "cli/report/report.h"

#include <fmt/format.h>

namespace acreplay::cli {

void ReportOption::add_to(Command& command) {
  add_db_to(command);
  command.flag("--json", json, "Print one JSON object");
}

void ReportOption::add_db_to(Command& command) {
  command.option("--db", db, fmt::format("The database (default {})", store::kDefaultStorePath))
      .value_name("FILE");
}

void define_report(Command& command) {
  command.describe(
      "Look into the stored runs, and file regressions",
      "acreplay report list\nacreplay report compare build-40 build-41\nacreplay report html -o report.html");
  define_report_list(command.subcommand("list"));
  define_report_show(command.subcommand("show"));
  define_report_compare(command.subcommand("compare"));
  define_report_history(command.subcommand("history"));
  define_report_file(command.subcommand("file"));
  define_report_html(command.subcommand("html"));
  define_report_merge(command.subcommand("merge"));
  define_report_prune(command.subcommand("prune"));
}

}  // namespace acreplay::cli
