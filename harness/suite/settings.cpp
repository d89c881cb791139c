#include "harness/suite/settings.h"

#include <boost/program_options.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <sstream>

#include "decoders/io/input_error.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/trace/function_set.h"

namespace acreplay {
namespace {

namespace po = boost::program_options;

// Boost takes every '#' for a comment, even in a path. This stands in for those that are not one.
constexpr char kLiteralHash = '\x01';

// A comment begins at a '#' that starts a word outside double quotes. "#12" is an issue's number.
std::string with_hashes_protected(std::string_view line) {
  std::string text(line);
  bool quoted = false;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (text[i] != '#') continue;
    const bool is_number = i + 1 < text.size() && text[i + 1] >= '0' && text[i + 1] <= '9';
    if (!quoted && is_blank(text[i - 1]) && !is_number) break;
    text[i] = kLiteralHash;
  }
  return text;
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

// Boost reports no line numbers, so it is given one line at a time.
class SettingsReader {
 public:
  SettingsReader(const std::string& path, std::string_view bytes)
      : lines_(path, bytes), folder_(std::filesystem::path(path).parent_path()) {}

  void on(const char* key, const std::function<void(const std::string&)>& take) {
    keys_.emplace_back(key);
    options_.add_options()(key, po::value<std::string>()->notifier(take));
  }

  template <class Text>
  void text(const char* key, Text& value) {
    on(key, [&value](const std::string& given) { value = unquoted(given); });
  }

  void flag(const char* key, bool& value) {
    keys_.emplace_back(key);
    options_.add_options()(key, po::value<bool>(&value));
  }

  void list(const char* key, std::vector<std::string>& words, const std::function<void()>& check = [] {}) {
    repeatable_.emplace_back(key);
    on(key, [&words, check](const std::string& given) {
      const std::string text = unquoted(given);
      for (std::string_view part : split(text, ',')) {
        for (auto word = take_word(part); !word.empty(); word = take_word(part)) words.emplace_back(word);
      }
      check();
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

  std::string where() const { return lines_.where(); }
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
      read_line(text);
    }
  }

 private:
  void read_line(std::string_view text) {
    std::istringstream stream(with_hashes_protected(text));
    try {
      po::parsed_options parsed = po::parse_config_file(stream, options_, true);
      for (po::option& option : parsed.options) settle(option);
      po::variables_map values;
      po::store(parsed, values);
      po::notify(values);
    } catch (const po::validation_error&) {
      fail("cannot read the value in " + in_quotes(text), "write yes or no");
    } catch (const po::error&) {
      fail("cannot read " + in_quotes(text), "write key = value");
    }
  }

  void settle(po::option& option) {
    std::string key = lowered(option.string_key);
    std::ranges::replace(key, '-', '_');
    if (std::ranges::find(keys_, key) == keys_.end()) {
      fail("unknown key " + in_quotes(option.string_key), suggest(key, keys_));
    }
    const auto [first, is_new] = seen_.emplace(key, lines_.line_number());
    if (!is_new && std::ranges::find(repeatable_, key) == repeatable_.end()) {
      fail(fmt::format("'{}' was already set on line {}", key, first->second), "keep one of the two");
    }
    std::string& value = option.value.at(0);
    if (value.empty()) fail(fmt::format("'{}' has no value", key), "give it one, or remove the line");
    std::ranges::replace(value, kLiteralHash, '#');
    option.string_key = key;
    option.unregistered = false;
  }

  LineReader lines_;
  std::filesystem::path folder_;
  po::options_description options_;
  std::vector<std::string_view> keys_;
  std::vector<std::string_view> repeatable_;
  std::map<std::string, std::uint32_t> seen_;
};

void declare_compare_keys(SettingsReader& reader, CompareSettings& settings) {
  reader.on("level", [&](const std::string& given) {
    constexpr std::array<std::string_view, 3> kLevels{"calls", "behaviour", "cycles"};
    settings.level = lowered(unquoted(given));
    if (std::ranges::find(kLevels, *settings.level) == kLevels.end()) {
      reader.fail("unknown level " + in_quotes(given), suggest(*settings.level, kLevels));
    }
  });
  reader.existing_path("rules", settings.rules);
  reader.on("data", [&](const std::string& given) {
    settings.data = equal_ignoring_case(given, kBuiltInData) ? kBuiltInData : reader.existing_path_of(given);
  });
  reader.list("only", settings.only, [&] { parse_functions(settings.only, reader.where()); });
  reader.list("ignore", settings.ignore, [&] { parse_selection(settings.ignore, reader.where()); });
}

bool is_fingerprint(std::string_view text) {
  const std::vector<std::string_view> halves = split(text, '-');
  return halves.size() <= 2 && std::ranges::all_of(halves, [](std::string_view half) {
           return half.size() == 8 && parse_hex32(half).has_value();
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

CompareSettings CompareSettings::over(const CompareSettings& weaker) const {
  return {level ? level : weaker.level, rules ? rules : weaker.rules, data ? data : weaker.data,
          only.empty() ? weaker.only : only, ignore.empty() ? weaker.ignore : ignore};
}

CaseSettings parse_case_settings(const std::string& path, std::string_view bytes) {
  CaseSettings settings;
  SettingsReader reader(path, bytes);
  reader.existing_path("input", settings.input);
  reader.existing_path("evidence", settings.evidence);
  declare_compare_keys(reader, settings.compare);
  reader.on("object", [&](const std::string& given) {
    settings.object = unquoted(given);
    if (!parse_hex32(*settings.object))
      reader.fail(in_quotes(given) + " is not a guid", "write it as 0x50000001");
  });
  reader.text("client", settings.client);
  reader.list("traced", settings.traced, [&] { parse_functions(settings.traced, reader.where()); });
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
  for (std::string& tag : settings.tags) tag = lowered(tag);
  return settings;
}

SuiteSettings parse_suite_settings(const std::string& path, std::string_view bytes) {
  SuiteSettings settings;
  SettingsReader reader(path, bytes);
  declare_compare_keys(reader, settings.compare);
  reader.on("port",
            [&](const std::string& given) { settings.port = with_suite_folder(given, reader.folder()); });
  reader.on("db", [&](const std::string& given) { settings.db = reader.path_of(given); });
  reader.on("jobs", [&](const std::string& given) {
    settings.jobs = parse_u32(given);
    if (settings.jobs && *settings.jobs >= 1 && *settings.jobs <= kMostJobs) return;
    reader.fail(in_quotes(given) + " is not a number of jobs", fmt::format("write 1 to {}", kMostJobs));
  });
  reader.flag("require_signoff", settings.require_signoff);
  reader.read();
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
  line("level", settings.compare.level);
  line("rules", settings.compare.rules);
  line("data", settings.compare.data);
  lines("only", settings.compare.only);
  lines("ignore", settings.compare.ignore);
  line("object", settings.object);
  line("client", settings.client);
  lines("traced", settings.traced);
  lines("tags", settings.tags);
  line("known_failure", settings.known_failure);
  line("reason", settings.reason);
  line("description", settings.description);
  if (settings.signoff) line("signoff", "yes");
  return text;
}

}  // namespace acreplay
