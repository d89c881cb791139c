#include "cli/options/settings_option.h"

#include "cli/console.h"

namespace acreplay::cli::inline options {

void add_settings(Command& command, checks::Settings& settings, checks::SettingSet which) {
  for (const checks::SettingRow& row : checks::setting_rows()) {
    if (!which.has(row.id)) continue;
    const std::string name = "--" + std::string(row.name), help(row.help);
    std::visit(
        [&]<class Value>(Value checks::Settings::* member) {
          if constexpr (std::is_same_v<Value, bool>) {
            command.flag(name, settings.*member, help);
          } else {
            const Option option =
                command.option(name, settings.*member, help).value_name(std::string(row.value_name));
            if (std::is_same_v<Value, checks::Settings::List>) option.comma_separated();
            if (row.id == checks::Setting::Level) option.one_of({kLevelNames.begin(), kLevelNames.end()});
            const bool waits_for_the_logs = checks::kNameSettings.has(row.id) &&
                                            settings.own_names != checks::Settings::OwnNames::Refused;
            if (row.check != nullptr && !waits_for_the_logs)
              option.checked_by([check = row.check, name](const std::string& value) { check(value, name); });
          }
        },
        row.member);
  }
  if (which.has(checks::Setting::Window)) command.find("--window").excludes(command.find("--whole"));
}

void warn_unused(bool is_given, std::string_view option, std::string_view used_for) {
  if (is_given) warn(checks::unused_warning(option, used_for));
}

}  // namespace acreplay::cli::inline options
