#include "harness/diff/note.h"

#include <algorithm>

#include "decoders/io/text.h"

namespace acreplay::inline diff {

std::string Note::amount() const { return counted(count, unit, unit + (unit.ends_with('o') ? "es" : "s")); }

std::string Note::text() const { return count == 0 ? reason : reason + " (" + amount() + ')'; }

const Note* find_note(std::span<const Note> notes, Note::Kind kind) {
  const auto found = std::ranges::find(notes, kind, &Note::kind);
  return found == notes.end() ? nullptr : &*found;
}

void add_note(std::vector<Note>& notes, const Note& note) {
  const auto same = std::ranges::find_if(notes, [&](const Note& each) {
    return each.kind == note.kind && each.reason == note.reason && each.unit == note.unit;
  });
  if (same == notes.end()) return notes.push_back(note);
  same->count += note.count;
}

}  // namespace acreplay::inline diff
