#include "reports/text/escape.h"

#include <fmt/format.h>

#include "decoders/io/text.h"

namespace acreplay::inline text {
namespace {

std::string with_entities(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // U+FFFE and U+FFFF are valid UTF-8, but no XML parser takes them.
    if (const auto next = text.substr(i, 3); next == "\xEF\xBF\xBE" || next == "\xEF\xBF\xBF") {
      result += "\xEF\xBF\xBD";
      i += 2;
      continue;
    }
    switch (text[i]) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      default: result += text[i];
    }
  }
  return result;
}

bool is_word_letter(std::string_view text, std::size_t at) {
  return at < text.size() &&
         ((lower(text[at]) >= 'a' && lower(text[at]) <= 'z') || (text[at] >= '0' && text[at] <= '9'));
}

}  // namespace

std::string xml_text(std::string_view text) { return with_entities(printable(text)); }
std::string xml_lines(std::string_view text) { return with_entities(printable_lines(text)); }

std::string markdown_text(std::string_view text) {
  const std::string plain = printable(text);
  std::string result;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const char c = plain[i];
    const bool is_inside_word =
        c == '_' && i > 0 && is_word_letter(plain, i - 1) && is_word_letter(plain, i + 1);
    if (c == '<' || c == '>' || c == '&') {
      result += with_entities({&c, 1});
    } else if (c == '@') {
      result += "@&#8203;";  // A tracker would notify whoever has the name that follows.
    } else {
      const bool is_markup = std::string_view("\\`*_[]|~#!$").find(c) != std::string_view::npos;
      const bool starts_link = c == ':' && plain.compare(i, 3, "://") == 0;
      if ((is_markup && !is_inside_word) || starts_link) result += '\\';
      result += c;
    }
  }
  return result;
}

std::string markdown_block(std::string_view text, std::string_view language) {
  std::size_t longest = 2, run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  while (text.ends_with('\n')) text.remove_suffix(1);
  return fmt::format("{0}{1}\n{2}\n{0}\n", std::string(longest + 1, '`'), language, printable_lines(text));
}

}  // namespace acreplay::inline text
