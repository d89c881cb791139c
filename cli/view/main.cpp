// acreplay-viewer: what `acreplay view` becomes.
#include <fmt/format.h>

#include <memory>

#include "cli/console.h"
#include "cli/progress.h"
#include "cli/view/view_options.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/platform/system.h"
#include "decoders/trace/trace_reader.h"
#include "harness/engine/game_land.h"
#include "harness/port/file_engines.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"
#include "harness/sources/transition_scenario.h"
#include "harness/suite/run_info.h"
#include "viewer/draw/pictures.h"
#include "viewer/draw/window.h"
#include "viewer/signoff/walk.h"

namespace acreplay::cli::inline view {
namespace {

using namespace viewer;

std::optional<PixelSize> size_of(const ViewOptions& options) {
  if (!options.size) return std::nullopt;
  const std::string& text = *options.size;
  const std::string plain = lowered(text);
  const std::vector<std::string_view> parts = split(plain, 'x');
  const std::uint32_t width = parse_u32(parts.front()).value_or(0),
                      height = parse_u32(parts.back()).value_or(0);
  if (parts.size() != 2 || width < 320 || height < 240 || std::max(width, height) > 4096) {
    throw InputError("--size", in_quotes(text) + " is no size from 320x240 to 4096x4096",
                     "write it as 1280x720");
  }
  return PixelSize{static_cast<int>(width), static_cast<int>(height)};
}

Models models_of(const GameData& data, const std::vector<std::string>& pairs) {
  Models models{data.dat()};
  for (const std::string& pair : pairs) {
    const std::vector<std::string_view> parts = split(pair, '=');
    const auto table = parse_hex32(parts.front()), setup = parse_hex32(parts.back());
    if (parts.size() != 2 || !table || !setup) {
      throw InputError("--setup", in_quotes(pair) + " is not two ids", "write it as 0x09000001=0x02000001");
    }
    if (models.dat == nullptr)
      throw InputError("--setup", "models come from a dat", "add --data client_portal.dat");
    if (models.dat->setup(SetupId{*setup}) == nullptr) {
      throw InputError("--setup", fmt::format("{} has no setup 0x{:08X}", data.name(), *setup),
                       "check the id");
    }
    models.pairs[TableId{*table}] = SetupId{*setup};
  }
  return models;
}

// None unless the input is a table, or a log that is to be seen as one.
std::optional<tables::TransitionTable> table_to_show(const InputFile& input, const ViewOptions& options,
                                                     const GameData& data) {
  const InputKind kind = kind_of(input);
  if (kind == InputKind::Transitions) {
    LineReader lines(input);
    return tables::read_transition_table(lines);
  }
  if (kind != InputKind::Log || !data.land()) return std::nullopt;
  const Trace log = read_trace(input);
  if (!options.row && !(log.occurring() - kLandFunctions).empty()) return std::nullopt;
  return from_log::transitions_in(log, checks::movers_of(options.settings), &data.land()->land()).table;
}

Show show_of_table(tables::TransitionTable table, const ViewOptions& options, const GameData& data,
                   Engine* port) {
  warn_unused(options.against.has_value(), "against", "with a scenario, a capture or a log of motion");
  warn_unused(options.recorded.has_value(), "recorded", "with a scenario, a capture or a log of motion");
  return make_show(std::move(table), {data, sources::obstacles_of(options.settings.objects, *data.land())},
                   port);
}

Tick row_named(const Show& show, const std::string& name) {
  if (!show.table)
    throw InputError("--row", show.name + " is no table of transitions", "give --tick, or for a log --land");
  std::vector<std::string_view> names;
  for (const tables::TransitionRow& row : show.table->table.rows) names.emplace_back(row.name);
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Tick>(found - names.begin());
  throw InputError(
      "--row", fmt::format("{} has no row {}", show.name, in_quotes(name)),
      fmt::format("did you mean {}?", in_quotes(nearest_word(name, names).value_or(names.front()))));
}

void warn_of_settings_for_captures(const checks::Settings& settings) {
  const checks::SettingSet given = checks::settings_given(settings),
                           for_captures =
                               checks::kAuditSettings | checks::SettingSet{checks::Setting::Evidence};
  for (const checks::SettingRow& row : checks::setting_rows())
    warn_unused(given.has(row.id) && for_captures.has(row.id), row.name, "with a capture");
}

// A log that `check` refuses may still be worth a look.
std::optional<InputCheck> check_if_it_can(const CheckRequest& request) {
  try {
    return check_shown_text(request);
  } catch (const InputError& error) {
    warn(std::string("it is shown, but not checked: ") + error.what());
    return std::nullopt;
  }
}

Show load_show(const InputFile& input, const ViewOptions& options, const GameData& data) {
  ShowOptions wanted{.data = data, .compare = checks::compare_options_of(options.settings)};
  std::vector<InputFile> inputs{input};
  const LinePatterns patterns = checks::patterns_of(options.settings);
  if (options.against)
    wanted.against =
        checks::read_recording(inputs.emplace_back(*options.against), patterns, wanted.compare, warn);
  if (options.recorded) inputs.emplace_back(*options.recorded);
  for (const InputFile& file : inputs) {
    for (const auto& output : {options.png, options.sheet}) refuse_to_overwrite(file, output.value_or("-"));
  }
  const InputKind kind = kind_of(input);
  if (kind != InputKind::Capture) warn_of_settings_for_captures(options.settings);
  if (kind != InputKind::Capture && options.frame)
    throw InputError("--frame", input.name() + " is no capture, so it has no frames", "give --tick");
  checks::Checker checker(checks::engine_options_of(options.settings));
  if (std::optional<tables::TransitionTable> table = table_to_show(input, options, data))
    return show_of_table(*std::move(table), options, sources::on_some_land(data), checker.port());
  ProgressBar bar("replaying");
  wanted.port = checker.port();
  wanted.progress = bar.hook();
  wanted.source_lines = scenario_lines(input);
  wanted.is_of_log = kind == InputKind::Log;
  const std::optional<std::string> client =
      options.frame ? visit_at_frame(input, options.settings.client, *options.frame)
                    : options.settings.client;
  const Scenario scenario = sources::load_scenario(input, {data, client, bar.warner(), bar.hook()});
  refuse_too_long(scenario);
  const CheckRequest request{input, options.settings, data, checker, bar.hook()};
  if (kind == InputKind::Capture) {
    wanted.frames = CaptureFrames(input, client);
    wanted.check = check_shown_capture(request, client);
  } else if (!options.against && !options.recorded &&
             (wanted.is_of_log || expect::has_expectations(scenario))) {
    wanted.check = check_if_it_can(request);
  }
  if (options.recorded) wanted.recorded = port::read_port_trace(inputs.back(), patterns, scenario, data);
  Show show = make_show(scenario, std::move(wanted));
  bar.wipe();
  return show;
}

Sight sight_at_frame(const Show& show, std::uint32_t frame) {
  if (frame == 0 || frame > show.frames.last_frame()) {
    throw InputError("--frame",
                     fmt::format("the play in {} is in frames 1 to {}", show.name, show.frames.last_frame()),
                     "give one of those");
  }
  const auto finding = std::ranges::find(show.findings, frame, &Finding::line);
  return {show.frames.tick_of(frame), finding != show.findings.end() ? finding->object : show.protagonist()};
}

Player player_for(Show& show, const ViewOptions& options, std::optional<ObjectId> object) {
  if (options.tick > show.last_tick) {
    throw InputError("--tick", fmt::format("{} ends at tick {}", show.name, show.last_tick),
                     "give an earlier one");
  }
  if (object && !show.actual().tracks().contains(*object)) {
    throw InputError("--object", fmt::format("{} has no object 0x{:08X}", show.name, raw(*object)),
                     "check the guid");
  }
  Player player(show);
  player.layout = options.ghost ? Layout::Ghost : Layout::SideBySide;
  player.smooth = options.interpolate;
  player.go_to(options.frame ? sight_at_frame(show, *options.frame) : show.opening);
  if (options.tick) player.seek(*options.tick);
  if (options.row) player.seek(row_named(show, *options.row));
  player.chosen = object.value_or(player.chosen);
  return player;
}

void show_input(const ViewOptions& options) {
  const PixelSize size = size_of(options).value_or(PixelSize());
  const InputFile input(*options.input);
  const GameData data = checks::data_to_replay(input, options.settings, warn);
  Models models = models_of(data, options.setups);
  Show show = load_show(input, options, data);
  std::ranges::for_each(show.warnings, warn);
  if (show.land != nullptr) note(show.land->caveat());
  const Poser poser(*show.clips, std::move(models));
  const std::optional<ObjectId> object = checks::compare_options_of(options.settings).object;
  Player player = player_for(show, options, object);
  for (const TextLine& line : show.verdicts) note(line.text);
  for (const std::string& line : show.bases()) note(line);
  if (options.png || !options.sheet) {
    if (!show.frames.empty())
      note(fmt::format("showing tick {}, {}", player.tick(), show.frames.words_at(player.tick())));
    for (const Finding& finding : show.findings_at(player.tick())) note(finding.words);
  }
  if (!options.png && !options.sheet) {
    Controls controls{player};
    return Window(size).run(controls, poser);
  }
  const std::shared_ptr<void> context = open_headless_context();
  Painter painter;
  if (options.sheet)
    write_file(*options.sheet, viewer::contact_sheet_png(painter, player, poser, object, size_of(options)));
  if (options.png) {
    write_file(*options.png, options.panels ? screen_png(painter, player, poser, size)
                                            : picture_png(painter, player, poser, size));
  }
}

std::string reviewer(const ViewOptions& options) {
  std::string who = options.who.value_or("");
  for (const char* variable : {"USER", "LOGNAME", "USERNAME"}) {
    if (trim(who).empty()) who = environment_variable(variable);
  }
  if (trim(who).empty()) who = login_name();
  if (trim(who).empty()) throw InputError("", "a sign-off records who looked", "give --who NAME");
  return who;
}

void sign_off(const ViewOptions& options) {
  const suite::Suite suite = suite::load_suite(options.input);
  std::vector<suite::Case> cases = suite::select_cases(suite, {options.cases});
  std::erase_if(cases, [](const suite::Case& one) { return !one.settings.signoff; });
  if (cases.empty()) {
    throw InputError(suite.folder, "none of the chosen cases needs a sign-off",
                     "put 'signoff = yes' in its .case file");
  }
  std::vector<suite::CasePlan> plans =
      suite::plan_cases(suite, std::move(cases), options.settings, std::nullopt, warn);
  suite::RunInfo run = suite::start_run("view", options.label.value_or(""), std::nullopt);
  suite::note_data(run, plans);
  WalkOptions walk{.engine = checks::engine_options_of(options.settings.over(suite.settings.compare)),
                   .who = reviewer(options),
                   .build = run.label.empty() && run.commit.empty() ? "acreplay " + run.version : run.build(),
                   .includes_approved = options.all,
                   .size = size_of(options).value_or(PixelSize()),
                   .setups = models_of(plans.front().check.data, options.setups).pairs,
                   .report = [](const std::string& line) { print(line + '\n'); },
                   .warn = warn};

  const std::string db = options.db.value_or(suite.settings.db.value_or(store::kDefaultStorePath));
  walk_through_signoffs(plans, store::Store::open_or_create(db), walk);
}

void define_viewer(Command& command) {
  const auto options = std::make_shared<ViewOptions>();
  options->add_to(command);
  command.on_run([options] {
    options->check();
    options->signoff ? sign_off(*options) : show_input(*options);
    return ExitCode::Ok;
  });
}

}  // namespace
}  // namespace acreplay::cli::inline view

int main(int argc, char** argv) {
  return static_cast<int>(
      acreplay::cli::run_single_command(argc, argv, "acreplay-viewer", acreplay::cli::define_viewer));
}
