#include "cli/console.h"
#include "cli/options/lone_check.h"
#include "cli/options/settings_option.h"
#include "decoders/io/input_kind.h"
#include "decoders/platform/shell.h"

namespace acreplay::cli {
namespace {

struct CheckOptions {
  std::string evidence;
  std::optional<std::string> input;
  checks::Settings settings;
  LoneCheckOption lone;
};

// Lines of a user's own making can look like any other text.
InputKind kind_of_evidence(const InputFile& file, const CheckOptions& options) {
  const InputKind kind = kind_of(file);
  return options.settings.patterns && kind != InputKind::Capture ? InputKind::Log : kind;
}

void refuse_wrong_evidence(const InputFile& file, InputKind kind, const CheckOptions& options) {
  if (kind == InputKind::Log ||
      (!options.input &&
       (kind == InputKind::Scenario || kind == InputKind::Capture || kind == InputKind::Transitions)))
    return;
  if (kind == InputKind::Capture || kind == InputKind::Transitions) {
    throw InputError(file.name(), std::string(describe(kind)) + " holds its own inputs",
                     "leave out --input, or put the log first: acreplay check LOG --input CAPTURE");
  }
  throw InputError(
      file.name(), "this is " + std::string(describe(kind)) + ", not evidence",
      kind == InputKind::Scenario
          ? "give what it should lead to: acreplay check LOG --input " + shell_word(options.evidence)
          : "give a capture, log or trace here, and game data with --data");
}

void refuse_wrong_input(const InputFile& file) {
  const InputKind kind = kind_of(file);
  if (kind == InputKind::Scenario || kind == InputKind::Capture) return;
  throw InputError(file.name(), "this is " + std::string(describe(kind)),
                   "give --input a scenario or a capture; to compare two logs, use 'acreplay diff'");
}

ExitCode check(const CheckOptions& options) {
  if (options.evidence == "-" && options.input == "-")
    throw InputError("--input", "standard input can be only one of the two", "save the other to a file");
  suite::CasePlan plan = suite::plan_lone_case(options.evidence, options.settings);
  const InputFile& evidence = open_for(plan, options.evidence);
  const InputKind kind = kind_of_evidence(evidence, options);
  refuse_wrong_evidence(evidence, kind, options);
  if (options.input) refuse_wrong_input(open_for(plan, *options.input));

  plan.check.input = options.input.value_or(options.evidence);
  if (kind != InputKind::Scenario) plan.check.evidence = options.evidence;
  plan.files.input = plan.check.open(*plan.check.input).name();
  if (kind != InputKind::Capture || options.settings.data || options.settings.land)
    plan.check.data = checks::data_to_replay(plan.check.open(*plan.check.input), options.settings, warn);
  return options.lone.run(std::move(plan), "check",
                          "acreplay check " + shell_word(options.evidence) +
                              checks::as_argument("input", options.input) +
                              checks::as_arguments(options.settings));
}

}  // namespace

void define_check(Command& command) {
  const auto options = std::make_shared<CheckOptions>();
  command.describe("Replay a capture or a debugger log, and compare the calls with retail's",
                   "acreplay check play.pcap\nacreplay check walk.log\n"
                   "acreplay check walk.log --input walk.scn --port './my-port {scenario} {data}'\n"
                   "acreplay check moves.tsv --land builtin --port ./my-port");
  command.option("EVIDENCE", options->evidence, "A capture, debugger log, trace, or table of transitions")
      .required();
  command.option("--input", options->input, "The scenario or capture that led to the log").value_name("FILE");
  add_settings(command, options->settings, checks::kCheckSettings);
  options->lone.add_to(command);
  command.on_run([options] { return check(*options); });
}

}  // namespace acreplay::cli
