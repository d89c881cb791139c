#include "harness/checks/movement/question.h"

#include <fmt/format.h>

#include "core/motion_interp.h"
#include "decoders/scenario/scenario_writer.h"

namespace acreplay::movement {
namespace {

class ScriptMaker {
 public:
  void add(Verb verb, ObjectId object = kMover) {
    script_.steps.emplace_back(Input{object, std::move(verb)});
  }
  void tick(std::uint32_t count, double dt) { add(verb::Tick{count, dt}, ObjectId::None); }
  void comment(std::string text) { script_.steps.emplace_back(std::move(text)); }

  void spawn_and_press(const KeysQuestion& asked, ObjectId object) {
    add(verb::Spawn{.table = kHumanTable,
                    .kind = ObjectKind::Player,
                    .run_rate = asked.run_rate,
                    .scale = asked.scale},
        object);
    add(verb::HoldRun{true}, object);
    if (asked.runs) add(verb::DoMotion{{Motion::WalkForward}}, object);
    if (asked.turn_key != Motion::None) add(verb::DoMotion{{asked.turn_key}}, object);
  }

  void let_settle() {
    comment("\n# After a second every link has played. The path begins here.");
    tick(30, 0.0337);
  }

  void change_forward_key(bool is_down) {
    const verb::RawCommand key{Motion::WalkForward};
    is_down ? add(verb::StopMotion{key}) : add(verb::DoMotion{key});
  }

  QuestionScript sample(std::uint32_t count) {
    script_.samples = count;
    return std::move(script_);
  }

 private:
  QuestionScript script_;
};

QuestionScript script_for(const KeysQuestion& asked) {
  ScriptMaker script;
  script.spawn_and_press(asked, kMover);
  script.let_settle();
  script.add(verb::Probe{});
  if (asked.changes >= 1) script.change_forward_key(asked.runs);
  if (asked.changes == 2) {
    script.comment(
        "\n# The key changes back inside the link. At which moment makes no difference to the path.");
    script.tick(1, 0.04);
    script.change_forward_key(!asked.runs);
  }
  return script.sample(400);
}

QuestionScript script_for(const TurnToQuestion& asked) {
  constexpr ObjectId kTarget{0x70000001};
  ScriptMaker script;
  script.add(verb::Spawn{.table = kHumanTable, .kind = asked.kind, .heading = asked.heading});
  script.add(verb::Probe{});
  verb::MoveToMessage turn{.params = {.flags = {asked.flags}}};
  if (!asked.has_target) {
    turn.params.desired_heading = asked.goal;
    script.add(verb::TurnToHeading{turn});
    return script.sample(500);
  }
  const auto rounded = [](double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; };
  const Vec3 there = level_rotation(asked.goal).rotate({0, 10, 0});
  script.comment(fmt::format("\n# Its target lies at a heading of {}.", asked.goal));
  script.add(verb::Spawn{.kind = ObjectKind::Object, .pos = {rounded(there.x), rounded(there.y)}}, kTarget);
  script.add(verb::TurnToObject{turn, kTarget});
  return script.sample(500);
}

QuestionScript script_for(const FlightQuestion& asked) {
  ScriptMaker script;
  script.comment("# These give it retail's take-off: the run rate is only so high that it caps nothing.");
  script.add(verb::Spawn{
      .table = kHumanTable, .kind = ObjectKind::Player, .run_rate = 100, .jump_vz = asked.upward_speed});
  script.add(verb::DoMotion{{Motion::WalkForward, asked.forward_speed / kWalkSpeed}});
  script.add(verb::Probe{});
  script.add(verb::Jump{.land_z = -100});
  return script.sample(600);
}

std::string lines_of(const QuestionScript& script) {
  std::string lines = "standin measured\n";
  for (const auto& step : script.steps) {
    const auto* input = std::get_if<Input>(&step);
    lines += (input != nullptr ? input_text(*input, Numbering::Of2013) : std::get<std::string>(step)) + '\n';
  }
  return lines + fmt::format("sample {}\n", script.samples);
}

}  // namespace

QuestionScript script_of(const Question& question) {
  return std::visit([](const auto& asked) { return script_for(asked); }, question);
}

std::string scenario_lines(const Question& question) { return lines_of(script_of(question)); }

std::string side_by_side_lines(std::span<const KeysQuestion> questions) {
  ScriptMaker script;
  for (std::uint32_t i = 0; i < questions.size(); ++i)
    script.spawn_and_press(questions[i], ObjectId{raw(kMover) + i});
  script.let_settle();
  for (std::uint32_t i = 0; i < questions.size(); ++i) script.add(verb::Probe{}, ObjectId{raw(kMover) + i});
  return lines_of(script.sample(400));
}

}  // namespace acreplay::movement
