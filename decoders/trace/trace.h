// A debugger log or a trace in memory. Read one with trace_reader.h, or record one with TraceRecorder.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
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

// What two logs that are compared show of a function beyond the catalogue. See diff/own_functions.h.
struct OwnLayout {
  enum class Type : std::uint8_t { Int, Float, Text };
  struct Field {
    std::string name;
    Type type;
  };
  static constexpr std::uint32_t kMost = 4000;

  std::uint32_t number = 0;  // From 1, among those of the two logs.
  std::string name;
  std::size_t first_field = 0;  // The catalogue's come before.
  std::vector<Field> fields;
  std::vector<std::string> texts;  // The value of a Text is its place here.
};

// Null if the field is the catalogue's, `obj` or `tick`.
inline const OwnLayout::Field* own_field(const OwnLayout* own, std::size_t field) {
  return own != nullptr && field >= own->first_field && field < kObjectField
             ? &own->fields[field - own->first_field]
             : nullptr;
}

// One call as a log gives it. Whatever the log lacks is unknown, not zero.
struct LoggedCall {
  Function function{};
  std::uint32_t line = 0;  // In the file, from 1. In a recorded trace, the call's number.
  std::optional<std::uint32_t> counter;
  std::optional<ObjectId> object;
  std::optional<std::uint32_t> tick;
  std::optional<std::uint64_t> time;  // 100 ns units since 1601 UTC.
  StateContext before;
  FieldMask present = 0;                         // Which of `values` are known.
  std::array<FieldValue, kMostFields> values{};  // In the catalogue's order.
  std::shared_ptr<const OwnLayout> own;

  // These three know of `own` too.
  std::string_view name() const { return own ? own->name : info(function).name; }
  std::string_view field_name(std::size_t index) const;
  std::vector<std::string_view> field_names(FieldMask mask) const;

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

// A hit of a function that the catalogue lacks. Only another log can be compared with it.
struct ForeignHit {
  std::uint32_t next_call = 0;  // The index of the call that follows it.
  std::optional<std::uint32_t> counter;
  std::string name;
  std::string fields;  // " key=value key=value", and any text after them.
  std::uint32_t line = 0;
  bool is_tagged = false;  // It was written "[NAME] key=value", or in a like form.
};

inline constexpr std::size_t kMostForeignHits = 5'000'000;

// What a call has beside the catalogue's fields.
struct ExtraFields {
  std::uint32_t call = 0;
  std::string fields;  // As a ForeignHit's.
};

// Lines that hold values, in a shape that is not read.
struct UnreadLines {
  std::uint64_t count = 0;
  std::string hash;
};

// A place where the counter does not rise by one. Foreign hits explain a rise, and make no break.
struct CounterBreak {
  std::uint32_t next_call = 0;        // The index of the first call after it.
  std::optional<std::uint32_t> lost;  // How many hits are missing; none if a new recording began.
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
  std::string unknown;  // The function or the key that it is about, if the catalogue lacks that.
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
    const OwnLayout* own = nullptr;

    // As `function`, but it tells a user's own functions apart.
    std::uint32_t kind() const {
      return function == Function::Other ? static_cast<std::uint32_t>(kFunctions.size()) + own->number
                                         : raw(function);
    }
    std::size_t field_count() const {
      return own != nullptr ? own->first_field + own->fields.size() : info(function).fields.size();
    }
  };

  std::string name;  // For messages: a file's name, "the built-in core", a port's command.
  Origin origin = Origin::Unstated;
  bool is_program_output = false;        // Of the core or a port: a whole run, with or without ticks.
  bool is_on_land = false;               // It is a run with collision.
  bool is_client_log = false;            // Read from a client's own lines, by patterns.
  bool has_debugger_text = false;        // A prompt, a banner or a breakpoint's command.
  bool has_decimal_floats = false;       // A debugger prints their bits.
  bool has_own_dialect = false;          // Its lines are not in a shape that only a debugger's have.
  std::optional<FunctionSet> declared;   // By `# traced:`.
  FunctionSet breakpoints;               // Echoed in the log, and set.
  std::set<std::string> foreign_traced;  // Those that either names, and the catalogue lacks.
  bool traces_foreign = false;  // It names or holds a function that is not among its calls' functions.
  std::vector<ForeignHit> foreign_hits;
  std::vector<ExtraFields> extra_fields;
  UnreadLines unread;
  // Set where it is made ready for another log: how many foreign functions have become calls of Other.
  std::optional<std::size_t> own_functions;
  std::vector<Remark> remarks;

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  bool has_hits() const { return !empty() || !foreign_hits.empty(); }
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
  // The catalogue's fields, `obj` and `tick` that any call of each function has.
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
  std::vector<std::shared_ptr<const OwnLayout>> layouts_;  // By their numbers.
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
