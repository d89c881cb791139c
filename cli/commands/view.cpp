#include <memory>

#include "cli/view/view_options.h"
#include "cli/viewer_process.h"

namespace acreplay::cli {

void define_view(Command& command) {
  const auto options = std::make_shared<ViewOptions>();
  options->add_to(command);
  command.on_run([options, command]() -> ExitCode {
    options->check();
    return run_viewer(command.arguments());
  });
}

}  // namespace acreplay::cli
