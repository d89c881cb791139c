#include "harness/checks/movement/question.h"

#include <fmt/format.h>

#include "core/motion_interp.h"
#include "decoders/scenario/scenario_writer.h"

namespace acreplay::movement {
namespace {

constexpr const char* kOpening = "standin measured\n";

std::string verb_line(Verb verb, ObjectId object = kMover) {
  return input_text({object, std::move(verb)}, Numbering::Of2013) + '\n';
}

std::string spawn_and_press(const KeysQuestion& asked, ObjectId object) {
  std::string lines = verb_line(verb::Spawn{.table = kHumanTable,
                                            .kind = ObjectKind::Player,
                                            .run_rate = asked.run_rate,
                                            .scale = asked.scale},
                                object) +
                      verb_line(verb::HoldRun{true}, object);
  if (asked.runs) lines += verb_line(verb::DoMotion{{Motion::WalkForward}}, object);
  if (asked.turn_key != Motion::None) lines += verb_line(verb::DoMotion{{asked.turn_key}}, object);
  return lines;
}

std::string let_settle() {
  return "\n# After a second every link has played. The path begins here.\n" +
         verb_line(verb::Tick{30, 0.0337});
}

std::string change_forward_key(bool is_down) {
  const verb::RawCommand key{Motion::WalkForward};
  return is_down ? verb_line(verb::StopMotion{key}) : verb_line(verb::DoMotion{key});
}

std::string samples(int count) { return fmt::format("sample {}\n", count); }

std::string lines_of(const KeysQuestion& asked) {
  std::string lines = spawn_and_press(asked, kMover) + let_settle() + verb_line(verb::Probe{});
  if (asked.changes >= 1) lines += change_forward_key(asked.runs);
  if (asked.changes == 2) {
    lines += "\n# The key changes back inside the link. At which moment makes no difference to the path.\n" +
             verb_line(verb::Tick{1, 0.04}) + change_forward_key(!asked.runs);
  }
  return lines + samples(400);
}

std::string lines_of(const TurnToQuestion& asked) {
  constexpr ObjectId kTarget{0x70000001};
  const std::string lines =
      verb_line(verb::Spawn{.table = kHumanTable, .kind = asked.kind, .heading = asked.heading}) +
      verb_line(verb::Probe{});
  verb::MoveToMessage turn{.params = {.flags = {asked.flags}}};
  if (!asked.has_target) {
    turn.params.desired_heading = asked.goal;
    return lines + verb_line(verb::TurnToHeading{turn}) + samples(500);
  }
  const auto rounded = [](double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; };
  const Vec3 there = level_rotation(asked.goal).rotate({0, 10, 0});
  return lines + fmt::format("\n# Its target lies at a heading of {}.\n", asked.goal) +
         verb_line(verb::Spawn{.kind = ObjectKind::Object, .pos = {rounded(there.x), rounded(there.y)}},
                   kTarget) +
         verb_line(verb::TurnToObject{turn, kTarget}) + samples(500);
}

std::string lines_of(const FlightQuestion& asked) {
  return "# These give it retail's take-off: the run rate is only so high that it caps nothing.\n" +
         verb_line(verb::Spawn{.table = kHumanTable,
                               .kind = ObjectKind::Player,
                               .run_rate = 100,
                               .jump_vz = asked.upward_speed}) +
         verb_line(verb::DoMotion{{Motion::WalkForward, asked.forward_speed / kWalkSpeed}}) +
         verb_line(verb::Probe{}) + verb_line(verb::Jump{.land_z = -100}) + samples(600);
}

}  // namespace

std::string scenario_lines(const Question& question) {
  return kOpening + std::visit([](const auto& asked) { return lines_of(asked); }, question);
}

std::string side_by_side_lines(std::span<const KeysQuestion> questions) {
  std::string lines = kOpening, probes;
  for (std::uint32_t i = 0; i < questions.size(); ++i) {
    lines += spawn_and_press(questions[i], ObjectId{raw(kMover) + i});
    probes += verb_line(verb::Probe{}, ObjectId{raw(kMover) + i});
  }
  return lines + let_settle() + probes + samples(400);
}

}  // namespace acreplay::movement
