#include "cli/options/suite_option.h"

#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "decoders/platform/shell.h"

namespace acreplay::cli::inline options {

void SuiteOption::add_to(Command& command, const std::string& folder_help) {
  command.option("SUITE", folder, folder_help);
  command.option("--filter", filter.patterns, "Only cases whose name holds this, or fits it if it has * or ?")
      .value_name("TEXT");
  command.option("--case", filter.names, "Only the case of just this name").value_name("NAME");
  command.option("--tag", filter.tags, "Only cases with one of these tags")
      .comma_separated()
      .value_name("TAG,...");
  command.option("--skip-tag", filter.skipped_tags, "No case with one of these tags")
      .comma_separated()
      .value_name("TAG,...");
  add_settings(command, settings,
               checks::kCheckSettings | checks::kAuditSettings | checks::SettingSet{checks::Setting::Audit});
  const Option port = command.find("--port");
  const Option from_files =
      command
          .option("--recorded", recorded, "Test the traces in this folder, which is laid out as expected/ is")
          .value_name("DIR")
          .excludes(port);
  command.flag("--core", core, "Test the built-in core, though acreplay.ini names a port")
      .excludes(port)
      .excludes(from_files);
}

port::EngineOptions SuiteOption::engine_for(const suite::Suite& suite) const {
  return recorded || core ? port::EngineOptions()
                          : checks::engine_options_of(settings.over(suite.settings.compare));
}

std::vector<suite::CasePlan> SuiteOption::plan(const suite::Suite& suite,
                                               std::vector<suite::Case> cases) const {
  if (recorded && !InputFile(*recorded).is_folder())
    throw InputError(*recorded, "this is not a folder", "give --recorded the folder that holds the traces");
  return suite::plan_cases(suite, std::move(cases), settings, recorded, warn);
}

std::string SuiteOption::command_for(const std::string& name) const {
  return "acreplay run" + (folder ? ' ' + shell_word(*folder) : "") + checks::as_argument("case", name) +
         checks::as_argument("recorded", recorded) + checks::as_arguments(settings) + (core ? " --core" : "");
}

}  // namespace acreplay::cli::inline options
