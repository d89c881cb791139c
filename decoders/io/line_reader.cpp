#include "decoders/io/line_reader.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::inline io {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 16;

// Mostly-ASCII UTF-16 has a zero in every second byte, starting at `first`.
bool zero_in_every_second_byte(std::string_view bytes, std::size_t first) {
  const std::size_t units = std::min<std::size_t>(bytes.size() / 2, 256);
  std::size_t ascii = 0;
  for (std::size_t unit = 0; unit < units; ++unit) {
    if (bytes[2 * unit + first] == 0 && bytes[2 * unit + 1 - first] != 0) ++ascii;
  }
  return units > 0 && ascii * 4 >= units * 3;
}

}  // namespace

LineReader::LineReader(const InputFile& file) : name_(file.name()) {
  source_ = [name = name_, open = std::shared_ptr<std::FILE>(file.open())](std::span<char> into) {
    const std::size_t count = std::fread(into.data(), 1, into.size(), open.get());
    if (std::ferror(open.get()) != 0)
      throw InputError(name, std::strerror(errno), "check the file and its disk");
    return count;
  };
}

LineReader::LineReader(std::string name, std::string_view bytes) : name_(std::move(name)) {
  source_ = [bytes](std::span<char> into) mutable {
    const std::size_t count = bytes.copy(into.data(), into.size());
    bytes.remove_prefix(count);
    return count;
  };
}

LineReader::LineReader(std::string name, Source source, std::size_t longest_line)
    : name_(std::move(name)), source_(std::move(source)), longest_line_(longest_line) {}

std::string LineReader::where() const { return place(name_, line_number_); }

std::optional<std::string_view> LineReader::next() {
  std::size_t end = text_.find('\n', at_);
  while (end == std::string::npos) {
    text_.erase(0, std::exchange(at_, 0));
    const std::size_t searched = text_.size();
    if (searched > longest_line_) {
      throw InputError(place(name_, line_number_ + 1),
                       "a line of over " + std::to_string(longest_line_ >> 20) + " MiB",
                       "is this a text file?");
    }
    if (!fill()) break;
    end = text_.find('\n', searched);
  }
  if (end == std::string::npos && text_.empty()) return std::nullopt;
  line_was_ended_ = end != std::string::npos;
  const std::string_view line = std::string_view(text_).substr(at_, end - at_);
  at_ = line_was_ended_ ? end + 1 : text_.size();
  ++line_number_;
  return line;
}

bool LineReader::fill() {
  const std::size_t carried = undecoded_.size();
  read_block();
  if (undecoded_.size() == carried) return false;  // Half a character at the end is dropped.
  if (encoding_ == Encoding::Unknown) detect_encoding();
  const std::size_t from = text_.size();
  if (encoding_ == Encoding::Bytes) {
    text_ += undecoded_;
    undecoded_.clear();
  } else {
    decode_utf16();
  }
  normalise_line_ends(from);
  return true;
}

void LineReader::read_block() {
  if (!source_) return;
  const std::size_t carried = undecoded_.size();
  undecoded_.resize(carried + kBlockBytes);
  const std::size_t count = source_(std::span(undecoded_).subspan(carried));
  undecoded_.resize(carried + count);
  if (count == 0) source_ = nullptr;
}

void LineReader::detect_encoding() {
  const auto skip_mark = [this](std::string_view mark) {
    const bool present = undecoded_.starts_with(mark);
    if (present) undecoded_.erase(0, mark.size());
    return present;
  };
  using namespace std::string_view_literals;
  if (skip_mark("\xFF\xFE\0\0"sv) || skip_mark("\0\0\xFE\xFF"sv)) {
    throw InputError(name_, "this text is in UTF-32", "save it as UTF-8");
  }
  if (skip_mark("\xFF\xFE") || zero_in_every_second_byte(undecoded_, 1)) {
    encoding_ = Encoding::Utf16Little;
  } else if (skip_mark("\xFE\xFF") || zero_in_every_second_byte(undecoded_, 0)) {
    encoding_ = Encoding::Utf16Big;
  } else {
    skip_mark("\xEF\xBB\xBF");
    encoding_ = Encoding::Bytes;
  }
}

void LineReader::decode_utf16() {
  const std::size_t high_byte = encoding_ == Encoding::Utf16Little ? 1 : 0;
  const auto unit_at = [&](std::size_t at) {
    return static_cast<char32_t>(static_cast<std::uint8_t>(undecoded_[at + high_byte]) << 8 |
                                 static_cast<std::uint8_t>(undecoded_[at + 1 - high_byte]));
  };
  const auto is_surrogate = [](char32_t unit, char32_t first) {
    return unit >= first && unit < first + 0x400;
  };
  std::size_t at = 0;
  for (; at + 2 <= undecoded_.size(); at += 2) {
    char32_t code = unit_at(at);
    if (is_surrogate(code, 0xD800)) {
      if (at + 4 > undecoded_.size()) break;
      if (is_surrogate(unit_at(at + 2), 0xDC00)) {
        at += 2;
        code = 0x10000 + ((code - 0xD800) << 10) + (unit_at(at) - 0xDC00);
      }
    }
    append_utf8(text_, is_surrogate(code, 0xD800) || is_surrogate(code, 0xDC00) ? U'\uFFFD' : code);
  }
  undecoded_.erase(0, at);
}

// Any run of CRs, with or without an LF after it, ends lines: a twice-converted file has CR CR LF.
void LineReader::normalise_line_ends(std::size_t from) {
  if (!after_cr_ && text_.find('\r', from) == std::string::npos) return;
  std::size_t kept = from;
  for (std::size_t at = from; at < text_.size(); ++at) {
    const char c = text_[at];
    const bool doubled = c == '\r' && at + 1 < text_.size() && text_[at + 1] == '\n';
    if (!(after_cr_ && (c == '\n' || doubled))) text_[kept++] = c == '\r' ? '\n' : c;
    after_cr_ = c == '\r';
  }
  text_.resize(kept);
}

std::string read_text(const InputFile& file, std::uint64_t most_bytes) {
  if (file.size() > most_bytes) {
    throw InputError(file.name(), "larger than " + with_commas(most_bytes) + " bytes, the limit for its kind",
                     "check that it is the right file");
  }
  LineReader lines(file);
  std::string text;
  while (const auto line = lines.next()) text.append(*line).push_back('\n');
  return text;
}

std::optional<std::string_view> next_json_line(LineReader& lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view text = trim(*line);
    if (!text.empty() && !text.starts_with('#') && !text.starts_with("//") && !text.starts_with("```"))
      return text;
  }
  return std::nullopt;
}

}  // namespace acreplay::inline io
