#include "harness/suite/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <ranges>
#include <set>

#include "decoders/io/input_error.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/trace/function_set.h"

namespace acreplay {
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

std::string as_key(std::string_view name) {
  std::string key = lowered(name);
  std::ranges::replace(key, '-', '_');
  return key;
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

std::string unquoted(const std::string& value) {
  const bool quoted = value.size() >= 2 && (value.front() == '"' || value.front() == '\'') &&
                      value.find(value.front(), 1) == value.size() - 1;
  return quoted ? value.substr(1, value.size() - 2) : value;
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

class SettingsReader {
 public:
  SettingsReader(const std::string& path, std::string_view bytes)
      : lines_(path, bytes), folder_(std::filesystem::path(path).parent_path()) {}

  void on(std::string_view key, std::function<void(const std::string&)> take) {
    takers_[as_key(key)] = std::move(take);
  }

  template <class Text>
  void text(const char* key, Text& value) {
    on(key, [&value](const std::string& given) { value = unquoted(given); });
  }

  void flag(std::string_view key, bool& value) {
    on(key, [this, &value](const std::string& given) {
      const std::string word = lowered(given);
      value = word == "yes" || word == "true" || word == "on" || word == "1";
      if (!value && word != "no" && word != "false" && word != "off" && word != "0")
        fail("cannot read the value " + in_quotes(given), "write yes or no");
    });
  }

  void list(std::string_view key, std::vector<std::string>& words,
            decltype(SettingRow::check) check = nullptr) {
    repeatable_.insert(as_key(key));
    on(key, [this, &words, check](const std::string& given) {
      const std::string text = unquoted(given);
      for (std::string_view part : split(text, ',')) {
        for (auto word = take_word(part); !word.empty(); word = take_word(part)) {
          words.emplace_back(word);
          if (check != nullptr) check(words.back(), lines_.where());
        }
      }
    });
  }

  // A port is for a whole suite, so it is not among these.
  void check_settings(Settings& settings) {
    for (const SettingRow& row : setting_rows()) {
      if (kPortSettings.has(row.id)) continue;
      std::visit([&](auto member) { declare(row, settings.*member); }, row.member);
    }
  }

  void declare(const SettingRow& row, bool& value) { flag(row.name, value); }
  void declare(const SettingRow& row, Settings::List& words) { list(row.name, words, row.check); }
  void declare(const SettingRow& row, Settings::Text& value) {
    on(row.name, [this, &row, &value](const std::string& given) {
      const bool is_word =
          row.id == Setting::Level || (row.id == Setting::Data && equal_ignoring_case(given, kBuiltInData));
      value = is_word                    ? lowered(unquoted(given))
              : row.value_name == "FILE" ? existing_path_of(given)
                                         : unquoted(given);
      if (row.check != nullptr) row.check(*value, lines_.where());
    });
  }

  void existing_path(const char* key, std::optional<std::string>& value) {
    on(key, [this, &value](const std::string& given) { value = existing_path_of(given); });
  }

  std::string existing_path_of(const std::string& given) const {
    std::string path = as_spelt_on_disk(path_of(given)).generic_string();
    std::error_code ignored;
    if (std::filesystem::exists(path, ignored)) return path;
    fail("there is no file " + printable(path), "give a path from this file's folder");
  }

  std::string path_of(const std::string& given) const {
    std::string path = unquoted(given);
    std::ranges::replace(path, '\\', '/');
    return (folder_ / path).lexically_normal().generic_string();
  }

  std::string folder() const { return folder_.empty() ? "." : folder_.string(); }

  [[noreturn]] void fail(const std::string& problem, const std::string& cure) const {
    throw InputError(lines_.where(), problem, cure);
  }

  void read() {
    while (const auto line = lines_.next()) {
      const std::string plain = with_plain_spaces(*line);
      const std::string_view text = trim(plain);
      if (text.empty() || text.starts_with(';') || text.starts_with('#')) continue;
      if (text.starts_with('[')) fail("this file has no sections", "remove the line " + in_quotes(text));
      if (std::ranges::any_of(text,
                              [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\t'; })) {
        fail(in_quotes(text) + " holds a control character", "remove it");
      }
      read_line(without_comment(text));
    }
  }

 private:
  void read_line(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) fail("cannot read " + in_quotes(text), "write key = value");
    const std::string_view name = trim(text.substr(0, equals));
    const std::string key = as_key(name), value(trim(text.substr(equals + 1)));
    if (!takers_.contains(key)) {
      const auto keys = std::views::keys(takers_);
      fail("unknown key " + in_quotes(name),
           suggest(key, std::vector<std::string_view>(keys.begin(), keys.end())));
    }
    const auto [first, is_new] = seen_.emplace(key, lines_.line_number());
    if (!is_new && !repeatable_.contains(key))
      fail(fmt::format("'{}' was already set on line {}", key, first->second), "keep one of the two");
    if (value.empty()) fail(fmt::format("'{}' has no value", key), "give it one, or remove the line");
    takers_.at(key)(value);
  }

  LineReader lines_;
  std::filesystem::path folder_;
  std::map<std::string, std::function<void(const std::string&)>> takers_;
  std::set<std::string> repeatable_;
  std::map<std::string, std::uint32_t> seen_;
};

void refuse_both_extents(const Settings& settings, const std::string& path) {
  if (settings.whole && settings.window)
    throw InputError(path, "'whole' and 'window' are both set", "keep one of the two");
}

bool is_fingerprint(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '-');
  return parts.size() <= 3 && std::ranges::all_of(parts, [](std::string_view part) {
           return part.size() == 8 && parse_hex32(part).has_value();
         });
}

std::string with_suite_folder(std::string command, const std::string& folder) {
  constexpr std::string_view kMark = "{suite}";
  const std::string word = shell_word(folder);
  for (std::size_t at = 0; at < command.size(); ++at) {
    if (!starts_ignoring_case(std::string_view(command).substr(at), kMark)) continue;
    command.replace(at, kMark.size(), word);
    at += word.size() - 1;
  }
  return command;
}

}  // namespace

CaseSettings parse_case_settings(const std::string& path, std::string_view bytes) {
  CaseSettings settings;
  SettingsReader reader(path, bytes);
  reader.existing_path("input", settings.input);
  reader.existing_path("evidence", settings.evidence);
  reader.check_settings(settings.compare);
  reader.list("tags", settings.tags);
  reader.on("known_failure", [&](const std::string& given) {
    settings.known_failure = lowered(unquoted(given));
    if (is_fingerprint(*settings.known_failure)) return;
    reader.fail(in_quotes(given) + " is not the fingerprint of a divergence",
                "copy the known_failure line that 'acreplay run' prints, and put words under 'reason'");
  });
  reader.text("reason", settings.reason);
  reader.text("description", settings.description);
  reader.flag("signoff", settings.signoff);
  reader.read();
  refuse_both_extents(settings.compare, path);
  for (std::string& tag : settings.tags) tag = lowered(tag);
  return settings;
}

SuiteSettings parse_suite_settings(const std::string& path, std::string_view bytes) {
  SuiteSettings settings;
  SettingsReader reader(path, bytes);
  reader.check_settings(settings.compare);
  reader.on("port", [&](const std::string& given) {
    settings.compare.port = with_suite_folder(given, reader.folder());
  });
  reader.declare(setting_rows()[raw(Setting::PortTimeout)], settings.compare.port_timeout);
  reader.on("db", [&](const std::string& given) { settings.db = reader.path_of(given); });
  reader.on("jobs", [&](const std::string& given) {
    settings.jobs = parse_u32(given);
    if (settings.jobs && *settings.jobs >= 1 && *settings.jobs <= kMostJobs) return;
    reader.fail(in_quotes(given) + " is not a number of jobs", fmt::format("write 1 to {}", kMostJobs));
  });
  reader.flag("require_signoff", settings.require_signoff);
  reader.read();
  refuse_both_extents(settings.compare, path);
  return settings;
}

std::string write_case_settings(const CaseSettings& settings) {
  std::string text;
  const auto line = [&](std::string_view key, const std::optional<std::string>& value) {
    if (value && !value->empty()) text += fmt::format("{} = {}\n", key, *value);
  };
  const auto lines = [&](std::string_view key, const std::vector<std::string>& values) {
    for (const std::string& value : values) line(key, value);
  };
  line("input", settings.input);
  line("evidence", settings.evidence);
  for (const SettingRow& row : setting_rows()) lines(as_key(row.name), row.values_in(settings.compare));
  lines("tags", settings.tags);
  line("known_failure", settings.known_failure);
  line("reason", settings.reason);
  line("description", settings.description);
  if (settings.signoff) line("signoff", "yes");
  return text;
}

}  // namespace acreplay
