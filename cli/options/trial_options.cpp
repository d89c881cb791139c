#include "cli/options/trial_options.h"

#include "cli/options/port_option.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"

namespace acreplay::cli {

void TrialOptions::add_to(Command& command) {
  add_port_options(command, engine).required();
  data.add_to(command);
  compare.add_to(command);
  command.flag("--json", json, "Print one JSON object");
}

std::string TrialOptions::as_arguments() const {
  return " --port " + shell_word(*engine.port) + (data.path ? " --data " + shell_word(*data.path) : "") +
         compare.as_arguments();
}

}  // namespace acreplay::cli
