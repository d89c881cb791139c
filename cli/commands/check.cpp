#include "cli/check/check.h"

#include <memory>

#include "cli/console.h"
#include "cli/options/port_option.h"
#include "decoders/client_log/client_log.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/trace/trace_reader.h"

namespace acreplay::cli {
namespace {

ExitCode check_log(const InputFile& evidence, const CheckOptions& options) {
  const Trace log = read_trace_or_client_log(evidence, options.compare.load_patterns());
  report_remarks(log, warn);
  const bool by_cycles = find_level(options.compare.level) == Level::Cycles;
  if (!options.input) return check_log_alone(log, options);
  const InputFile input(*options.input);
  const InputKind kind = kind_of(input);
  if (kind == InputKind::Capture && !by_cycles) return check_log_with_capture(log, input, options);
  if (kind == InputKind::Scenario || kind == InputKind::Capture)
    return check_log_with_scenario(log, input, options);
  throw InputError(input.name(), "this is " + std::string(describe(kind)),
                   "give --input a scenario or a capture; to compare two logs, use 'acreplay diff'");
}

ExitCode check(const CheckOptions& options) {
  if (options.evidence == "-" && options.input == "-") {
    throw InputError("--input", "standard input can be only one of the two", "save the other to a file");
  }
  const InputFile evidence(options.evidence);
  const InputKind kind = kind_of(evidence);
  if (kind == InputKind::Log || (options.compare.patterns && kind != InputKind::Capture))
    return check_log(evidence, options);
  if (kind == InputKind::Scenario && !options.input) return check_scenario(evidence, options);
  if (kind == InputKind::Capture && !options.input) return check_capture(evidence, options);
  if (kind == InputKind::Capture) {
    throw InputError(evidence.name(), "a capture holds its own inputs",
                     "leave out --input, or put the log first: acreplay check LOG --input CAPTURE");
  }
  throw InputError(
      evidence.name(), "this is " + std::string(describe(kind)) + ", not evidence",
      kind == InputKind::Scenario
          ? "give what it should lead to: acreplay check LOG --input " + shell_word(options.evidence)
          : "give a capture, log or trace here, and game data with --data");
}

}  // namespace

std::string CheckOptions::as_command() const {
  const auto argument = [](const char* option, const std::optional<std::string>& value) {
    return value ? option + shell_word(*value) : "";
  };
  return "acreplay check " + shell_word(evidence) + argument(" --input ", input) +
         argument(" --client ", client) + argument(" --data ", data.path) +
         argument(" --port ", engine.port) + compare.as_arguments();
}

void define_check(Command& command) {
  const auto options = std::make_shared<CheckOptions>();
  command.describe("Replay a capture or a debugger log, and compare the calls with retail's",
                   "acreplay check play.pcap\nacreplay check walk.log\n"
                   "acreplay check walk.log --input walk.scn --port './my-port {scenario} {data}'");
  command.option("EVIDENCE", options->evidence, "A capture, debugger log or trace").required();
  command.option("--input", options->input, "The scenario or capture that led to the log").value_name("FILE");
  command.option("--client", options->client, "Which client of a capture that has several")
      .value_name("WHICH");
  options->data.add_to(command);
  add_port_options(command, options->engine);
  options->compare.add_to(command);
  options->compare.add_log_options_to(command);
  options->view.add_to(command);
  options->store.add_to(command);
  command.on_run([options] { return check(*options); });
}

}  // namespace acreplay::cli
