#include <fmt/format.h>

#include "decoders/trace/call_text.h"
#include "harness/checks/log/table_states.h"
#include "harness/engine/replayer.h"
#include "harness/sources/log/interpreter_run.h"
#include "harness/sources/log/pass_functions.h"
#include "harness/sources/source.h"
#include "tests/harness/checks/log/samples.h"
#include "tests/support/cap.h"

namespace acreplay::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

log_check::LogCheck check_text(std::string_view text, const CompareOptions& options = {}) {
  return log_check::LogChecker().check(parse_trace("made.log", text), options);
}

// Numbers the lines, which are given without their class where that is MotionTableManager.
std::string hits(std::initializer_list<std::string_view> lines) {
  std::string text;
  int counter = 0;
  for (const std::string_view line : lines) {
    text += fmt::format("[{}] {}{}\n", ++counter, line[0] == 'C' ? "" : "MotionTableManager::", line);
  }
  return text;
}

TEST(LogCheck, TheExcerptMatchesAndSaysWhatItCannotTell) {
  const log_check::LogCheck check = check_text(excerpt());
  EXPECT_EQ(check.verdict, Verdict::Match);
  EXPECT_EQ(std::tuple(check.sections, check.inputs, check.compared(), check.cannot_tell()),
            std::tuple(5U, 5U, 2U, 0U));
  EXPECT_THAT(check.blind_spots, Contains(HasSubstr("num_anims")));
  EXPECT_THAT(check.blind_spots, Contains(HasSubstr("whether a truncation is missing")));
  EXPECT_EQ(checker_with_data().check(parse_trace("made.log", excerpt())).compared(), 2U);
}

// The runs that it takes to explain a message, in a log that never shows StopCompletely.
std::size_t runs_for_a_message(bool spares) {
  const Trace log = run_on_core(sources::parse_scenario(
                                    "s.scn", "spawn 1 table=0x09000001\nupdate_motion 1 forward=WalkForward"))
                        .trace;
  const FunctionSet traced =
      from_log::calls_functions(FunctionSet::all() - FunctionSet{Function::CMotionInterp_StopCompletely});
  const std::vector<from_log::Hit> lines = from_log::sections_of(log, {}).front().of(traced);
  const from_log::Hits ahead{
      std::ranges::find(lines, Function::CMotionInterp_move_to_interpreted_state, &from_log::Hit::function),
      lines.end()};
  from_log::InterpreterRun run;
  run.spare_hopeless_cancels(spares);
  from_log::Choices choices;
  std::size_t runs = 0, fitting = 0;
  do {
    run.enter(from_log::Entry::MoveToInterpretedState, from_log::Start::Whole, ahead, traced, choices);
    ++runs;
    fitting += run.matched() == ahead.size() ? 1U : 0U;
  } while (choices.next());
  EXPECT_GT(fitting, 0U);
  return runs;
}

TEST(LogCheck, TriesNoCancelledMoveToThatTheLinesRuleOut) {
  EXPECT_LT(10 * runs_for_a_message(true), runs_for_a_message(false));
}

TEST(LogCheck, ComparingNothingIsNoPass) {
  EXPECT_EQ(check_text("").verdict, Verdict::Inconclusive);
  EXPECT_EQ(check_text(excerpt(), {.only = FunctionSet{Function::CMotionTable_DoObjectMotion}}).verdict,
            Verdict::Inconclusive);
}

TEST(LogCheck, RaisesNoAlarmOnTheReferenceInAnyForm) {
  ASSERT_GE(reference_traces().size(), 88U);
  const std::array<Form, 3> forms = usual_forms();
  const std::array least_shares{0.79, 0.68, 0.68};
  for (std::size_t at = 0; at < forms.size(); ++at) {
    double compared = 0, lines = 0;
    for (const Trace& trace : reference_traces()) {
      const log_check::LogCheck check =
          checker_with_data().check(as_log(last_two_thirds(trace, forms[at]), forms[at]));
      ASSERT_TRUE(raises_no_alarm(check)) << trace.name;
      ASSERT_EQ(check.compared() + check.inputs + check.cannot_tell(), check.log.selected);
      compared += static_cast<double>(check.compared());
      lines += static_cast<double>(check.log.selected);
    }
    EXPECT_GT(compared / lines, least_shares[at]) << forms[at].name;
  }
}

TEST(LogCheck, RaisesNoAlarmOnWholeTracesOrRandomWindows) {
  Dice dice(7);
  for (const Trace& trace : reference_traces()) {
    ASSERT_TRUE(raises_no_alarm(checker_with_data().check(trace))) << trace.name;
    for (int window = 0; window < 3; ++window) {
      const Form form = random_form(dice);
      ASSERT_TRUE(raises_no_alarm(checker_with_data().check(as_log(random_window(trace, form, dice), form))))
          << trace.name;
    }
  }
}

TEST(LogCheck, MayBeginAtAnyLineOfACancelledMoveTo) {
  const Trace trace =
      trace_of("spawn 1 table=0x09000001\nmove_to_position 1 pos=0,30,0\ntick 20\nstop_completely 1\n");
  const Form form = usual_forms()[0];
  for (std::size_t begin = trace.size() - 40; begin < trace.size(); ++begin) {
    ASSERT_TRUE(raises_no_alarm(
        log_check::LogChecker().check(as_log(dressed(trace, form, begin, trace.size()), form))));
  }
}

TEST(LogCheck, FindsEachPlantedChangeAtItsLine) {
  const Form form = usual_forms()[0];
  for (const Plant& plant : plants()) {
    Dice dice(1);
    int planted = 0, found = 0;
    for (auto trace = reference_traces().begin(); trace != reference_traces().end() && planted < 8; ++trace) {
      Lines lines = last_two_thirds(*trace, form);
      const std::optional<std::size_t> at = plant.make(lines, dice);
      if (!at) continue;
      const log_check::LogCheck check = checker_with_data().check(as_log(lines, form));
      ++planted;
      found += check.first && check.first->index == at ? 1 : 0;
    }
    EXPECT_GT(planted, 0) << plant.name;
    EXPECT_GE(found, planted * 7 / 8) << plant.name;
  }
}

TEST(LogCheck, ComparesAChainsSpeedsAndGuidsWithEachOther) {
  const std::string text = hits({"CPhysicsObj::DoInterpretedMotion: obj=50000001 motion=44000007 speed=2.5",
                                 "CPartArray::DoInterpretedMotion: obj=50000002 motion=44000007 speed=1.5"});
  const log_check::LogCheck check = check_text(text);
  ASSERT_TRUE(check.first);
  EXPECT_EQ(check.first->as_divergence().field_names(), (std::vector<std::string_view>{"obj", "speed"}));
  const std::vector<std::string> both{"obj", "speed"};
  EXPECT_EQ(check_text(text, {.ignored = parse_selection(both, "--ignore")}).verdict, Verdict::Match);
}

TEST(LogCheck, TracedMakesAnAbsenceEvidence) {
  const std::string text = hits(
      {"CPhysicsObj::DoInterpretedMotion: motion=45000005", "CMotionTable::DoObjectMotion: motion=45000005"});
  EXPECT_EQ(check_text(text).verdict, Verdict::Match);
  EXPECT_EQ(check_text(text, {.traced = cdb::kPublishedFunctions}).differing_lines, std::vector{2U});
}

TEST(LogCheck, AClosedQueueMustTruncateAndComplete) {
  const auto after_two_taps = [](std::string_view last) {
    const std::string text = hits({"AnimationDone: obj=00000001 success=00000000",
                                   "add_to_queue: obj=00000001 motion=45000005 num_anims=00000001",
                                   "add_to_queue: obj=00000001 motion=41000003 num_anims=00000001",
                                   "add_to_queue: obj=00000001 motion=45000005 num_anims=00000001", last,
                                   "AnimationDone: obj=00000001 success=00000001",
                                   "CPhysicsObj::MotionDone: obj=00000001 motion=45000005 success=00000001"});
    return check_text(text, {.traced = from_log::kQueueFunctions -
                                       FunctionSet{Function::CSequence_remove_link_animations}});
  };
  EXPECT_EQ(
      after_two_taps("truncate_animation_list: obj=00000001 motion=45000005 num_anims=00000001").verdict,
      Verdict::Match);
  EXPECT_EQ(after_two_taps("AnimationDone: obj=00000002 success=00000001").differing_lines, std::vector{5U});
}

TEST(LogCheck, TheStateThatTheLogShowsNarrowsTheChoice) {
  const auto run_queues = [](std::string_view state, std::string_view count) {
    const std::string text = hits({fmt::format("PerformMovement: type=00000002 {}", state),
                                   "CMotionTable::DoObjectMotion: motion=44000007 speed=2",
                                   fmt::format("add_to_queue: motion=44000007 num_anims={}", count)});
    return checker_with_data().check(parse_trace("made.log", text));
  };
  constexpr std::string_view kRunning =
      "table=09000001 in_style=8000003d in_substate=44000007 in_speed=3f800000";
  EXPECT_EQ(run_queues("", "00000001").verdict, Verdict::Match);
  EXPECT_EQ(run_queues(kRunning, "00000000").verdict, Verdict::Match);
  EXPECT_EQ(run_queues(kRunning, "00000001").verdict, Verdict::Diverged);
  EXPECT_THAT(run_queues("table=09000777", "00000009").blind_spots, Contains(HasSubstr("0x09000777")));
}

TEST(LogCheck, ALogAndItsDataMayBeOfEitherNumbering) {
  const Form form = usual_forms()[0];
  Lines lines =
      all_lines(trace_of("spawn 1 table=0x09000001\ndo_interpreted 1 0x4300013A\nstop_completely 1\n"), form);
  const Motion late = *find_motion(motion_name(Motion{0x4300013A}, Numbering::Of2013), Numbering::Late);
  for (LoggedCall& line : lines) {
    if (bits_of(line, "motion") == 0x4300013A)
      line.set(*find_field(line.function, "motion"), FieldValue::of(late));
  }
  EXPECT_TRUE(raises_no_alarm(checker_with_data().check(as_log(lines, form))));
}

// Limit: 6 million tries to find the states of a log's objects, and 40 more for each line
TEST(LogCheck, ManyTablesCostStepsAndNeverAnAlarm) {
  const Cap cap;
  static_assert(log_check::kLogCheckSteps == 6'000'000, "a smaller budget is run out of here");
  const MotionLibrary& stand_in = GameData().library();
  MotionSet set;
  for (std::uint32_t number = 0; number < 436; ++number) {
    set.tables[TableId{0x09000001 + number}] =
        *stand_in.table(TableId{number == 435 ? 0x09000202U : 0x09000001U});
  }
  log_check::LogChecker checker(GameData::made("436 tables", std::move(set)), 100'000);
  const Form form = usual_forms()[1];
  Lines lines = all_lines(trace_of("spawn 1 table=0x09000202 kind=object\nupdate_motion 1 forward=On\n"
                                   "spawn 2 table=0x09000001\ndo_interpreted 2 WalkForward\n"),
                          form);
  const log_check::LogCheck whole = checker.check(as_log(lines, form));
  EXPECT_EQ(std::pair(whole.verdict, whole.requests_past_budget), std::pair(Verdict::Match, std::size_t{0}));

  lines.back().set(1, {99});
  const log_check::LogCheck hard = checker.check(as_log(lines, form));
  EXPECT_EQ(std::pair(hard.verdict, hard.requests_past_budget), std::pair(Verdict::Match, std::size_t{1}));
  EXPECT_LT(hard.steps, 100'000U);
  EXPECT_THAT(hard.blind_spots, Contains(HasSubstr("ran out of steps")));
}

TEST(LogCheck, TheStandInsTablesHaveTheKnownNumberOfStates) {
  log_check::TableCache stock(GameData().library());
  std::size_t states = 0;
  for (const TableId id : stock.library().table_ids()) {
    log_check::Budget budget(log_check::kLogCheckSteps);
    stock.states_of(id)->find(SIZE_MAX, budget);
    states += stock.states_of(id)->found().size();
  }
  // An independent model counts 13,262. A few more can only explain more.
  EXPECT_GE(states, 13'262U);
  EXPECT_LE(states, 13'400U);
}

// Records as cdb-script does, with the state before each request, and keeps the tables that were used.
class ScriptRecorder final : public TraceSink {
 public:
  explicit ScriptRecorder(const Scenario& scenario) : replayer_({}, scenario.source, this) {
    scenario.send_to(replayer_);
  }

  Trace trace;
  MotionSet used;

 private:
  void on_call(const Call& call) override {
    LoggedCall line = logged(call);
    if (call.function == Function::CSequence_append_animation) {
      const Animation* animation = replayer_.world().scene().library->animation(AnimId{call.fields[0].bits});
      if (animation != nullptr) used.animations.try_emplace(AnimId{call.fields[0].bits}, *animation);
    } else if (call.function == Function::MotionTableManager_PerformMovement) {
      const Object& object = *replayer_.world().find(call.object);
      const MotionState& state = object.motion;
      line.before = {raw(object.traits.table), raw(state.style), raw(state.substate), state.substate_mod};
      used.tables.try_emplace(object.traits.table, *object.table);
    }
    trace.push_back(line);
  }

  Replayer replayer_;
};

TEST(LogCheck, RaisesNoAlarmWhereTheStateIsShown) {
  Dice dice(5);
  for (const Trace& reference : reference_traces()) {
    const std::string name = reference.name.substr(source_path("expected").size());
    const std::string scenario = source_path("traces") + name.substr(0, name.rfind('.')) + ".scn";
    const Trace trace = ScriptRecorder(sources::load_scenario(InputFile(scenario))).trace;
    for (const Form& form : {usual_forms()[0], random_form(dice)}) {
      ASSERT_TRUE(raises_no_alarm(checker_with_data().check(as_log(random_window(trace, form, dice), form))))
          << name;
    }
  }
}

TEST(LogCheck, RaisesNoAlarmOnTheReplayOfARealCapture) {
  SKIP_WITHOUT_SHARED();
  const ScriptRecorder play(
      sources::load_scenario(InputFile(shared_path("samples/captures/retail-2017-academy.pcap"))));
  log_check::LogChecker checker(GameData::made("the tables of the replay", play.used));
  for (const Form& form : usual_forms()) {
    Lines lines = last_two_thirds(play.trace, form);
    if (!form.has_guids) std::ranges::for_each(lines, [](LoggedCall& line) { line.before = {}; });
    const log_check::LogCheck check = checker.check(as_log(lines, form));
    EXPECT_TRUE(raises_no_alarm(check));
    EXPECT_GT(check.compared_by[raw(log_check::LogPass::Table)], 1000U);
    EXPECT_EQ(check.requests_past_budget, 0U);
  }
}

class LogCheckCommand : public ProgramTest {
 protected:
  std::string log_of(std::string_view scenario, const Form& form = usual_forms()[0]) {
    return write("made.log", canonical_text(as_log(all_lines(trace_of(scenario), form), form)));
  }
};

TEST_F(LogCheckCommand, ShowsTheFirstLineThatNoRunGives) {
  write("a.log", hits({"CPhysicsObj::DoInterpretedMotion: motion=44000007",
                       "CMotionTable::DoObjectMotion: motion=44000007",
                       "add_to_queue: motion=45000005 num_anims=00000001"}));
  const Outcome outcome = acreplay({"check", "a.log", "--verbose"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_THAT(
      outcome.out,
      testing::StartsWith(
          R"(DIVERGED a.log: the log and the core disagree: by the log, an object should queue the animations of WalkForward, not RunForward

  summary   a.log: the core cannot make the call in line 3
  compared  the built-in core with a.log (a debugger log of the retail client)
  input     [1] CPhysicsObj::DoInterpretedMotion: motion=44000007
  agreed    [2] CMotionTable::DoObjectMotion: motion=44000007
  log       [3] MotionTableManager::add_to_queue: motion=45000005(WalkForward) num_anims=00000001
  core          MotionTableManager::add_to_queue: motion=44000007(RunForward)
                                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  cause     MotionTableManager::add_to_queue: motion is WalkForward in the log, RunForward in the core)"));
  EXPECT_THAT(
      shell("acreplay check a.log --json | tr -d ' \\n'").out,
      testing::AllOf(testing::StartsWith(
                         R"({"verdict":"diverged","compared":2,"edits":1,"first":{"expected":{"line":3,)"),
                     HasSubstr(R"("fields":["motion"])")));
  EXPECT_EQ(acreplay({"check", "a.log", "--ignore", "add_to_queue"}).exit, 0);
  EXPECT_EQ(acreplay({"check", "a.log", "--only", "add_to_queue"}).exit, 3);
  EXPECT_THAT(acreplay({"check", "a.log", "--object", "50000001"}).err, HasSubstr("the log has no guids"));
}

TEST_F(LogCheckCommand, ChecksOnlyTheObjectThatIsAskedFor) {
  write("a.log", hits({"CPartArray::DoInterpretedMotion: obj=00000001 motion=44000007",
                       "CMotionTable::DoObjectMotion: obj=00000001 motion=44000007",
                       "CPartArray::DoInterpretedMotion: obj=00000002 motion=44000007",
                       "CMotionTable::DoObjectMotion: obj=00000002 motion=45000005"}));
  EXPECT_EQ(acreplay({"check", "a.log", "--object", "1"}).exit, 0);
  EXPECT_EQ(acreplay({"check", "a.log", "--object", "2"}).exit, 1);
}

TEST_F(LogCheckCommand, TheThreeCoreFaultsTurnItRed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"never-truncates",
       "spawn 1 table=0x09000001\ndo_motion 1 WalkForward\nstop_motion 1 WalkForward\ndo_motion 1 "
       "WalkForward\n"},
      {"never-demotes",
       "spawn 1 table=0x09000002\ndo_motion 1 TurnRight\ndo_motion 1 WalkForward\nstop_motion 1 TurnRight\n"},
      {"default-from-old-style", "spawn 1 table=0x09000002\ndo_motion 1 Magic\nstop_completely 1\n"}};
  for (const auto& [fault, scenario] : cases) {
    const Arguments arguments{"check", log_of(scenario), "--data", standin_dat_path()};
    EXPECT_EQ(acreplay(arguments).exit, 0) << fault;
    EXPECT_EQ(acreplay_with_fault(fault, arguments).exit, 1) << fault;
  }
}

}  // namespace
}  // namespace acreplay::test
