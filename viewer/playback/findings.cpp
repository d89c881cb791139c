#include "viewer/playback/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "harness/suite/case_plan.h"

namespace acreplay::viewer::inline playback {
namespace {

using Kind = Finding::Kind;

checks::CheckRun run_check(const CheckRequest& request, const checks::Settings& settings) {
  const std::string& name = request.input.name();
  checks::CheckPlan plan = suite::plan_lone_case(name, settings).check;
  plan.opened.emplace(name, request.input);
  plan.input = name;
  if (kind_of(request.input) != InputKind::Scenario) plan.evidence = name;
  plan.data = request.data;
  return request.checker.run(plan, {.progress = request.progress, .threads = 0});
}

// The name stands beside it already.
std::string summary_without_name(const checks::Outcome& outcome, const InputFile& input) {
  const std::string name = printable(input.name()) + ": ";
  return outcome.summary.starts_with(name) ? outcome.summary.substr(name.size()) : outcome.summary;
}

InputCheck verdict_of(const checks::CheckRun& run, const CheckRequest& request) {
  const checks::Outcome& outcome = run.deciding();
  std::string words = summary_without_name(outcome, request.input);
  if (run.verdict() == Verdict::Inconclusive) words += "; " + outcome.why_not_a_match();
  if (!outcome.failure)
    words += fmt::format(" ({} against {})", request.checker.port() != nullptr ? "the port" : kCoreName,
                         outcome.against);
  return {run.verdict(), words, outcome.first ? outcome.first->input_line : 0};
}

std::string difference_in_words(const capture_check::EvidenceDifference& difference) {
  using enum capture_check::EvidenceDifference::Kind;
  if (difference.kind == Changed)
    return " in " + changes_in_words(difference.expected, *difference.actual, difference.fields,
                                     difference.numbering, {"recorded", "computed"});
  return difference.kind == Missing ? ": the port printed no Interp line for it"
                                    : ": the port printed several Interp lines for it";
}

// Only the first differences are kept in full.
void add_keys(const capture_check::Findings& found, std::vector<Finding>& findings) {
  for (const capture_check::EvidenceKind kind : capture_check::kKindsOfKeys) {
    for (const std::uint32_t frame : found[kind].differing_frames) {
      const auto kept = std::ranges::find_if(found.differences, [&](const auto& each) {
        return each.question.frame == frame && each.question.kind == kind;
      });
      findings.push_back({Kind::Keys, frame,
                          fmt::format("the {} differs{}", name_of(kind),
                                      kept != found.differences.end() ? difference_in_words(*kept) : "")});
    }
  }
}

// A wall can put one position off the path, so only those count whose whole group differs.
void add_movement(const movement::MovementFindings& all, const movement::MovementFindings& shown,
                  std::vector<Finding>& findings) {
  for (const movement::Group group : all.differing_groups()) {
    const movement::GroupFindings& found = shown.groups[raw(group)];
    for (const std::uint32_t frame : found.frames_off_path) {
      const bool is_first = frame == found.first_miss->instance.last_frame;
      findings.push_back(
          {Kind::Movement, frame,
           fmt::format("the movement differs ({}): the recorded position is not on the tested path{}",
                       movement::row_of(group).words(), is_first ? "; " + found.first_miss->found : "")});
    }
  }
  for (const movement::Pace pace : all.differing_paces()) {
    for (const movement::Instance& instance : shown.paces[raw(pace)].first_timed) {
      findings.push_back({Kind::Movement, instance.last_frame,
                          fmt::format("the {} differs; this is one of the places where it was timed",
                                      movement::kPaceNames[raw(pace)])});
    }
  }
}

void add_ground(const capture_check::GroundFindings& found, InputCheck& check) {
  for (const capture_check::GroundMiss& miss : found.misses)
    check.findings.push_back(
        {Kind::Movement, miss.frame, "the player is not on the ground: " + miss.words()});
  if (found.differ > found.misses.size()) {
    check.asides.push_back(
        {fmt::format("the timeline has only the first {} positions that are off the ground",
                     found.misses.size()),
         Emphasis::Warning});
  }
}

void add_audit(const checks::Outcome& outcome, const InputFile& input, InputCheck& check) {
  const auto& audit = std::get<audit::Audit>(outcome.details);
  TextLine aside{"audit: " + summary_without_name(outcome, input),
                 outcome.first ? Emphasis::Bad : Emphasis::Faint};
  bool is_cut_short = false;
  for (const auto& [status, kind] :
       {std::pair(audit::RuleStatus::Fails, Kind::Audit), std::pair(audit::RuleStatus::Warns, Kind::Habit)}) {
    for (const audit::RuleResult& row : audit.rows(status)) {
      is_cut_short = is_cut_short || row.tally->exceptions > sender::RuleTally::kMostFrames;
      for (const std::uint32_t frame : row.tally->frames) {
        check.findings.push_back(
            {kind, frame,
             fmt::format("audit{}: the {} breaks {}{}", kind == Kind::Habit ? " warning" : "",
                         name_of(row.side), row.rule->name,
                         frame == row.tally->first->frame ? ": " + row.tally->first->fault : "")});
      }
    }
  }
  if (is_cut_short)
    aside.text +=
        fmt::format(" (the timeline has the first {} for each rule)", sender::RuleTally::kMostFrames);
  check.asides.push_back(std::move(aside));
}

struct LinePlace {
  Tick tick = 0;
  ObjectId object{};
};

std::map<std::uint32_t, LinePlace> places_of_lines(const Scenario& scenario) {
  std::map<std::uint32_t, LinePlace> places;
  Tick now = 0;
  for (const Step& step : scenario.steps) {
    if (std::holds_alternative<Comment>(step.statement)) continue;
    LinePlace& place = places[step.line];
    if (const Input* input = std::get_if<Input>(&step.statement)) {
      if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) now += tick->count;
      if (input->object != ObjectId::None) place.object = input->object;
    }
    place.tick = now;
  }
  return places;
}

}  // namespace

InputCheck check_shown_capture(const CheckRequest& request, const std::optional<std::string>& shown) {
  const auto findings_of = [](const checks::CheckRun& run) -> const capture_check::Findings& {
    return std::get<capture_check::CaptureCheck>(run.outcomes.front().details).total;
  };
  const checks::CheckRun whole = run_check(request, request.settings);
  InputCheck check = verdict_of(whole, request);
  const capture_check::Findings& all = findings_of(whole);
  checks::Settings of_visit = request.settings;
  of_visit.client = shown;
  std::optional<checks::CheckRun> part;
  if (all.visits > 1 && shown) {
    part = run_check(request, of_visit);
    check.asides.push_back(
        {fmt::format("that verdict is for {} visits; only visit {} is shown", all.visits, *shown),
         Emphasis::Warning});
  }
  const capture_check::Findings& own = part ? findings_of(*part) : all;
  add_keys(own, check.findings);
  add_movement(all.movement, own.movement, check.findings);
  add_ground(own.ground, check);
  of_visit.audit = true;
  add_audit(run_check(request, of_visit).outcomes.front(), request.input, check);
  return check;
}

InputCheck check_shown_text(const CheckRequest& request) {
  const checks::CheckRun run = run_check(request, request.settings);
  InputCheck check = verdict_of(run, request);
  const checks::Outcome& outcome = run.deciding();
  if (!outcome.first || outcome.failure) return check;
  if (const auto* report = std::get_if<expect::ExpectationReport>(&outcome.details)) {
    for (const expect::UnmetExpectation& unmet : report->unmet)
      check.findings.push_back(
          {Kind::Line, unmet.line, fmt::format("'{}' does not hold: {}", unmet.text, unmet.found)});
  } else {
    if (std::holds_alternative<log_check::LogCheck>(outcome.details))
      check.first_line = outcome.first->expected.line;
    if (check.first_line != 0) check.findings.push_back({Kind::Line, check.first_line, outcome.first->words});
  }
  return check;
}

std::vector<Finding> placed_in_time(std::vector<Finding> findings, const Scenario& scenario,
                                    const CaptureFrames& frames) {
  const std::map<std::uint32_t, LinePlace> places = places_of_lines(scenario);
  for (Finding& finding : findings) {
    const auto after = places.upper_bound(finding.line);
    const auto [line, place] =
        after == places.begin() ? std::pair<const std::uint32_t, LinePlace>() : *std::prev(after);
    finding.tick = frames.empty() ? place.tick : frames.tick_of(finding.line);
    // Keys are the player's, whatever else came in that frame.
    if (frames.empty() || (line == finding.line && finding.kind != Kind::Keys)) finding.object = place.object;
    finding.words = fmt::format("{} {}: {}", frames.empty() ? "line" : "frame", finding.line, finding.words);
  }
  std::ranges::stable_sort(findings, {},
                           [](const Finding& each) { return std::tuple(each.tick, each.kind, each.line); });
  return findings;
}

}  // namespace acreplay::viewer::inline playback
