#include "cli/options/suite_option.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "cli/options/port_option.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"

namespace acreplay::cli {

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
  const Option port = add_port_options(command, subject.engine);
  const Option recorded = command
                              .option("--recorded", subject.recorded,
                                      "Test the traces in this folder, which is laid out as expected/ is")
                              .value_name("DIR")
                              .excludes(port);
  command.flag("--core", core, "Test the built-in core, though acreplay.ini names a port")
      .excludes(port)
      .excludes(recorded);
  data.add_to(command);
  command.option("--level", compare.level, "What to compare (default calls)")
      .one_of({"calls", "behaviour", "cycles"});
  command.option("--only", compare.only, "Compare only these functions")
      .comma_separated()
      .value_name("NAME,...");
  command.option("--ignore", compare.ignore, "Leave out these functions or fields")
      .comma_separated()
      .value_name("NAME,...");
  command.option("--object", object, "Compare only this object's calls").value_name("GUID");
  command.option("--rules", compare.rules, "Differences to accept, and known bugs to look past")
      .value_name("FILE");
}

Subject SuiteOption::subject_for(const Suite& suite) const {
  Subject chosen = subject;
  if (chosen.recorded && !InputFile(*chosen.recorded).is_folder()) {
    throw InputError(*chosen.recorded, "this is not a folder",
                     "give --recorded the folder that holds the traces");
  }
  if (!chosen.engine.port && !chosen.recorded && !core) chosen.engine.port = suite.settings.port;
  return chosen;
}

std::vector<CasePlan> SuiteOption::plan(const Suite& suite, std::vector<Case> cases) const {
  PlanOptions options{compare, object, [this] { return data.load(); }, warn};
  options.overrides.data = data.path;
  return plan_cases(suite, std::move(cases), options);
}

std::string SuiteOption::command_for(const std::string& name) const {
  std::string text = "acreplay run" + (folder ? ' ' + shell_word(*folder) : "");
  const auto add = [&](std::string_view option, const std::optional<std::string>& value) {
    if (value)
      text += fmt::format(" {}{}{}", option, value->starts_with('-') ? '=' : ' ', shell_word(*value));
  };
  add("--case", name);
  add("--port", subject.engine.port);
  add("--recorded", subject.recorded);
  add("--data", data.path);
  add("--level", compare.level);
  for (const std::string& function : compare.only) add("--only", function);
  for (const std::string& function : compare.ignore) add("--ignore", function);
  add("--object", object);
  add("--rules", compare.rules);
  return core ? text + " --core" : text;
}

}  // namespace acreplay::cli
