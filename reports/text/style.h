// Colour and layout that all terminal reports share. Every report reads as well without colour.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "harness/diff/verdict.h"

namespace acreplay::inline text {

enum class Tone : std::uint8_t { Good, Bad, Warning, Strong, Faint };

// How much a report tells. Full is --verbose.
enum class Length : std::uint8_t { Brief, Full };

inline constexpr std::size_t kLabelColumns = 12;

struct TerminalStyle {
  bool colour = false;
  std::size_t width = 120;

  std::string paint(Tone tone, std::string_view text) const;

  // "MATCH", "DIVERGED" or "INCONCLUSIVE", to open a report.
  std::string headline(Verdict verdict) const;

  // The room beside a row's label.
  std::size_t text_columns() const { return std::max<std::size_t>(width, 60) - kLabelColumns; }
  // A labelled_row() whose text is broken at blanks. Empty for no text.
  std::string prose_row(std::string_view label, std::string_view text) const;
};

// "  label     text\n". Further lines of `text` stand under its first. A long label has a line to itself.
std::string labelled_row(std::string_view label, std::string_view text);

}  // namespace acreplay::inline text
