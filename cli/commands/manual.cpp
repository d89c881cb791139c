#include <memory>

#include "cli/command_line.h"
#include "decoders/io/output_file.h"

namespace acreplay::cli {

void define_manual(Command& command) {
  struct Options {
    std::string form, output = "-";
  };
  const auto options = std::make_shared<Options>();
  command.describe("Write the manual page, or the completion for bash",
                   "acreplay manual man | man -l -\nsource <(acreplay manual bash)");
  command.option("FORM", options->form, "Which").required().one_of({"man", "bash"});
  command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  command.on_run([options, command] {
    const ProgramOutline program = command.program_outline();
    OutputFile output(options->output);
    output.write(options->form == "man" ? manual_page(program) : bash_completion(program));
    output.commit();
    return ExitCode::Ok;
  });
}

}  // namespace acreplay::cli
