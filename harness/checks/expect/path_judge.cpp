#include "harness/checks/expect/path_judge.h"

#include <fmt/format.h>

#include "decoders/io/text.h"

namespace acreplay::expect {

const paths::Path& PathJudge::path_before(std::size_t step, ObjectId object) {
  for (; last_step_ < step; ++last_step_) {
    if (std::holds_alternative<Input>(scenario_.steps[last_step_].statement)) paths_.clear();
  }
  if (!run_) run_.emplace(scenario_, replay_);
  if (!paths_.contains(object)) paths_[object] = run_->of(object, step);
  return paths_[object];
}

PathVerdict PathJudge::judge(const PathExpectation& expectation, std::size_t step) {
  if (expectation.kind == PathExpectation::Kind::Pace) return judge_pace(step);
  const paths::Path& path = path_before(step, expectation.object);
  if (path.probes < 2) {
    throw InputError(scenario_.source.place_of(scenario_.steps[step].line),
                     fmt::format("0x{:08X} has no path yet", raw(expectation.object)),
                     "probe it where the path begins, and then write 'sample 400'");
  }
  if (expectation.seconds) ++timed_lines_;
  if (replay_.skip_reason() || replay_.unsupported.functions.has(Function::State) ||
      (paths::fields_needed_by(expectation) & ~path.fields) != 0) {
    has_skipped_ = true;
    return {.is_skipped = true};
  }
  const paths::Fit fit = paths::fit_of(expectation, path);
  if (fit.pace) paces_.push_back(*fit.pace);
  return {.found = fit.holds ? "" : paths::miss_in_words(expectation, path)};
}

PathVerdict PathJudge::judge_pace(std::size_t step) const {
  if (timed_lines_ == 0) {
    throw InputError(scenario_.source.place_of(scenario_.steps[step].line),
                     "there is no time to take the pace from",
                     "give the 'expect passes' lines above it their seconds=");
  }
  if (has_skipped_) return {.is_skipped = true};
  if (paces_.empty()) return {.found = "it gets to none of the poses that have a time"};
  const double median = paths::median_of(paces_);
  return {.found = paths::is_right_pace(median) ? "" : fmt::format("it takes {:.2f} times as long", median)};
}

}  // namespace acreplay::expect
