// Runs scenarios on somebody's program, by the protocol of docs/reference/protocol.md.
#pragma once

#include <memory>
#include <string>

#include "harness/engine/engine.h"

namespace acreplay::port {

struct EngineOptions {
  std::optional<std::string> port;  // A shell command. With none, the built-in core.
  double timeout_seconds = 10;      // How long a port may stay silent.
};

std::unique_ptr<Engine> make_engine(const EngineOptions& options = {});

}  // namespace acreplay::port
