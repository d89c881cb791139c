#include "decoders/trace/trace.h"

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::inline trace {
namespace {

// A shape's words are a head, then its values, then four words of context if it has any.
constexpr std::size_t kHeadWords = 3;
constexpr std::size_t kContextWords = 4;
constexpr int kLayoutShift = 20;
constexpr int kContextShift = 16;  // Of the four bits in the first word that say which context is known.

using ContextWords = std::array<std::optional<std::uint32_t>, kContextWords>;

ContextWords words_of(const StateContext& context) {
  const auto speed = context.speed ? std::optional(FieldValue::of(*context.speed).bits) : std::nullopt;
  return {context.table, context.style, context.substate, speed};
}

StateContext context_of(std::span<const std::uint32_t> words) {
  const auto word = [&](std::size_t i) {
    const bool known = (words[0] >> (kContextShift + i) & 1) != 0;
    return known ? std::optional(words.last(kContextWords)[i]) : std::nullopt;
  };
  const std::optional<std::uint32_t> speed = word(3);
  return {word(0), word(1), word(2), speed ? std::optional(FieldValue{*speed}.as_float()) : std::nullopt};
}

}  // namespace

FieldMask LoggedCall::known_fields() const {
  return present | (object ? field_bit(kObjectField) : 0) | (tick ? field_bit(kTickField) : 0);
}

std::optional<FieldValue> LoggedCall::field(std::size_t index) const {
  if ((known_fields() & field_bit(index)) == 0) return std::nullopt;
  if (index == kObjectField) return FieldValue::of(*object);
  return index == kTickField ? FieldValue{*tick} : values[index];
}

std::optional<FieldValue> LoggedCall::field(std::string_view name) const {
  const std::optional<std::size_t> index = find_field(function, name);
  return index ? field(*index) : std::nullopt;
}

std::string_view LoggedCall::field_name(std::size_t index) const {
  const OwnLayout::Field* added = own_field(own.get(), index);
  return added != nullptr ? added->name : trace::field_name(function, index);
}

std::vector<std::string_view> LoggedCall::field_names(FieldMask mask) const {
  std::vector<std::string_view> names;
  for (const std::size_t index : fields_in(mask)) names.push_back(field_name(index));
  return names;
}

void LoggedCall::set(std::size_t index, FieldValue value) {
  if (index == kObjectField) {
    object = ObjectId{value.bits};
  } else if (index == kTickField) {
    tick = value.bits;
  } else {
    values[index] = value;
    present |= field_bit(index);
  }
}

LoggedCall logged(const Call& call) {
  LoggedCall result{.function = call.function, .object = call.object, .tick = call.tick};
  result.present = field_bit(call.fields.size()) - 1;
  std::ranges::copy(call.fields, result.values.begin());
  return result;
}

std::string_view name_of(Origin origin) {
  constexpr std::array<std::string_view, 4> kNames{"unstated", "retail", "reference", "blessed"};
  return kNames[raw(origin)];
}

LoggedCall Trace::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  const Shape& shape = shapes_[entry.shape];
  LoggedCall call{.function = shape.function, .line = entry.line};
  if (shape.has_counter) call.counter = entry.counter;
  if ((shape.fields & field_bit(kObjectField)) != 0) call.object = ObjectId{entry.object};
  if ((shape.fields & field_bit(kTickField)) != 0) call.tick = entry.tick;
  if (index < times_.size() && times_[index] != 0) call.time = times_[index];
  call.before = context_of(shape_words_[entry.shape]);
  call.present = shape.fields & (field_bit(kObjectField) - 1);
  if (shape.own != nullptr) call.own = layouts_[shape.own->number];
  std::ranges::transform(field_bits(entry.shape), call.values.begin(),
                         [](std::uint32_t bits) { return FieldValue{bits}; });
  return call;
}

std::span<const std::uint32_t> Trace::field_bits(ShapeId shape) const {
  return shape_words_[shape].subspan(kHeadWords, shapes_[shape].field_count());
}

bool Trace::is_retail() const {
  if (origin != Origin::Unstated || is_whole_run()) return origin == Origin::Retail;
  return !empty() && shapes_[0].has_counter &&
         (has_debugger_text || !(has_decimal_floats || has_own_dialect));
}

FieldSet Trace::fields_shown() const {
  FieldSet fields;
  for (const Shape& shape : shapes_) fields.add(shape.function, shape.fields & all_fields(shape.function));
  return fields;
}

Traced Trace::traced(const std::optional<FunctionSet>& option) const {
  const FunctionSet own = own_functions.value_or(0) > 0 ? FunctionSet{Function::Other} : FunctionSet();
  if (option && !is_whole_run()) return {*option | own, TracedBy::Option};
  if (declared) return {*declared | own, TracedBy::Declaration};
  if (is_whole_run()) return {FunctionSet::all() | own, TracedBy::WholeRun};
  const bool has_breakpoints = !breakpoints.empty() || !foreign_traced.empty();
  return {breakpoints | occurring_ | own, has_breakpoints ? TracedBy::Breakpoints : TracedBy::Guess};
}

std::vector<CounterBreak> Trace::counter_breaks() const {
  std::vector<CounterBreak> breaks;
  std::optional<std::uint32_t> last;
  const auto step = [&](std::uint32_t counter, std::uint32_t next_call) {
    if (last && counter != *last + 1) {
      if (breaks.empty() || breaks.back().next_call != next_call) breaks.push_back({next_call, 0});
      std::optional<std::uint32_t>& lost = breaks.back().lost;
      lost = lost && counter > *last ? std::optional(*lost + (counter - *last - 1)) : std::nullopt;
    }
    last = counter;
  };
  auto foreign = foreign_hits.begin();
  for (std::uint32_t index = 0; index < size(); ++index) {
    for (; foreign != foreign_hits.end() && foreign->next_call == index; ++foreign) {
      if (foreign->counter && index > 0) step(*foreign->counter, index);
    }
    if (shapes_[entries_[index].shape].has_counter) step(entries_[index].counter, index);
  }
  return breaks;
}

void Trace::push_back(const LoggedCall& call) {
  const Shape shape{call.function, call.counter.has_value(), call.known_fields(), call.own.get()};
  if (call.own) {
    layouts_.resize(std::max<std::size_t>(layouts_.size(), call.own->number + 1));
    layouts_[call.own->number] = call.own;
  }
  const ShapeId id = intern(shape, call.values, call.before);
  push_back(Entry{id, call.line, call.counter.value_or(0), raw(call.object.value_or(ObjectId::None)),
                  call.tick.value_or(0)});
  if (!call.time) return;
  times_.resize(size());
  times_.back() = *call.time;
}

void Trace::push_back(const Call& call) {
  const FieldMask fields =
      (field_bit(call.fields.size()) - 1) | field_bit(kObjectField) | field_bit(kTickField);
  const auto number = static_cast<std::uint32_t>(size() + 1);
  const ShapeId shape = intern({call.function, true, fields}, call.fields, {});
  push_back(Entry{shape, number, number, raw(call.object), call.tick});
}

void Trace::clear_calls() {
  entries_.clear();
  times_.clear();
  shapes_.clear();
  foreign_hits.clear();
  extra_fields.clear();
  shape_words_ = {};
  occurring_ = {};
  any_fields_ = 0;
}

Trace::ShapeId Trace::intern(const Shape& shape, std::span<const FieldValue> values,
                             const StateContext& before) {
  std::array<std::uint32_t, kHeadWords + kMostFields + kContextWords> words;
  words[0] = raw(shape.function) | (shape.has_counter ? 0x100U : 0U) |
             (shape.own != nullptr ? shape.own->number << kLayoutShift : 0U);
  words[1] = static_cast<std::uint32_t>(shape.fields);
  words[2] = static_cast<std::uint32_t>(shape.fields >> 32);
  std::size_t count = kHeadWords;
  for (std::size_t field = 0; field < shape.field_count(); ++field) {
    words[count++] = (shape.fields & field_bit(field)) != 0 ? values[field].bits : 0;
  }
  if (before != StateContext()) {
    const ContextWords context = words_of(before);
    for (std::size_t i = 0; i < kContextWords; ++i) {
      if (context[i]) words[0] |= 1U << (kContextShift + i);
      words[count++] = context[i].value_or(0);
    }
  }
  const ShapeId id = shape_words_.intern(std::span(words).first(count));
  if (id == shapes_.size()) {
    shapes_.push_back(shape);
    occurring_.add(shape.function);
    any_fields_ |= shape.fields;
  }
  return id;
}

void Trace::refuse_more() const {
  throw InputError(name, "more than " + with_commas(kMostCalls) + " calls, the limit for a trace",
                   "split it, or trace fewer functions");
}

}  // namespace acreplay::inline trace
