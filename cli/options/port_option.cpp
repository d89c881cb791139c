#include "cli/options/port_option.h"

#include "harness/port/port_engine.h"

namespace acreplay::cli {

Option add_port_options(Command& command, EngineOptions& options) {
  const Option port = command
                          .option("--port", options.port,
                                  "Run this program instead of the built-in core: once a scenario if it "
                                  "holds {scenario}, else once for all")
                          .value_name("CMD");
  command
      .option("--port-timeout", options.timeout_seconds,
              "How long a port may take over a short scenario (default 10)")
      .value_name("SECONDS")
      .between(0.001, 86400);
  return port;
}

}  // namespace acreplay::cli
