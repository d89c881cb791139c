// Patterns that map the lines of a client's own log to calls. docs/cycles.md gives their form.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/io/input_file.h"

namespace acreplay::inline client_log {

enum class LineMeaning : std::uint8_t {
  SetCycle,
  PlayAction,
  Route,    // Whichever of those two the motion's class calls for.
  Stop,     // The motion ends.
  Object,   // The lines that follow belong to this object.
  Playing,  // The object's cycle at that moment, which is no change. It names the object as Object does.
  Skip,
};

enum class Slot : std::uint8_t { Object, Style, Motion, Speed };

// The text that each slot took; empty for one that the pattern lacks. It points into the line.
struct SlotTexts {
  std::array<std::string_view, 4> texts;

  std::string_view operator[](Slot slot) const { return texts[static_cast<std::size_t>(slot)]; }
};

class LinePattern {
 public:
  static constexpr std::size_t kLongest = 500;

  // `text` is the meaning and then the pattern. Throws InputError at `where`.
  LinePattern(std::string_view text, const std::string& where);

  LineMeaning meaning() const { return meaning_; }
  // It may match anywhere in the line. Letter case and the amount of white space do not count.
  std::optional<SlotTexts> match(std::string_view line) const;
  // Whether the line holds the words before the first slot, if those are enough to tell, and then a value.
  bool begins_in(std::string_view line) const;

 private:
  struct Piece {
    std::string literal;
    std::optional<Slot> slot;  // What follows the literal.
  };
  using Stretch = std::vector<Piece>;  // What lies between two {*}.

  void read_pieces(std::string_view text, const std::string& where);
  bool has(Slot slot) const;
  static bool match_at(const Stretch& stretch, std::string_view& rest, SlotTexts& slots);

  LineMeaning meaning_{};
  std::vector<Stretch> stretches_;
};

using LinePatterns = std::vector<LinePattern>;

// One pattern a line; a line that begins with # is a comment. Each throws InputError.
LinePatterns read_line_patterns(const InputFile& file);
LinePatterns parse_line_patterns(const std::string& name, std::string_view bytes);

}  // namespace acreplay::inline client_log
