// Patterns that map the lines of somebody's own log to calls. docs/reference/patterns.md gives their form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decoders/io/input_file.h"
#include "decoders/trace/dialects.h"

namespace acreplay::inline client_log {

enum class LineMeaning : std::uint8_t {
  SetCycle,
  PlayAction,
  Route,    // Whichever of those two the motion's class calls for.
  Stop,     // The motion ends.
  Object,   // The lines that follow belong to this object.
  Playing,  // The object's cycle at that moment, which is no change. It names the object as Object does.
  Skip,
  Call,  // Of any function, with any fields.
};

// The text that each slot took, by the slot's name. Both point elsewhere: into the pattern, and into the
// line.
struct SlotTexts {
  std::vector<std::pair<std::string_view, std::string_view>> texts;

  // Empty for a slot that the pattern lacks.
  std::string_view operator[](std::string_view slot) const;
};

class LinePattern {
 public:
  static constexpr std::size_t kLongest = 500;

  // `text` is the meaning and then the pattern. Throws InputError at `where`.
  LinePattern(std::string_view text, const std::string& where);

  LineMeaning meaning() const { return meaning_; }
  const std::string& function() const { return function_; }  // Of a Call; empty if {function} gives it.
  // It may match anywhere in the line. Letter case and the amount of white space do not count.
  std::optional<SlotTexts> match(std::string_view line) const;
  // Whether the line holds the words before the first slot, if those are enough to tell, and then a value.
  bool begins_in(std::string_view line) const;

 private:
  struct Piece {
    std::string literal;
    std::string slot;  // What follows the literal, if anything: "motion" for {motion}.
  };
  using Stretch = std::vector<Piece>;  // What lies between two {*}.

  void read_pieces(std::string_view text, const std::string& where);
  bool has(std::string_view slot) const;
  bool match_at(const Stretch& stretch, std::string_view& rest, SlotTexts& slots) const;

  LineMeaning meaning_{};
  std::string function_;
  std::vector<Stretch> stretches_;
};

using LinePatterns = std::vector<LinePattern>;

// One pattern a line; a line that begins with # is a comment. Each throws InputError.
LinePatterns read_line_patterns(const InputFile& file);
LinePatterns parse_line_patterns(const std::string& name, std::string_view bytes);

// What the Call and Skip patterns describe; empty if there are no patterns. It borrows them.
Dialect dialect_of(const LinePatterns& patterns);

}  // namespace acreplay::inline client_log
