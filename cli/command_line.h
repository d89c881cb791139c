// How a command declares itself. CLI11 does the parsing behind this header, which keeps that large
// library out of every other file's compile time.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cli/outline.h"
#include "harness/diff/verdict.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace acreplay::cli {

// Any status may be made, as `run --bisect` needs.
enum class ExitCode : std::uint8_t { Ok = 0, Diverged = 1, CouldNotRun = 2, Inconclusive = 3 };

ExitCode exit_code(Verdict verdict);

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required() const;
  Option value_name(const std::string& name) const;              // "FILE", in the help.
  Option one_of(const std::vector<std::string>& choices) const;  // Any letter case; stored as listed.
  Option between(double least, double most) const;
  Option comma_separated() const;
  Option excludes(Option other) const;
  Option needs(Option other) const;
  Option checked_by(std::function<void(const std::string& value)> check) const;  // Which throws InputError.

 private:
  CLI::Option* option_;
};

// `names` is "-o,--output" for an option, or "INPUT" for a positional argument. Each variable must
// outlive the parse: keep them in a struct that on_run's function shares.
class Command {
 public:
  Command(CLI::App* app, ExitCode* result) : app_(app), result_(result) {}

  // `example` is one or more lines to type, shown under the options.
  void describe(const std::string& summary, const std::string& example);
  Command subcommand(const std::string& name);

  Option flag(const std::string& names, bool& value, const std::string& help);
  // For std::string, std::uint32_t, std::uint64_t, double, an optional of one, or a vector of strings.
  template <class Value>
  Option option(const std::string& names, Value& value, const std::string& help);

  Option find(const std::string& name) const;

  // What the user gave, as words that another program which declares the same options will read alike.
  std::vector<std::string> arguments() const;

  // Of the whole program. It is complete once the commands run.
  ProgramOutline program_outline() const;

  // An InputError that `run` throws is printed, and the program exits with 2.
  void on_run(std::function<ExitCode()> run);

 private:
  CLI::App* app_;
  ExitCode* result_;
};

ExitCode run_command_line(int argc, const char* const* argv);
// For a program that is one command.
ExitCode run_single_command(int argc, const char* const* argv, const std::string& name,
                            void (*define)(Command&));

}  // namespace acreplay::cli
