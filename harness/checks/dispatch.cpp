#include "harness/checks/dispatch.h"

#include <filesystem>
#include <future>

#include "decoders/client_log/client_log.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "harness/checks/audit/suspects.h"
#include "harness/checks/explanation.h"
#include "harness/checks/rule_behind.h"
#include "harness/diff/notes.h"
#include "harness/diff/own_functions.h"
#include "harness/diff/port_comparison.h"
#include "harness/diff/scope.h"
#include "harness/engine/game_land.h"
#include "harness/port/port_output.h"
#include "harness/port/reach.h"
#include "harness/sources/log/log_scenario.h"
#include "harness/sources/source.h"
#include "harness/sources/state_probes.h"
#include "harness/sources/transition_scenario.h"

namespace acreplay::checks {
namespace {

// The settings that each kind of check honours, beside those that its files call for.
constexpr SettingSet kHonouredByTraces =
    kFilterSettings | SettingSet{Setting::Whole, Setting::Window, Setting::Data};
constexpr SettingSet kHonouredByLogAlone{Setting::Level, Setting::Only, Setting::Ignore, Setting::Object,
                                         Setting::Data};
constexpr SettingSet kHonouredByExpectations{Setting::Data};

void refuse_unreadable(const Trace& trace, const CompareOptions& options) {
  const FunctionSet wanted = options.only.value_or(FunctionSet::all()) - options.ignored.functions;
  for (const Remark& remark : trace.remarks) {
    if (remark.kind != Remark::Kind::Unreadable || (remark.function && !wanted.has(*remark.function)))
      continue;
    const std::string times = remark.count > 1 ? " (" + counted(remark.count, "time") + ')' : "";
    throw InputError(place(trace.name, remark.line), remark.text + times, remark.cure);
  }
}

bool lacks_trace(const std::optional<PortFailure>& failure) {
  return failure && failure->kind == PortFailure::Kind::NoTrace;
}

using SharedTrace = std::shared_ptr<const Trace>;

class Dispatch {
 public:
  Dispatch(const CheckPlan& plan, const CheckHooks& hooks, Engine& engine, bool is_port)
      : plan_(plan),
        hooks_(hooks),
        files_(plan.exporter),
        engine_(&engine),
        port_(is_port ? &engine : nullptr) {
    if (plan.recorded && plan.input)
      files_ = &recorded_.emplace(*plan.recorded, plan.patterns, plan.exported_for.value_or(Entry::World));
    if (files_ != nullptr) engine_ = port_ = files_;
  }

  CheckRun run() && {
    plan_.input ? check_input(plan_.open(*plan_.input)) : check_two_recordings();
    if (engine_->entry() != Entry::World && !honoured_.has(Setting::Audit) && !has_only_transitions_)
      check_answers();
    if (land_ != nullptr) note_land();
    if (port_ != nullptr && files_ == nullptr) honoured_ |= kPortSettings;
    if (plan_.options.level == Level::Calls) honoured_ |= {Setting::Level};
    for (const SettingRow& row : setting_rows()) {
      if (run_.outcomes.empty() || !plan_.chosen.has(row.id) || honoured_.has(row.id)) continue;
      run_.unused_settings.push_back(unused_warning(row.name, row.used_for));
    }
    return std::move(run_);
  }

 private:
  void check_input(const InputFile& input) {
    const bool is_own_evidence = plan_.evidence == plan_.input;
    const InputKind kind = kind_of(input);
    run_.from_capture = kind == InputKind::Capture;
    std::vector<SharedTrace> traces;
    if (plan_.evidence) {
      const InputFile evidence = plan_.open(*plan_.evidence);
      const InputKind of_evidence = kind_of(evidence);
      if (of_evidence == InputKind::Capture) {
        plan_.settings.audit ? audit_capture(evidence) : check_capture(evidence);
      } else if (of_evidence == InputKind::Transitions) {
        LineReader lines(evidence);
        check_transitions({tables::read_transition_table(lines)});
        has_only_transitions_ = is_own_evidence;
      } else if (is_own_evidence) {
        check_own_log(read(evidence));
      } else if (run_.from_capture && plan_.options.level != Level::Cycles) {
        check_log_in(input, *read(evidence));
      } else {
        traces.push_back(read(evidence));
      }
    }
    if (plan_.expected) traces.push_back(read(plan_.open(*plan_.expected)));
    if (traces.empty() && plan_.evidence && (is_own_evidence || kind != InputKind::Scenario)) return;
    run_.scenario = sources::load_scenario(input, source_for(kind));
    land_ = plan_.data.land_for(run_.scenario->header);
    if (files_ != nullptr) files_->set_own_scenario(*run_.scenario);
    check_replay(traces);
  }

  void check_two_recordings() {
    if (!plan_.expected || take_missing_trace()) return;
    const auto read_actual = [this] {
      return read_trace_or_client_log(plan_.open(*plan_.recorded), plan_.patterns);
    };
    std::future<Trace> reading =
        std::async(hooks_.threads == 1 ? std::launch::deferred : std::launch::async, read_actual);
    Trace expected = read_trace_or_client_log(plan_.open(*plan_.expected), plan_.patterns),
          actual = reading.get();
    const Settings& settings = plan_.settings;
    OwnAccount own;
    if (plan_.options.level != Level::Cycles)
      own = take_in_own_functions(expected, actual, {settings.only, settings.ignore, settings.traced});
    object_to_unknown_names(settings, own.words_used, hooks_.warn);
    const auto shared = std::make_shared<const Trace>(accept(std::move(expected)));
    run_.replay = std::make_shared<const Replay>(Replay{.trace = accept(std::move(actual))});
    add_comparison(shared, run_.replay, nullptr, own.notes);
  }

  void check_capture(const InputFile& capture) {
    run_.from_capture = true;
    const capture_check::EvidenceSet left_out =
        capture_check::kinds_left_out(plan_.settings.evidence, "--evidence");
    honoured_ |= {Setting::Client, Setting::Evidence};
    // A motion JSON for a whole suite is meant for its scenarios, and is as likely invented as the game's.
    const bool uses_data =
        plan_.chosen.has(Setting::Data) || (plan_.settings.data && plan_.data.dat() != nullptr);
    const GameData data = uses_data ? plan_.data.on(nullptr) : GameData();
    const bool judges_ground = !left_out[raw(capture_check::EvidenceKind::Ground)];
    if (judges_ground && left_out.any() && !plan_.data.land())
      throw InputError("--evidence", "the ground can be judged only on a land",
                       "add --land client_cell_1.dat");
    if (judges_ground) land_ = plan_.data.land().get();
    const capture_check::CaptureCheckOptions options{
        plan_.settings.client, port_,    hooks_.threads, hooks_.warn,
        hooks_.progress,       left_out, data,           plan_.data.land()};
    capture_check::CaptureCheck check = capture_check::check_captures(capture, options);
    audit::name_suspects(check, capture, options);
    if (std::ranges::any_of(check.total.movement.groups, &movement::GroupFindings::instances))
      honoured_ |= {Setting::Data};
    const catalogue::RetailRule* rule =
        check.suspect() != nullptr ? check.suspect()->rule : rule_behind(check.total, port_, data);
    add(outcome_of(std::move(check)));
    name_rule(rule);
  }

  void audit_capture(const InputFile& capture) {
    run_.from_capture = true;
    honoured_ |= kAuditSettings | SettingSet{Setting::Audit, Setting::Client};
    add(outcome_of(audit::audit_captures(
        capture, {plan_.settings.client, audit_choices_of(plan_.settings), hooks_.warn, hooks_.progress})));
  }

  void check_log_in(const InputFile& capture, const Trace& log) {
    honoured_ |= kHonouredByTraces;
    land_ = plan_.data.land().get();
    if (plan_.options.level != Level::Calls)
      return skip(log, "a log is looked for in a capture by its calls or its cycles, not its behaviour");
    add(outcome_of(log_in_capture::check_log_in_capture(log, capture, source_for(InputKind::Capture),
                                                        plan_.options, port_)));
  }

  void check_transitions(from_log::LoggedTransitions given) {
    honoured_ |= {Setting::Objects};
    const GameData data = sources::on_some_land(plan_.data);
    land_ = data.land().get();
    transitions::Testbed testbed(data, sources::obstacles_of(plan_.settings.objects, *land_));
    transitions::TableCheck check = transitions::check_table(given.table, testbed, port_, hooks_.warn);
    check.notes.insert(check.notes.begin(), given.notes.begin(), given.notes.end());
    const Settings& all = plan_.settings;
    check.options = as_arguments(
        {.data = all.data, .port = all.port, .land = all.land, .objects = all.objects, .movers = all.movers});
    add(outcome_of(std::move(check)));
  }

  void check_own_log(const SharedTrace& log) {
    if (!plan_.data.land() || !from_log::has_transitions(*log)) return check_log_alone(log);
    honoured_ |= {Setting::Movers};
    has_only_transitions_ = (log->occurring() - kLandFunctions).empty();
    if (!has_only_transitions_) check_log_alone(log);
    from_log::LoggedTransitions found =
        from_log::transitions_in(*log, movers_of(plan_.settings), &plan_.data.land()->land());
    if (has_only_transitions_) add_notes_on_reading(*log, found.notes);
    check_transitions(std::move(found));
  }

  void note_land() {
    run_.is_on_land = true;
    honoured_ |= {Setting::Land};
    if (!land_->files().portal_dat.empty()) honoured_ |= {Setting::Data};
    const auto first = std::ranges::find_if(
        run_.outcomes, [](const Outcome& each) { return !each.failure && !each.is_skipped; });
    if (first != run_.outcomes.end()) first->notes.push_back({Note::Kind::Assumed, land_->caveat()});
  }

  void check_log_alone(const SharedTrace& log) {
    honoured_ |= kHonouredByLogAlone;
    if (port_ != nullptr && plan_.expected)
      return skip(*log, "the port is held to the expected trace, and not to the log as well");
    if (port_ != nullptr) return check_port_on_log(log);
    if (plan_.options.level != Level::Calls)
      return skip(
          *log,
          "a log alone is checked call by call; for another level, give its scenario or capture as the "
          "input");
    add(outcome_of(log_check::LogChecker(plan_.data).check(*log, plan_.options)));
  }

  // A port's state cannot be set, so no search is possible: it is fed the inputs that are recovered from the
  // log. Those rest on assumptions, and a wrong one must not be laid at its door.
  void check_port_on_log(const SharedTrace& log) {
    Scenario& scenario = run_.scenario.emplace();
    scenario.source.name = log->name;
    land_ = plan_.data.land().get();
    from_log::PlacedByLog placed(*log, scenario);
    from_log::stream_log_scenario(*log, land_ != nullptr ? static_cast<ScenarioSink&>(placed) : scenario);
    if (files_ != nullptr) files_->set_own_scenario(scenario);
    const SharedTrace stand_by = core_trace_unless_it_gives(*log, scenario);
    run_.replay = replay(scenario);
    compare_with_replay(stand_by ? stand_by : log);
    std::vector<Note>& notes = run_.outcomes.back().notes;
    notes.push_back(
        {Note::Kind::Assumed,
         "the port's inputs are guessed from the log's outermost calls, so those calls prove nothing; "
         "'acreplay convert LOG --to scenario' shows the guess"});
    if (!stand_by) return;
    if (Outcome& outcome = run_.outcomes.back(); !outcome.first)
      outcome.summary = "with the built-in core only, since the log could not be used: " + outcome.summary;
    notes.push_back(note_on_unused(*log));
  }

  // The core may stand in for a log only if the log does not contradict it.
  Note note_on_unused(const Trace& log) const {
    CompareOptions options = plan_.options;
    options.level = Level::Calls;
    if (!log.has_objects()) options.object.reset();  // All its calls are then that object's.
    if (const auto first = log_check::LogChecker(plan_.data).check(log, options).first) {
      return {
          Note::Kind::Unchecked,
          fmt::format("the log itself. The port was compared with the built-in core, but line {} of the log "
                      "differs from the core too. To see how, check the log without --port",
                      first->logged.line),
          log.size(), "call"};
    }
    return {
        Note::Kind::LeftOut,
        "the log itself. acreplay could not guess the inputs that led to it, so the port is compared with "
        "the core instead. To do better, write them as a scenario and give it with --input",
        log.size(), "call"};
  }

  SharedTrace core_trace_unless_it_gives(const Trace& trace, const Scenario& scenario) const {
    Replay core = run_on_core(scenario, plan_.data);
    CompareOptions options = plan_.options;
    options.first_only = true;
    const Comparison found = compare(trace, core, options);
    return found.matches() || found.is_skipped ? nullptr
                                               : std::make_shared<const Trace>(std::move(core.trace));
  }

  // With the traces, and with the scenario's own expectations. With neither, a port is held to the built-in
  // core.
  void check_replay(const std::vector<SharedTrace>& traces) {
    const bool expects = expect::has_expectations(*run_.scenario);
    if (traces.empty() && !expects && port_ != nullptr) return check_port_against_core();
    run_.replay = replay(*run_.scenario);
    if (!traces.empty() && lacks_trace(run_.replay->failure)) {
      honoured_ |= kCheckSettings;
      return take_failure(run_.outcomes.emplace_back(
                              Outcome{.compared_with = compared_with_of(summary_of(*traces.front(), {}))}),
                          *run_.replay->failure);
    }
    for (const SharedTrace& trace : traces) {
      compare_with_replay(trace);
      if (run_.replay->failure) return;
    }
    if (expects) check_expect_lines();
    if (port_ != nullptr && traces.size() == 1 && traces[0]->is_whole_run()) probe_beside(*traces[0]);
  }

  void check_expect_lines() {
    honoured_ |= kHonouredByExpectations;
    // The level of behaviour needs no instrumented function, so a port that prints none is not asked for
    // any.
    std::optional<Replay> states_only;
    if (plan_.options.level == Level::Behaviour && !run_.replay->trace.empty() &&
        kBehaviourFunctions.has_all(run_.replay->trace.occurring())) {
      Selection& lacking = states_only.emplace(*run_.replay).unsupported;
      lacking.functions = lacking.functions | (FunctionSet::all() - kBehaviourFunctions);
    }
    const Replay& tested = states_only ? *states_only : *run_.replay;
    expect::ExpectationReport report =
        expect::check_expectations(*run_.scenario, tested, *engine_, plan_.data);
    const catalogue::RetailRule* rule = rule_behind(report, *run_.scenario, tested, plan_.data);
    add(outcome_of(std::move(report)), tested);
    name_rule(rule);
  }

  std::optional<Scenario> probed_scenario() const {
    return plan_.options.level == Level::Behaviour ? sources::with_probes_for_behaviour(*run_.scenario)
                                                   : std::nullopt;
  }

  void check_port_against_core() {
    run_.replay = replay(*run_.scenario);
    const std::optional<Scenario> probed = run_.replay->failure ? std::nullopt : probed_scenario();
    if (!probed || !compare_with_core(*probed, replay(*probed), true))
      compare_with_core(*run_.scenario, run_.replay, false);
  }

  // False, and no check, if `may_decline` and the port does.
  bool compare_with_core(const Scenario& scenario, const std::shared_ptr<const Replay>& actual,
                         bool may_decline) {
    if (may_decline && (actual->skip_reason() || lacks_trace(actual->failure))) return false;
    add_comparison(std::make_shared<const Trace>(run_on_core(scenario, plan_.data).trace), actual, &scenario);
    return true;
  }

  // A trace that was made without probes shows little behaviour. The core can show the rest, if it gives that
  // trace.
  void probe_beside(const Trace& expected) {
    const std::optional<Scenario> probed =
        run_.verdict() != Verdict::Diverged ? probed_scenario() : std::nullopt;
    if (!probed || run_.replay->skip_reason()) return;
    if (!compare(expected, run_on_core(*run_.scenario, plan_.data), {.first_only = true}).matches()) return;
    compare_with_core(*probed, replay(*probed), true);
  }

  // No evidence has what a port hands back up to the world, so that is held to the built-in core.
  void check_answers() {
    for (Outcome& outcome : run_.outcomes) {
      if (!outcome.failure)
        outcome.notes.push_back(
            {Note::Kind::LeftOut, std::string(port::reach_in_words(engine_->entry())), 1, "check"});
    }
    const std::shared_ptr<const Replay>& tested = run_.replay;
    std::optional<Comparison> comparison = tested ? compare_answers(*tested, plan_.options) : std::nullopt;
    if (!comparison) return;
    if (run_.verdict() != Verdict::Inconclusive)
      std::ranges::copy(notes_on_answers(*tested), std::back_inserter(run_.outcomes.front().notes));
    const SharedTrace expected(tested, &tested->answers->expected), actual(tested, &tested->answers->actual);
    TraceCheck check{expected, actual, std::move(*comparison)};
    const std::optional<Divergence> first = check.comparison.first;
    // That they agree does not make a case pass whose own evidence the entry cannot test.
    if (!first && (!check.comparison.matches() || run_.verdict() == Verdict::Inconclusive)) return;
    check.comparison.rules.clear();
    check.comparison.other_level.reset();
    check.explanation = explain(check.comparison, *expected, {.trace = *actual}, *run_.scenario, plan_.data);
    if (const std::uint64_t frames = tested->answers->frames_forgiven)
      check.comparison.notes.push_back(
          {Note::Kind::LeftOut, "which of two steps moves past an animation frame, where rounding decides it",
           frames, "frame"});
    const auto is_later = [&](const Outcome& other) {
      return first && other.first && first->subject().tick < other.first->tick;
    };
    Outcome outcome = outcome_of(std::move(check));
    outcome.against = "the built-in core's offsets and other answers";
    run_.outcomes.insert(std::ranges::find_if(run_.outcomes, is_later), std::move(outcome));
  }

  void compare_with_replay(const SharedTrace& expected) {
    add_comparison(expected, run_.replay, run_.scenario ? &*run_.scenario : nullptr);
  }

  void add_comparison(const SharedTrace& expected, const std::shared_ptr<const Replay>& actual,
                      const Scenario* scenario, const std::vector<Note>& notes = {}) {
    honoured_ |= kHonouredByTraces;
    TraceCheck check{expected, {actual, &actual->trace}, compare(*expected, *actual, plan_.options)};
    for (const Note& note : notes) add_note(check.comparison.notes, note);
    if (check.comparison.matches() && find_note(notes, Note::Kind::Unchecked) != nullptr)
      check.comparison.verdict = Verdict::Inconclusive;
    check.explanation = scenario != nullptr
                            ? explain(check.comparison, *expected, *actual, *scenario, plan_.data)
                            : explain(check.comparison);
    if (actual->stand_in_note)
      check.comparison.notes.push_back({Note::Kind::Assumed, *actual->stand_in_note});
    const std::optional<Divergence>& first = check.comparison.first;
    const catalogue::RetailRule* rule =
        first && plan_.options.level != Level::Cycles
            ? rule_behind(*first, *expected, actual->trace, scenario, plan_.data)
            : nullptr;
    add(outcome_of(std::move(check)), *actual);
    name_rule(rule);
  }

  std::shared_ptr<const Replay> replay(const Scenario& scenario) {
    Replay result = engine_->run(scenario, plan_.data);
    if (recorded_) result.trace = accept(std::move(result.trace));
    std::ranges::for_each(result.warnings, hooks_.warn);
    port::require_fields(result, plan_.printed_elsewhere);
    return std::make_shared<const Replay>(std::move(result));
  }

  bool take_missing_trace() {
    std::error_code ignored;
    if (plan_.opened.contains(*plan_.recorded) || std::filesystem::exists(*plan_.recorded, ignored))
      return false;
    honoured_ |= kCheckSettings;
    take_failure(run_.outcomes.emplace_back(),
                 {PortFailure::Kind::NoTrace, "there is no " + *plan_.recorded});
    return true;
  }

  SharedTrace read(const InputFile& file) {
    return std::make_shared<const Trace>(accept(read_trace_or_client_log(file, plan_.patterns)));
  }

  Trace accept(Trace trace) {
    refuse_unreadable(trace, plan_.options);
    report_remarks(trace, hooks_.warn);
    if (!trace.is_whole_run()) honoured_ |= {Setting::Traced};
    if (trace.is_client_log || trace.has_own_dialect || trace.empty()) honoured_ |= {Setting::Patterns};
    return trace;
  }

  sources::SourceOptions source_for(InputKind kind) {
    const bool is_capture = kind == InputKind::Capture;
    if (is_capture) honoured_ |= {Setting::Client};
    return {plan_.data, is_capture ? plan_.settings.client : std::nullopt, hooks_.warn, hooks_.progress,
            plan_.settings.objects};
  }

  // Traces that were recorded without an export answer only the cases that have an expected trace.
  void add(Outcome outcome) {
    if (lacks_trace(outcome.failure) && !plan_.exported_for)
      outcome = skipped_outcome(
          outcome.compared_with,
          "its traces are not recorded; 'acreplay run --export DIR' writes the scenarios for them");
    run_.outcomes.push_back(std::move(outcome));
  }
  void name_rule(const catalogue::RetailRule* rule) {
    Outcome& outcome = run_.outcomes.back();
    if (outcome.first && !outcome.failure) outcome.first->rule = rule;
  }
  void skip(const Trace& log, const std::string& reason) {
    add(skipped_outcome(compared_with_of(summary_of(log, {})), reason));
  }

  void add(Outcome outcome, const Replay& tested) {
    if (tested.failure) take_failure(outcome, *tested.failure);
    outcome.lacking = tested.unsupported;
    outcome.lacking.fields.add(port::fields_never_printed(tested));
    add(std::move(outcome));
  }

  const CheckPlan& plan_;
  const CheckHooks& hooks_;
  std::optional<port::RecordedEngine> recorded_;
  port::FileEngine* files_;  // If the port is run by somebody else.
  Engine* engine_;
  Engine* port_;  // Null if the engine is the built-in core.
  CheckRun run_;
  SettingSet honoured_;
  const GameLand* land_ = nullptr;  // If any check ran on one.
  bool has_only_transitions_ = false;
};

}  // namespace

const Outcome& CheckRun::deciding() const {
  return *std::ranges::min_element(outcomes, {}, [](const Outcome& outcome) {
    if (outcome.verdict() == Verdict::Inconclusive) return outcome.is_skipped ? 3 : 1;
    return outcome.verdict() == Verdict::Diverged ? 0 : 2;
  });
}

std::uint64_t CheckRun::total(std::uint64_t Outcome::* count) const {
  std::uint64_t sum = 0;
  for (const Outcome& outcome : outcomes) sum += outcome.*count;
  return sum;
}

CheckRun Checker::run(const CheckPlan& plan, const CheckHooks& hooks) {
  return Dispatch(plan, hooks, *engine_, is_port_).run();
}

Trace read_recording(const InputFile& file, const LinePatterns& patterns, const CompareOptions& options,
                     const Warn& warn) {
  Trace trace = read_trace_or_client_log(file, patterns);
  refuse_unreadable(trace, options);
  report_remarks(trace, warn);
  return trace;
}

}  // namespace acreplay::checks
