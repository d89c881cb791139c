#include "cli/options/compare_option.h"

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/rules/rules.h"

namespace acreplay::cli {
namespace {

std::string list_argument(std::string_view option, const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ",") + name;
  return names.empty() ? "" : ' ' + std::string(option) + ' ' + shell_word(list);
}

ObjectId guid_of_option(const std::string& text) {
  const std::optional<std::uint32_t> guid = parse_hex32(text);
  if (!guid)
    throw InputError("--object", in_quotes(text) + " is not a guid", "write it in hex, as 0x50000001");
  return ObjectId{*guid};
}

}  // namespace

void CompareOption::add_to(Command& command) {
  command.option("--level", level, "Every call; only State, Hook, Result and Interp; or what is seen to play")
      .one_of({"calls", "behaviour", "cycles"});
  command.option("--only", only, "Compare only these functions").comma_separated().value_name("NAME,...");
  command.option("--ignore", ignore, "Leave out these functions, or fields (speed, State.frame)")
      .comma_separated()
      .value_name("NAME,...");
  command.option("--object", object, "Compare only this object's calls").value_name("GUID");
  command.option("--rules", rules, "Differences to accept, and known bugs to look past").value_name("FILE");
}

void CompareOption::add_log_options_to(Command& command) {
  command.option("--traced", traced, "The functions that a debugger log had breakpoints on")
      .comma_separated()
      .value_name("NAME,...");
  command.option("--patterns", patterns, "How to read the lines of your own log, for --level cycles")
      .value_name("FILE");
  const Option whole_flag = command.flag("--whole", whole, "Both sides are whole runs, from start to end");
  command.flag("--window", window, "The log, or the shorter side, may lie anywhere in the other")
      .excludes(whole_flag);
}

CompareOptions CompareOption::load() const {
  CompareOptions options;
  options.level = find_level(level).value_or(Level::Calls);
  options.extent = whole ? Extent::Whole : window ? Extent::Window : Extent::Automatic;
  if (!only.empty()) options.only = parse_functions(only, "--only");
  options.ignored = parse_selection(ignore, "--ignore");
  if (object) options.object = guid_of_option(*object);
  if (!traced.empty()) options.traced = parse_functions(traced, "--traced");
  if (rules) options.rules = std::make_shared<Rules>(read_rules(InputFile(*rules)));
  return options;
}

LinePatterns CompareOption::load_patterns() const {
  return patterns ? read_line_patterns(InputFile(*patterns)) : LinePatterns();
}

std::string CompareOption::as_arguments() const {
  std::string text = level == "calls" ? "" : " --level " + level;
  text +=
      list_argument("--only", only) + list_argument("--ignore", ignore) + list_argument("--traced", traced);
  if (object) text += " --object " + shell_word(*object);
  if (patterns) text += " --patterns " + shell_word(*patterns);
  if (rules) text += " --rules " + shell_word(*rules);
  return text + (whole ? " --whole" : "") + (window ? " --window" : "");
}

}  // namespace acreplay::cli
