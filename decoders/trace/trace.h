// A debugger log or a trace in memory. Read one with trace_reader.h, or record one with TraceRecorder.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/trace.h"
#include "decoders/trace/function_set.h"
#include "decoders/trace/interner.h"

namespace acreplay::inline trace {

// What a script printed of an object before a call. It is context for a check, and is never compared.
struct StateContext {
  std::optional<std::uint32_t> table, style, substate;
  std::optional<float> speed;

  friend bool operator==(const StateContext&, const StateContext&) = default;
};

// One call as a log gives it. Whatever the log lacks is unknown, not zero.
struct LoggedCall {
  Function function{};
  std::uint32_t line = 0;  // In the file, from 1. In a recorded trace, the call's number.
  std::optional<std::uint32_t> counter;
  std::optional<ObjectId> object;
  std::optional<std::uint32_t> tick;
  std::optional<std::uint64_t> time;  // 100 ns units since 1601 UTC.
  StateContext before;
  FieldMask present = 0;                        // Which of `values` are known.
  std::array<FieldValue, kMaxFields> values{};  // In the catalogue's order.

  // These three take kObjectField and kTickField too.
  FieldMask known_fields() const;
  std::optional<FieldValue> field(std::size_t index) const;
  void set(std::size_t index, FieldValue value);

  std::optional<FieldValue> field(std::string_view name) const;

  friend bool operator==(const LoggedCall&, const LoggedCall&) = default;
};

LoggedCall logged(const Call& call);

enum class Origin : std::uint8_t { Unstated, Retail, Reference, Blessed };

// "retail", "reference", "blessed" or "unstated".
std::string_view name_of(Origin origin);

// How it is known which functions would have been printed, had they been called.
enum class TracedBy : std::uint8_t {
  WholeRun,     // It has ticks or is a program's output: all of them.
  Declaration,  // A `# traced:` line.
  Option,       // --traced.
  Breakpoints,  // The commands that the log echoes.
  Guess,        // Those that occur.
};

struct Traced {
  FunctionSet functions;
  TracedBy by = TracedBy::Guess;
};

// A hit of a function that the catalogue lacks. It is named and kept, but never compared.
struct ForeignHit {
  std::uint32_t next_call = 0;  // The index of the call that follows it.
  std::optional<std::uint32_t> counter;
  std::string text;  // "Class::function: key=value".

  std::string_view name() const { return std::string_view(text).substr(0, text.rfind(':', text.find(' '))); }
};

// A place where the counter does not rise by one. Foreign hits explain a rise, and make no break.
struct CounterBreak {
  std::uint32_t next_call = 0;        // The index of the first call after it.
  std::optional<std::uint32_t> lost;  // How many hits were cut; none if a new recording began.
};

// Something that the reader skipped or doubts, which a user should hear of.
struct Remark {
  enum class Kind : std::uint8_t {
    Notice,
    Excused,     // Something is left out, as a recording cannot help. A check lists it.
    Unreadable,  // A call that cannot be read whole. A check refuses the file, unless it ignores the
                 // function.
  };

  std::uint32_t line = 0;  // Of the first such; 0 for the whole file.
  std::uint64_t count = 1;
  std::string text;
  Kind kind = Kind::Notice;
  std::string cure;
  std::optional<Function> function;
};

// Calls that differ only in line, counter, object, tick and time share one shape, so a call takes 20 bytes.
class Trace {
 public:
  using ShapeId = std::uint32_t;
  static constexpr std::size_t kMostCalls = 50'000'000;

  struct Entry {
    ShapeId shape;
    std::uint32_t line, counter, object, tick;  // The last three are 0 where the shape lacks them.
  };

  struct Shape {
    Function function;
    bool has_counter;
    FieldMask fields;  // With `obj` and `tick`.
  };

  std::string name;  // For messages: a file's name, "the built-in core", a port's command.
  Origin origin = Origin::Unstated;
  bool is_program_output = false;       // Of the core or a port: a whole run, with or without ticks.
  bool is_client_log = false;           // Read from a client's own lines, by patterns.
  bool has_debugger_text = false;       // A prompt, a banner or a breakpoint's command.
  bool has_decimal_floats = false;      // A debugger prints their bits.
  std::optional<FunctionSet> declared;  // By `# traced:`.
  FunctionSet breakpoints;              // Echoed in the log, and resolved.
  bool traces_foreign = false;          // It names or holds a function that the catalogue lacks.
  std::vector<ForeignHit> foreign_hits;
  std::vector<Remark> remarks;

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  LoggedCall operator[](std::size_t index) const;  // Unpacked; loops over many calls use what follows.
  Function function(std::size_t index) const { return shapes_[entries_[index].shape].function; }

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Shape> shapes() const { return shapes_; }
  std::span<const std::uint32_t> field_bits(ShapeId shape) const;  // In the catalogue's order; 0 if unknown.

  FunctionSet occurring() const { return occurring_; }
  bool has_ticks() const { return (any_fields_ & field_bit(kTickField)) != 0; }
  bool has_objects() const { return (any_fields_ & field_bit(kObjectField)) != 0; }
  bool is_whole_run() const { return is_program_output || has_ticks(); }
  // It says that it is retail's, or else is a debugger's log. Only such a trace is called retail.
  bool is_retail() const;
  // It may have run on the game's own data and in its landblocks, as a scenario's replay does not.
  bool may_be_of_the_game() const {
    return origin == Origin::Retail || (origin == Origin::Unstated && !is_whole_run());
  }
  // The fields that any call of each function has.
  FieldSet fields_shown() const;
  // `option` is --traced, which overrules what a log says of itself but does not touch a whole run.
  Traced traced(const std::optional<FunctionSet>& option = std::nullopt) const;
  std::vector<CounterBreak> counter_breaks() const;

  // Each throws InputError past kMostCalls.
  void push_back(const LoggedCall& call);
  void push_back(const Call& call);  // Its counter and line are its number.
  void push_back(const Entry& entry) {
    if (entries_.size() == kMostCalls) refuse_more();
    entries_.push_back(entry);
  }

  void reserve(std::size_t calls) { entries_.reserve(calls); }
  void set_counter(std::size_t index, std::uint32_t counter) { entries_[index].counter = counter; }
  void clear_calls();

 private:
  ShapeId intern(const Shape& shape, std::span<const FieldValue> values, const StateContext& before);
  [[noreturn]] void refuse_more() const;

  std::vector<Entry> entries_;
  std::vector<std::uint64_t> times_;  // By call, as far as the last that has one; else 0.
  std::vector<Shape> shapes_;
  Interner shape_words_;
  FunctionSet occurring_;
  FieldMask any_fields_ = 0;
};

// Appends the core's calls to a trace, which it borrows and marks as a program's output.
class TraceRecorder final : public TraceSink {
 public:
  explicit TraceRecorder(Trace& trace) : trace_(&trace) { trace.is_program_output = true; }
  void on_call(const Call& call) override { trace_->push_back(call); }

 private:
  Trace* trace_;
};

}  // namespace acreplay::inline trace
