#include "decoders/io/key_value_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::inline io {
namespace {

// A comment begins at a '#' that starts a word outside double quotes. "#12" is a number in a tracker.
std::string_view without_comment(std::string_view line) {
  bool quoted = false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    const bool is_number = i + 1 < line.size() && is_decimal_digit(line[i + 1]);
    if (line[i] == '#' && !quoted && is_blank(line[i - 1]) && !is_number) return line.substr(0, i);
  }
  return line;
}

// Text that is pasted from a web page has no-break spaces.
std::string with_plain_spaces(std::string_view line) {
  std::string text;
  for (const char c : line) {
    if (c == '\xA0' && text.ends_with('\xC2')) {
      text.back() = ' ';
    } else {
      text += c;
    }
  }
  return text;
}

// Suites move between systems that do and do not mind the letter case of a file's name.
std::filesystem::path as_spelt_on_disk(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!path.has_relative_path() || exists(path, ignored)) return path;
  const std::filesystem::path folder = as_spelt_on_disk(path.parent_path());
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const std::filesystem::path name = entry.path().filename();
    if (equal_ignoring_case(name.string(), path.filename().string())) return folder / name;
  }
  return path;
}

}  // namespace

std::string as_key(std::string_view name) {
  std::string key = lowered(name);
  std::ranges::replace(key, '-', '_');
  return key;
}

std::string unquoted(const std::string& value) {
  const bool quoted = value.size() >= 2 && (value.front() == '"' || value.front() == '\'') &&
                      value.find(value.front(), 1) == value.size() - 1;
  return quoted ? value.substr(1, value.size() - 2) : value;
}

void KeyValueReader::text(std::string_view key, std::string& value) {
  on(key, [&value](const std::string& given) { value = unquoted(given); });
}

void KeyValueReader::flag(std::string_view key, bool& value) {
  on(key, [this, &value](const std::string& given) {
    const std::string word = lowered(given);
    value = word == "yes" || word == "true" || word == "on" || word == "1";
    if (!value && word != "no" && word != "false" && word != "off" && word != "0")
      fail("cannot read the value " + in_quotes(given), "write yes or no");
  });
}

void KeyValueReader::list(std::string_view key, std::vector<std::string>& words, const Take& check) {
  repeatable_.insert(as_key(key));
  on(key, [&words, check](const std::string& given) {
    const std::string text = unquoted(given);
    for (std::string_view part : split(text, ',')) {
      for (auto word = take_word(part); !word.empty(); word = take_word(part)) {
        words.emplace_back(word);
        if (check) check(words.back());
      }
    }
  });
}

std::string KeyValueReader::path_of(const std::string& given) const {
  std::string path = unquoted(given);
  std::ranges::replace(path, '\\', '/');
  return (folder_ / path).lexically_normal().generic_string();
}

std::string KeyValueReader::existing_path_of(const std::string& given) const {
  std::string path = as_spelt_on_disk(path_of(given)).generic_string();
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) return path;
  fail("there is no file " + printable(path), "give a path from this file's folder");
}

void KeyValueReader::fail(const std::string& problem, const std::string& cure) const {
  throw InputError(where(), problem, cure);
}

void KeyValueReader::read() {
  while (const auto line = lines_.next()) {
    const std::string plain = with_plain_spaces(*line);
    const std::string_view text = trim(plain);
    if (text.empty() || text.starts_with(';') || text.starts_with('#')) continue;
    if (text.starts_with('[')) fail("this file has no sections", "remove the line " + in_quotes(text));
    if (std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; }))
      fail(in_quotes(text) + " holds a control character", "remove it");
    read_line(without_comment(text));
  }
}

void KeyValueReader::read_line(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) fail("cannot read " + in_quotes(text), "write key = value");
  const std::string_view name = trim(text.substr(0, equals));
  const std::string key = as_key(name), value(trim(text.substr(equals + 1)));
  if (!takers_.contains(key)) {
    std::vector<std::string_view> keys;
    for (const auto& [known, take] : takers_) keys.emplace_back(known);
    fail("unknown key " + in_quotes(name), suggest(key, keys));
  }
  const auto [first, is_new] = seen_.emplace(key, lines_.line_number());
  if (!is_new && !repeatable_.contains(key))
    fail(fmt::format("'{}' was already set on line {}", key, first->second), "keep one of the two");
  if (value.empty()) fail(fmt::format("'{}' has no value", key), "give it one, or remove the line");
  takers_.at(key)(value);
}

}  // namespace acreplay::inline io
