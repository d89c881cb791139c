#include "harness/tools/capture_cases.h"

#include <fmt/format.h>

#include <set>

#include "decoders/motion/stand_in.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/checks/capture/findings.h"
#include "harness/checks/expect/expectations.h"
#include "harness/port/port_engine.h"
#include "harness/sources/source.h"

namespace acreplay::tools {
namespace {

constexpr std::size_t kCasesOfAGroup = 4, kMostEchoCases = 12, kMostJumpCases = 4;

capture_check::PlayerLog log_of(const wire::ChosenVisit& chosen, const Warn& warn) {
  struct Sink final : wire::MessageSink {
    Sink(const wire::ChosenVisit& chosen, const Warn& warn)
        : player(chosen.visit.player), malformed(chosen.capture.name, warn) {}
    void message(const wire::Message& message, const wire::Visit* visit) override {
      if (visit != nullptr) logger.see(message, player, malformed);
    }

    ObjectId player;
    wire::MalformedLog malformed;
    capture_check::PlayerLogger logger;
  } sink(chosen, warn);
  wire::read_messages(chosen.capture, {chosen.selection(), warn}, sink);
  return std::move(sink.logger).finish(chosen.visit);
}

std::string hyphenated(std::string_view words) {
  std::string name(words);
  std::ranges::replace(name, ' ', '-');
  return name;
}

// From the least movement to the greatest, so that each link is seen at several of its frames.
std::vector<movement::Instance> spread_over(std::vector<movement::Instance> instances) {
  const auto size = [](const movement::Instance& each) {
    return std::pair(std::abs(each.retail.y), std::abs(each.retail.turn));
  };
  std::ranges::stable_sort(instances, {}, size);
  instances.erase(std::ranges::unique(instances, {}, size).begin(), instances.end());
  if (instances.size() <= kCasesOfAGroup) return instances;
  std::vector<movement::Instance> chosen;
  for (std::size_t i = 1; i <= kCasesOfAGroup; ++i)
    chosen.push_back(instances[i * instances.size() / kCasesOfAGroup - 1]);
  return chosen;
}

std::string keys_in_a_sentence(const from_capture::AxisKeys& keys, Numbering numbering) {
  std::string words;
  for (const from_capture::AxisKey& key : keys) {
    if (key.active())
      words += (words.empty() ? "" : " and ") + std::string(motion_name(key.command, numbering));
  }
  return words.empty() ? "no key" : words;
}

bool holds_on_core(const std::string& lines) {
  const Scenario scenario = sources::parse_scenario("a case", lines);
  return expect::check_expectations(scenario, run_on_core(scenario), *port::make_engine(), {}).unmet.empty();
}

class CaseWriter {
 public:
  explicit CaseWriter(const capture_check::PlayerLog& log)
      : log_(log), pairing_(capture_check::pair_echoes(log)) {}

  CaptureCases write() && {
    write_movement();
    if (log_.visit.server != wire::ServerKind::Retail)
      made_.warnings.emplace_back(
          "the server is not known to be an official one, so no case is marked retail, and its echoes give "
          "none");
    for (const capture_check::Question& question : capture_check::questions_in(log_, pairing_).list) {
      if (question.cannot_tell || !is_self_contained(question)) continue;
      question.kind == capture_check::EvidenceKind::Echo ? write_echo(question) : write_jump(question);
    }
    return std::move(made_);
  }

 private:
  void add(std::string name, const std::string& story, const std::string& lines) {
    const bool is_retail = log_.visit.server == wire::ServerKind::Retail;
    while (!names_.insert(name).second) name += "-again";
    made_.cases.push_back(
        {name, fmt::format("{}{}\n{}", is_retail ? "# origin: retail\n" : "", story, lines)});
  }

  void write_movement() {
    const std::vector<movement::Instance> all = capture_check::movement_instances_in(log_, pairing_);
    movement::PathFinder core(nullptr, {});
    const movement::MovementFindings found = movement::judge_instances("", all, core);
    for (const movement::GroupRow& row : movement::kGroupRows) {
      std::vector<movement::Instance> clean;
      std::ranges::copy_if(all, std::back_inserter(clean), [&](const movement::Instance& each) {
        return each.group == row.group && !each.set_aside &&
               paths::fit_of(each.retail, core.ask(each.question)->path).holds;
      });
      if (found.verdict_of(row.group) == Verdict::Match) {
        for (const movement::Instance& instance : spread_over(clean)) write_instance(instance);
      } else if (found.groups[raw(row.group)].is_shown()) {
        made_.warnings.push_back(
            fmt::format("'{}' gives no case, since it does not match; 'acreplay check' says why", row.name));
      }
    }
    for (const movement::Pace pace : {movement::Pace::Turning, movement::Pace::Running}) {
      if (found.verdict_of(pace) != Verdict::Match) continue;
      add(hyphenated(movement::kPaceNames[raw(pace)]),
          fmt::format(
              "# The {}: how long retail took to get to each of these poses, by the capture's clock.\n",
              movement::kPaceNames[raw(pace)]),
          found.paces[raw(pace)].reproduction());
    }
  }

  void write_instance(movement::Instance instance) {
    const movement::GroupRow& row = row_of(instance.group);
    std::string story = fmt::format("# {}\n# Frames {} and {} of the capture.\n", row.story,
                                    instance.first_frame, instance.last_frame);
    if (row.plays_a_link) {
      const bool repeats =
          instance.group == movement::Group::Start || instance.group == movement::Group::Stop;
      story +=
          log_.visit.first_time_us != kMeasuredVisitStartUs
              ? "# The steps of the links were measured from another capture.\n"
          : repeats
              ? "# The steps of the link were measured from this same capture, so here they only repeat.\n"
              : "# The steps of the links were measured from this same capture's straight starts and "
                "stops.\n# What they come to here is a prediction.\n";
    }
    instance.retail.seconds.reset();
    const char* seen =
        instance.group == movement::Group::Flight
            ? "Retail's flight, in metres from its take-off."
            : "Where retail got to, in metres to its right and forward, and in degrees to the right.";
    add(fmt::format("{}-{}", hyphenated(row.name), instance.last_frame), story,
        fmt::format("{}\n# {}\n{}\n", movement::scenario_lines(instance.question), seen,
                    line_of(instance.retail)));
  }

  // The keys alone must lead to the answer, and mean the same to both clients.
  static bool is_self_contained(const capture_check::Question& question) {
    const auto is_plain = [](const from_capture::AxisKey& key) {
      return !key.is_pose() && wire_index(key.command) <= wire_index(Motion::SideStepLeft);
    };
    return question.sent.on_ground && !question.sent.long_jump &&
           question.sent.keys.style == Motion::NonCombat &&
           std::ranges::all_of(question.sent.keys.axes, is_plain) &&
           std::ranges::all_of(question.keys_before, is_plain);
  }

  static std::string verb_text(Verb verb) {
    return input_text({movement::kMover, std::move(verb)}, Numbering::Of2013) + '\n';
  }

  static std::string player_holding(const capture_check::Question& question,
                                    const from_capture::AxisKeys& keys, float jump_vz) {
    std::string lines = "standin plausible\n" + verb_text(verb::Spawn{.table = movement::kHumanTable,
                                                                      .kind = ObjectKind::Player,
                                                                      .run_rate = question.run_rate,
                                                                      .jump_vz = jump_vz,
                                                                      .heading = 30});
    if (question.sent.keys.run) lines += verb_text(verb::HoldRun{true});
    for (const from_capture::AxisKey& key : keys) {
      if (key.active()) lines += verb_text(from_capture::press(key));
    }
    return lines + "tick 15\n";
  }

  static std::string answer_text(const capture_check::Question& question) {
    return capture_check::expect_line_for(question.retail_answer(), movement::kMover, Numbering::Of2013);
  }

  // One for each change of keys that the player made, the first time that it did.
  void write_echo(const capture_check::Question& question) {
    const from_capture::Keys& keys = question.sent.keys;
    const std::string change =
        fmt::format("{} the run key, the player goes from {} to {}.", keys.run ? "With" : "Without",
                    keys_in_a_sentence(question.keys_before, log_.numbering),
                    keys_in_a_sentence(keys.axes, log_.numbering));
    if (log_.visit.server != wire::ServerKind::Retail || keys.axes == question.keys_before) return;
    // Play with the run key is so common that it would take every place.
    if ((keys.run && changes_.size() >= kMostEchoCases) || changes_.size() >= 2 * kMostEchoCases ||
        !changes_.insert(change).second)
      return;
    std::string lines = player_holding(question, question.keys_before, verb::Spawn().jump_vz);
    for (std::size_t axis = 0; axis < keys.axes.size(); ++axis) {
      if (question.keys_before[axis] != keys.axes[axis])
        lines += verb_text(from_capture::change_key(question.keys_before[axis], keys.axes[axis]));
    }
    add(fmt::format("echo-{}", question.frame),
        fmt::format("# {}\n# Frames {} and {} of the capture.\n", change, question.keys_frame,
                    question.frame),
        lines + "\n# What the server made of those keys.\n" + answer_text(question));
  }

  void write_jump(const capture_check::Question& question) {
    const std::string lines =
        player_holding(question, question.sent.keys.axes, question.jump.full_speed) +
        verb_text(verb::Jump{question.jump.extent}) +
        "\n# Retail's take-off, in its own axes. The upward speed is only given back: jump_vz was worked "
        "out from it.\n" +
        answer_text(question);
    // The run key sends no message, so it may have moved before the jump.
    if ((question.run_key_moved && !holds_on_core(lines)) || ++jumps_ > kMostJumpCases) return;
    add(fmt::format("jump-{}", question.frame),
        fmt::format(
            "# The player jumps while it holds {}, {} the run key.\n# Frames {} and {} of the capture.\n",
            keys_in_a_sentence(question.sent.keys.axes, log_.numbering),
            question.sent.keys.run ? "with" : "without", question.keys_frame, question.frame),
        lines);
  }

  const capture_check::PlayerLog& log_;
  capture_check::EchoPairing pairing_;
  CaptureCases made_;
  std::set<std::string> names_, changes_;
  std::size_t jumps_ = 0;
};

}  // namespace

CaptureCases cases_from(const wire::ChosenVisit& chosen, const Warn& warn) {
  const capture_check::PlayerLog log = log_of(chosen, warn);
  return CaseWriter(log).write();
}

}  // namespace acreplay::tools
