#include "reports/check/game_words.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay::check_report {
namespace {

struct Wording {
  std::string_view name, words;
};

// By the function's name without its class, unless it is here in full. {} is the call's motion.
constexpr auto kDeeds = std::to_array<Wording>({
    {"DoMotion", "be told to start {}"},
    {"StopMotion", "be told to stop {}"},
    {"DoInterpretedMotion", "start {}"},
    {"StopInterpretedMotion", "stop {}"},
    {"DoObjectMotion", "start {}"},
    {"StopObjectMotion", "stop {}"},
    {"StopSequenceMotion", "stop the animations of {}"},
    {"GetObjectSequence", "look up the animations of {}"},
    {"StopCompletely", "stop completely"},
    {"StopObjectCompletely", "stop all its animations"},
    {"MotionDone", "finish {}"},
    {"AnimationDone", "finish an animation"},
    {"PerformMovement", "pass a request to its motion table"},
    {"MotionTableManager::add_to_queue", "queue the animations of {}"},
    {"CMotionInterp::add_to_queue", "queue {}"},
    {"truncate_animation_list", "drop the animations that are queued after {}"},
    {"move_to_interpreted_state", "take the server's movement"},
    {"apply_current_movement", "apply its movement anew"},
    {"set_hold_run", "take a change of the run key"},
    {"charge_jump", "charge a jump"},
    {"jump", "jump"},
    {"HitGround", "land"},
    {"LeaveGround", "leave the ground"},
    {"append_animation", "play a further animation"},
    {"remove_cyclic_anims", "drop its looping animation"},
    {"remove_link_animations", "drop some link animations"},
    {"remove_all_link_animations", "drop all its link animations"},
    {"multiply_cyclic_animation_fr", "change the speed of its looping animation"},
    {"clear_animations", "drop all its animations"},
    {"MoveToObject", "set off towards an object"},
    {"MoveToPosition", "set off towards a place"},
    {"TurnToObject", "begin to turn towards an object"},
    {"TurnToHeading", "begin to turn to a heading"},
    {"BeginNextNode", "begin the next part of its move-to"},
    {"State", "report its state"},
    {"Interp", "report its movement"},
    {"BodyState", "report its body"},
    {"Hook", "fire an animation hook"},
    {"Result", "answer a request"},
    {"SetCycle", "loop {}"},
    {"PlayAction", "play {}"},
    {"Offset", "take a step"},
    {"Performed", "answer a request"},
    {"TakeOff", "take off"},
    {"Facing", "turn on the spot"},
    {"StickTo", "stick to its target"},
    {"transition", "try a move against the land"},
    {"SetPositionInternal", "end a move"},
    {"SetPosition", "be put in a place"},
    {"handle_all_collisions", "react to what it hit"},
    {"set_on_walkable", "note whether it can stand here"},
    {"FindObjCollisions", "be tested against another object"},
    {"transitional_insert", "try a part of its move"},
    {"validate_transition", "accept or take back a part of its move"},
    {"step_up", "step up"},
    {"step_down", "step down"},
    {"check_walkable", "look for ground to stand on"},
    {"edge_slide", "be held at an edge"},
    {"cliff_slide", "slide along a steep slope"},
    {"precipice_slide", "slide along an edge"},
    {"slide_sphere", "slide along what it hit"},
    {"validate_walkable", "be tested against the terrain"},
    {"find_collisions", "be tested against a mesh"},
    {"adjust_sphere_to_plane", "be backed out of a polygon"},
    {"set_contact_plane", "touch the ground"},
    {"find_cell_list", "find the cells that it is in"},
    {"Position", "report its place on the land"},
    {"End", "end a transition"},
    {"Touched", "touch an object"},
    {"Cell", "be in a cell"},
});

// Of the fields whose names do not say it.
constexpr auto kMeanings = std::to_array<Wording>({
    {"style", "stance"},
    {"substate", "motion"},
    {"forward", "forward motion"},
    {"sidestep", "sidestep motion"},
    {"turn", "turn motion"},
    {"modifiers", "number of turns and sidesteps"},
    {"mod1", "turn or sidestep"},
    {"mod2", "second turn or sidestep"},
    {"mod1_speed", "speed of turning or sidestepping"},
    {"mod2_speed", "speed of the second turn or sidestep"},
    {"actions", "number of actions under way"},
    {"interp_actions", "number of actions in the interpreter"},
    {"anim", "animation"},
    {"frame", "animation frame"},
    {"low", "first frame"},
    {"high", "last frame"},
    {"nodes", "number of animations in the sequence"},
    {"num_anims", "number of animations"},
    {"pending_anims", "number of entries in the animation queue"},
    {"pending_motions", "number of queued motions"},
    {"moving_to", "kind of move-to"},
    {"vx", "velocity in x"},
    {"vy", "velocity in y"},
    {"vz", "velocity in z"},
    {"wx", "rate of turning about x"},
    {"wy", "rate of turning about y"},
    {"wz", "rate of turning"},
    {"code", "error code"},
    {"jump_error", "reason to refuse a jump"},
});

const Wording* find_wording(std::span<const Wording> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Wording::name);
  return found == table.end() ? nullptr : &*found;
}

std::string motion_in(const LoggedCall& call, Numbering numbering) {
  const std::optional<std::size_t> field = find_field(call.function, "motion");
  return field && call.field(*field) ? value_in_words(call, *field, numbering) : "a motion";
}

std::string meaning_of(const LoggedCall& call, std::size_t field) {
  std::string name(call.field_name(field));
  if (field >= info(call.function).fields.size()) return printable(name);
  if (const Wording* meaning = find_wording(kMeanings, name)) return std::string(meaning->words);
  std::ranges::replace(name, '_', ' ');
  return name;
}

bool is_coordinate(std::string_view field) { return field == "x" || field == "y" || field == "z"; }

// Its fields tell how the object is, where those of a call tell what it does.
bool is_report(Function function) {
  return FunctionSet{Function::State, Function::Interp, Function::BodyState, Function::Land_Position}.has(
      function);
}

// Of an Answer::Offset: it turns about the vertical alone.
bool is_one_turn(const LoggedCall& offset) {
  const auto is_zero = [&](std::string_view name) {
    return offset.field(name).value_or(FieldValue()).as_float() == 0;
  };
  return offset.field("qw") && offset.field("qz") && is_zero("qx") && is_zero("qy");
}

std::string turn_in_words(const LoggedCall& offset) {
  const double left =
      2 * std::atan2(double{offset.field("qz")->as_float()}, double{offset.field("qw")->as_float()});
  return fmt::format("{:.3g} degrees {}", std::abs(left) * 180 / std::numbers::pi,
                     left > 0 ? "left" : "right");
}

// A call with other values in its fields.
class Change {
 public:
  Change(const Divergence& first, std::string_view who, Numbering numbering)
      : wanted_(first.expected->call),
        got_(first.actual->call),
        fields_(fields_in(first.fields)),
        who_(who),
        numbering_(numbering) {}

  std::string words() const {
    const std::size_t field = fields_.front();
    const std::string_view name = wanted_.field_name(field);
    if (field == kTickField)
      return fmt::format("{} should {} in tick {}, not in tick {}", who_, deed(), wanted(), got());
    if (field == kObjectField)
      return fmt::format("object {} should {}, not object {}", wanted(), deed(), got());
    if (name == "motion") return fmt::format("{} should {}, not {}", who_, deed(), got());
    if (name == "anim") return fmt::format("{} should play the animation {}, not {}", who_, wanted(), got());
    if (std::string sentence = wanted_.own ? "" : of_yes_or_no(name); !sentence.empty()) return sentence;
    if (name == "jump_error" && !wanted_.own)
      return fmt::format("{} is refused a jump while {}, but the error code should be {}, not {}", who_,
                         motion_in(wanted_, numbering_), wanted(), got());
    if (wanted_.function == Function::Other)
      return fmt::format("{} should have {}={}, not {}", printable(wanted_.name()), meaning(), wanted(),
                         got());
    if (wanted_.function == Function::Answer_Offset && is_coordinate(name))
      return fmt::format("{}'s step in this tick ends {:.3g} m from where it should", who_, metres_apart());
    if (wanted_.function == Function::Answer_Offset && is_one_turn(wanted_) && is_one_turn(got_))
      return fmt::format("{} should turn {} in this tick, not {}", who_, turn_in_words(wanted_),
                         turn_in_words(got_));
    if (!is_report(wanted_.function))
      return fmt::format("{} should {} with {} {}, not {}", who_, deed(), meaning(), wanted(), got());
    if (is_coordinate(name))
      return fmt::format("{} is {:.3g} m from where it should be", who_, metres_apart());
    return fmt::format("{}'s {} should be {}, not {}", who_, meaning(), wanted(), got());
  }

 private:
  std::string deed() const { return deed_of(wanted_, numbering_); }
  std::string meaning() const { return meaning_of(wanted_, fields_.front()); }
  std::string wanted() const { return value_in(wanted_); }
  std::string got() const { return value_in(got_); }

  // What rounding leaves of a zero is shown as one.
  std::string value_in(const LoggedCall& call) const {
    const std::size_t field = fields_.front();
    const bool is_zero = is_float_field(call.function, call.own.get(), field) &&
                         std::abs(call.field(field)->as_float()) < 1e-12F;
    return is_zero ? "0" : value_in_words(call, field, numbering_);
  }

  // Where all that matters is whether the value is 0.
  std::string of_yes_or_no(std::string_view name) const {
    const bool is_wanted = wanted_.field(fields_.front())->bits != 0;
    if (is_wanted == (got_.field(fields_.front())->bits != 0)) return "";
    if (name == "jump_error") {
      return fmt::format(fmt::runtime(is_wanted ? "{} is allowed to jump while {}, and should not be"
                                                : "{} is not allowed to jump while {}, and should be"),
                         who_, motion_in(wanted_, numbering_));
    }
    if (name == "code")
      return fmt::format("{}'s request is {}", who_,
                         is_wanted ? "granted, and should be refused" : "refused, and should be granted");
    if (name == "airborne")
      return fmt::format("{} should be {}", who_, is_wanted ? "in the air" : "on the ground");
    if (name == "long_jump")
      return fmt::format("{} should {}be charging a long jump", who_, is_wanted ? "" : "not ");
    return "";
  }

  double metres_apart() const {
    double sum = 0;
    for (const std::string_view axis : {"x", "y", "z"}) {
      if (const auto here = wanted_.field(axis), there = got_.field(axis); here && there)
        sum += std::pow(static_cast<double>(here->as_float()) - there->as_float(), 2);
    }
    return std::sqrt(sum);
  }

  const LoggedCall &wanted_, &got_;
  std::vector<std::size_t> fields_;
  std::string_view who_;
  Numbering numbering_;
};

}  // namespace

std::string_view who_makes(const LoggedCall& call) {
  constexpr std::uint32_t kFirstPlayer = 0x50000001, kLastPlayer = 0x6FFFFFFF;
  const std::uint32_t guid = raw(call.object.value_or(ObjectId::None));
  return guid >= kFirstPlayer && guid <= kLastPlayer ? "a player" : "an object";
}

std::string deed_of(const LoggedCall& call, Numbering numbering) {
  const std::string_view name = call.name();
  const Wording* deed = find_wording(kDeeds, name);
  if (deed == nullptr) deed = find_wording(kDeeds, name.substr(name.rfind(':') + 1));
  if (deed == nullptr || call.function == Function::Other) return "call " + printable(name);
  return fmt::format(fmt::runtime(deed->words), motion_in(call, numbering));
}

std::string wrong_field_in_game_words(const LoggedCall& call, std::size_t field, Numbering numbering) {
  const std::string_view who = who_makes(call), name = call.field_name(field);
  if (name == "code" && call.field(field))
    return fmt::format("{}'s request is {}", who,
                       call.field(field)->bits == 0 ? "granted, and should be refused"
                                                    : "refused with the wrong code, or should be granted");
  if (name == "motion")
    return fmt::format("{} should {}, but not this one", who,
                       deed_of({.function = call.function}, numbering));
  if (!is_report(call.function))
    return fmt::format("{} should {} with another {}", who, deed_of(call, numbering),
                       meaning_of(call, field));
  if (is_coordinate(name)) return fmt::format("{} is in the wrong place", who);
  if (name == "airborne")
    return fmt::format("{} is {}, and should not be", who,
                       call.field(field).value_or(FieldValue()).bits == 0 ? "on the ground" : "in the air");
  return fmt::format("{} has the wrong {}", who, meaning_of(call, field));
}

std::string in_game_words(const Divergence& first, std::string_view who, Numbering numbering) {
  using enum Divergence::Kind;
  const std::string deed = deed_of(first.subject(), numbering);
  switch (first.kind) {
    case Changed:
      if (first.fields != 0) return Change(first, who, numbering).words();
      [[fallthrough]];
    case Missing: return fmt::format("{} should {} here, and does not", who, deed);
    case Extra:
      if (first.expected && first.expected->call.function == first.actual->call.function &&
          deed_of(first.expected->call, numbering) != deed)
        return fmt::format("{} should not {} here, but {}", who, deed,
                           deed_of(first.expected->call, numbering));
      return fmt::format("{} should not {} here", who, deed);
    case Gap:
      return fmt::format("{} should {} {} {}, as the log's counter shows", who, deed,
                         counted(static_cast<std::uint64_t>(std::abs(first.gap_excess)), "call"),
                         first.gap_excess > 0 ? "sooner" : "later");
    case Replaced: break;
  }
  const std::string other = deed_of(first.actual->call, numbering);
  if (other != deed) return fmt::format("{} should {} here, not {}", who, deed, other);
  return fmt::format("{} should {} through {}, not {}", who, deed, first.subject().name(),
                     first.actual->call.name());
}

}  // namespace acreplay::check_report
