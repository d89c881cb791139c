#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace acreplay::inline diff {

// One entry in a check's account of what it did not compare.
struct Note {
  enum class Kind : std::uint8_t {
    LeftOut,  // The user chose so, or the evidence does not show it.
    Assumed,
    Skipped,     // The port does not support it.
    CannotTell,  // The evidence shows it, but not enough to judge it by.
    Unchecked,   // None of those, so there can be no match.
  };

  Kind kind;
  std::string reason;
  std::uint64_t count = 0;  // 0 if it is not of a kind that can be counted.
  std::string unit;         // "call".

  bool is_excuse() const { return kind != Kind::Assumed && kind != Kind::Unchecked; }
  std::string amount() const;  // "12 floats".
  std::string text() const;    // "rounding within the tolerance (12 floats)".
};

// By kind. As JSON keys and in the store; and for people.
inline constexpr std::array<std::string_view, 5> kNoteKindNames{"left_out", "assumed", "skipped",
                                                                "cannot_tell", "unaccounted"};
inline constexpr std::array<std::string_view, 5> kNoteKindLabels{"left out", "assumed", "skipped",
                                                                 "cannot tell", "unchecked"};

const Note* find_note(std::span<const Note> notes, Note::Kind kind);

// Adds its count to a note of the same reason, if there is one.
void add_note(std::vector<Note>& notes, const Note& note);

}  // namespace acreplay::inline diff
