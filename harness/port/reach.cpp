#include "harness/port/reach.h"

namespace acreplay::port {

FunctionSet functions_below(Entry entry) {
  using enum Function;
  static const FunctionSet kOfTheTable =
      parse_functions(std::array<std::string, 3>{"MotionTableManager::*", "CMotionTable::*", "CSequence::*"},
                      "") |
      FunctionSet{CPhysicsObj_MotionDone, State, Hook, Answer_Offset, Answer_Performed};
  if (entry == Entry::Table) return kOfTheTable;
  return FunctionSet::all() -
         (entry == Entry::World
              ? kAnswers
              : kLandFunctions | FunctionSet{AnimationSequencer_SetCycle, AnimationSequencer_PlayAction,
                                             BodyState, Answer_Performed});
}

FieldSet fields_above(Entry entry) {
  std::vector<std::string> names;
  if (entry != Entry::World) names = {"State.z", "State.airborne", "Interp.airborne"};
  if (entry == Entry::Table)
    names.insert(names.end(),
                 {"State.pending_motions", "State.forward", "State.interp_actions", "State.moving_to"});
  return parse_selection(names, "").fields;
}

FieldSet fields_that_may_lie_above(Entry entry) {
  FieldSet fields = fields_above(entry);
  if (entry != Entry::World)
    fields.add(parse_selection(std::array<std::string, 3>{"State.x", "State.y", "State.heading"}, "").fields);
  return fields;
}

std::string_view reach_in_words(Entry entry) {
  return entry == Entry::Object
             ? "what lies above the entry 'object': time, the ground, physics and the reading of messages"
             : "what lies above the entry 'table': the interpreter, move-to and the whole world";
}

}  // namespace acreplay::port
