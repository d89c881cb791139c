#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "decoders/io/input_file.h"

namespace acreplay::inline io {

// Streams the lines of a text as people save it: UTF-8, a code page or UTF-16, with or without a
// byte-order mark, and with LF, CRLF or CR. UTF-16 becomes UTF-8; other bytes pass unchanged.
class LineReader {
 public:
  // A debugger log can be one line from end to end, so the limit is on that scale.
  static constexpr std::size_t kLongestLine = std::size_t{128} << 20;

  // Returns how many bytes it gave: 0 only at the end.
  using Source = std::function<std::size_t(std::span<char>)>;

  explicit LineReader(const InputFile& file);
  LineReader(std::string name, std::string_view bytes);  // Borrows `bytes`.
  LineReader(std::string name, Source source, std::size_t longest_line);

  // The next line without its end, valid until the next call.
  std::optional<std::string_view> next();

  const std::string& name() const { return name_; }
  std::uint32_t line_number() const { return line_number_; }  // Of the line just read, from 1.
  bool line_was_ended() const { return line_was_ended_; }     // False for a last line with no end.
  std::string where() const;                                  // "FILE:LINE".

 private:
  enum class Encoding : std::uint8_t { Unknown, Bytes, Utf16Little, Utf16Big };

  bool fill();
  void read_block();
  void detect_encoding();
  void decode_utf16();
  void normalise_line_ends(std::size_t from);

  std::string name_;
  Source source_;
  std::size_t longest_line_ = kLongestLine;
  Encoding encoding_ = Encoding::Unknown;
  std::string undecoded_;
  std::string text_;
  std::size_t at_ = 0;
  bool after_cr_ = false;
  std::uint32_t line_number_ = 0;
  bool line_was_ended_ = true;
};

// A whole text in UTF-8 with LF, read as LineReader reads it. Refuses more than `most_bytes`.
std::string read_text(const InputFile& file, std::uint64_t most_bytes);

// The next line of JSON lines, trimmed. It passes over blank lines, comments and Markdown's fences.
std::optional<std::string_view> next_json_line(LineReader& lines);

}  // namespace acreplay::inline io
