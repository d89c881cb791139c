#include "harness/checks/movement/group_findings.h"

#include <fmt/format.h>

#include <numeric>

#include "decoders/io/text.h"

namespace acreplay::movement {
namespace {

constexpr std::size_t kMostTimedKept = 40;

// The fields that a port prints somewhere, or says that it does. To lack any other is no fault.
FieldMask fields_to_count_on(const std::vector<std::shared_ptr<const Answer>>& answers) {
  FieldMask fields = 0;
  for (const std::shared_ptr<const Answer>& answer : answers) {
    if (answer && !answer->skip_reason && (answer->path.lines > 0 || answer->declares_state))
      fields |= answer->path.fields;
  }
  return fields;
}

std::optional<std::string> why_skipped(const Instance& instance, const Answer& answer, FieldMask counted_on) {
  const FieldMask lacking = paths::fields_needed_by(instance.retail) & (~counted_on | answer.disowned);
  if (answer.skip_reason || lacking == 0) return answer.skip_reason;
  return counted_on == 0 ? "the port does not write State lines"
                         : "the port's State lacks " + join_words(field_names(Function::State, lacking));
}

void judge_instance(const std::string& capture, const Instance& instance, const paths::Path& path,
                    MovementFindings& found) {
  GroupFindings& group = found.groups[raw(instance.group)];
  const paths::Fit fit = paths::fit_of(instance.retail, path);
  if (!fit.holds) {
    group.frames_off_path.push_back(instance.last_frame);
    if (!group.first_miss)
      group.first_miss = {capture, instance, paths::miss_in_words(instance.retail, path),
                          paths::nearest_pose(instance.retail, path)};
    return;
  }
  ++group.on_path;
  if (!fit.pace) return;
  PaceFindings& pace = found.paces[raw(*row_of(instance.group).pace)];
  pace.paces.push_back(*fit.pace);
  if (pace.first_timed.size() < kMostTimedKept) pace.first_timed.push_back(instance);
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

MovementFindings judge_instances(const std::string& capture, const std::vector<Instance>& instances,
                                 PathFinder& finder) {
  MovementFindings found;
  std::vector<std::shared_ptr<const Answer>> answers;
  for (const Instance& instance : instances) {
    answers.push_back(instance.set_aside ? nullptr : finder.ask(instance.question));
    if (answers.back() && answers.back()->failure) return {.port_failure = answers.back()->failure};
  }
  const FieldMask counted_on = fields_to_count_on(answers);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const Instance& instance = instances[i];
    auto& set_aside = found.groups[raw(instance.group)].set_aside;
    if (instance.set_aside) {
      ++set_aside[raw(*instance.set_aside)];
    } else if (const std::optional<std::string> reason = why_skipped(instance, *answers[i], counted_on)) {
      ++set_aside[raw(WhyNotJudged::Skipped)];
      found.skip_reasons.insert(*reason);
    } else {
      judge_instance(capture, instance, answers[i]->path, found);
    }
  }
  return found;
}

std::string Miss::reproduction() const {
  PathExpectation untimed = instance.retail;
  untimed.seconds.reset();
  return scenario_lines(instance.question) + line_of(untimed) + '\n';
}

std::string PaceFindings::reproduction() const { return pace_scenario(first_timed); }

std::string pace_scenario(std::span<const Instance> timed) {
  std::vector<KeysQuestion> questions;
  std::string expectations;
  for (const Instance& instance : timed) {
    const auto& question = std::get<KeysQuestion>(instance.question);
    const auto place = static_cast<std::uint32_t>(std::ranges::find(questions, question) - questions.begin());
    if (place == questions.size()) questions.push_back(question);
    PathExpectation own = instance.retail;
    own.object = ObjectId{raw(kMover) + place};
    expectations +=
        fmt::format("{}  # Frames {} and {}.\n", line_of(own), instance.first_frame, instance.last_frame);
  }
  return side_by_side_lines(questions) + "\n# A capture's times jitter, so only their median counts.\n" +
         expectations + "expect pace\n";
}

bool GroupFindings::is_shown() const {
  return std::accumulate(set_aside.begin(), set_aside.end(), instances()) > 0;
}

Verdict MovementFindings::verdict_of(Group group) const {
  const GroupFindings& found = groups[raw(group)];
  // A wall spoils an arc without showing it, as it would in a straight run.
  const std::uint64_t fewest = group == Group::ArcLeft || group == Group::ArcRight ? 10 : 5;
  if (found.differs_in_one_capture || (found.instances() >= fewest && 3 * found.on_path <= found.instances()))
    return Verdict::Diverged;
  return found.on_path > 0 && 2 * found.on_path >= found.instances() ? Verdict::Match : Verdict::Inconclusive;
}

Verdict MovementFindings::verdict_of(Pace pace) const {
  const PaceFindings& found = paces[raw(pace)];
  if (found.paces.size() < paths::kFewestPaces) return Verdict::Inconclusive;
  return !found.differs_in_one_capture && paths::is_right_pace(paths::median_of(found.paces))
             ? Verdict::Match
             : Verdict::Diverged;
}

std::vector<Group> MovementFindings::differing_groups() const {
  std::vector<Group> differing;
  for (const GroupRow& row : kGroupRows) {
    if (verdict_of(row.group) == Verdict::Diverged) differing.push_back(row.group);
  }
  return differing;
}

std::vector<Pace> MovementFindings::differing_paces() const {
  std::vector<Pace> differing;
  for (const Pace pace : {Pace::Turning, Pace::Running}) {
    if (verdict_of(pace) == Verdict::Diverged) differing.push_back(pace);
  }
  return differing;
}

std::string MovementFindings::reproduction() const {
  if (const std::vector<Group> differing = differing_groups(); !differing.empty())
    return groups[raw(differing.front())].first_miss->reproduction();
  const std::vector<Pace> differing = differing_paces();
  return differing.empty() ? "" : paces[raw(differing.front())].reproduction();
}

void MovementFindings::close_capture() {
  for (const Group group : differing_groups()) groups[raw(group)].differs_in_one_capture = true;
  for (const Pace pace : differing_paces()) paces[raw(pace)].differs_in_one_capture = true;
}

MovementFindings& MovementFindings::operator+=(const MovementFindings& other) {
  for (std::size_t i = 0; i < kGroupCount; ++i) {
    GroupFindings& own = groups[i];
    const GroupFindings& more = other.groups[i];
    own.on_path += more.on_path;
    append(own.frames_off_path, more.frames_off_path);
    if (!own.first_miss || (more.differs_in_one_capture && !own.differs_in_one_capture))
      own.first_miss = more.first_miss;
    std::ranges::transform(own.set_aside, more.set_aside, own.set_aside.begin(), std::plus());
    own.differs_in_one_capture |= more.differs_in_one_capture;
  }
  for (std::size_t i = 0; i < paces.size(); ++i) {
    PaceFindings& own = paces[i];
    const PaceFindings& more = other.paces[i];
    append(own.paces, more.paces);
    if (more.differs_in_one_capture && !own.differs_in_one_capture) own.first_timed.clear();
    if (own.first_timed.size() < kMostTimedKept && !own.differs_in_one_capture)
      append(own.first_timed, more.first_timed);
    own.differs_in_one_capture |= more.differs_in_one_capture;
  }
  skip_reasons.insert(other.skip_reasons.begin(), other.skip_reasons.end());
  if (!port_failure) port_failure = other.port_failure;
  return *this;
}

}  // namespace acreplay::movement
