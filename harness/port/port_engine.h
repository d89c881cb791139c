// Runs scenarios on somebody's program, by the protocol of docs/ports.md.
#pragma once

#include <memory>
#include <string>

#include "harness/replay/engine.h"

namespace acreplay {

std::unique_ptr<Engine> make_port_engine(const std::string& command, double timeout_seconds);

}  // namespace acreplay
