// People trace functions and fields that the catalogue lacks. Two logs of those can still be compared.
#pragma once

#include <string>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/diff/note.h"

namespace acreplay::inline diff {

// The words of --only, --ignore and --traced, whether the catalogue knows them or not.
struct OwnChoice {
  std::vector<std::string> only, ignore, traced;
};

struct OwnAccount {
  std::vector<Note> notes;           // On what was not taken in.
  std::set<std::string> words_used;  // Those of the choice that name something in the logs.
};

// Turns the foreign hits of functions that both sides traced into calls of Function::Other, and the extra
// fields that both show into fields. compare() then treats them as any others.
OwnAccount take_in_own_functions(Trace& expected, Trace& actual, const OwnChoice& choice);

}  // namespace acreplay::inline diff
