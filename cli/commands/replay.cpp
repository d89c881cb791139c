#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/data_option.h"
#include "cli/options/port_option.h"
#include "cli/progress.h"
#include "decoders/io/output_file.h"
#include "decoders/trace/trace_writer.h"
#include "harness/replay/replayer.h"
#include "harness/replay/source.h"

namespace acreplay::cli {
namespace {

struct ReplayOptions {
  std::string input;
  std::string output = "-";
  bool quiet = false;
  std::optional<std::string> client;
  DataOption data;
  EngineOptions engine;
};

ExitCode replay(const ReplayOptions& options) {
  const InputFile input(options.input);
  refuse_to_overwrite(input, options.output);
  ProgressBar bar("replaying");
  const SourceOptions source{options.data.load(), options.client, bar.warner(), bar.hook()};
  OutputFile output(options.output);
  TraceWriter writer([&](std::string_view text) { output.write(text); });
  Replayer replayer(source.data, source_of(input), options.quiet ? nullptr : &writer);
  stream_scenario(input, source, replayer);
  writer.flush();
  output.commit();
  bar.wipe();
  for (const std::string& warning : replayer.warnings()) warn(warning);
  if (const auto stand_in = replayer.stand_in_note()) note(*stand_in);
  return ExitCode::Ok;
}

}  // namespace

void define_replay(Command& command) {
  const auto options = std::make_shared<ReplayOptions>();
  command.describe(
      "Write the trace of a scenario, capture or log",
      "acreplay replay walk.scn\nacreplay replay play.pcap --data client_portal.dat -o play.trace");
  command.option("INPUT", options->input, "A scenario, capture or log").required();
  const Option output =
      command.option("-o,--output", options->output, "Write here, not to standard output").value_name("FILE");
  command.flag("--quiet", options->quiet, "Run it, and write no trace").excludes(output);
  command.option("--client", options->client, "Which client of a capture that has several")
      .value_name("WHICH");
  options->data.add_to(command);
  add_port_options(command, options->engine);
  command.on_run([options] { return replay(*options); });
}

}  // namespace acreplay::cli
