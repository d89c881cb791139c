#include "harness/checks/log_in_capture/check_log_in_capture.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/log_in_capture/compare_by_object.h"
#include "harness/diff/notes.h"
#include "harness/diff/scope.h"
#include "harness/diff/tolerance.h"
#include "harness/port/port_output.h"
#include "harness/sources/capture/replay_clock.h"
#include "harness/sources/source.h"

namespace acreplay::log_in_capture {
namespace {

// One way of replaying the capture, and how the log fits it.
struct Attempt {
  Scenario scenario;
  from_capture::Conversion conversion;
  GroupedReplay replay;
  ByObject fit;
  std::string reading;  // How the log's commands were read, unless just as they stand.

  bool fits_better_than(const Attempt& other) const { return fit.cost < other.fit.cost; }
};

Numbering other_than(Numbering numbering) {
  return numbering == Numbering::Late ? Numbering::Of2013 : Numbering::Late;
}
std::string_view numbering_in_words(Numbering numbering) {
  return numbering == Numbering::Late ? "late" : "2013";
}

// The same command in the other numbering, if it has one.
Motion renamed(Motion motion, Numbering from) {
  return find_motion(motion_name(motion, from), other_than(from)).value_or(motion);
}

bool has_shifted_command(const Trace& log) {
  for (Trace::ShapeId shape = 0; shape < log.shapes().size(); ++shape) {
    const auto bits = log.field_bits(shape);
    for (std::size_t field = 0; field < bits.size(); ++field) {
      const Motion motion{bits[field]};
      if (is_motion_field(log.shapes()[shape].function, field) &&
          motion_name(motion, Numbering::Of2013) != motion_name(motion, Numbering::Late)) {
        return true;
      }
    }
  }
  return false;
}

void rename_commands(Trace& trace, Numbering from) {
  Trace result = trace;
  result.clear_calls();
  for (std::size_t index = 0; index < trace.size(); ++index) {
    LoggedCall call = trace[index];
    for (const std::size_t field : fields_in(call.present & catalogue_fields(call.function))) {
      if (is_motion_field(call.function, field))
        call.set(field, FieldValue::of(renamed(Motion{call.values[field].bits}, from)));
    }
    result.push_back(call);
  }
  trace = std::move(result);
}

class LogFinder {
 public:
  LogFinder(const Trace& log, const InputFile& capture, const sources::SourceOptions& source,
            CompareOptions options, Engine* port, std::int64_t steps)
      : log_(log),
        source_(source),
        options_(std::move(options)),
        port_(port),
        steps_(steps),
        chosen_(
            wire::choose_visit(capture, source.client, {.warn = source.warn, .progress = source.progress})) {}

  const wire::ChosenVisit& chosen() const { return chosen_; }
  const CompareOptions& options() const { return options_; }

  // A client looks up the server's indices in its own table, whichever numbering the server has.
  Attempt best_attempt() {
    Attempt best = replay(sources::conversion_options(source_));
    if (best.fit.cost == 0 || !has_shifted_command(log_)) return best;
    const Numbering of_server = best.conversion.numbering, of_client = other_than(of_server);

    Attempt by_name = best;
    rename_commands(by_name.replay.replay.trace, of_server);
    by_name.fit = compare_by_object(log_, by_name.replay, chosen_.visit.player, options_, steps_);
    by_name.reading =
        fmt::format("the log has the {} numbering and the capture the {} one; commands are matched by name",
                    numbering_in_words(of_client), numbering_in_words(of_server));
    by_name.conversion.numbering = of_client;

    from_capture::ConversionOptions as_client = sources::conversion_options(source_);
    as_client.numbering = of_client;
    as_client.warn = ignore_warning;
    Attempt by_index = replay(as_client);
    by_index.reading =
        fmt::format("a client of the {} numbering played on a server of the {} one; the replay does the same",
                    numbering_in_words(of_client), numbering_in_words(of_server));
    if (by_index.fits_better_than(best)) best = std::move(by_index);
    return std::move(by_name.fits_better_than(best) ? by_name : best);
  }

 private:
  Attempt replay(const from_capture::ConversionOptions& conversion) {
    Attempt attempt;
    attempt.scenario.source = {chosen_.capture.name, SourceUnit::Frame};
    attempt.conversion = from_capture::convert_visit(chosen_, conversion, attempt.scenario);
    attempt.replay = replay_in_call_groups(attempt.scenario, attempt.conversion, source_.data, port_);
    options_ = options_for(attempt.replay.replay, options_);
    attempt.fit = compare_by_object(log_, attempt.replay, chosen_.visit.player, options_, steps_);
    return attempt;
  }

  const Trace& log_;
  const sources::SourceOptions& source_;
  CompareOptions options_;
  Engine* port_;
  std::int64_t steps_;
  wire::ChosenVisit chosen_;
};

class FitSummary {
 public:
  FitSummary(const Trace& log, const Attempt& attempt, const CompareOptions& options, LogInCapture& result)
      : log_(log),
        attempt_(attempt),
        fit_(attempt.fit),
        replay_(attempt.replay.replay),
        options_(options),
        result_(result),
        comparison_(result.comparison) {}

  void write() {
    comparison_.expected = summary_of(log_, options_);
    comparison_.expected.is_debugger_log = !log_.is_whole_run();
    comparison_.expected.is_window = options_.extent != Extent::Whole;
    comparison_.actual = summary_of(replay_.trace, options_);
    comparison_.matched = fit_.matched;
    comparison_.rules = fit_.rules;
    result_.has_guids = fit_.by_guid;
    result_.objects = fit_.objects;
    result_.port_failure = replay_.failure;
    result_.unsupported = replay_.unsupported;
    result_.explanation.numbering = attempt_.conversion.numbering;
    if (replay_.failure) {
      comparison_.verdict = Verdict::Diverged;
      return;
    }
    if (fit_.span) result_.place = place();
    for (const Mismatch& mismatch : fit_.mismatches)
      mismatch.cannot_tell ? count_cannot_tell(mismatch) : count_real(mismatch);
    comparison_.compared = fit_.matched + comparison_.after.changed + comparison_.after.missing;
    decide();
    write_notes();
  }

 private:
  const Step& step_of(std::uint32_t call) const {
    return attempt_.scenario.steps[attempt_.replay.group_at(call).step];
  }

  LogInCapture::Place place() const {
    const auto [first, last] = *fit_.span;
    const auto second = [this](std::uint32_t call) {
      return attempt_.replay.group_at(call).tick / double{from_capture::kTicksPerSecond};
    };
    const auto [low, high] = std::minmax(step_of(first).line, step_of(last).line);
    return {low, high, second(first), second(last), fit_.equal_places};
  }

  void count_cannot_tell(const Mismatch& mismatch) {
    CannotTellCount& row = result_.cannot_tell[raw(*mismatch.cannot_tell)];
    if (row.calls++ == 0) {
      row.first_line = log_.entries()[mismatch.near_logged].line;
      row.first_frame = step_of(mismatch.near_replayed).line;
    }
    if (!mismatch.follows_on) ++row.places;
    const bool floats = cannot_tell_of(log_.function(mismatch.near_logged), true).has_value();
    if (mismatch.kind != Move::Kind::OnlyInReplay && !floats &&
        mismatch.cannot_tell != CannotTellCall::ObjectOrder)
      ++unmatched_in_log_;
  }

  void count_real(const Mismatch& mismatch) {
    AfterDivergence& after = comparison_.after;
    switch (mismatch.kind) {
      case Move::Kind::OnlyInLog: ++after.missing; break;
      case Move::Kind::OnlyInReplay: ++after.extra; break;
      default: ++after.changed;
    }
    comparison_.edits = after.missing + after.extra + 2 * after.changed;
    if (!mismatch.follows_on) ++after.differences;
    if (!comparison_.first) return describe_first(mismatch);
    if (after.differences == 1 && mismatch.kind != Move::Kind::Change) ++comparison_.first->run;
  }

  void describe_first(const Mismatch& mismatch) {
    using Kind = Divergence::Kind;
    const auto placed = [](const Trace& trace, std::optional<std::uint32_t> index) {
      return index ? std::optional(PlacedCall{*index, trace[*index]}) : std::nullopt;
    };
    comparison_.first = Divergence{.kind = mismatch.kind == Move::Kind::Change      ? Kind::Changed
                                           : mismatch.kind == Move::Kind::OnlyInLog ? Kind::Missing
                                                                                    : Kind::Extra,
                                   .expected = placed(log_, mismatch.logged),
                                   .actual = placed(replay_.trace, mismatch.replayed),
                                   .fields = mismatch.fields,
                                   .agreed = mismatch.agreed,
                                   .last_agreed = placed(replay_.trace, mismatch.last_agreed)};
    comparison_.after.back_in_step = placed(log_, mismatch.back_in_step);
    const Step& step = step_of(mismatch.near_replayed);
    if (const auto* input = std::get_if<Input>(&step.statement)) {
      result_.explanation.inputs = {{printable(attempt_.scenario.source.place_of(step.line)),
                                     input_text(*input, attempt_.scenario.header.numbering), step.line}};
    }
  }

  void decide() {
    const bool mostly_fits =
        fit_.matched > unmatched_in_log_ + comparison_.after.changed + comparison_.after.missing;
    std::string& why = comparison_.why_inconclusive;
    if (const auto skipped = replay_.skip_reason()) {
      why = *skipped;
      comparison_.is_skipped = true;
    } else if (comparison_.first) {
      comparison_.verdict = Verdict::Diverged;
      result_.explanation.hint = hint(mostly_fits);
    } else if (mostly_fits) {
      comparison_.verdict = Verdict::Match;
    } else if (fit_.selected == 0) {
      why =
          "the log has no call that can be compared; check --only, --ignore and --object, and see 'acreplay "
          "inspect'";
    } else if (fit_.of_unknown_objects == fit_.selected) {
      why =
          "the capture's replay makes no such call in any of the log's objects; give the capture that was "
          "made with the log";
    } else {
      why = "too little of the log is found in the capture; give the capture that was made with the log";
    }
  }

  std::string hint(bool mostly_fits) const {
    if (!mostly_fits) return "most of the log fits nowhere: was it recorded together with this capture?";
    if (options_.stand_in_data && comparison_.first->kind != Divergence::Kind::Changed) {
      return "the stand-in data accepts every command, and a real table may not: give --data "
             "client_portal.dat";
    }
    return {};
  }

  void write_notes() {
    const auto note = [this](Note::Kind kind, std::string reason, std::size_t calls = 0) {
      comparison_.notes.push_back({kind, std::move(reason), calls, "call"});
    };
    const auto logged_calls = [this](auto is_meant) {
      return static_cast<std::size_t>(std::ranges::count_if(
          log_.entries(), [&](const Trace::Entry& entry) { return is_meant(log_.shapes()[entry.shape]); }));
    };
    const auto note_fields = [&](Note::Kind kind, const FieldSet& fields, const std::string& reason) {
      const std::size_t calls = logged_calls(
          [&](const Trace::Shape& shape) { return (shape.fields & fields.of(shape.function)) != 0; });
      if (calls > 0) note(kind, reason, calls);
    };
    using enum Note::Kind;
    add_notes_on_reading(log_, comparison_.notes);
    note(LeftOut, "ticks, hit counters, and the order of different objects");
    if (options_.stand_in_data && log_.may_be_of_the_game()) {
      note_fields(
          LeftOut, data_dependent_fields(),
          "num_anims, and an animation's id, frames and rate: the motion data is a stand-in; give --data");
    }
    note_fields(LeftOut, options_.ignored.fields, "the fields named by --ignore");
    note_fields(Skipped, options_.unsupported.fields, "fields that the port says it lacks");
    note_fields(LeftOut, port::fields_never_printed(replay_), "fields that the port never shows");
    if (fit_.of_unknown_objects > 0)
      note(LeftOut, "objects that do nothing in the capture", fit_.of_unknown_objects);
    if (fit_.past_budget > 0)
      note(Unchecked, "what lies past the search's budget; split the log", fit_.past_budget);
    std::size_t unselected = log_.size() - fit_.selected;
    const auto note_functions = [&](Note::Kind kind, FunctionSet functions, const std::string& reason) {
      const std::size_t calls =
          logged_calls([&](const Trace::Shape& shape) { return functions.has(shape.function); });
      if (!functions.empty()) note(kind, reason + join_words(functions.names()), calls);
      unselected -= std::min(unselected, calls);
    };
    note_functions(LeftOut, fit_.without_guids, "logged without a guid: ");
    note_functions(Skipped, fit_.traced.functions & options_.unsupported.functions,
                   "the port does not trace ");
    if (unselected > 0) note(LeftOut, "what filters, rules or --traced leave out", unselected);
    for (std::uint8_t cannot_tell = 0; cannot_tell < kCannotTellCallCount; ++cannot_tell) {
      if (const std::size_t calls = result_.cannot_tell[cannot_tell].calls)
        note(CannotTell, std::string(describe(CannotTellCall{cannot_tell})), calls);
    }
    comparison_.is_skipped |= fit_.selected == 0 && find_note(comparison_.notes, Skipped) != nullptr;
    if (fit_.traced.by == TracedBy::Guess)
      note(Assumed, "the log traced only the functions that occur in it; --traced names them");
    if (!attempt_.reading.empty()) note(Assumed, attempt_.reading);
  }

  const Trace& log_;
  const Attempt& attempt_;
  const ByObject& fit_;
  const Replay& replay_;
  const CompareOptions& options_;
  LogInCapture& result_;
  Comparison& comparison_;
  std::size_t unmatched_in_log_ = 0;  // Calls that it cannot tell, and that are not merely early or late.
};

}  // namespace

LogInCapture check_log_in_capture(const Trace& log, const InputFile& capture,
                                  const sources::SourceOptions& source, CompareOptions options, Engine* port,
                                  std::int64_t steps) {
  LogFinder finder(log, capture, source, std::move(options), port, steps);
  const Attempt attempt = finder.best_attempt();
  LogInCapture result{.capture = finder.chosen().capture.name, .player = finder.chosen().visit.player};
  from_capture::report_assumptions(attempt.conversion, result.capture, source.warn);
  for (const std::string& warning : attempt.replay.replay.warnings) source.warn(warning);
  FitSummary(log, attempt, finder.options(), result).write();
  return result;
}

}  // namespace acreplay::log_in_capture
