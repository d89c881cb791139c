// What the commands have declared of themselves. The help, the manual page and the completion are made from
// it.
#pragma once

#include <string>
#include <vector>

namespace acreplay::cli {

struct OptionOutline {
  std::vector<std::string> names;  // "-o" and "--output"; or "INPUT".
  bool is_positional = false;
  bool is_required = false;
  std::string value;  // "FILE". Empty for a flag or a positional argument.
  std::vector<std::string> choices;
  std::string help;
};

struct CommandOutline {
  std::string words;  // "acreplay report show".
  std::string summary;
  std::vector<std::string> examples;
  std::vector<OptionOutline> options;
  std::vector<std::string> subcommands;
};

// The program itself first, and each command before its own.
using ProgramOutline = std::vector<CommandOutline>;

// The commands by job, each with an example. Throws std::logic_error if one is in no job.
std::string program_help(const ProgramOutline& program);
std::string manual_page(const ProgramOutline& program);  // In roff.
std::string bash_completion(const ProgramOutline& program);

}  // namespace acreplay::cli
