// What the targets require of the program, beside that it does not crash.
#pragma once

#include <stdexcept>

#include "decoders/io/input_error.h"
#include "harness/checks/dispatch.h"

namespace acreplay::test {

void require_that(bool holds, const char* otherwise);

// What the program itself wrote, it may not refuse.
template <class Read>
auto read_back(const Read& read) try {
  return read();
} catch (const InputError& error) {
  throw std::logic_error(std::string("our own output is refused: ") + error.what());
}

// For an input that several readers are given: whether this one took it.
template <class Read>
bool is_accepted(const Read& read) try {
  read();
  return true;
} catch (const InputError&) {
  return false;
}

// No byte of an input may reach a terminal as a control character.
void require_printable(std::string_view report);

// Each writes the report for a person, and the one for a script.
void try_reports(checks::Outcome outcome);
void try_checks(const checks::CheckPlan& plan);

// A scenario may rightly ask for days of play, which the search would take for a hang.
inline constexpr std::uint64_t kMostTicksPlayed = 1000;
bool is_short(const Scenario& scenario);

// A scenario that was made from anything reads back from its text, and runs.
void try_made_scenario(const Scenario& scenario);

// The path of a temporary file with those bytes. It lasts until the name is used again.
std::string scratch_file(std::string_view name, std::string_view bytes);

// An input that stands for two files has this line between them.
inline constexpr std::string_view kBetweenFiles = "\n\f\n";
std::string two_files(std::string_view first, std::string_view second);
// Without that line, the input is the second file.
std::pair<std::string_view, std::string_view> files_in(std::string_view bytes, std::string_view usual_first);

}  // namespace acreplay::test
