#include "cli/console.h"

#include <cstdio>

#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/platform/system.h"
#include "decoders/platform/terminal.h"

namespace acreplay::cli {
namespace {

void print_message(std::string_view kind, std::string_view message) {
  print_error_text("acreplay: " + std::string(kind) + ": " + printable(message) + '\n');
}

}  // namespace

void print(std::string_view text) { OutputFile("-").write(text); }
void finish_output() { OutputFile("-").commit(); }

void print_error(std::string_view message) { print_message("error", message); }
void warn(const std::string& message) { print_message("warning", message); }
void note(std::string_view message) { print_message("note", message); }
void print_error_text(std::string_view text) {
  if (!text.empty()) write_bytes(stderr, text);
}

TerminalStyle output_style() {
  const bool wants_colour = output_shows_colour() || !environment_variable("FORCE_COLOR").empty();
  return {wants_colour && environment_variable("NO_COLOR").empty(),
          terminal_columns().value_or(TerminalStyle().width)};
}

}  // namespace acreplay::cli
