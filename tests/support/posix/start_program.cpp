#include "tests/support/start_program.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

#include "decoders/platform/shell.h"

namespace acreplay::test {

int start_program(const std::vector<std::string>& command, const std::string& folder,
                  const std::map<std::string, std::string>& variables, const Streams& streams) {
  std::string script = "cd " + shell_word(folder) + " || exit;";
  for (const auto& [name, value] : variables)
    script += value.empty() ? fmt::format(" unset {};", name)
                            : fmt::format(" export {}={};", name, shell_word(value));
  for (const std::string& word : command) script += ' ' + shell_word(word);
  script += fmt::format(" <{} >{} 2>{}", shell_word(streams.input), shell_word(streams.output),
                        shell_word(streams.errors));
  const int status = std::system(script.c_str());
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace acreplay::test
