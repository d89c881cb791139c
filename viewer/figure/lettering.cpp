#include "viewer/figure/lettering.h"

#include <algorithm>

#include "decoders/io/text.h"

namespace acreplay::viewer::inline figure {
namespace {

std::size_t letters_in(float width) { return static_cast<std::size_t>(std::max(4.0F, width / kLetterWidth)); }

std::size_t start_of_letter(std::string_view text, std::size_t at) {
  while (at > 1 && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) --at;
  return at;
}

void add_rows(const TextLine& line, float width, std::size_t most, std::vector<TextLine>& rows) {
  const std::size_t letters = letters_in(width);
  const std::string text = printable(line.text);
  std::string_view rest = text;
  for (; most > 1 && rest.size() > letters; --most) {
    const std::size_t space = rest.rfind(' ', letters);
    const std::size_t end =
        space != std::string_view::npos && space > letters / 2 ? space : start_of_letter(rest, letters);
    rows.push_back({std::string(rest.substr(0, end)), line.emphasis});
    rest = trim(rest.substr(end));
  }
  rows.push_back({fitted(rest, width), line.emphasis});
}

}  // namespace

std::string fitted(std::string_view text, float width) {
  const std::size_t letters = letters_in(width);
  std::string shown = printable(text.substr(0, 4 * letters + 4));
  return shown.size() <= letters ? shown : shown.substr(0, start_of_letter(shown, letters - 2)) + "..";
}

std::vector<TextLine> wrapped(std::span<const TextLine> lines, float width, std::size_t most_rows) {
  std::vector<TextLine> rows;
  for (std::size_t each = most_rows; each > 0; --each) {
    rows.clear();
    for (const TextLine& line : lines) add_rows(line, width, each, rows);
    if (rows.size() <= most_rows) break;
  }
  rows.resize(std::min(rows.size(), most_rows));
  return rows;
}

}  // namespace acreplay::viewer::inline figure
