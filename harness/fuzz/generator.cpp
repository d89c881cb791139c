#include "harness/fuzz/generator.h"

#include <array>

#include "decoders/io/input_error.h"
#include "decoders/scenario/verbs.h"
#include "harness/fuzz/dice.h"

namespace acreplay::fuzzing {
namespace {

struct Actor {
  ObjectId id{};
  const Vocabulary* words = nullptr;
  Motion style{};  // As last asked for.
  std::uint16_t stamp = 0;
  std::vector<Motion> used;  // To stop, or to go back to.
};

// Draws are made in separate statements or in braces, whose order the language fixes.
class ScenarioDraft {
 public:
  ScenarioDraft(Dice dice, const std::vector<Vocabulary>& vocabularies,
                const std::set<std::string, std::less<>>& left_out)
      : dice_(dice), vocabularies_(vocabularies), left_out_(left_out) {}

  Scenario write() {
    if (dice_.one_in(8) && !left_out_.contains("numbering")) scenario_.header.numbering = Numbering::Late;
    spawn(!dice_.one_in(3));
    for (std::uint32_t others = dice_.below(3); others > 0; --others) spawn(false);
    // Each scenario keeps to a few themes: faults hide in long runs of related verbs, which an even mix
    // seldom makes.
    std::vector<Theme> themes;
    for (std::uint32_t count = 1 + dice_.below(3); count > 0; --count) themes.push_back(dice_.pick(kThemes));
    for (std::uint32_t moves = 6 + dice_.below(18); moves > 0; --moves) {
      Actor& actor = actors_[dice_.one_in(3) ? dice_.below(actors_.size()) : 0];
      const ObjectId id = actor.id;
      (this->*dice_.pick(themes))(actor);
      if (!dice_.one_in(3)) let_time_pass();
      if (dice_.one_in(2)) add(id, dice_.one_in(4) ? Verb(verb::ProbeInterp{moves}) : verb::Probe{});
    }
    let_time_pass();
    for (const Actor& actor : actors_) add(actor.id, verb::Probe{});
    return scenario_;
  }

 private:
  using Theme = void (ScenarioDraft::*)(Actor&);

  void add(ObjectId id, Verb verb) {
    if (left_out_.contains(verb_name(verb))) return;
    scenario_.step({Input{id, std::move(verb)}, static_cast<std::uint32_t>(scenario_.steps.size() + 1)});
  }

  // Keys that only a port with the position managers can honour.
  bool has_positions() const { return !left_out_.contains("update_position"); }

  Vec3 position() { return {dice_.between(-12, 12), dice_.between(-12, 12), 0}; }
  float heading() { return dice_.float_between(0, 359); }
  ObjectId target() { return dice_.one_in(10) ? ObjectId{0x7FFFFFFF} : dice_.pick(actors_).id; }

  float speed() {
    if (dice_.one_in(2)) return 1;
    if (dice_.one_in(10)) return dice_.pick({0.0F, 0.003F});
    const float size = dice_.float_between(0.3, 3);
    return dice_.one_in(5) ? -size : size;
  }

  Motion among(const std::vector<Motion>& motions, Motion otherwise) {
    return motions.empty() ? otherwise : dice_.pick(motions);
  }
  const Vocabulary::Style& words_of(const Actor& actor) {
    const Vocabulary::Style* own = find_in(actor.words->styles, actor.style);
    return own && !dice_.one_in(10) ? *own : actor.words->styles.at(dice_.pick(actor.words->styles).first);
  }
  Motion action(const Actor& actor) { return among(words_of(actor).actions, Motion::Wave); }
  Motion style(Actor& actor) { return actor.style = dice_.pick(actor.words->styles).first; }
  Motion substate(const Actor& actor) {
    if (actor.words->walks && dice_.one_in(2))
      return dice_.pick({Motion::Ready, Motion::WalkForward, Motion::RunForward});
    return among(words_of(actor).substates, Motion::Ready);
  }

  Motion any_motion(Actor& actor) {
    switch (dice_.below(7)) {
      case 0: return style(actor);
      case 1: return among(actor.words->modifiers, Motion::TurnRight);
      case 2: return action(actor);
      case 3: return among(actor.used, Motion::Ready);
      default: return substate(actor);
    }
  }

  void spawn(bool player) {
    const Vocabulary& words =
        vocabularies_[player || dice_.one_in(2) ? 0 : dice_.below(vocabularies_.size())];
    const ObjectId id{0x50000001 + static_cast<std::uint32_t>(actors_.size())};
    actors_.push_back({.id = id, .words = &words});
    bring_in(actors_.back(), player        ? ObjectKind::Player
                             : words.walks ? ObjectKind::Creature
                                           : ObjectKind::Object);
  }

  void bring_in(Actor& actor, ObjectKind kind) {
    actor.style = actor.words->default_style;
    verb::Spawn traits{.table = actor.words->table, .kind = kind, .pos = position(), .heading = heading()};
    if (kind == ObjectKind::Player) {
      traits.run_rate = dice_.float_between(0.8, 3.5);
      traits.jump_vz = dice_.float_between(3, 7);
    }
    if (dice_.one_in(4)) traits.scale = dice_.float_between(0.5, 2);
    traits.placed = !dice_.one_in(8) || left_out_.contains("enter_world");
    add(actor.id, traits);
    if (traits.placed) return;
    // A creature often comes into view while it is on its way somewhere.
    dice_.one_in(2) ? send_state(actor) : send_move_to(actor);
    add(actor.id, verb::EnterWorld{});
  }

  // Never 1/30 s, at which the timers of move-to and sticking fall exactly on a tick.
  void let_time_pass() {
    const bool lags = dice_.one_in(12);
    const std::uint32_t count = 1 + dice_.below(lags ? 3 : dice_.pick({3U, 12U, 40U, 90U}));
    add(ObjectId::None,
        verb::Tick{count, lags ? dice_.between(0.15, 2.1, 1000) : dice_.between(0.0336, 0.06, 10000)});
  }

  void press_key(Actor& actor) {
    using enum Motion;
    if (dice_.one_in(6)) return add(actor.id, verb::HoldRun{dice_.one_in(2)});
    if (dice_.one_in(15)) return add(actor.id, verb::StopCompletely{});
    const bool releases = dice_.one_in(3) && !actor.used.empty();
    verb::RawCommand key;
    key.motion = releases          ? dice_.pick(actor.used)
                 : dice_.one_in(3) ? any_motion(actor)
                                   : dice_.pick({WalkForward, WalkForward, WalkBackwards, TurnLeft, TurnRight,
                                                 SideStepLeft, SideStepRight});
    if (dice_.one_in(3)) key.speed = speed();
    if (dice_.one_in(6)) key.hold_key = dice_.pick({HoldKey::None, HoldKey::Run});
    key.set_hold_key = !dice_.one_in(8);
    actor.used.push_back(key.motion);
    add(actor.id, releases ? Verb(verb::StopMotion{key}) : verb::DoMotion{key});
  }

  void command_directly(Actor& actor) {
    const verb::InterpretedCommand command{any_motion(actor), speed()};
    actor.used.push_back(command.motion);
    add(actor.id, dice_.one_in(4) ? Verb(verb::StopInterpreted{command}) : verb::DoInterpreted{command});
  }

  verb::UpdateMotion state_message(Actor& actor) {
    verb::UpdateMotion message{.movement = {.style = dice_.one_in(4) ? style(actor) : actor.style}};
    if (!dice_.one_in(4))
      message.movement.forward = {dice_.one_in(12) ? action(actor) : substate(actor), speed()};
    if (dice_.one_in(5)) message.movement.sidestep = {Motion::SideStepRight, speed()};
    if (dice_.one_in(4)) message.movement.turn = {Motion::TurnRight, speed()};
    for (std::uint32_t count = dice_.one_in(3) ? 1 + dice_.below(3) : 0; count > 0; --count) {
      actor.stamp =
          static_cast<std::uint16_t>((actor.stamp + dice_.pick({1, 1, 1, 1, 0, 0x7FFF, 0x3000})) & 0x7FFF);
      message.actions.push_back({action(actor), actor.stamp, speed(), dice_.one_in(6)});
    }
    message.autonomous = dice_.one_in(6);
    message.long_jump = dice_.one_in(20);
    if (dice_.one_in(12) && has_positions()) message.stick_to = target();
    return message;
  }

  void send_state(Actor& actor) { add(actor.id, state_message(actor)); }

  void leave_ground(Actor& actor) {
    switch (dice_.below(6)) {
      case 0: return add(actor.id, verb::ChargeJump{});
      case 1:
        return add(actor.id,
                   verb::VectorUpdate{{dice_.between(-3, 3), dice_.between(-3, 3), dice_.between(-1, 6)},
                                      {0, 0, dice_.between(-1, 1)}});
      case 2: return press_key(actor);
      case 3: return send_state(actor);
      default: return add(actor.id, verb::Jump{dice_.float_between(0.1, 1.2)});
    }
  }

  void send_move_to(Actor& actor) {
    verb::MoveToMessage message{.style = actor.style};
    for (const MoveFlag flag :
         {MoveFlag::CanWalk, MoveFlag::CanRun, MoveFlag::CanCharge, MoveFlag::UseFinalHeading,
          MoveFlag::MoveAway, MoveFlag::MoveTowards, MoveFlag::UseSpheres, MoveFlag::StopCompletely}) {
      if (dice_.one_in(4)) message.params.flags.bits ^= raw(flag);
    }
    message.params.desired_heading = heading();
    if (dice_.one_in(3)) message.params.speed = dice_.float_between(0.5, 2);
    const bool sticky = dice_.one_in(5) && has_positions();
    if (dice_.one_in(5)) return add(actor.id, verb::TurnToHeading{message});
    if (dice_.one_in(5)) return add(actor.id, verb::TurnToObject{message, target(), heading(), sticky});

    message.params.distance_to_object = dice_.float_between(0.3, 6);
    if (message.params.flags.has(MoveFlag::MoveAway))
      message.params.min_distance = dice_.float_between(0.1, 12);
    if (dice_.one_in(5)) message.params.fail_distance = dice_.float_between(2, 10);
    if (dice_.one_in(2)) message.params.walk_run_threshold = dice_.float_between(1, 10);
    // ACE sends a run rate of 0 for a short approach.
    const verb::MoveToPosition move{message, position(), dice_.one_in(6) ? 0 : dice_.float_between(1, 3)};
    add(actor.id, dice_.one_in(2) ? Verb(move) : verb::MoveToObject{move, target(), sticky});
    if (!dice_.one_in(5)) return;
    let_time_pass();
    add(actor.id, verb::UpdateMotion{.movement = {.style = actor.style}});
  }

  // Reports that come late come together, and lie close together if the object has hardly moved.
  void send_stale_reports(Actor& actor) {
    const Vec3 there = position();
    for (std::uint32_t count = 2 + dice_.below(4); count > 0; --count) {
      const Vec3 nearby{dice_.between(-0.045, 0.045, 1000), dice_.between(-0.045, 0.045, 1000), 0};
      add(actor.id, verb::UpdatePosition{count > 1 ? there + nearby : there, heading()});
    }
    let_time_pass();
    add(actor.id, verb::Probe{});
  }

  void disturb(Actor& actor) {
    switch (dice_.below(12)) {
      case 0: return add(actor.id, verb::SetState{!dice_.one_in(4), dice_.one_in(3), dice_.one_in(8)});
      case 1: return add(actor.id, verb::SetRates{dice_.float_between(0.8, 3.5), dice_.float_between(3, 7)});
      case 2: return add(actor.id, verb::ReportPosition{position(), heading()});
      case 3: return add(actor.id, dice_.pick<Verb>({verb::LeaveWorld{}, verb::CancelLongJump{}}));
      case 4: return replace(actor);
      case 5: return send_state(actor);
      case 6:
      case 7: return send_stale_reports(actor);
      default:
        return add(actor.id, verb::UpdatePosition{position(), heading(), !dice_.one_in(8), dice_.one_in(6),
                                                  dice_.one_in(8), dice_.one_in(3)});
    }
  }

  void replace(Actor& actor) {
    if (left_out_.contains("despawn")) return;
    add(actor.id, verb::Despawn{});
    bring_in(actor, actor.words->walks ? ObjectKind::Creature : ObjectKind::Object);
  }

  void use_sequencer_or_wire(Actor& actor) {
    if (dice_.one_in(3)) return add(actor.id, verb::PlayAction{action(actor), speed()});
    if (dice_.one_in(2))
      return add(actor.id,
                 verb::SetCycle{dice_.one_in(3) ? style(actor) : Motion::None, substate(actor), speed()});
    verb::WireMotion wire{.header_style = wire_index(actor.style)};
    if (dice_.one_in(2)) wire.style = wire.header_style;
    if (dice_.one_in(2)) wire.forward = wire_index(substate(actor));
    if (dice_.one_in(2)) wire.forward_speed = speed();
    if (dice_.one_in(2)) wire.actions = {{wire_index(action(actor)), ++actor.stamp &= 0x7FFF}};
    add(actor.id, wire);
  }

  static constexpr std::array<Theme, 12> kThemes{
      &ScenarioDraft::press_key,    &ScenarioDraft::press_key,        &ScenarioDraft::press_key,
      &ScenarioDraft::send_state,   &ScenarioDraft::send_state,       &ScenarioDraft::send_state,
      &ScenarioDraft::send_move_to, &ScenarioDraft::send_move_to,     &ScenarioDraft::leave_ground,
      &ScenarioDraft::disturb,      &ScenarioDraft::command_directly, &ScenarioDraft::use_sequencer_or_wire};

  Dice dice_;
  const std::vector<Vocabulary>& vocabularies_;
  const std::set<std::string, std::less<>>& left_out_;
  std::vector<Actor> actors_;
  Scenario scenario_;
};

}  // namespace

ScenarioGenerator::ScenarioGenerator(const MotionLibrary& library) : vocabularies_(vocabularies_of(library)) {
  if (vocabularies_.empty())
    throw InputError("--data", "there is no motion table to make scenarios for", "give other data");
}

Scenario ScenarioGenerator::make(std::uint64_t seed, std::uint64_t index) const {
  Scenario scenario = ScenarioDraft(Dice(seed, index), vocabularies_, left_out_).write();
  scenario.source.name = "random scenario " + std::to_string(index + 1);
  return scenario;
}

}  // namespace acreplay::fuzzing
