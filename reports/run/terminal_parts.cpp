#include "reports/run/terminal_parts.h"

#include <algorithm>

#include "decoders/io/text.h"

namespace acreplay::run_report {
namespace {

// One long name must not push every other row off the screen.
constexpr std::size_t kWidestColumn = 60;

std::size_t letters_in(std::string_view utf8) {
  return static_cast<std::size_t>(std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; }));
}

}  // namespace

Tone tone_of(suite::CaseStatus status) {
  if (status == suite::CaseStatus::Passed) return Tone::Good;
  const bool is_bad = status == suite::CaseStatus::Failed || status == suite::CaseStatus::UnexpectedPass ||
                      status == suite::CaseStatus::Error;
  return is_bad ? Tone::Bad : Tone::Warning;
}

void TextTable::add(std::vector<Cell> row) {
  while (!row.empty() && row.back().text.empty()) row.pop_back();
  widths_.resize(std::max(widths_.size(), row.size()));
  for (std::size_t i = 0; i < row.size(); ++i) {
    row[i].text = printable(row[i].text);
    widths_[i] = std::max(widths_[i], std::min(letters_in(row[i].text), kWidestColumn));
  }
  rows_.push_back(std::move(row));
}

std::string TextTable::render(const TerminalStyle& style, std::string_view indent) const {
  std::string text;
  for (const std::vector<Cell>& row : rows_) {
    text += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += row[i].tone ? style.paint(*row[i].tone, row[i].text) : row[i].text;
      if (i + 1 < row.size())
        text.append(widths_[i] - std::min(widths_[i], letters_in(row[i].text)) + 2, ' ');
    }
    text += '\n';
  }
  return text;
}

std::string build_in_full(const suite::RunInfo& info) {
  const std::string id = "run " + std::to_string(info.id);
  if (info.label.empty()) return info.commit.empty() ? id : info.build() + " (" + id + ')';
  return printable(info.label + " (" + id + (info.commit.empty() ? "" : ", commit " + info.short_commit()) +
                   ')');
}

}  // namespace acreplay::run_report
