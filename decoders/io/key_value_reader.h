// Reads a file of `key = value` lines.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "decoders/io/line_reader.h"

namespace acreplay::inline io {

// In lower case, with `_` for `-`.
std::string as_key(std::string_view name);
std::string unquoted(const std::string& value);

// Declare the keys, and then read(). Every mistake is an InputError with its line.
class KeyValueReader {
 public:
  using Take = std::function<void(const std::string& value)>;

  // `path` names the file in errors, and its folder is what paths are relative to. Borrows `bytes`.
  KeyValueReader(const std::string& path, std::string_view bytes)
      : lines_(path, bytes), folder_(std::filesystem::path(path).parent_path()) {}

  void on(std::string_view key, Take take) { takers_[as_key(key)] = std::move(take); }
  void text(std::string_view key, std::string& value);
  void flag(std::string_view key, bool& value);
  // Words parted by commas or blanks, on any number of lines. Each is shown to `check`.
  void list(std::string_view key, std::vector<std::string>& words, const Take& check = {});

  void read();

  // For use while a value is being taken.
  std::string path_of(const std::string& given) const;
  std::string existing_path_of(const std::string& given) const;
  std::string folder() const { return folder_.empty() ? "." : folder_.string(); }
  std::string where() const { return lines_.where(); }
  [[noreturn]] void fail(const std::string& problem, const std::string& cure) const;

 private:
  void read_line(std::string_view text);

  LineReader lines_;
  std::filesystem::path folder_;
  std::map<std::string, Take> takers_;
  std::set<std::string> repeatable_;
  std::map<std::string, std::uint32_t> seen_;
};

}  // namespace acreplay::inline io
