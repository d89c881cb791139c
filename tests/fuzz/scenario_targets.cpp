// Scenarios and tables of transitions, and what a port is given and answers for them.
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/motion/stand_in.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_writer.h"
#include "harness/engine/game_land.h"
#include "harness/port/port_task.h"
#include "harness/sources/transition_scenario.h"
#include "harness/tools/entered_core.h"
#include "harness/tools/timeline/timeline.h"
#include "reports/inspect/file_summaries.h"
#include "reports/inspect/timeline_report.h"
#include "tests/fuzz/dictionaries.h"
#include "tests/fuzz/promises.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

// Gameplay verbs are expanded by playing, so the length has to be judged from the text. And a `land` line
// must not lead the search to this machine's files.
bool is_fit_to_play(std::string_view text) {
  LineReader lines("fuzz.scn", text);
  while (const std::optional<std::string_view> next = lines.next()) {
    const std::string line = lowered(*next);
    std::string_view rest = line;
    const std::string_view verb = take_word(rest);
    if (verb.find("land") != std::string_view::npos && rest.find_first_of("/\\-") != std::string_view::npos)
      return false;
    if (verb != "tick" && verb != "sample" && verb != "frames") continue;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      if (parse_u32(word).value_or(0) > kMostTicksPlayed) return false;
    }
  }
  return true;
}

std::optional<Scenario> short_scenario_in(std::string_view text) {
  if (!is_fit_to_play(text)) return std::nullopt;
  Scenario scenario = sources::parse_scenario("fuzz.scn", text);
  return is_short(scenario) ? std::optional(std::move(scenario)) : std::nullopt;
}

void try_scenario(std::string_view text) {
  const std::optional<Scenario> scenario = short_scenario_in(text);
  if (!scenario) return;
  const Replay replay = run_on_core(*scenario);
  if (expect::has_expectations(*scenario))
    try_reports(checks::outcome_of(expect::check_expectations(*scenario, replay, *port::make_engine(), {})));
  const timeline::Timeline timeline = timeline::timeline_of(*scenario);
  require_printable(inspect_report::render_timelines({&timeline, 1}, {}));
  try_made_scenario(*scenario);
}

// In two parts, as from a pipe.
port::PrintedTrace printed_in(std::string_view bytes, port::PortDeclarations& declarations) {
  port::PortOutput output(declarations, true);
  output.take(bytes.substr(0, bytes.size() / 2));
  output.take(bytes.substr(bytes.size() / 2));
  output.take_unended_line();
  return output.finish();
}

void try_port_output(std::string_view bytes) {
  port::PortDeclarations declarations;
  Replay replay{.trace = printed_in(bytes, declarations).trace};
  replay.unsupported = declarations.unsupported(declarations.entry());
  port::require_fields(replay, declarations.fields());
}

// A scenario, and then what a port printed for it, at whichever entry that declares.
void try_port_answers(std::string_view bytes) {
  const auto [scenario, printed] = files_in(bytes, "spawn 0x50000001 table=0x09000001\nprobe 0x50000001\n");
  if (!short_scenario_in(scenario)) return;
  try_checks({.input = scratch_file("fuzz.scn", scenario), .recorded = scratch_file("fuzz.trace", printed)});
}

// What `acreplay port --entry` prints for those lines.
std::string answers_to(std::string_view lines) {
  std::string answers;
  TraceWriter writer([&](std::string_view text) { answers += text; });
  tools::EnteredCore core(fixed_stand_in(), writer);
  EntryLineFormat format;
  try {
    for (const std::string_view line : split(lines, '\n')) {
      if (line.empty() || line.starts_with('#') || line.starts_with("numbering")) continue;
      const EntryLine read = format.read(line);
      core.take(read);
      writer.flush();
      if (std::holds_alternative<request::Mark>(read.asked)) answers += "# mark\n";
    }
  } catch (const BadLine& bad) {
    throw InputError("the lines", bad.what(), bad.cure);
  }
  return answers;
}

void try_entry_lines(std::string_view lines) { answers_to(lines); }

transitions::Testbed& invented_testbed() {
  static transitions::Testbed testbed(GameData().on(GameLand::of()),
                                      sources::obstacles_of(std::nullopt, *GameLand::of()));
  return testbed;
}

tables::TransitionTable table_in(std::string_view text) {
  LineReader lines("fuzz.tsv", text);
  return tables::read_transition_table(lines);
}

void try_transitions(std::string_view text) {
  const tables::TransitionTable table = table_in(text);
  require_printable(inspect_report::table_summary_text(table));
  const std::string written = table_text(table, "");
  require_that(table_text(read_back([&] { return table_in(written); }), "") == written,
               "a table's text says something else");
  try_reports(checks::outcome_of(check_table(table, invented_testbed(), nullptr)));
}

const tables::TransitionTable& table_with_obstacles() {
  static const tables::TransitionTable table = [] {
    tables::TransitionTable all{"objects.tsv"};
    for (const std::string name : {"creature", "shut-door", "missile-creature", "place-on-creature"})
      all.rows.push_back(table_in(read_bytes(source_path("traces/collision/" + name + ".tsv"))).rows.back());
    return all;
  }();
  return table;
}

void try_obstacles(std::string_view text) {
  LineReader lines("fuzz.tsv", text);
  transitions::Testbed testbed(GameData().on(GameLand::of()), tables::read_obstacle_table(lines));
  for (const tables::TransitionRow& row : table_with_obstacles().rows)
    require_that(testbed.end_of(row.asked).origin.is_finite(), "a transition ends nowhere");
}

// Prints the same whatever it is asked. With no text, it first takes the core's.
struct ParrotPort final : Engine {
  std::optional<std::string> text;

  Replay run(const Scenario& scenario, const GameData& data) override {
    if (!text) text = port::own_declarations() + canonical_text(run_on_core(scenario, data).trace);
    port::PortDeclarations declarations;
    port::PrintedTrace printed = printed_in(*text, declarations);
    return port::PortTask(scenario, data, declarations.entry())
        .conclude(declarations, std::move(printed), {});
  }
  std::string name() const override { return "the parrot"; }
};

void try_port_transitions(std::string_view bytes) {
  ParrotPort parrot;
  parrot.text = bytes;
  try_reports(checks::outcome_of(check_table(table_with_obstacles(), invented_testbed(), &parrot)));
}

Texts port_transition_seeds() {
  ParrotPort parrot;
  invented_testbed().ask(&parrot, table_with_obstacles().rows);
  std::string ends = "# verbs: transition\n";
  for (const std::string_view line : split(*parrot.text, '\n')) {
    if (line.find("] Transition::") != std::string_view::npos) ends.append(line) += '\n';
  }
  return {*parrot.text, ends};
}

// Without their comments, on which half of the changes would be wasted.
Texts scenario_seeds() {
  Texts seeds;
  for (const std::string& text :
       joined({beginnings_of("traces", ".scn"), beginnings_of("shared/samples", ".scn")})) {
    std::string& seed = seeds.emplace_back();
    for (const std::string_view line : split(text, '\n')) {
      if (!line.empty() && !line.starts_with('#')) seed.append(line) += '\n';
    }
  }
  return seeds;
}

// A port prints many lines for each tick, so these take only a few.
Texts brief_scenarios() {
  const std::string human = "spawn 1 table=0x09000001\n", end = "tick 2\nprobe 1\n";
  Texts scenarios;
  for (const char* play :
       {"do_motion 1 WalkForward\nprobe 1\nexpect State 1 substate=WalkForward\n", "jump 1 extent=1\n",
        "turn_to_heading 1 heading=90\n", "spawn 2 table=0x09000001 pos=0,3,0\nmove_to_object 1 target=2\n",
        "do_motion 1 Wave\ntick 1\ndespawn 1\nspawn 1 table=0x09000001\n"})
    scenarios.push_back(human + play + end);
  return scenarios;
}

std::string lines_for(const std::string& scenario, Entry entry) {
  return port::script_for(sources::parse_scenario("seed.scn", scenario), {}, entry).text;
}

Texts port_answer_seeds() {
  Texts seeds;
  for (const std::string& text : brief_scenarios()) {
    seeds.push_back(
        two_files(text, canonical_text(run_on_core(sources::parse_scenario("seed.scn", text)).trace)));
    for (const Entry entry : {Entry::Object, Entry::Table}) {
      const std::string declared = "# entry: " + std::string(name_of(entry)) + '\n';
      seeds.push_back(two_files(text, declared + answers_to(lines_for(text, entry))));
    }
  }
  return seeds;
}

Texts entry_line_seeds() {
  Texts seeds;
  for (const std::string& text : brief_scenarios())
    seeds = joined({seeds, {lines_for(text, Entry::Object), lines_for(text, Entry::Table)}});
  return seeds;
}

Texts port_output_seeds() {
  Texts seeds = joined({beginnings_of("tests/data/ace", ".trace"),
                        some_of(beginnings_of("shared/samples/ports", ".trace"), 8)});
  for (const Entry entry : {Entry::World, Entry::Object, Entry::Table})
    seeds.push_back(port::own_declarations(entry) + beginning_of(seeds.front(), 500) + "end\n");
  seeds.emplace_back(
      "# verbs: spawn tick\n# traced: State\n# fields: State.x\r\nState: obj=1 tick=0 x=0,5\r\nend\r\n");
  return seeds;
}

Texts transition_seeds() {
  Texts seeds;
  for (const std::string& table : beginnings_of("traces/collision", ".tsv"))
    seeds.push_back(beginning_of(table, 1500));
  return seeds;
}
Texts obstacle_seeds() { return {std::string(invented::objects())}; }

Texts scenario_words() {
  return joined(
      {literals_in({"decoders/scenario/", "harness/sources/gameplay/", "harness/sources/time_verbs"}),
       function_words(), motion_words()});
}
Texts entry_line_words() { return joined({literals_in({"decoders/scenario/"}), motion_words()}); }
Texts port_words() {
  return joined(
      {literals_in({"harness/port/declarations", "decoders/scenario/entry_lines", "decoders/trace/"}),
       function_words()});
}
Texts table_words() { return literals_in({"decoders/land/"}); }

}  // namespace

FuzzTargets scenario_targets() {
  return {
      {"scenarios", Pieces::Lines, try_scenario, scenario_seeds, scenario_words},
      {"transitions", Pieces::Lines, try_transitions, transition_seeds, table_words},
      {"obstacles", Pieces::Lines, try_obstacles, obstacle_seeds, table_words},
      {"port-output", Pieces::Lines, try_port_output, port_output_seeds, port_words},
      {"port-answers", Pieces::Lines, try_port_answers, port_answer_seeds, port_words},
      {"port-transitions", Pieces::Lines, try_port_transitions, port_transition_seeds, port_words},
      {"entry-lines", Pieces::Lines, try_entry_lines, entry_line_seeds, entry_line_words},
  };
}

}  // namespace acreplay::test
