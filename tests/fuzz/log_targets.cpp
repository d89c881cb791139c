// Debugger logs, traces and clients' own logs, and the files that say how to read and compare them.
#include "decoders/client_log/client_log.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/motion/stand_in.h"
#include "decoders/rules/rules.h"
#include "decoders/trace/call_text.h"
#include "harness/diff/own_functions.h"
#include "harness/engine/game_land.h"
#include "harness/sources/log/log_scenario.h"
#include "reports/inspect/file_summaries.h"
#include "reports/text/escape.h"
#include "tests/fuzz/dictionaries.h"
#include "tests/fuzz/promises.h"
#include "tests/fuzz/seeds.h"
#include "tests/support/made_play.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

void try_text(std::string_view bytes) {
  require_printable(xml_lines(bytes) + markdown_text(bytes) + markdown_block(bytes) + in_quotes(bytes));
  require_that(xml_text(bytes).find_first_of("<\"") == std::string::npos, "markup gets into XML");
  const InputFile file(scratch_file("fuzz.txt", bytes));
  require_that(read_text(file, UINT64_MAX).find('\r') == std::string::npos, "a line's end is left as it was");
  kind_of(file);
}

void try_log(std::string_view bytes) {
  const Trace log = parse_trace("fuzz.log", bytes);
  require_printable(inspect_report::log_summary_text(log));
  inspect_report::log_summary_json(log);
  Trace expected = log, actual = log;
  take_in_own_functions(expected, actual, {});
  require_that(compare(expected, actual, {.extent = Extent::Whole}).verdict != Verdict::Diverged,
               "a log differs from itself");
  if (log.empty()) return;
  const Trace again = read_back([&] { return parse_trace("again.trace", canonical_text(log)); });
  require_that(again.size() == log.size(), "the canonical text has other calls");
}

// The input's size chooses the level, so that each run makes only one comparison.
void try_two_logs(std::string_view bytes) {
  constexpr std::array kLevels{Level::Calls, Level::Calls, Level::Cycles, Level::Behaviour};
  const auto [expected, actual] = files_in(bytes, bytes);
  try_checks({.expected = scratch_file("expected.log", expected),
              .recorded = scratch_file("actual.log", actual),
              .options = {.level = kLevels[bytes.size() % kLevels.size()]}});
}

void try_log_check(std::string_view bytes) {
  constexpr std::uint64_t kSteps = 300;
  static log_check::LogChecker checker(GameData::made("the stand-in", fixed_stand_in()), kSteps);
  try_reports(checks::outcome_of(checker.check(parse_trace("fuzz.log", bytes))));
}

void try_log_replay(std::string_view bytes) {
  Scenario scenario;
  from_log::stream_log_scenario(parse_trace("fuzz.log", bytes), scenario);
  try_made_scenario(scenario);
}

void try_log_of_transitions(std::string_view bytes) {
  const std::string path = scratch_file("fuzz.log", bytes);
  const GameData data = GameData().on(GameLand::of());
  try_checks({.input = path, .evidence = path, .data = data});
  sources::load_scenario(InputFile(path), {data});
}

const std::string& short_capture() {
  static const std::string path = [] {
    constexpr ObjectId kOther{0x80000002};
    MadePlay play;
    play.log_in().create(kOther).wait(0.2);
    for (const Motion motion : {Motion::RunForward, Motion::WalkForward, Motion::Ready})
      play.move(kOther, Movement{.forward = {motion}}).wait(0.3);
    play.keys({.run = true}).jump({0, 0, 3}).wait(0.5).report_position();
    return scratch_file("short.pcap", play.pcap());
  }();
  return path;
}

void try_log_in_capture(std::string_view bytes) {
  try_checks({.input = short_capture(), .evidence = scratch_file("fuzz.log", bytes)});
}

// Patterns, if any, and then a log.
void try_client_log(std::string_view bytes) {
  const auto [patterns, log] = files_in(bytes, "");
  const Trace trace = read_trace_or_client_log(
      InputFile(scratch_file("client.log", log)),
      patterns.empty() ? LinePatterns() : parse_line_patterns("fuzz.patterns", patterns));
  require_printable(inspect_report::log_summary_text(trace));
}

void try_rules(std::string_view text) {
  const auto rules = std::make_shared<UserRules>(parse_rules("fuzz.rules", text));
  for (const UserRule& rule : rules->rules)
    read_back([&] { return parse_rules("again.rules", rule_text(rule)); });
  const auto start_of = [](const std::string& path) {
    return parse_trace("a.trace", beginning_of(read_bytes(path), 2 * kLongestSeed));
  };
  static const Trace ours = start_of(source_path("expected/own-movement/fallen.trace")),
                     theirs = start_of(data_path("ace/fallen.trace"));
  try_reports(checks::outcome_of(checks::TraceCheck{.comparison = compare(ours, theirs, {.rules = rules})}));
}

// As a debugger would have logged those calls, with no tick, and with or without the guid.
std::string as_debugger_log(std::string_view trace, bool with_guids) {
  std::string log;
  for (std::string_view line : split(trace, '\n')) {
    if (line.find("::") == std::string_view::npos) continue;
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      if (!word.starts_with("tick=") && (with_guids || !word.starts_with("obj="))) log.append(word) += ' ';
    }
    log += '\n';
  }
  return log;
}

// From its start, and from its middle.
Texts slices_of(const std::string& trace) {
  const std::string middle = trace.substr(trace.rfind('\n', trace.size() / 2) + 1, kLongestSeed + 1);
  return {beginning_of(trace), as_debugger_log(beginning_of(middle), trace.size() % 2 == 0)};
}

Texts log_seeds() {
  Texts seeds = joined({beginnings_of("tests/data/cdb", ".log"), beginnings_of("examples", ".log"),
                        beginnings_of("shared/samples", ".log")});
  for (const std::string& path : some_of(seed_paths("expected", ".trace"), 60))
    seeds = joined({seeds, slices_of(read_bytes(path))});
  return seeds;
}

Texts two_log_seeds() {
  Texts seeds{two_files(read_bytes(source_path("examples/glide-retail.log")),
                        read_bytes(source_path("examples/glide-mine.log")))};
  for (const std::string& log : log_seeds()) {
    const std::string half = beginning_of(log, kLongestSeed * 2 / 3);
    seeds.push_back(two_files(half, half));
  }
  return seeds;
}

std::string trace_on_core(const std::string& path) {
  return canonical_text(run_on_core(sources::load_scenario(InputFile(path))).trace);
}

Texts transition_log_seeds() {
  const std::string trace = trace_on_core(source_path("traces/land/down-to-the-cellar.scn"));
  Texts seeds{""};
  for (const std::string_view line : split(trace, '\n')) {
    const bool is_start = line.find("CPhysicsObj::transition") != std::string_view::npos;
    if (is_start && seeds.back().size() > kLongestSeed / 2) seeds.emplace_back();
    if (is_start || line.find("::SetPosition") != std::string_view::npos) seeds.back().append(line) += '\n';
  }
  return joined({some_of(seeds, 20), {beginning_of(trace), as_debugger_log(seeds.front(), true)}});
}

Texts log_in_capture_seeds() {
  Texts seeds;
  for (std::string rest = trace_on_core(short_capture()); !rest.empty();) {
    const std::string slice = beginning_of(rest);
    seeds = joined({seeds, {as_debugger_log(slice, true), as_debugger_log(slice, false)}});
    rest.erase(0, slice.size());
  }
  return seeds;
}

Texts client_log_seeds() {
  const std::string patterns = read_bytes(source_path("examples/client.patterns"));
  Texts seeds{
      two_files(patterns, beginning_of(read_bytes(source_path("examples/client.log")))),
      two_files("Call MotionTableManager::add_to_queue queued {motion} with {num_anims} animations\n"
                "Call #{hit} enter {function} {*} with {fields}\nSkip frame rate",
                "queued RunForward with 2 animations\nframe rate 60\n#2 enter Own::step at 5 with x=1.5\n"),
      two_files("Object now {obj}\nRoute do {motion}\nStop end {motion}\nPlaying {obj} is in {motion}",
                "now 0x50000001\ndo WalkForward\nend WalkForward\n0x50000001 is in Ready\n")};
  seeds.push_back(two_files(
      "",
      "UM guid=0x50000001 | seq now style=0x8000003D motion=0x41000003\n"
      "SetCycle(style=0x8000003D, motion=0x44000007, speed=1.5)\nPlayAction(motion=0x13000087, speed=1)\n"
      "[door-cycle] guid=0x7A9B4001 stance=0x003D cmd=0x000B\n"));
  return seeds;
}

Texts text_seeds() {
  Texts seeds;
  for (const char* ending : {".scn", ".tsv", ".log", ".json", ".pcap"})
    seeds = joined({seeds, some_of(beginnings_of("traces", ending), 1),
                    some_of(beginnings_of("tests/data", ending), 8)});
  for (std::string& seed : seeds) seed = beginning_of(seed, 400);
  return seeds;
}

Texts rule_seeds() { return beginnings_of("examples", ".rules"); }

Texts text_words() { return literals_in({"decoders/io/", "reports/text/"}); }
Texts log_words() { return joined({literals_in({"decoders/trace/"}), function_words(), motion_words()}); }
Texts client_log_words() { return joined({literals_in({"decoders/client_log/"}), motion_words()}); }
Texts rule_words() { return joined({literals_in({"decoders/rules/"}), function_words(), motion_words()}); }

}  // namespace

FuzzTargets log_targets() {
  return {
      {"text", Pieces::None, try_text, text_seeds, text_words},
      {"logs", Pieces::Lines, try_log, log_seeds, log_words},
      {"log-diff", Pieces::Lines, try_two_logs, two_log_seeds, log_words},
      {"log-check", Pieces::Lines, try_log_check, log_seeds, log_words},
      {"log-replay", Pieces::Lines, try_log_replay, log_seeds, log_words},
      {"log-transitions", Pieces::Lines, try_log_of_transitions, transition_log_seeds, log_words},
      {"log-in-capture", Pieces::Lines, try_log_in_capture, log_in_capture_seeds, log_words},
      {"client-logs", Pieces::Lines, try_client_log, client_log_seeds, client_log_words},
      {"rules", Pieces::Lines, try_rules, rule_seeds, rule_words},
  };
}

}  // namespace acreplay::test
