// The states in which a motion table can have an object.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

#include "core/motion_table.h"
#include "decoders/trace/interner.h"

namespace acreplay::log_check {

// Stands, with its sign, for a speed that the log has not shown. It is so large that its products with
// frame rates can be told from real ones.
inline constexpr float kUnseenSpeed = 0x1p50F;
inline bool holds_unseen_speed(float value) { return std::abs(value) >= 0x1p30F; }

// Whether a table went where retail would crash or hang. No log can show such a run.
bool stops_retail(const Journal& journal);

// Distinct motion states, less their actions, numbered in the order that they came.
class StateSet {
 public:
  std::size_t size() const { return states_.size(); }
  void add(const MotionState& state);
  void load(std::size_t number, MotionState& state) const;

 private:
  Interner states_;
  std::vector<std::uint32_t> words_;
};

// The runs of the core that may still be made.
class Budget {
 public:
  explicit Budget(std::uint64_t steps) : allowed_(steps) {}

  std::uint64_t spent() const { return spent_; }
  bool is_spent() const { return spent_ >= allowed_; }
  void grant(std::uint64_t steps) { allowed_ += steps; }
  void spend() { ++spent_; }

 private:
  std::uint64_t allowed_;
  std::uint64_t spent_ = 0;
};

// Every state that the core reaches from a table's default state, by doing and stopping the table's styles,
// cycles and modifiers, forward and backward. They are found on demand, nearest first.
class TableStates {
 public:
  // Borrows the table.
  explicit TableStates(const MotionTable& table);

  const MotionTable& table() const { return *table_; }
  // The first is the default state.
  const StateSet& found() const { return found_; }
  bool is_complete() const { return expanded_ == found_.size(); }
  // Goes on until there are that many or all, or the budget is spent.
  void find(std::size_t count, Budget& budget);

  // Whether any entry or style has that index, or any entry that animation.
  bool mentions(Motion motion) const;
  bool mentions(AnimId animation) const;

 private:
  std::vector<TableRequest> requests_in(const MotionState& state);
  const std::vector<Motion>& commands_of(Motion style);

  const MotionTable* table_;
  MotionTable without_links_;  // Links take time to look up, and have no say in the state.
  std::map<Motion, std::vector<Motion>> commands_;   // By style.
  std::vector<std::uint32_t> indices_, animations_;  // Sorted.
  StateSet found_;
  std::size_t expanded_ = 0;
};

// The tables of a library, each read when it is first needed.
class TableCache {
 public:
  // Borrows the library.
  explicit TableCache(const MotionLibrary& library) : library_(&library) {}

  const MotionLibrary& library() const { return *library_; }
  // Null if there is no such table, or it cannot be read.
  TableStates* states_of(TableId id);

 private:
  const MotionLibrary* library_;
  std::map<TableId, TableStates> tables_;
};

}  // namespace acreplay::log_check
