#include "decoders/land/row_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/land/land_records.h"

namespace acreplay::tables {
namespace {

// A spreadsheet puts quotes around a cell that has a comma.
std::string_view bare_cell(std::string_view cell) {
  if (cell.empty() || (cell.front() > '"' && cell.back() > '"')) return cell;
  cell = trim(cell);
  return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"' ? cell.substr(1, cell.size() - 2)
                                                                       : cell;
}

void split_at_tabs(std::string_view line, std::vector<std::string_view>& cells) {
  cells.clear();
  for (std::size_t tab = 0; tab != std::string_view::npos; line.remove_prefix(tab + 1)) {
    tab = line.find('\t');
    cells.push_back(bare_cell(line.substr(0, tab)));
  }
}

void split_at_blanks(std::string_view line, std::vector<std::string_view>& cells) {
  cells.clear();
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line))
    cells.push_back(bare_cell(word));
}

}  // namespace

RowReader::RowReader(LineReader& lines, std::span<const std::string_view> columns)
    : lines_(lines), columns_(columns) {
  constexpr std::size_t kMostColumns = 1000;
  if (!next_line()) throw InputError(lines.name(), "the table is empty", "check the step that wrote it");
  width_ = cells_.size();
  if (width_ > kMostColumns)
    throw InputError(lines.where(), "the table has over 1,000 columns",
                     "leave out those that are not needed");
  if (width_ == 1)
    throw InputError(lines.where(), "the first line names only one column",
                     "put tabs between the columns, or # before a title");
  places_.assign(columns.size(), width_);
  for (std::size_t place = 0; place < width_; ++place) {
    const auto known = std::ranges::find(columns, lowered(cells_[place]));
    if (known == columns.end()) {
      other_columns_.emplace_back(cells_[place]);
    } else if (std::exchange(places_[static_cast<std::size_t>(known - columns.begin())], place) != width_) {
      throw InputError(lines.where(), fmt::format("there are two columns {}", in_quotes(*known)), "keep one");
    }
  }
  const auto missing = std::ranges::find(places_, width_);
  if (missing == places_.end()) return;
  const std::string_view name = columns[static_cast<std::size_t>(missing - places_.begin())];
  throw InputError(
      lines.where(), "there is no column " + in_quotes(name),
      name.starts_with("out_")
          ? "add it, with ? where its value is not known"
          : "add it, as docs/reference/transitions.md lists them; if this line is a title, put # before it");
}

// Cells that were lined up with more tabs, or with spaces, are read too.
bool RowReader::next_line() {
  while (const std::optional<std::string_view> line = lines_.next()) {
    std::string_view text = trim(*line);
    if (text.empty()) continue;
    split_at_tabs(*line, cells_);
    if (cells_.size() != width_) split_at_blanks(text, cells_);
    if (!text.starts_with('#')) return true;
    if (width_ > 0 && cells_.size() >= width_) ++rows_in_comments_;
    text = trim(text.substr(1));
    for (const Origin each : {Origin::Retail, Origin::Reference, Origin::Blessed}) {
      if (starts_ignoring_case(text, "origin:") &&
          equal_ignoring_case(trim(text.substr(text.find(':') + 1)), name_of(each)))
        origin_ = each;
    }
  }
  return false;
}

bool RowReader::next() {
  if (!next_line()) return false;
  if (cells_.size() == width_) return true;
  throw InputError(lines_.where(),
                   fmt::format("this row has {}, and the first line names {}", counted(cells_.size(), "cell"),
                               counted(width_, "column")),
                   lines_.line_was_ended() ? "give each column a value, with tabs between"
                                           : "the file is cut short: write it again");
}

void RowReader::refuse(std::size_t column, const std::string& cure) const {
  throw InputError(lines_.where(),
                   fmt::format("{} cannot be {}", columns_[column],
                               text(column).empty() ? "empty" : in_quotes(text(column))),
                   cure);
}

double RowReader::number(std::size_t column) const {
  if (text(column) == "0") return 0;
  const std::optional<double> value = parse_double(text(column));
  if (!value) refuse(column, "write a number, with a point for decimals");
  if (!(std::abs(*value) <= kMostLandMetres)) refuse(column, "write a number from -100000 to 100000");
  return *value;
}

std::uint32_t RowReader::hex_in(std::string_view digits, std::size_t column) const {
  const std::optional<std::uint32_t> value = parse_hex32(digits);
  if (!value)
    refuse(column, "write it in hex, with at most eight digits; a spreadsheet must keep this column as text");
  return *value;
}

std::vector<std::uint32_t> RowReader::hex_list(std::size_t column) const {
  constexpr std::size_t kDigits = 8;
  std::vector<std::uint32_t> values;
  for (const std::string_view part : split(text(column), ',')) {
    if (!lines_.line_was_ended() && part.size() < kDigits)
      refuse(column, "the file is cut short: write it again");
    values.push_back(hex_in(trim(part), column));
  }
  return values;
}

std::uint8_t RowReader::choice(std::size_t column, std::span<const std::string_view> words) const {
  const auto found = std::ranges::find_if(
      words, [&](std::string_view word) { return equal_ignoring_case(word, text(column)); });
  if (found == words.end()) refuse(column, "use " + join_words(words, "or"));
  return static_cast<std::uint8_t>(found - words.begin());
}

}  // namespace acreplay::tables
