#include "cli/inspect/inspect.h"

#include <memory>

#include "cli/command_line.h"
#include "decoders/io/input_kind.h"

namespace acreplay::cli {
namespace {

ExitCode inspect(const InspectOptions& options) {
  const InputFile file(options.input);
  switch (kind_of(file)) {
    case InputKind::Capture: inspect_capture(file, options); break;
    case InputKind::Dat: inspect_dat(file, options); break;
    case InputKind::Log: inspect_log(file, options); break;
    case InputKind::MotionJson: inspect_motion_json(file, options); break;
    case InputKind::Scenario: inspect_scenario(file, options); break;
  }
  return ExitCode::Ok;
}

}  // namespace

void define_inspect(Command& command) {
  const auto options = std::make_shared<InspectOptions>();
  command.describe("Say what a file holds, and what was skipped or damaged", "acreplay inspect play.pcap");
  command.option("INPUT", options->input, "A capture, log, trace, scenario, dat or motion JSON").required();
  command.option("--client", options->client, "Count only this client of a capture").value_name("WHICH");
  command.flag("--json", options->json, "Print one JSON object");
  command.on_run([options] { return inspect(*options); });
}

}  // namespace acreplay::cli
