// What the renderings of terminal.h share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/suite/results.h"
#include "reports/text/style.h"

namespace acreplay::run_report {

Tone tone_of(suite::CaseStatus status);

// Lines up columns. Cells are made printable.
class TextTable {
 public:
  struct Cell {
    std::string text;
    std::optional<Tone> tone;
  };

  void add(std::vector<Cell> row);
  std::string render(const TerminalStyle& style, std::string_view indent = "  ") const;

 private:
  std::vector<std::vector<Cell>> rows_;
  std::vector<std::size_t> widths_;
};

// "nightly-41 (run 12, commit 0123abcd45)", less whatever would be said twice.
std::string build_in_full(const suite::RunInfo& info);

}  // namespace acreplay::run_report
