#include <fmt/core.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/explanation.h"
#include "harness/diff/tolerance.h"

namespace acreplay::checks {
namespace {

struct MotionMixUp {
  Motion one, other;
  std::string_view hint;
};

constexpr std::string_view kAdjustHint =
    "only CMotionInterp::adjust_motion turns left into right and backwards into forwards, at a negative "
    "speed, and "
    "only for raw commands; a state from the wire is applied as sent";

constexpr std::array kMixUps{
    MotionMixUp{
        Motion::WalkForward, Motion::RunForward,
        "walk for run, or run for walk: is the run key (or a move-to's run flag) applied, and applied again "
        "when it changes?"},
    MotionMixUp{Motion::On, Motion::Off, "wire index 0x0B is On (open) and 0x0C is Off (closed)"},
    MotionMixUp{Motion::NonCombat, Motion{0x80000001}, "NonCombat is 0x8000003D; index 1 is HoldRun"},
    MotionMixUp{Motion::Dead, Motion::Sanctuary,
                "Dead is the substate 0x40000011; Sanctuary is the use of a lifestone"},
    MotionMixUp{Motion::Dead, Motion::Fallen, "Dead is 0x40000011; Fallen is not death"},
    MotionMixUp{Motion::Falling, Motion::Fallen,
                "Falling (0x40000015) is in the air; Fallen (0x40000008) is on the ground"},
    MotionMixUp{Motion::TurnRight, Motion::TurnLeft, kAdjustHint},
    MotionMixUp{Motion::SideStepRight, Motion::SideStepLeft, kAdjustHint},
    MotionMixUp{Motion::WalkForward, Motion::WalkBackwards, kAdjustHint},
};

struct FieldHint {
  std::string_view fields;  // Parted by blanks.
  std::string_view hint;
};

constexpr std::array kFieldHints{
    FieldHint{"obj",
              "another object: each does the whole of its tick, in spawn order, before the next begins"},
    FieldHint{"num_anims count",
              "only the animations before the cycle are counted; is the data the same on both sides?"},
    FieldHint{"jump_error code",
              "a refusal differs: check which motions allow a jump; Fallen does not, and Falling does"},
    FieldHint{"low high",
              "a negative speed only negates the framerate; it never swaps the low and high frames"},
    FieldHint{
        "anim",
        "another animation: check the link's and cycle's look-up, and their fall-back to the default style"},
    FieldHint{"actions interp_actions",
              "the action list differs: an action joins it when played, and leaves when it is done"},
    FieldHint{"modifiers mod1 mod2",
              "the modifiers differ: they outlive a change of cycle, unless the new cycle excludes them"},
    FieldHint{"frame",
              "the same animation at another frame: it began at another time, or left-over time was dropped"},
    FieldHint{
        "x y z",
        "the same motion in another place: check root motion, the object's scale, and the cycle's velocity"},
    FieldHint{"heading", "heading is in degrees, clockwise from +y; a positive omega about z lowers it"},
    FieldHint{"pending_anims pending_motions",
              "the queues differ: finished entries leave at the next sweep, not at once"},
};

struct CallHint {
  Function function;
  std::string_view if_missing, if_extra;
};

constexpr std::string_view kInlinedHint =
    "retail inlines this in initialize_state and enter_default_state, so it shows no call there; if that is "
    "the place, "
    "accept it with a rule";
constexpr std::string_view kCutCycleHint =
    "a new cycle does not stop the old one: remove_cyclic_anims cuts it, with no stop and no truncation";

constexpr std::array kCallHints{
    CallHint{
        Function::MotionTableManager_truncate_animation_list,
        "remove_redundant_links should run after every add_to_queue, and truncate back to an equal entry",
        "remove_redundant_links runs only on an append, and never truncates between a walk and a run"},
    CallHint{Function::MotionTableManager_add_to_queue,
             "the table refused a motion that it should have played", kInlinedHint},
    CallHint{Function::CMotionInterp_add_to_queue,
             "every motion that the table plays is queued in the interpreter too", kInlinedHint},
    CallHint{Function::CMotionTable_StopObjectMotion, "", kCutCycleHint},
    CallHint{Function::CPhysicsObj_StopInterpretedMotion,
             "applying a state stops the sidestep and turn that it lacks", kCutCycleHint},
    CallHint{Function::CMotionInterp_apply_current_movement,
             "the movement is applied again when the run key, the ground or the style changes",
             "if it returns at once, as before the object is set up, accept it with a rule"},
    CallHint{Function::CSequence_remove_cyclic_anims,
             "the table refused a motion that it should have played: check its "
             "look-up, and the fall-back to the default style",
             "the table played a motion that it should have refused, or only rescaled"},
    CallHint{Function::CSequence_multiply_cyclic_animation_fr,
             "the present cycle at a new speed of the same sign is only rescaled", ""},
    CallHint{Function::MoveToManager_BeginNextNode,
             "a move-to or turn-to begins its first node at once, not at the next tick", ""},
    CallHint{Function::MotionTableManager_AnimationDone,
             "an animation ended later, or not at all: check its frames and rate",
             "an animation ended too soon: check its frames and rate; one that the data lacks adds no node"},
    CallHint{Function::Hook,
             "a hook fires for each frame passed in its direction, also when a step passes several", ""},
};

std::string hint_for_motions(Motion expected, Motion actual) {
  constexpr int kFirstShifted = 0x10F;
  for (const MotionMixUp& pair : kMixUps) {
    if (std::minmax(pair.one, pair.other) == std::minmax(expected, actual)) return std::string(pair.hint);
  }
  const int apart = std::abs(wire_index(expected) - wire_index(actual));
  if ((apart == 3 || apart == 0) && std::min(wire_index(expected), wire_index(actual)) >= kFirstShifted) {
    return "from index 0x10F on, the last client's commands are 3 higher than those of 2013: check the "
           "numbering";
  }
  if (apart == 0)
    return "the right index with the wrong class bits: look a wire index up in the table of commands";
  if (expected == Motion::Ready) return "an absent forward command means Ready: was the old one kept?";
  return {};
}

std::string hint_for_speeds(float expected, float actual) {
  if (floats_match(-expected, actual))
    return "the sign is lost: backwards and left are the same motion at a negative speed";
  if (actual == 0) return "a speed that is absent is 1, not 0";
  if (expected == 0) return {};
  return fmt::format("{:.4g} times what it should be: is a run rate or speed applied twice, or not at all?",
                     actual / expected);
}

std::string hint_for_field(const LoggedCall& expected, const LoggedCall& actual, std::size_t field) {
  const FieldValue wanted = *expected.field(field);
  const FieldValue got = *actual.field(field);
  const std::string_view name = field_name(expected.function, field);
  if (is_motion_field(expected.function, field))
    return hint_for_motions(Motion{wanted.bits}, Motion{got.bits});
  if (name.ends_with("speed") || name == "framerate")
    return hint_for_speeds(wanted.as_float(), got.as_float());
  if (expected.function == Function::State && name == "frame" &&
      expected.field("framerate") == FieldValue::of(0.0F)) {
    return "a cycle that stands still shows another pose: it starts at its own frame in the very step in "
           "which the "
           "link ends, or a door flashes its old pose";
  }
  if (field == kTickField) {
    const auto [early, late] = std::minmax(wanted.bits, got.bits);
    return fmt::format("{} {}: time or position drifted before this, so probe the ticks that lead up to it",
                       counted(late - early, "tick"), got.bits > wanted.bits ? "late" : "early");
  }
  for (const FieldHint& known : kFieldHints) {
    const std::vector<std::string_view> names = split(known.fields, ' ');
    if (std::ranges::find(names, name) != names.end()) return std::string(known.hint);
  }
  return {};
}

std::string hint_for_call(const LoggedCall& call, bool is_extra) {
  const auto known = std::ranges::find(kCallHints, call.function, &CallHint::function);
  if (known != kCallHints.end()) return std::string(is_extra ? known->if_extra : known->if_missing);
  const std::optional<FieldValue> motion = call.field("motion");
  if (!motion || !is_action(Motion{motion->bits})) return {};
  return is_extra ? "retail predicts no swing, cast, use or flinch, and plays no action that an object had "
                    "when it appeared"
                  : "an action was not played: a message's list holds them, and its forward command may be "
                    "one too";
}

}  // namespace

std::string hint_for(const Divergence& divergence) {
  using Kind = Divergence::Kind;
  if (divergence.kind == Kind::Cut)
    return "the log's counter is evidence too; if the inputs there are guesses, so is this";
  if (divergence.kind == Kind::Changed) {
    return hint_for_field(divergence.expected->call, divergence.actual->call,
                          fields_in(divergence.fields).front());
  }
  std::string hint = hint_for_call(divergence.subject(), divergence.kind == Kind::Extra);
  if (hint.empty() && divergence.kind == Kind::Replaced) hint = hint_for_call(divergence.actual->call, true);
  if (hint.empty() && !divergence.actual)
    hint = "the actual side stops here: did it end early, or not flush its output?";
  return hint;
}

}  // namespace acreplay::checks
