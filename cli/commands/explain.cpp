#include <algorithm>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "reports/check/rule_report.h"

namespace acreplay::cli {
namespace {

struct ExplainOptions {
  std::optional<std::string> name;
  bool json = false, markdown = false;
};

[[noreturn]] void refuse_unknown_name(const std::string& name) {
  std::vector<std::string_view> names;
  for (const catalogue::RetailRule& rule : catalogue::all_rules()) names.push_back(rule.name);
  for (const catalogue::RetailFunction& function : catalogue::all_functions()) {
    names.push_back(function.name);
    names.push_back(function.name.substr(function.name.rfind(':') + 1));
  }
  const std::optional<std::string_view> near = nearest_word(name, names);
  throw InputError("explain", in_quotes(name) + " is no rule, and no function of retail's that is known here",
                   near ? "did you mean " + in_quotes(*near) + '?' : "'acreplay explain' lists the rules");
}

ExitCode explain_name(const ExplainOptions& options) {
  const catalogue::RetailRule* named = options.name ? catalogue::find_rule(*options.name) : nullptr;
  std::vector<const catalogue::RetailFunction*> functions;
  if (options.name && named == nullptr) functions = catalogue::find_functions(*options.name);
  if (options.name && named == nullptr && functions.empty()) refuse_unknown_name(*options.name);

  if (options.json) {
    std::vector<const catalogue::RetailRule*> rules;
    for (const catalogue::RetailRule& rule : catalogue::all_rules()) {
      const bool is_inside = std::ranges::find_first_of(rule.functions, functions) != rule.functions.end();
      if (!options.name || &rule == named || is_inside) rules.push_back(&rule);
    }
    print(check_report::explanation_json_text(functions, rules));
  } else if (!options.name) {
    print(options.markdown ? check_report::rules_as_markdown()
                           : check_report::render_rule_list(output_style()));
  } else if (named != nullptr) {
    print(check_report::render_rule(*named, output_style()));
  } else {
    for (const catalogue::RetailFunction* function : functions)
      print((function == functions.front() ? "" : "\n") +
            check_report::render_function(*function, output_style()));
  }
  return ExitCode::Ok;
}

}  // namespace

void define_explain(Command& command) {
  const auto options = std::make_shared<ExplainOptions>();
  command.describe("Print a rule of retail's, with its sources and its cases",
                   "acreplay explain jump-postures\nacreplay explain GetObjectSequence\nacreplay explain");
  const Option name = command.option("NAME", options->name,
                                     "A rule, or a function of retail's; with none, all rules are listed");
  const Option json = command.flag("--json", options->json, "Print one JSON object");
  command.flag("--markdown", options->markdown, "Print all the rules as a page")
      .excludes(json)
      .excludes(name);
  command.on_run([options] { return explain_name(*options); });
}

}  // namespace acreplay::cli
