// One place at which two runs of an object differ, with what each did before and after it.
#pragma once

#include <optional>
#include <vector>

#include "core/motion_data.h"
#include "decoders/scenario/scenario.h"
#include "decoders/trace/trace.h"

namespace acreplay::signs {

// A place among one object's calls in a trace, which it borrows. It may lie past the last, or before the
// first.
class CallCursor {
 public:
  // The object's first call at or after `index`. With no object, any call counts.
  CallCursor(const Trace& trace, std::size_t index, std::optional<ObjectId> object);

  explicit operator bool() const { return call_.has_value(); }
  std::size_t index() const { return index_; }
  const LoggedCall& call() const { return call_.value(); }

  bool is(Function function) const { return call_ && call_->function == function; }
  bool is_one_of(FunctionSet functions) const { return call_ && functions.has(call_->function); }
  // These give None, 0 or NaN for a field that is not there.
  Motion motion(std::string_view field = "motion") const;
  std::uint32_t bits(std::string_view field) const;
  float number(std::string_view field) const;
  bool has_tick_of(const CallCursor& other) const {
    return call_ && other.call_ && call_->tick == other.call_->tick;
  }

  // Each looks only so far, and finds nothing beyond.
  CallCursor previous(FunctionSet functions = FunctionSet::all()) const { return seek(functions, false); }
  CallCursor next(FunctionSet functions = FunctionSet::all()) const { return seek(functions, true); }

 private:
  CallCursor seek(FunctionSet functions, bool forwards) const;
  bool is_own(std::size_t index) const;

  const Trace* trace_;
  std::size_t index_;
  std::optional<ObjectId> object_;
  std::optional<LoggedCall> call_;
};

// What is known beside the two traces.
struct ObjectContext {
  const MotionLibrary* library = nullptr;  // That they may have run on.
  std::optional<bool> is_player;
  bool has_skills = false;
  std::vector<float>
      stale_headings;  // Of reports that a later one of the same tick, within 0.05 m, replaces.
};
ObjectContext context_of(std::optional<ObjectId> object, const Scenario* scenario,
                         const MotionLibrary& library);

struct DifferenceSite {
  CallCursor expected, actual;  // Retail's call, and the tested side's.
  ObjectContext context;

  // The fields that differ, if it is the same function.
  FieldMask changed() const;
  bool is_same() const { return expected && actual.is(expected.call().function) && changed() == 0; }
  // It is that function on both sides, and some of these fields differ, but no other.
  bool changes_only(Function function, std::initializer_list<std::string_view> fields) const;
  bool lacks(Function function) const { return expected.is(function) && !actual.is(function); }
  bool adds(Function function) const { return actual.is(function) && !expected.is(function); }
  // It is the call just before, on both sides.
  bool follows(Function function) const {
    return expected.previous().is(function) && actual.previous().is(function);
  }
};

}  // namespace acreplay::signs
