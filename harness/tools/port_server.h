// The other side of the protocol: the built-in core as a port.
#pragma once

#include <istream>
#include <optional>

#include "core/entries.h"
#include "decoders/io/output_file.h"
#include "harness/engine/game_data.h"

namespace acreplay::tools {

// Answers each scenario of `in` until that ends. `data` overrules what the `begin` lines name.
void serve_as_port(std::istream& in, OutputFile& out, Entry entry, const std::optional<GameData>& data,
                   const Warn& warn, const std::optional<std::string>& file = std::nullopt);

}  // namespace acreplay::tools
