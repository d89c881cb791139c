// A run enters the core once, and compares its calls with the lines ahead.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/trace.h"
#include "harness/sources/log/log_sections.h"

namespace acreplay::from_log {

// Where a run and the log part.
struct Miss {
  Hits agreed;  // The line that differs is the one after these.
  // The run's call there, with the fields that it is sure of. None if the run has ended.
  std::optional<Hit> core;
  FieldMask fields = 0;

  const Hit& line() const { return *(agreed.data() + agreed.size()); }
  // Whether this says more of what went wrong: it lies further on, or is the closer likeness.
  bool is_nearer_than(const Miss& other) const;
};

void keep_nearest(std::optional<Miss>& nearest, const Miss& miss);

// Calls past the last line are not compared: a section may end inside a call.
class Run : public TraceSink {
 public:
  // The first `given` lines count as matched.
  void begin(Hits ahead, FunctionSet traced, std::size_t given = 0);
  void on_call(const Call& call) override;

  std::size_t matched() const { return matched_; }
  const std::optional<Miss>& miss() const { return miss_; }
  // The miss of a run that should have gone on to give the next line.
  Miss ended_early() const { return {ahead_.first(matched_)}; }
  // Whether what the core does from here on can still tell one run from another.
  bool is_live() const { return !miss_ && matched_ < ahead_.size(); }

 protected:
  // What the run holds a field to be; none if it hangs on an unknown. `shown` is the line's, if it has one.
  virtual std::optional<FieldValue> value_of(const Call& call, std::size_t place,
                                             std::optional<FieldValue> shown);

  bool is_traced(Function function) const { return traced_.has(function); }
  bool next_is(Function function) const { return is_live() && ahead_[matched_].is(function); }

 private:
  Hits ahead_;
  FunctionSet traced_;
  std::size_t matched_ = 0;
  ObjectId object_{};
  std::optional<Miss> miss_;
};

// Goes through every way of making a series of choices, where later choices may hang on earlier ones:
//
//     do { run(choices.pick(2), choices.pick(3)); } while (choices.next());
class Choices {
 public:
  // A number below `count`. The first way is all zeros.
  std::size_t pick(std::size_t count);
  bool flip() { return pick(2) == 1; }
  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return *(values.begin() + pick(values.size()));
  }

  // False once all have been gone through; it is then as new.
  bool next();

 private:
  struct Choice {
    std::size_t taken, count;
  };
  std::vector<Choice> choices_;
  std::size_t made_ = 0;
};

}  // namespace acreplay::from_log
