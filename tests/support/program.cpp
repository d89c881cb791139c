#include "tests/support/program.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"

namespace acreplay::test {
namespace {

std::string with_arguments(std::string command, const Arguments& arguments) {
  for (const std::string& argument : arguments) command += ' ' + shell_word(argument);
  return command;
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

std::string faulty_program(std::string_view fault) {
  return fmt::format("env ACREPLAY_FAULT={} {}", shell_word(fault),
                     shell_word(build_path("acreplay-faulty")));
}

Outcome ProgramTest::acreplay(const Arguments& arguments, std::string_view input) const {
  return shell(with_arguments("acreplay", arguments), input);
}

Outcome ProgramTest::acreplay_with_fault(std::string_view fault, const Arguments& arguments) const {
  return shell(with_arguments(faulty_program(fault), arguments));
}

Outcome ProgramTest::shell(const std::string& command, std::string_view input) const {
  write_file(streams_ / "in", input);
  const std::string script = fmt::format(
      "unset CI GITHUB_ACTIONS ACREPLAY_DATA ACDREAM_DAT_DIR FORCE_COLOR; PATH={0}:$PATH; cd {1} && "
      "(\n{3}\n) <{2}/in >{2}/out 2>{2}/err",
      shell_word(program_folder()), shell_word(folder_.path()), shell_word(streams_.path()), command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_bytes(streams_ / "out"),
          read_bytes(streams_ / "err")};
}

std::string ProgramTest::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  write_file(path(name), bytes);
  return name;
}

bool ProgramTest::exists(const std::string& name) const { return std::filesystem::exists(path(name)); }

}  // namespace acreplay::test
