#include "harness/suite/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "decoders/io/input_error.h"
#include "decoders/io/key_value_reader.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"

namespace acreplay::suite {
namespace {

// A port is for a whole suite.
constexpr checks::SettingSet kCaseSettings =
    checks::kSourceSettings | checks::kFilterSettings | checks::kLogSettings | checks::kAuditSettings |
    checks::SettingSet{checks::Setting::Evidence, checks::Setting::Audit, checks::Setting::Movers};

void declare_settings(KeyValueReader& reader, checks::Settings& settings, checks::SettingSet which) {
  for (const checks::SettingRow& row : checks::setting_rows()) {
    if (!which.has(row.id)) continue;
    const auto check = [&reader, &row](const std::string& value) {
      if (row.check != nullptr) row.check(value, reader.where());
    };
    if (const auto* flag = std::get_if<bool checks::Settings::*>(&row.member)) {
      reader.flag(row.name, settings.**flag);
    } else if (const auto* list = std::get_if<checks::Settings::List checks::Settings::*>(&row.member)) {
      reader.list(row.key(), settings.**list, check);
    } else {
      reader.on(row.name, [&, check](const std::string& given) {
        const bool is_word = row.id == checks::Setting::Level ||
                             ((row.id == checks::Setting::Data || row.id == checks::Setting::Land) &&
                              equal_ignoring_case(given, checks::kBuiltInData));
        checks::Settings::Text& value =
            settings.*std::get<checks::Settings::Text checks::Settings::*>(row.member);
        value = is_word                    ? lowered(unquoted(given))
                : row.value_name == "FILE" ? reader.existing_path_of(given)
                                           : unquoted(given);
        check(*value);
      });
    }
  }
}

void refuse_both_extents(const checks::Settings& settings, const std::string& path) {
  if (settings.whole && settings.window)
    throw InputError(path, "'whole' and 'window' are both set", "keep one of the two");
}

bool is_mark(std::string_view text) {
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
  KeyValueReader reader(path, bytes);
  reader.on("input", [&](const std::string& given) { settings.input = reader.existing_path_of(given); });
  reader.on("evidence",
            [&](const std::string& given) { settings.evidence = reader.existing_path_of(given); });
  declare_settings(reader, settings.compare, kCaseSettings);
  reader.list("tags", settings.tags);
  reader.on("known_failure", [&](const std::string& given) {
    settings.known_failure = lowered(unquoted(given));
    if (is_mark(*settings.known_failure)) return;
    reader.fail(
        in_quotes(given) + " is not the mark of a known failure",
        "copy the known_failure line that 'acreplay run --verbose' prints, and put words under 'reason'");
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
  KeyValueReader reader(path, bytes);
  declare_settings(reader, settings.compare,
                   kCaseSettings | checks::SettingSet{checks::Setting::PortTimeout});
  reader.on("port", [&](const std::string& given) {
    settings.compare.port = with_suite_folder(given, reader.folder());
  });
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
  for (const checks::SettingRow& row : checks::setting_rows())
    lines(as_key(row.key()), row.values_in(settings.compare));
  lines("tags", settings.tags);
  line("known_failure", settings.known_failure);
  line("reason", settings.reason);
  line("description", settings.description);
  if (settings.signoff) line("signoff", "yes");
  return text;
}

}  // namespace acreplay::suite
