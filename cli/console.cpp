#include "cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "decoders/io/output_file.h"
#include "decoders/io/text.h"

namespace acreplay::cli {
namespace {

bool variable_is_set(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0';
}

void print_message(std::string_view kind, std::string_view message) {
  print_error_text("acreplay: " + std::string(kind) + ": " + printable(message) + '\n');
}

}  // namespace

void print(std::string_view text) { OutputFile("-").write(text); }
void finish_output() { OutputFile("-").commit(); }

void print_error(std::string_view message) { print_message("error", message); }
void warn(const std::string& message) { print_message("warning", message); }
void note(std::string_view message) { print_message("note", message); }
void print_error_text(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

TerminalStyle output_style() {
  TerminalStyle style;
  const bool terminal = output_is_terminal();
  style.colour = !variable_is_set("NO_COLOR") && (terminal || variable_is_set("FORCE_COLOR"));
  winsize size{};
  if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) style.width = size.ws_col;
  return style;
}

bool input_is_terminal() { return isatty(STDIN_FILENO) != 0; }
bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }
bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace acreplay::cli
