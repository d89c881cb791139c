#include "tests/fuzz/targets.h"

#include <stdexcept>

#include "decoders/client_log/client_log.h"
#include "decoders/dat/archive.h"
#include "decoders/dat/portal_dat.h"
#include "decoders/io/byte_writer.h"
#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/land/cell_summary.h"
#include "decoders/motion/motion_json.h"
#include "decoders/motion/stand_in.h"
#include "decoders/rules/rules.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_writer.h"
#include "harness/checks/capture/check_capture.h"
#include "harness/checks/expect/expectations.h"
#include "harness/checks/log/log_check.h"
#include "harness/checks/transitions/check_table.h"
#include "harness/diff/own_functions.h"
#include "harness/engine/game_land.h"
#include "harness/engine/replayer.h"
#include "harness/fuzz/generator.h"
#include "harness/port/port_engine.h"
#include "harness/port/port_output.h"
#include "harness/sources/capture/visit_scenario.h"
#include "harness/sources/log/log_scenario.h"
#include "harness/sources/source.h"
#include "harness/sources/transition_scenario.h"
#include "harness/suite/settings.h"
#include "harness/tools/cut/cut.h"
#include "harness/tools/scrub/scrub.h"
#include "harness/tools/timeline/timeline.h"
#include "reports/check/check_report.h"
#include "reports/inspect/message_lines.h"
#include "reports/inspect/timeline_report.h"
#include "tests/fuzz/seeds.h"
#include "tests/fuzz/wild_inputs.h"
#include "tests/support/made_capture.h"
#include "tests/support/made_land.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

// A scenario may rightly ask for days of play, which the fuzzer would take for a hang.
constexpr std::uint64_t kMostTicksPlayed = 3000;

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// What the program itself wrote, it may not refuse.
template <class Read>
auto read_back(const Read& read) try {
  return read();
} catch (const InputError& error) {
  throw std::logic_error(std::string("our own output is refused: ") + error.what());
}

bool is_short(const Scenario& scenario) {
  std::uint64_t ticks = 0;
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (const auto* tick = input != nullptr ? std::get_if<verb::Tick>(&input->verb) : nullptr)
      ticks += tick->count;
  }
  return ticks <= kMostTicksPlayed;
}

// A scenario that was made from anything reads back from its text, and runs.
void try_made_scenario(const Scenario& scenario) {
  if (!is_short(scenario)) return;
  const std::string plain = scenario_text(scenario, ScenarioForm::Plain);
  const Scenario again =
      read_back([&] { return sources::parse_scenario("again.scn", scenario_text(scenario)); });
  require(scenario_text(again, ScenarioForm::Plain) == plain, "a scenario's text says something else");
  read_back([&] { return run_on_core(again); });
}

void try_capture(std::string_view bytes) {
  struct Decoder final : wire::MessageSink {
    std::string lines;
    void message(const wire::Message& message, const wire::Visit* /*visit*/) override {
      inspect_report::append_message_line(lines, message, wire::decode(message), {});
      inspect_report::append_message_words(lines, message, wire::decode(message), 0, Numbering::Late);
    }
  } decoder;
  const Capture capture = capture_in_memory("fuzz.pcap", as_bytes(bytes));
  const wire::CaptureSummary summary = read_messages(capture, {.count_repeated_ids = true}, decoder);

  std::string scrubbed;
  scrubbing::scrub_capture(capture, {}, [&](std::string_view part) { scrubbed += part; });
  const auto copy =
      read_back([&] { return wire::survey(capture_in_memory("scrubbed.pcap", as_bytes(scrubbed))); });
  require(copy.traffic.bad_checksums == 0, "a scrubbed copy has a bad checksum");

  check_report::render_outcome(checks::outcome_of(capture_check::check_capture(capture, {.threads = 1})));
  check_report::render_outcome(checks::outcome_of(audit::audit_capture(capture)));
  if (summary.visits.empty()) return;
  Scenario scenario;
  from_capture::convert_visit({capture, summary.visits.front()}, {}, scenario);
  try_made_scenario(scenario);
}

void try_messages(std::string_view bytes) {
  MadeCapture capture;
  for (Cursor cursor(as_bytes(bytes)); cursor.remaining() > 4;) {
    capture.wait(cursor.u8("pause") % 32 / 30.0);
    const auto direction =
        cursor.u8("direction") % 2 == 1 ? wire::Direction::ToServer : wire::Direction::ToClient;
    const std::size_t size = cursor.u16("size");
    capture.send_bytes(direction, as_text(cursor.take(std::min(size, cursor.remaining()), "message")));
  }
  static const TempDir folder;
  write_file(folder / "fuzz.pcap", capture.pcap());
  inspect_report::render_timelines(timeline::read_timelines(InputFile(folder / "fuzz.pcap"), {}), {});
  try_capture(capture.pcap());
  Scenario stretch = cut::cut_out(InputFile(folder / "fuzz.pcap"), {}, {.from_seconds = 1});
  cut::make_anonymous(stretch);
  try_made_scenario(stretch);
}

void compare_with_a_real_trace(const Trace& trace, CompareOptions options = {}) {
  static const Trace real = read_trace(InputFile(data_path("ace/door-open-close.trace")));
  for (const Level level : {Level::Calls, Level::Cycles}) {
    options.level = level;
    check_report::render_outcome(
        checks::outcome_of(checks::TraceCheck{.comparison = compare(trace, real, options)}));
    check_report::render_outcome(
        checks::outcome_of(checks::TraceCheck{.comparison = compare(real, trace, options)}));
  }
}

void try_log(std::string_view bytes) {
  const Trace log = parse_trace("fuzz.log", bytes);
  Trace expected = log, actual = log;
  take_in_own_functions(expected, actual, {});
  require(compare(expected, actual, {.extent = Extent::Whole}).verdict != Verdict::Diverged,
          "a log differs from itself");
  if (log.empty()) return compare_with_a_real_trace(parse_client_log("fuzz.log", bytes));
  const std::string canonical = canonical_text(log);
  const Trace again = read_back([&] { return parse_trace("again.trace", canonical); });
  require(again.size() == log.size(), "the canonical text has other calls");
  compare_with_a_real_trace(log);

  static log_check::LogChecker checker(GameData::made("the stand-in", fixed_stand_in()), 300);
  check_report::render_outcome(checks::outcome_of(checker.check(log)));
  Scenario scenario;
  from_log::stream_log_scenario(log, scenario);
  try_made_scenario(scenario);
}

// Gameplay verbs are expanded by playing, so the length has to be judged from the text.
bool asks_for_long_play(std::string_view text) {
  for (std::string_view line : split(text, '\n')) {
    const std::string words = lowered(line);
    if (words.find("tick") == std::string::npos) continue;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      if (parse_u32(word).value_or(0) > kMostTicksPlayed) return true;
    }
  }
  return false;
}

void try_scenario(std::string_view text) {
  if (asks_for_long_play(text)) return;
  const Scenario scenario = sources::parse_scenario("fuzz.scn", text);
  if (!is_short(scenario)) return;
  const auto core = port::make_engine();
  expect::check_expectations(scenario, core->run(scenario, {}), *core, {});
  const timeline::Timeline timeline = timeline::timeline_of(scenario);
  inspect_report::render_timelines({&timeline, 1}, {});
  try_made_scenario(scenario);
}

// The small files that people write by hand. It is refused only if it is none of them.
void try_rules(std::string_view text) {
  const auto attempt = [](const auto& read) {
    try {
      read();
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  static const std::string client_log = read_bytes(source_path("examples/client.log"));
  bool is_other =
      attempt([&] { parse_client_log("client.log", client_log, parse_line_patterns("fuzz", text)); });
  is_other |= attempt([&] { suite::parse_case_settings("fuzz.case", text); });
  is_other |= attempt([&] { suite::parse_suite_settings("acreplay.ini", text); });
  if (is_other && !attempt([&] { parse_rules("fuzz.rules", text); })) return;

  const auto rules = std::make_shared<Rules>(parse_rules("fuzz.rules", text));
  for (const Rule& rule : rules->rules)
    read_back([&] { return parse_rules("again.rules", rule_text(rule)); });
  static const Trace other = read_trace(InputFile(data_path("ace/door-cannot-move.trace")));
  compare_with_a_real_trace(other, {.rules = rules});
}

void play(const MotionLibrary& library, const std::vector<Input>& inputs,
          const Ground& ground = kFlatGround) {
  TraceWriter writer([](std::string_view /*text*/) {});
  World world(library, Numbering::Of2013, &writer);
  world.scene().ground = &ground;
  for (const Input& input : inputs) static_cast<void>(world.apply(input));
  for (const Object& object : world.scene().objects()) {
    require(!std::isnan(object.body.frame.origin.x + object.body.frame.rotation.w), "an object is nowhere");
  }
}

void play_at_random(const MotionLibrary& library) {
  if (library.table_ids().empty()) return;
  std::vector<Input> inputs;
  for (const Step& step : fuzzing::ScenarioGenerator(library).make(1, 1).steps) {
    if (const auto* input = std::get_if<Input>(&step.statement)) inputs.push_back(*input);
  }
  play(library, inputs);
}

void try_dat(std::string_view bytes) {
  const PortalDat dat(as_bytes(bytes), "fuzz.dat", ignore_warning);
  for (const DatEntry& entry : dat.archive().list(std::nullopt, ignore_warning).entries) dat.verify(entry.id);
  for (const AnimId id : dat.animation_ids()) dat.posed_animation(id);
  dat.iteration();
  const std::string json = motion_json_text(dat, dat.numbering());
  if (!dat.table_ids().empty() && dat.damage_count() == 0)
    read_back([&] { return read_motion_json("again.json", json); });
  play_at_random(dat);
}

void try_motion_json(std::string_view text) {
  const MotionSet set = read_motion_json("fuzz.json", text);
  read_back([&] { return read_motion_json("again.json", motion_json_text(set, Numbering::Of2013)); });
  play_at_random(set);
}

void try_port_output(std::string_view bytes) {
  port::PortDeclarations declarations;
  port::PortOutput output(declarations, true);
  output.take(bytes.substr(0, bytes.size() / 2));
  output.take(bytes.substr(bytes.size() / 2));
  output.take_unended_line();
  Trace trace = output.finish().trace;
  trace.is_program_output = true;
  trace.declared = declarations.functions();
  compare_with_a_real_trace(trace, {.unsupported = declarations.unsupported(declarations.entry())});
}

void try_core(std::string_view bytes) {
  play(fixed_stand_in(), wild_inputs(bytes, {}));
  play(fixed_stand_in(), wild_inputs(bytes, landblock_corner(CellId{0x40500001}) + Vec3{30, 29, 20}),
       GameLand::of()->ground());
}

void walk_on(const std::shared_ptr<const GameLand>& land, std::vector<tables::ObstacleRow> obstacles) {
  static const std::vector<tables::TransitionRow> rows = [] {
    LineReader lines{InputFile(source_path("traces/collision/random.tsv"))};
    return tables::read_transition_table(lines).rows;
  }();
  transitions::Testbed testbed(GameData().on(land), std::move(obstacles));
  for (const tables::TransitionRow& row : rows) {
    testbed.require_fit(row, "random.tsv");
    require(testbed.end_of(row.asked).origin.is_finite(), "a transition ends nowhere");
  }
}

// A whole cell dat; or one file, which takes the place of the invented land's with its id.
void try_land(std::string_view bytes) {
  static const TempDir folder;
  static const MadeLand whole;
  MadeLand made = whole;
  const std::uint32_t id = bytes.size() < 4 ? 0 : Cursor(as_bytes(bytes)).u32("id");
  (made.portal.contains(id) ? made.portal : made.cells)[id] = bytes;
  write_file(folder / "cell.dat",
             whole.cells.contains(id) || whole.portal.contains(id) ? made.cell_dat() : std::string(bytes));
  write_file(folder / "portal.dat", made.portal_dat());
  summarise_cell_dat(InputFile(folder / "cell.dat"));
  const auto land =
      std::make_shared<GameLand>(InputFile(folder / "cell.dat"), InputFile(folder / "portal.dat"));
  walk_on(land, sources::obstacles_of(std::nullopt, *GameLand::of()));
}

void try_transitions(std::string_view text) {
  LineReader lines("fuzz.tsv", text);
  if (text.starts_with("id")) return walk_on(GameLand::of(), tables::read_obstacle_table(lines));
  const tables::TransitionTable table = tables::read_transition_table(lines);
  const std::string written = table_text(table, "");
  LineReader again("again.tsv", written);
  require(table_text(read_back([&] { return tables::read_transition_table(again); }), "") == written,
          "a table's text says something else");
  transitions::Testbed testbed(GameData().on(GameLand::of()),
                               sources::obstacles_of(std::nullopt, *GameLand::of()));
  check_report::render_outcome(checks::outcome_of(check_table(table, testbed, nullptr, ignore_warning)));
}

constexpr std::array kTargets{
    FuzzTarget{"packets", try_capture, seeds::packets},
    FuzzTarget{"dereth", try_capture, seeds::dereth},
    FuzzTarget{"holtburger", try_capture, seeds::holtburger},
    FuzzTarget{"messages", try_messages, seeds::messages},
    FuzzTarget{"logs", try_log, seeds::logs},
    FuzzTarget{"scenarios", try_scenario, seeds::scenarios},
    FuzzTarget{"rules", try_rules, seeds::rules},
    FuzzTarget{"dats", try_dat, seeds::dats},
    FuzzTarget{"motion-json", try_motion_json, seeds::motion_json},
    FuzzTarget{"port-output", try_port_output, seeds::port_output},
    FuzzTarget{"core", try_core, seeds::core},
    FuzzTarget{"land", try_land, seeds::land},
    FuzzTarget{"transitions", try_transitions, seeds::transitions},
};

}  // namespace

bool FuzzTarget::run(std::string_view bytes) const try {
  consume(bytes);
  return true;
} catch (const InputError&) {
  return false;
}

std::span<const FuzzTarget> fuzz_targets() { return kTargets; }

std::string framed_message(std::string_view message, bool to_server, int pause_ticks) {
  return ByteWriter()
      .number(static_cast<std::uint8_t>(pause_ticks))
      .u8(to_server ? 1 : 0)
      .u16(message.size())
      .text(message)
      .bytes;
}

}  // namespace acreplay::test
