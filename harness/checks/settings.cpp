#include "harness/checks/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "decoders/dat/read_record.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "decoders/platform/system.h"
#include "decoders/rules/rules.h"
#include "harness/checks/capture/evidence_kinds.h"
#include "harness/engine/game_land.h"

namespace acreplay::checks {
namespace {

void check_level(const std::string& value, const std::string& where) {
  if (!find_level(value))
    throw InputError(where, "unknown level " + in_quotes(value), suggest(lowered(value), kLevelNames));
}

void check_timeout(const std::string& value, const std::string& where) {
  const double seconds = parse_double(value).value_or(0);
  if (seconds >= 0.001 && seconds <= 86400) return;
  throw InputError(where, in_quotes(value) + " is not a number from 0.001 to 86400", "give it in seconds");
}

void check_functions(const std::string& value, const std::string& where) {
  parse_functions({&value, 1}, where);
}
void check_selection(const std::string& value, const std::string& where) {
  parse_selection({&value, 1}, where);
}
std::optional<InputError> objection_to(const std::string& word, const std::string& where,
                                       void (*check)(const std::string&, const std::string&)) try {
  check(word, where);
  return std::nullopt;
} catch (const InputError& error) {
  return error;
}
void check_evidence(const std::string& value, const std::string& where) {
  capture_check::kinds_left_out({&value, 1}, where);
}
void check_side(const std::string& value, const std::string& where) { sender::side_named(value, where); }
void check_sender_rule(const std::string& value, const std::string& where) {
  sender::rule_named(value, where);
}
void check_guid(const std::string& value, const std::string& where) { guid_of(value, where); }

// "GUID=SETUP", or only "SETUP" for every object.
std::pair<ObjectId, SetupId> mover_in(const std::string& value, const std::string& where) {
  const std::size_t equals = value.find('=');
  const std::optional<std::uint32_t> setup = parse_hex32(trim(std::string_view(value).substr(equals + 1)));
  if (!setup)
    throw InputError(where, in_quotes(value) + " names no setup", "write it as 0x80000001=0x02000001");
  return {equals == std::string::npos ? ObjectId::None : guid_of(value.substr(0, equals), where),
          SetupId{*setup}};
}
void check_mover(const std::string& value, const std::string& where) { mover_in(value, where); }

constexpr std::string_view kForCalls = "where a trace or log is compared";
constexpr std::string_view kForReplays = "where a trace or log is compared with a replay or another trace";

constexpr auto kSettingRows = std::to_array<SettingRow>({
    {Setting::Client, &Settings::client, "client", "WHICH",
     "One client of a capture: its number in 'inspect', its ADDRESS:PORT, or its player's guid or name",
     "with a capture"},
    {Setting::Data, &Settings::data, "data", "FILE",
     "client_portal.dat, its folder, a motion JSON, or 'builtin' (default: $ACREPLAY_DATA, $ACDREAM_DAT_DIR, "
     "or else the built-in stand-in)",
     "with a scenario, a log or a capture's movement: echoes and jumps need no game data"},
    {Setting::Port, &Settings::port, "port", "CMD",
     "Test this program instead of the built-in core. With {scenario} in it, it is started anew for each "
     "scenario",
     "where something is run"},
    {Setting::PortTimeout, &Settings::port_timeout, "port-timeout", "SECONDS",
     "How long a port may take over a short scenario (default 10)", "with --port", check_timeout},
    {Setting::Level, &Settings::level, "level", "",
     "Compare every call (the default), only states and results, or only the animations that play", kForCalls,
     check_level},
    {Setting::Only, &Settings::only, "only", "NAME,...", "Compare only these functions", kForCalls,
     check_functions},
    {Setting::Ignore, &Settings::ignore, "ignore", "NAME,...",
     "Leave out these functions, or fields (speed, State.frame)", kForCalls, check_selection},
    {Setting::Traced, &Settings::traced, "traced", "NAME,...",
     "The functions that a debugger log had breakpoints on", "with a debugger log", check_functions},
    {Setting::Object, &Settings::object, "object", "GUID", "Compare only this object's calls", kForCalls,
     check_guid},
    {Setting::Patterns, &Settings::patterns, "patterns", "FILE", "How to read a log in a format of your own",
     "with a client's own log"},
    {Setting::Rules, &Settings::rules, "rules", "FILE",
     "A rules file: differences to accept, and known bugs to pass over", kForReplays},
    {Setting::Whole, &Settings::whole, "whole", "", "Both sides are whole traces, from start to end",
     kForReplays},
    {Setting::Window, &Settings::window, "window", "",
     "The log, or the shorter side, may lie anywhere in the other", kForReplays},
    {Setting::Evidence, &Settings::evidence, "evidence", "KIND,...",
     "Judge only these in a capture: echo, jump, movement; and with --land, ground",
     "when a capture is checked by itself", check_evidence},
    {Setting::Audit, &Settings::audit, "audit", "",
     "Judge a capture's senders as 'audit' does, and not a core", "when a capture is checked by itself"},
    {Setting::Side, &Settings::side, "side", "SIDE", "Judge only what the client or the server sends",
     "in an audit", check_side},
    {Setting::Allow, &Settings::allow, "allow", "RULE,...", "Pass over these rules of an audit",
     "in an audit", check_sender_rule},
    {Setting::Strict, &Settings::strict, "strict", "", "Fail an audit on a broken habit too", "in an audit"},
    {Setting::Land, &Settings::land, "land", "FILE",
     "Use terrain, rooms and collision: client_cell_1.dat, its folder, or 'builtin' for an invented land",
     "where something is replayed, with transitions, and with a capture's reports"},
    {Setting::Objects, &Settings::objects, "objects", "FILE",
     "A table of the objects that single transitions meet", "with transitions"},
    {Setting::Movers, &Settings::movers, "mover", "GUID=SETUP,...",
     "The shapes of the objects in a log of transitions (default: a player is a human)",
     "with a log of transitions, on the land", check_mover},
});

std::vector<std::string> as_values(const Settings::Text& text) {
  return text ? std::vector{*text} : Settings::List();
}
std::vector<std::string> as_values(const Settings::List& list) { return list; }
std::vector<std::string> as_values(bool flag) { return flag ? Settings::List{"yes"} : Settings::List(); }

}  // namespace

std::span<const SettingRow> setting_rows() { return kSettingRows; }

std::vector<std::string> SettingRow::values_in(const Settings& settings) const {
  return std::visit([&](auto field) { return as_values(settings.*field); }, member);
}

Settings Settings::over(const Settings& weaker) const {
  Settings result = *this;
  for (const SettingRow& row : kSettingRows) {
    if (row.values_in(*this).empty())
      std::visit([&](auto field) { result.*field = weaker.*field; }, row.member);
  }
  if (whole || window) std::tie(result.whole, result.window) = std::tie(whole, window);
  return result;
}

SettingSet settings_given(const Settings& settings) {
  SettingSet given;
  for (const SettingRow& row : kSettingRows) {
    if (!row.values_in(settings).empty()) given |= {row.id};
  }
  return given;
}

std::string unused_warning(std::string_view option, std::string_view used_for) {
  return fmt::format("--{} is not used: it applies only {}", option, used_for);
}

std::string as_argument(std::string_view option, const std::optional<std::string>& value) {
  if (!value) return "";
  return fmt::format(" --{}{}{}", option, value->starts_with('-') && *value != "-" ? '=' : ' ',
                     shell_word(*value));
}

std::string as_arguments(const Settings& settings) {
  std::string text;
  for (const SettingRow& row : kSettingRows) {
    const std::vector<std::string> values = row.values_in(settings);
    if (values.empty()) continue;
    const bool is_flag = std::holds_alternative<bool Settings::*>(row.member);
    text += is_flag ? fmt::format(" --{}", row.name)
                    : as_argument(row.name, fmt::to_string(fmt::join(values, ",")));
  }
  return text;
}

ObjectId guid_of(const std::string& text, const std::string& where) {
  const std::optional<std::uint32_t> guid = parse_hex32(trim(text));
  if (!guid) throw InputError(where, in_quotes(text) + " is not a guid", "write it in hex, as 0x50000001");
  return ObjectId{*guid};
}

CompareOptions compare_options_of(const Settings& settings) {
  CompareOptions options;
  options.level = find_level(settings.level.value_or("calls")).value();
  options.extent = settings.whole ? Extent::Whole : settings.window ? Extent::Window : Extent::Automatic;
  const auto known = [&](Settings::List words, void (*check)(const std::string&, const std::string&)) {
    if (settings.own_names != Settings::OwnNames::Refused)
      std::erase_if(words,
                    [&](const std::string& word) { return objection_to(word, "", check).has_value(); });
    return words;
  };
  if (!settings.only.empty()) options.only = parse_functions(known(settings.only, check_functions), "--only");
  options.ignored = parse_selection(known(settings.ignore, check_selection), "--ignore");
  if (!settings.traced.empty())
    options.traced = parse_functions(known(settings.traced, check_functions), "--traced");
  if (settings.object) options.object = guid_of(*settings.object, "--object");
  if (settings.rules) options.rules = std::make_shared<UserRules>(read_rules(InputFile(*settings.rules)));
  return options;
}

void object_to_unknown_names(const Settings& settings, const std::set<std::string>& used, const Warn& warn) {
  for (const SettingRow& row : kSettingRows) {
    if (!kNameSettings.has(row.id)) continue;
    for (const std::string& word : row.values_in(settings)) {
      const auto error =
          used.contains(word) ? std::nullopt : objection_to(word, "--" + std::string(row.name), row.check);
      if (error && settings.own_names != Settings::OwnNames::Allowed) throw InputError(*error);
      if (error) warn(error->what());
    }
  }
}

audit::AuditChoices audit_choices_of(const Settings& settings) {
  audit::AuditChoices choices{.is_strict = settings.strict};
  if (settings.side) choices.side = sender::side_named(*settings.side, "--side");
  for (const std::string& name : settings.allow)
    choices.allowed.set(raw(sender::rule_named(name, "--allow")));
  return choices;
}

LinePatterns patterns_of(const Settings& settings) {
  return settings.patterns ? read_line_patterns(InputFile(*settings.patterns)) : LinePatterns();
}

from_log::SetupsByObject movers_of(const Settings& settings) {
  from_log::SetupsByObject movers;
  for (const std::string& value : settings.movers) movers.insert(mover_in(value, "--mover"));
  return movers;
}

GameData load_data(const std::string& name, const Warn& warn) {
  return name == kBuiltInData ? GameData() : GameData::load(name, warn);
}

namespace {

// For data that the command does not name, so that an error must say how it came to be chosen.
GameData load_unnamed_data(const std::string& name, const std::string& chosen_as, const Warn& warn) try {
  return load_data(name, warn);
} catch (const InputError& error) {
  throw InputError(error.where() + " (" + chosen_as + ")", error.problem(),
                   error.cure() + ", or give --data builtin");
}

std::optional<GameData> named_data(const Settings& settings, const Warn& warn) {
  if (settings.data) return load_data(*settings.data, warn);
  for (const std::string variable : {"ACREPLAY_DATA", "ACDREAM_DAT_DIR"}) {
    const std::string value = environment_variable(variable.c_str());
    if (!value.empty()) return load_unnamed_data(value, "from " + variable, warn);
  }
  return std::nullopt;
}

GameData installed_data(const Warn& warn) {
  for (const std::filesystem::path& folder : usual_game_folders()) {
    const std::filesystem::path dat = folder / "client_portal.dat";
    std::error_code ignored;
    if (exists(dat, ignored)) return load_unnamed_data(dat.string(), "the installed game's", warn);
  }
  return {};
}

// None for the invented world's own.
std::optional<InputFile> shapes_for(const InputFile& cell_dat, const GameData& data, bool is_data_named) {
  const DatArchive cells(cell_dat, DatKind::Cell);
  if ((data.dat() == nullptr || !is_data_named) && invented::is_in(cells)) return std::nullopt;
  if (data.dat() != nullptr) return data.file();
  try {
    return InputFile(
        find_dat(std::filesystem::absolute(cell_dat.path()).parent_path().string(), "client_portal.dat"));
  } catch (const InputError&) {
    throw InputError(cell_dat.name(), "its shapes are in a portal dat, and none is beside it",
                     "add --data client_portal.dat");
  }
}

}  // namespace

GameData on_named_land(GameData data, const Settings& settings) {
  if (!settings.land) return data;
  std::shared_ptr<const GameLand> land;
  if (*settings.land == kBuiltInData) {
    land = GameLand::of();
  } else {
    InputFile cell_dat(*settings.land);
    if (cell_dat.is_folder()) cell_dat = InputFile(find_dat(*settings.land, "client_cell_1.dat"));
    land = std::make_shared<GameLand>(cell_dat, shapes_for(cell_dat, data, settings.data.has_value()));
  }
  // A portal dat that holds only shapes leaves the motions to the stand-in.
  if (data.dat() != nullptr && data.library().table_ids().empty()) data = {};
  return data.on(land);
}

GameData data_of(const Settings& settings, const Warn& warn) {
  return on_named_land(named_data(settings, warn).value_or(GameData()), settings);
}

GameData real_data_of(const Settings& settings, const Warn& warn) {
  const std::optional<GameData> named = named_data(settings, warn);
  return on_named_land(named ? *named : installed_data(warn), settings);
}

GameData data_to_replay(const InputFile& input, const Settings& settings, const Warn& warn) {
  const bool is_recording = !usual_game_folders().empty() && kind_of(input) != InputKind::Scenario;
  return is_recording ? real_data_of(settings, warn) : data_of(settings, warn);
}

port::EngineOptions engine_options_of(const Settings& settings) {
  port::EngineOptions options{settings.port};
  if (settings.port_timeout) options.timeout_seconds = parse_double(*settings.port_timeout).value();
  return options;
}

}  // namespace acreplay::checks
