// The viewer's words, before they are given a place and a colour.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/diff/verdict.h"

namespace acreplay::viewer::inline playback {

enum class Emphasis : std::uint8_t { Plain, Faint, Warning, Bad };

struct TextLine {
  std::string text;
  Emphasis emphasis = Emphasis::Plain;

  friend bool operator==(const TextLine&, const TextLine&) = default;
};

std::string guid_text(ObjectId id);
std::string_view in_capitals(Verdict verdict);
Emphasis emphasis_of(Verdict verdict);

// Of some fields of State: "x and y from the core". Empty for none.
std::string taken_from_core(FieldMask fields);

struct SideNames {
  std::string_view expected = "expected", actual = "actual";
};

// "frame: expected 28, actual 0; x: expected 1, actual 2". Both calls have those fields.
std::string changes_in_words(const LoggedCall& expected, const LoggedCall& actual, FieldMask fields,
                             Numbering numbering, SideNames names = {});

}  // namespace acreplay::viewer::inline playback
