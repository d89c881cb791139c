// Puts into words what a comparison left out, assumed or skipped.
#pragma once

#include <string>
#include <vector>

#include "harness/diff/scope.h"

namespace acreplay::inline diff {

struct NoteSubject {
  const Scope& scope;
  const Alignment& alignment;
  const std::optional<WindowPlan>& window;
  const CompareOptions& options;
};

std::vector<Note> notes_on(const NoteSubject& subject);

// What the reader left out of one side. A check has refused the file by then, if it matters.
void add_notes_on_reading(const Trace& trace, std::vector<Note>& notes);

// For a comparison that had no call to compare.
std::string why_nothing_compared(const NoteSubject& subject);

// "a, b, c and 4 more".
std::string short_list(std::vector<std::string_view> names, std::size_t most);

}  // namespace acreplay::inline diff
