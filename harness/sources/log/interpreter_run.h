// One run of the calls pass: the interpreter is entered in some state, and the table's answer is dictated.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/sources/log/lone_object.h"
#include "harness/sources/log/run.h"

namespace acreplay::from_log {

// The ways into the core with which a chain can begin.
enum class Entry : std::uint8_t {
  DoInterpretedMotion,
  StopInterpretedMotion,
  StopCompletely,
  InlinedTurnStop,
  DoMotion,
  StopMotion,
  ApplyCurrentMovement,
  MoveToInterpretedState,
  SetCycle,
  PlayAction,
};

// The function whose line shows the entry; none for the inlined one.
std::optional<Function> function_of(Entry entry);

// How much of a run the lines must give.
enum class Start : std::uint8_t {
  Whole,
  Tail,            // Any end of it, for a section's first chain.
  TailOfCancelled  // The same, where it may have cancelled a move-to. This takes many more runs.
};

inline constexpr std::size_t kLongestCancel = 24;  // The lines of a move-to that is cancelled.

class InterpreterRun final : public Run, private TableOracle {
 public:
  InterpreterRun();

  // Takes from `choices` whatever the lines do not show. `ahead` is not empty.
  void enter(Entry entry, Start start, Hits ahead, FunctionSet traced, Choices& choices);

  // A move-to can be cancelled in 57 ways. This leaves them out where the lines show that all must miss.
  void spare_hopeless_cancels(bool spares) {
    spares_ = spares;
    has_spared_ = false;
  }
  bool has_spared() const { return has_spared_; }

 private:
  void on_call(const Call& call) override;
  std::optional<FieldValue> value_of(const Call& call, std::size_t place,
                                     std::optional<FieldValue> shown) override;
  TableAnswer answer(const TableRequest& request) override;

  void reset_object();
  void choose_footing();
  bool is_cancel_hopeless() const;
  void choose_move_to();
  void press_key();
  void receive_state();
  void set_cycle();
  Axis given_command() const;
  Axis read_axis(std::optional<Motion> command, std::optional<float> speed, Motion may_be);
  Movement read_applied_state();

  MotionSet no_data_;
  MotionTable any_table_;
  LoneObject object_;

  Entry entry_{};
  Start start_{};
  Hits lines_;
  Choices* choices_ = nullptr;
  Hit given_;                  // The entry's own line, or else one with no fields.
  bool has_own_line_ = false;  // Whether the first line is that.
  bool is_entering_ = false;   // The next call is the entry's own.
  bool spares_ = false, has_spared_ = false;
  bool has_unseen_turn_ = false;
  // What the lines have so far shown of the present command's unknown motion and speed.
  std::optional<FieldValue> seen_motion_, seen_speed_;
};

}  // namespace acreplay::from_log
