// The options of a check. Each is one row of a table, which serves the command line, `acreplay.ini`, a
// `.case` file, and the commands that reports print.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "decoders/client_log/line_pattern.h"
#include "harness/checks/audit/audit.h"
#include "harness/diff/compare.h"
#include "harness/port/port_engine.h"
#include "harness/sources/log/log_transitions.h"

namespace acreplay::checks {

inline constexpr const char* kBuiltInData = "builtin";

// As they were written. What is unset is left to a weaker source, or else to its default.
struct Settings {
  using Text = std::optional<std::string>;
  using List = std::vector<std::string>;

  Text client, data, port, port_timeout, level;
  List only, ignore, traced, evidence;
  Text object, patterns, rules;
  bool whole = false, window = false;

  Text land, objects;
  List movers;

  bool audit = false, strict = false;
  Text side;
  List allow;

  // Whether `only`, `ignore` and `traced` may name what the catalogue lacks.
  enum class OwnNames : std::uint8_t { Refused, IfTheLogsHaveThem, Allowed };
  OwnNames own_names = OwnNames::Refused;

  // These settings, with `weaker` filling in whatever they leave unset.
  Settings over(const Settings& weaker) const;
};

enum class Setting : std::uint8_t {
  Client,
  Data,
  Port,
  PortTimeout,
  Level,
  Only,
  Ignore,
  Traced,
  Object,
  Patterns,
  Rules,
  Whole,
  Window,
  Evidence,
  Audit,
  Side,
  Allow,
  Strict,
  Land,
  Objects,
  Movers
};

class SettingSet {
 public:
  constexpr SettingSet(std::initializer_list<Setting> settings = {}) {
    for (const Setting each : settings) bits_ |= 1U << raw(each);
  }
  constexpr bool has(Setting setting) const { return (bits_ >> raw(setting) & 1) != 0; }
  constexpr SettingSet& operator|=(SettingSet other) {
    bits_ |= other.bits_;
    return *this;
  }
  friend constexpr SettingSet operator|(SettingSet a, SettingSet b) { return a |= b; }

 private:
  std::uint32_t bits_ = 0;
};

inline constexpr SettingSet kPortSettings{Setting::Port, Setting::PortTimeout};
inline constexpr SettingSet kSourceSettings{Setting::Client, Setting::Data, Setting::Land, Setting::Objects};
inline constexpr SettingSet kFilterSettings{Setting::Level, Setting::Only, Setting::Ignore, Setting::Object,
                                            Setting::Rules};
inline constexpr SettingSet kNameSettings{Setting::Only, Setting::Ignore, Setting::Traced};
inline constexpr SettingSet kLogSettings{Setting::Traced, Setting::Patterns, Setting::Whole, Setting::Window};
inline constexpr SettingSet kViewSettings =
    kPortSettings | kSourceSettings | kFilterSettings | kLogSettings | SettingSet{Setting::Movers};
inline constexpr SettingSet kCheckSettings = kViewSettings | SettingSet{Setting::Evidence};
inline constexpr SettingSet kAuditSettings{Setting::Side, Setting::Allow, Setting::Strict};

struct SettingRow {
  Setting id;
  std::variant<Settings::Text Settings::*, Settings::List Settings::*, bool Settings::*> member;
  std::string_view name;        // After `--`. In a file, `_` may stand for `-`.
  std::string_view value_name;  // "FILE" makes it a path.
  std::string_view help;
  std::string_view used_for;  // Ends the warning that it was given in vain.
  void (*check)(const std::string& value, const std::string& where) = nullptr;  // Throws InputError.

  // A `.case` has a key `evidence` of its own, for a file.
  std::string_view key() const { return id == Setting::Evidence ? "evidence_kinds" : name; }

  // None if it is unset; "yes" for a flag.
  std::vector<std::string> values_in(const Settings& settings) const;
};

std::span<const SettingRow> setting_rows();
SettingSet settings_given(const Settings& settings);

// "--client is not used: it applies only with a capture".
std::string unused_warning(std::string_view option, std::string_view used_for);

// As they would be typed again, each after a space.
std::string as_arguments(const Settings& settings);
std::string as_argument(std::string_view option, const std::optional<std::string>& value);

// Throws InputError, at `where`.
ObjectId guid_of(const std::string& text, const std::string& where);

// Each reads the file that the settings name, and throws InputError for a bad one.
CompareOptions compare_options_of(const Settings& settings);
// For each word that names nothing of the catalogue's, and is not among `used`: throws InputError, or warns.
void object_to_unknown_names(const Settings& settings, const std::set<std::string>& used, const Warn& warn);
audit::AuditChoices audit_choices_of(const Settings& settings);
LinePatterns patterns_of(const Settings& settings);
from_log::SetupsByObject movers_of(const Settings& settings);
GameData load_data(const std::string& name, const Warn& warn);
// `data`, on the land that the settings name, if they name one. The next three do this too.
GameData on_named_land(GameData data, const Settings& settings);
// With none named, that of ACREPLAY_DATA or ACDREAM_DAT_DIR, or else the built-in stand-in.
GameData data_of(const Settings& settings, const Warn& warn);
// The same, but the installed game's comes before the stand-in.
GameData real_data_of(const Settings& settings, const Warn& warn);
// A recording is of the real game. A scenario is written for the stand-in, and must give one trace
// everywhere.
GameData data_to_replay(const InputFile& input, const Settings& settings, const Warn& warn);

port::EngineOptions engine_options_of(const Settings& settings);

}  // namespace acreplay::checks
