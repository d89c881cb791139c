// Reads a tab-separated table whose first line names its columns.
#pragma once

#include <string>
#include <vector>

#include "decoders/io/line_reader.h"
#include "decoders/trace/trace.h"

namespace acreplay::tables {

// Blank lines and comments are passed over. Whatever is wrong is an InputError that names the line and the
// column.
class RowReader {
 public:
  // Borrows both. Each of `columns` must be there, in any order and letter case. A column is then known by
  // its place in that list.
  RowReader(LineReader& lines, std::span<const std::string_view> columns);

  // False at the end.
  bool next();

  const std::vector<std::string>& other_columns() const { return other_columns_; }
  Origin origin() const { return origin_; }  // From a comment before the first row.

  // Comments that have enough cells for a row. One may be a row whose name begins with #.
  std::size_t rows_in_comments() const { return rows_in_comments_; }

  std::string_view text(std::size_t column) const { return cells_[places_[column]]; }
  double number(std::size_t column) const;  // Finite, and at most 100,000 in size.
  std::uint32_t hex(std::size_t column) const { return hex_in(text(column), column); }
  std::vector<std::uint32_t> hex_list(std::size_t column) const;  // With commas between.
  std::uint8_t choice(std::size_t column, std::span<const std::string_view> words) const;
  [[noreturn]] void refuse(std::size_t column, const std::string& cure) const;

 private:
  bool next_line();
  std::uint32_t hex_in(std::string_view digits, std::size_t column) const;

  LineReader& lines_;
  std::span<const std::string_view> columns_;
  std::vector<std::size_t> places_;
  std::vector<std::string> other_columns_;
  std::size_t width_ = 0, rows_in_comments_ = 0;
  std::vector<std::string_view> cells_;
  Origin origin_ = Origin::Unstated;
};

}  // namespace acreplay::tables
