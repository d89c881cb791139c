// --entry, for the commands that stand on one side of a port.
#pragma once

#include "cli/command_line.h"
#include "decoders/scenario/entry_lines.h"

namespace acreplay::cli::inline options {

struct EntryOption {
  std::optional<std::string> name;

  void add_to(Command& command, const std::string& help) {
    command.option("--entry", name, help + ": world (default), object or table").value_name("ENTRY");
  }
  Entry entry() const { return name ? read_entry(*name, "--entry") : Entry::World; }
};

}  // namespace acreplay::cli::inline options
