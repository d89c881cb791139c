// Colour and layout that all terminal reports share. Every report reads as well without colour.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "harness/diff/verdict.h"

namespace acreplay {

enum class Tone : std::uint8_t { Good, Bad, Doubtful, Strong, Faint };

struct TerminalStyle {
  bool colour = false;
  std::size_t width = 120;

  std::string paint(Tone tone, std::string_view text) const;

  // "MATCH", "DIVERGED" or "INCONCLUSIVE", to open a report.
  std::string headline(Verdict verdict) const;
};

// "  label     text\n". Further lines of `text` stand under its first.
std::string labelled_row(std::string_view label, std::string_view text);

}  // namespace acreplay
