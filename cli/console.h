// The two standard streams: results go to standard output, all else to standard error.
#pragma once

#include <string>
#include <string_view>

#include "reports/text/style.h"

namespace acreplay::cli {

void print(std::string_view text);
// Throws InputError if any of the results could not be written.
void finish_output();

// One line each, made printable. Safe to call from several threads.
void print_error(std::string_view message);
void warn(const std::string& message);
void note(std::string_view message);

// Text of our own, as it is.
void print_error_text(std::string_view text);

// Colour only on a terminal, and never under NO_COLOR; FORCE_COLOR turns it on for a pipe.
TerminalStyle output_style();

}  // namespace acreplay::cli
