#include "tests/support/program.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <regex>

#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "tests/support/start_program.h"

namespace acreplay::test {
namespace {

Arguments preceded_by(const std::string& program, Arguments arguments) {
  arguments.insert(arguments.begin(), program);
  return arguments;
}

// ci/faults names a folder whose acreplay has the faults in it.
std::string program_folder() {
  const char* named = std::getenv("ACREPLAY_PROGRAM_FOLDER");
  return named != nullptr ? named : build_path("");
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  constexpr std::size_t kShown = 4000;
  return stream << "exit " << outcome.exit << "\n--- out\n"
                << outcome.out.substr(0, kShown) << "--- err\n"
                << outcome.err.substr(0, kShown);
}

bool holds_pattern(const std::string& text, const char* pattern) {
  return std::regex_search(text, std::regex(pattern, std::regex::extended));
}

std::string sh_word(std::string_view text) { return shell_word(text, Shell::Sh); }

std::string faulty_program(std::string_view fault) {
  return fmt::format("env ACREPLAY_FAULT={} {}", sh_word(fault), sh_word(build_path("acreplay-faulty")));
}

Outcome ProgramTest::acreplay(const Arguments& arguments, std::string_view input) const {
  return start(preceded_by(program_folder() + "/acreplay", arguments), input, {});
}

Outcome ProgramTest::acreplay_with_fault(std::string_view fault, const Arguments& arguments) const {
  return start(preceded_by(build_path("acreplay-faulty"), arguments), {},
               {{"ACREPLAY_FAULT", std::string(fault)}});
}

Outcome ProgramTest::acreplay_as_users_have_it(const Arguments& arguments, const Variables& variables) const {
  Variables all = variables;
  all["ComSpec"] = "";
  return start(preceded_by(program_folder() + "/acreplay", arguments), {}, all);
}

Outcome ProgramTest::shell(const std::string& command, std::string_view input) const {
  return start({kOnWindows ? build_path("host-sh") : "/bin/sh", "-c", command}, input, {});
}

Outcome ProgramTest::start(const Arguments& command, std::string_view input, Variables variables) const {
  for (const char* name : {"CI", "GITHUB_ACTIONS", "ACREPLAY_DATA", "ACDREAM_DAT_DIR", "FORCE_COLOR"})
    variables.try_emplace(name);
  variables.try_emplace("PATH", std::filesystem::absolute(program_folder()).string() +
                                    (kOnWindows ? ';' : ':') + environment_variable("PATH"));
  const Streams streams{streams_ / "in", streams_ / "out", streams_ / "err"};
  write_file(streams.input, input);
  const int exit = start_program(command, folder_.path(), variables, streams);
  return {exit, read_bytes(streams.output), read_bytes(streams.errors)};
}

std::string ProgramTest::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  write_file(path(name), bytes);
  return name;
}

bool ProgramTest::exists(const std::string& name) const { return std::filesystem::exists(path(name)); }

}  // namespace acreplay::test
