// CMotionTable turns a command into nodes on a sequence.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "motion_data.h"
#include "movement.h"
#include "sequence.h"
#include "trace.h"

namespace acreplay {

struct MotionAtSpeed {
  Motion motion{};
  float speed = 1;

  friend bool operator==(const MotionAtSpeed&, const MotionAtSpeed&) = default;
};

// What an object's table has it doing. A plain value.
struct MotionState {
  Motion style = Motion::None;
  Motion substate = Motion::None;
  float substate_mod = 1;                // The substate's speed.
  std::vector<MotionAtSpeed> modifiers;  // A stack: retail's head is the back.
  std::vector<MotionAtSpeed> actions;    // Oldest first.

  friend bool operator==(const MotionState&, const MotionState&) = default;
};

// All that the interpreter can ask of a table: the one seam between the two.
struct TableRequest {
  MovementType type{};  // InterpretedCommand, StopInterpretedCommand or StopCompletely.
  Motion motion{};
  float speed = 1;
};

// On success, the number of animations that play before the cycle; nothing on failure.
using TableAnswer = std::optional<std::uint32_t>;

// Stands in for every table, for a caller that must dictate their answers.
class TableOracle {
 public:
  virtual ~TableOracle() = default;
  virtual TableAnswer answer(const TableRequest& request) = 0;
};

// Null if the table has no such entry.
const MotionEntry* find_cycle(const MotionTable& table, Motion style, Motion substate);
const MotionEntry* find_modifier(const MotionTable& table, Motion style, Motion modifier);
const MotionEntry* get_link(const MotionTable& table, Motion style, MotionAtSpeed from, MotionAtSpeed to);
// None if the table does not know the style.
Motion default_substate(const MotionTable& table, Motion style);

// A table at work on one object's state and sequence, for the length of one request. Borrows all.
class CMotionTable {
 public:
  CMotionTable(const MotionTable& table, const MotionLibrary& library, MotionState& state,
               CSequence& sequence, Tracer trace)
      : table_(table), library_(library), state_(state), sequence_(sequence), trace_(trace) {}

  // Enters DoObjectMotion, StopObjectMotion or StopObjectCompletely. With an oracle, goes no deeper.
  TableAnswer perform(const TableRequest& request, TableOracle* oracle = nullptr);
  TableAnswer SetDefaultState();

 private:
  struct Part {
    const MotionEntry* entry;
    float speed;
  };

  TableAnswer GetObjectSequence(Motion motion, float speed, bool stop_modifiers);
  TableAnswer StopSequenceMotion(Motion motion, float speed);
  TableAnswer StopObjectCompletely();

  TableAnswer enter_style(Motion style, float speed);
  TableAnswer enter_substate(Motion substate, float speed);
  TableAnswer play_action(Motion action, float speed);
  TableAnswer add_modifier(Motion modifier, float speed);

  void change_cycle_speed(const MotionEntry& cycle, float speed);
  void re_modify();
  std::uint32_t rebuild(std::initializer_list<Part> parts);
  std::uint32_t count_before_loop(std::uint32_t animations) const;
  void add_motion(Part part);
  void combine_motion(const MotionEntry& entry, float speed);

  MotionAtSpeed present() const { return {state_.substate, state_.substate_mod}; }
  Motion style_default() const { return default_substate(table_, state_.style); }
  const MotionEntry* link(MotionAtSpeed from, MotionAtSpeed to) const {
    return get_link(table_, state_.style, from, to);
  }

  const MotionTable& table_;
  const MotionLibrary& library_;
  MotionState& state_;
  CSequence& sequence_;
  Tracer trace_;
  int re_modifications_ = 0;
};

}  // namespace acreplay
