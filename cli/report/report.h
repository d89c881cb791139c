// The subcommands of `report`.
#pragma once

#include <string>

#include "cli/command_line.h"
#include "reports/store/store.h"

namespace acreplay::cli::inline report {

struct ReportOption {
  std::string db = store::kDefaultStorePath;
  bool json = false;

  void add_to(Command& command);
  void add_db_to(Command& command);
};

inline constexpr const char* kRunHelp = "A label, id or commit, or latest, previous or latest~N";

void define_report_list(Command command);
void define_report_show(Command command);
void define_report_compare(Command command);
void define_report_history(Command command);
void define_report_file(Command command);
void define_report_html(Command command);
void define_report_merge(Command command);
void define_report_prune(Command command);

}  // namespace acreplay::cli::inline report
