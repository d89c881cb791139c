#include "harness/diff/notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "harness/diff/tolerance.h"

namespace acreplay::inline diff {
namespace {

std::string function_list(FunctionSet functions) { return short_list(functions.names(), 2); }

class NoteWriter {
 public:
  explicit NoteWriter(const NoteSubject& subject)
      : subject_(subject),
        scope_(subject.scope),
        options_(subject.options),
        expected_(*subject.alignment.expected.trace),
        actual_(*subject.alignment.actual.trace),
        expected_fields_(expected_.fields_shown()),
        actual_fields_(actual_.fields_shown()) {}

  std::vector<Note> write() {
    for (const Trace* side : {&expected_, &actual_}) add_notes_on_reading(*side, notes_);
    on_traced(scope_.expected, expected_, actual_);
    on_traced(scope_.actual, actual_, expected_);
    on_filters();
    on_fields();
    on_floats();
    if (subject_.window && !subject_.alignment.spans.empty()) on_window(*subject_.window);
    return std::move(notes_);
  }

 private:
  void add(Note::Kind kind, const std::string& reason, std::uint64_t count = 0, const char* unit = "call") {
    notes_.push_back({kind, printable(reason), count, unit});
  }

  // Paths are long, and the report gives them once.
  std::string role_of(const Trace& trace) const {
    const bool is_expected = &trace == &expected_;
    if (scope_.expected.is_debugger_log != scope_.actual.is_debugger_log &&
        is_expected == scope_.expected.is_debugger_log) {
      return "the log";
    }
    return is_expected ? "the expected side" : "the actual side";
  }

  static std::uint64_t calls_of(const Trace& trace, FunctionSet functions) {
    if ((trace.occurring() & functions).empty()) return 0;
    return static_cast<std::uint64_t>(std::ranges::count_if(trace.entries(), [&](const Trace::Entry& entry) {
      return functions.has(trace.shapes()[entry.shape].function);
    }));
  }

  void on_traced(const SideSummary& side, const Trace& trace, const Trace& other) {
    const FunctionSet traced = side.traced.functions;
    if (side.traced.by == TracedBy::Guess && !trace.empty()) {
      add(Note::Kind::Assumed,
          fmt::format(
              "{} traced only the {} in it (say which with --traced)", role_of(trace),
              counted((traced & FunctionSet::all()).size() + trace.own_functions.value_or(0), "function")));
    }
    // What a port does not support has a note of its own.
    if (const FunctionSet untraced = other.occurring() - traced -
                                     (&trace == &actual_ ? options_.unsupported.functions : FunctionSet());
        !untraced.empty() && !traced.empty()) {
      add(Note::Kind::LeftOut, fmt::format("functions that {} did not trace", role_of(trace)),
          calls_of(other, untraced));
    }
    if (const FunctionSet unlisted = trace.occurring() - traced; !unlisted.empty()) {
      add(Note::Kind::LeftOut,
          fmt::format("{}, which {} holds but is not said to have traced", function_list(unlisted),
                      role_of(trace)),
          calls_of(trace, unlisted));
    }
  }

  // Counts the calls of the side that has more of them.
  void leave_out(FunctionSet functions, const std::string& reason) {
    add(Note::Kind::LeftOut, reason, std::max(calls_of(expected_, functions), calls_of(actual_, functions)));
  }

  static std::uint64_t calls_of_others(const Trace& trace, ObjectId object) {
    if (!trace.has_objects()) return 0;
    return trace.size() -
           static_cast<std::size_t>(std::ranges::count(trace.entries(), raw(object), &Trace::Entry::object));
  }

  void on_filters() {
    const FunctionSet occurring = (expected_.occurring() | actual_.occurring()) & scope_.shared;
    if (options_.level == Level::Behaviour)
      leave_out(occurring - kBehaviourFunctions, "all but State, Hook, Result and Interp");
    if (options_.only)
      leave_out(occurring - *options_.only - FunctionSet{Function::Other},
                "all but " +
                    (expected_.own_functions.value_or(0) > 0 || options_.only->empty()
                         ? "those named"
                         : function_list(*options_.only)) +
                    " (--only)");
    if (const FunctionSet ignored = options_.ignored.functions & occurring; !ignored.empty()) {
      leave_out(ignored, function_list(ignored) + " (--ignore)");
    }
    if (options_.object)
      add(Note::Kind::LeftOut, fmt::format("all objects but {:08x} (--object)", raw(*options_.object)),
          std::max(calls_of_others(expected_, *options_.object), calls_of_others(actual_, *options_.object)));
    for (const Trace* trace : {&expected_, &actual_}) {
      if (options_.object && !trace->has_objects())
        add(Note::Kind::Assumed, role_of(*trace) + " is all of that object");
    }
    if (const FunctionSet lacking = options_.unsupported.functions & expected_.occurring();
        !lacking.empty()) {
      add(Note::Kind::Skipped, "functions that the port does not support", calls_of(expected_, lacking));
    }
  }

  // How many of the compared calls have each shape.
  static std::vector<std::uint64_t> calls_by_shape(const Side& side) {
    std::vector<std::uint64_t> counts(side.trace->shapes().size());
    for (std::uint32_t at = 0; at < side.size(); ++at) ++counts[side.entry(at).shape];
    return counts;
  }

  // Notes the fields that `pick` chooses, given a function and the fields of one of its calls on that side.
  template <class Pick>
  void on_fields(const Trace& side, Note::Kind kind, const std::string& why, Pick pick) {
    const std::vector<std::uint64_t>& counts = &side == &expected_ ? expected_calls_ : actual_calls_;
    const FunctionSet paired = expected_.occurring() & actual_.occurring() & FunctionSet::all();
    FieldSet picked;
    std::uint64_t calls = 0;
    for (std::size_t id = 0; id < counts.size(); ++id) {
      const Trace::Shape& shape = side.shapes()[id];
      const FieldMask fields = counts[id] > 0 && paired.has(shape.function)
                                   ? pick(shape.function, shape.fields & all_fields(shape.function))
                                   : 0;
      picked.add(shape.function, fields);
      calls += fields != 0 ? counts[id] : 0;
    }
    if (calls > 0) add(kind, short_list(picked.names(), 6) + why, calls);
  }

  void on_fields() {
    using enum Note::Kind;
    const FieldSet& unsupported = options_.unsupported.fields;
    const auto wanted = [&](Function function) {
      return expected_fields_.of(function) & ~scope_.left_out.of(function);
    };
    on_fields(expected_, Skipped, ", which the port does not support",
              [&](Function function, FieldMask own) { return own & unsupported.of(function); });
    on_fields(expected_, LeftOut, ", which " + role_of(expected_) + " does not show",
              [&](Function function, FieldMask own) { return actual_fields_.of(function) & ~own; });
    on_fields(actual_, LeftOut, ", which " + role_of(actual_) + " never shows",
              [&](Function function, FieldMask) { return wanted(function) & ~actual_fields_.of(function); });
    on_fields(actual_, options_.level == Level::Cycles ? LeftOut : Unchecked,
              ", which " + role_of(actual_) + " shows on some lines and lacks on others",
              [&](Function function, FieldMask own) {
                return wanted(function) & actual_fields_.of(function) & ~own;
              });
    on_fields(expected_, LeftOut, " (--ignore)",
              [&](Function function, FieldMask own) { return own & options_.ignored.fields.of(function); });
    on_fields(expected_, LeftOut, ", since the stand-in data is not the game's (give --data)",
              [&](Function function, FieldMask own) { return own & scope_.stand_in_fields.of(function); });
    constexpr Function kMoveTo = Function::MoveToManager_MoveToPosition;
    if (subject_.alignment.in_landblocks && (scope_.compared & expected_.occurring()).has(kMoveTo))
      add(LeftOut, "the landblock of a move-to's destination", calls_of(expected_, {kMoveTo}));
  }

  std::uint32_t inexact_floats(Trace::ShapeId wanted, Trace::ShapeId got) const {
    const Trace::Shape& shape = expected_.shapes()[wanted];
    const FieldMask compared =
        shape.fields & actual_.shapes()[got].fields & ~scope_.left_out.of(shape.function);
    const std::span<const std::uint32_t> wanted_bits = expected_.field_bits(wanted);
    std::uint32_t count = 0;
    for (std::size_t field = 0; field < wanted_bits.size(); ++field) {
      const FieldValue a{wanted_bits[field]};
      const FieldValue b{actual_.field_bits(got)[field]};
      if (a == b || (compared & field_bit(field)) == 0 || !is_float_field(shape.function, shape.own, field))
        continue;
      if (a.as_float() != b.as_float() && values_match(shape.function, shape.own, field, a, b)) ++count;
    }
    return count;
  }

  void on_floats() {
    struct Seen {
      Trace::ShapeId partner = ~Trace::ShapeId{0};
      std::uint32_t inexact = 0;
    };
    std::vector<Seen> seen(expected_.shapes().size());
    std::uint64_t inexact = 0;
    for (const AlignedSpan& span : subject_.alignment.spans) {
      for (std::uint32_t i = 0; span.kind == AlignedSpan::Kind::Equal && i < span.region.a_size(); ++i) {
        const Trace::ShapeId wanted = subject_.alignment.expected.entry(span.region.a + i).shape;
        const Trace::ShapeId got = subject_.alignment.actual.entry(span.region.b + i).shape;
        if (seen[wanted].partner != got) seen[wanted] = {got, inexact_floats(wanted, got)};
        inexact += seen[wanted].inexact;
      }
    }
    if (inexact > 0) add(Note::Kind::LeftOut, "rounding within the tolerance", inexact, "float");
  }

  void on_window(const WindowPlan& plan) {
    const Side& host = plan.is_expected ? subject_.alignment.actual : subject_.alignment.expected;
    const Region first = subject_.alignment.spans.front().region;
    const std::uint32_t start = plan.is_expected ? first.b : first.a;
    if (start >= host.size()) return;
    add(Note::Kind::Assumed,
        fmt::format("{} shows only a part of the play, and its start is lined up with {} {} of {}",
                    role_of(plan.is_expected ? expected_ : actual_),
                    host.trace->is_program_output ? "call" : "line", host.entry(start).line,
                    role_of(*host.trace)));
    if (plan.layout.sections.size() < 2) return;
    add(Note::Kind::LeftOut,
        fmt::format("the calls in the gaps of the log's counter; only {} is checked",
                    plan.gaps_are_exact ? "their number" : "an upper limit on their number"),
        plan.layout.sections.size() - 1, "gap");
  }

  const NoteSubject& subject_;
  const Scope& scope_;
  const CompareOptions& options_;
  const Trace& expected_;
  const Trace& actual_;
  FieldSet expected_fields_, actual_fields_;
  std::vector<std::uint64_t> expected_calls_ = calls_by_shape(subject_.alignment.expected);
  std::vector<std::uint64_t> actual_calls_ = calls_by_shape(subject_.alignment.actual);
  std::vector<Note> notes_;
};

}  // namespace

std::string short_list(std::vector<std::string_view> names, std::size_t most) {
  const std::string more = fmt::format("{} more", names.size() - std::min(most, names.size()));
  if (names.size() > most + 1) {
    names.resize(most);
    names.emplace_back(more);
  }
  return join_words(names);
}

std::vector<Note> notes_on(const NoteSubject& subject) { return NoteWriter(subject).write(); }

void add_notes_on_reading(const Trace& trace, std::vector<Note>& notes) {
  for (const Remark& remark : trace.remarks) {
    if (remark.kind != Remark::Kind::Notice)
      add_note(notes, {Note::Kind::LeftOut, printable(remark.text), remark.count, "line"});
  }
  if (trace.own_functions) return;
  for (const bool is_known : {false, true}) {
    std::set<std::string_view> names;
    std::uint64_t hits = 0;
    for (const ForeignHit& hit : trace.foreign_hits) {
      if ((hit.is_tagged && find_function(hit.name)) != is_known) continue;
      names.insert(hit.name);
      ++hits;
    }
    if (hits == 0) continue;
    const char* why =
        is_known ? ", written in another dialect than the rest" : ", which acreplay does not know";
    add_note(notes, {Note::Kind::LeftOut, short_list({names.begin(), names.end()}, 2) + why, hits, "hit"});
  }
}

std::string why_nothing_compared(const NoteSubject& subject) {
  const Scope& scope = subject.scope;
  const CompareOptions& options = subject.options;
  for (const SideSummary* side : {&scope.expected, &scope.actual}) {
    if (side->calls > 0) continue;
    if (options.level == Level::Cycles)
      return std::string(side == &scope.expected ? "the expected" : "the actual") +
             " side shows no change of cycle and no action";
    const Trace& trace =
        *(side == &scope.expected ? subject.alignment.expected : subject.alignment.actual).trace;
    if (trace.has_hits())
      return printable(side->name) + (trace.own_functions
                                          ? " has no function in common with the other side"
                                          : " holds only functions that acreplay does not know; compare it "
                                            "with another log by 'acreplay diff'");
    if (side == &scope.actual && !options.unsupported.functions.empty())
      return "the port prints nothing here, of the functions that it traces. To have its calls compared, see "
             "step 4 of docs/ports.md";
    return printable(side->name) + " holds no calls; 'acreplay inspect' says what it does hold";
  }
  if (scope.shared.empty()) return "the two sides traced no function in common; try --level cycles";
  if (options.level == Level::Behaviour && (scope.shared & kBehaviourFunctions).empty()) {
    return "--level behaviour needs State, Hook, Result or Interp on both sides; a debugger log has none";
  }
  if (scope.compared.empty()) return "--only and --ignore leave no function that both sides traced";
  if (options.object)
    return fmt::format("no compared call is of the object {:08x}; check --object", raw(*options.object));
  if (options.level == Level::Behaviour)
    return "there is no State, Hook, Result or Interp; add 'probe' to the scenario";
  return "there is no call of the functions that are compared";
}

}  // namespace acreplay::inline diff
