#include "harness/diff/call_matcher.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <unordered_map>

#include "decoders/trace/call_text.h"
#include "harness/diff/tolerance.h"

namespace acreplay::inline diff {
namespace {

// Closeness is not transitive, so floats cannot be interned as they are. The values of one field are parted
// wherever two neighbours are too far apart to match. Values of different groups then never match, and those
// of a tight group always do.
class FloatGroups {
 public:
  struct Group {
    std::uint32_t id;
    bool is_tight;
  };

  void add(float value) {
    if (!std::isnan(value)) values_.push_back(value);
  }

  void close() {
    std::ranges::sort(values_);
    for (const float value : values_) {
      const bool joins = !spans_.empty() &&
                         (floats_match(value, spans_.back().high) || floats_match(spans_.back().high, value));
      if (!joins) spans_.push_back({value, value});
      spans_.back().high = value;
    }
  }

  Group group_of(float value) const {
    const auto span =
        std::isnan(value) ? spans_.end() : std::ranges::lower_bound(spans_, value, {}, &Span::high);
    const bool is_tight = span == spans_.end() || span->low == span->high ||
                          double{span->high} - span->low <= kAbsoluteTolerance;
    return {static_cast<std::uint32_t>(span - spans_.begin()), is_tight};
  }

 private:
  struct Span {
    float low, high;
  };

  std::vector<float> values_;
  std::vector<Span> spans_;
};

// What goes into the symbols of one function.
struct SymbolPlan {
  FieldMask keyed = ~FieldMask{0};  // Fields that every call has, and that are always compared.
  bool needs_confirming = false;    // Others may be compared too.
  std::size_t shapes = 0;
  const Trace::Shape* sample = nullptr;
  std::array<FieldMask, 2> seen{};  // On each side.
  std::map<std::size_t, FloatGroups> floats;
};

// Makes symbols. A call's class is its function and keyed fields, less `obj` and `tick`.
class SymbolMaker {
 public:
  SymbolMaker(const Alignment& sides, const FieldSet& excusable) : sides_{&sides.expected, &sides.actual} {
    plan_fields(sides.left_out, excusable);
    for_each_shape([&](std::size_t side, Trace::ShapeId shape, SymbolPlan& plan) {
      for (auto& [field, groups] : plan.floats)
        groups.add(FieldValue{trace(side).field_bits(shape)[field]}.as_float());
    });
    for (SymbolPlan& plan : plans_) {
      for (auto& [field, groups] : plan.floats) groups.close();
    }
    for_each_shape([&](std::size_t side, Trace::ShapeId shape, SymbolPlan& plan) {
      classes_[side][shape] = class_of(trace(side), shape, plan);
    });
    number_objects();
  }

  bool ticks_always_count() const {
    const auto counts = [](const SymbolPlan& plan) { return (plan.keyed & field_bit(kTickField)) != 0; };
    return std::ranges::all_of(plans_,
                               [&](const SymbolPlan& plan) { return plan.shapes == 0 || counts(plan); });
  }

  // A class, an object and a tick are the digits of one number. If that may not fit, it is hashed.
  std::vector<Symbol> symbols(std::size_t side) {
    const std::uint64_t classes = interner_.size();
    const std::uint64_t a_tick = classes * (objects_.size() + 1);
    const bool fits = static_cast<double>(a_tick) * (last_tick_ + 1.0) < kNeedsConfirming;
    std::vector<Symbol> result(sides_[side]->size());
    for (std::uint32_t at = 0; at < result.size(); ++at) {
      const Trace::Entry& entry = sides_[side]->entry(at);
      const Class& kind = classes_[side][entry.shape];
      const std::uint64_t number = kind.id + (kind.by_object ? classes * object_number(entry.object) : 0) +
                                   (kind.by_tick ? a_tick * entry.tick : 0);
      result[at] = fits ? static_cast<Symbol>(number) | kind.doubt
                        : static_cast<Symbol>(number * 0x9E3779B97F4A7C15 >> 32) | kNeedsConfirming;
    }
    return result;
  }

 private:
  struct Class {
    std::uint32_t id = 0;
    Symbol doubt = 0;
    bool by_object = false, by_tick = false;
  };

  const Trace& trace(std::size_t side) const { return *sides_[side]->trace; }

  template <class Visit>
  void for_each_shape(Visit visit) {
    for (std::size_t side = 0; side < 2; ++side) {
      const std::span<const Trace::Shape> shapes = trace(side).shapes();
      classes_[side].resize(shapes.size());
      for (Trace::ShapeId shape = 0; shape < shapes.size(); ++shape) {
        plans_.resize(std::max<std::size_t>(plans_.size(), shapes[shape].kind() + 1));
        visit(side, shape, plans_[shapes[shape].kind()]);
      }
    }
  }

  void plan_fields(const FieldSet& left_out, const FieldSet& excusable) {
    constexpr std::size_t kMostShapesToGroup = 1 << 16;
    for_each_shape([&](std::size_t side, Trace::ShapeId id, SymbolPlan& plan) {
      plan.sample = &trace(side).shapes()[id];
      plan.seen[side] |= plan.sample->fields;
      plan.keyed &= plan.sample->fields;
      ++plan.shapes;
    });
    for (SymbolPlan& plan : plans_) {
      if (plan.shapes == 0) continue;
      const Function function = plan.sample->function;
      plan.keyed &= ~left_out.of(function) & ~excusable.of(function);
      const bool groups_floats = !has_own_tolerance(function) && plan.shapes <= kMostShapesToGroup;
      for (const std::size_t field : fields_in(plan.keyed)) {
        if (!is_float_field(function, plan.sample->own, field)) continue;
        if (groups_floats) plan.floats[field];
        if (!groups_floats) plan.keyed &= ~field_bit(field);
      }
      plan.needs_confirming = (plan.seen[0] & plan.seen[1] & ~left_out.of(function) & ~plan.keyed) != 0;
    }
  }

  Class class_of(const Trace& owner, Trace::ShapeId shape, const SymbolPlan& plan) {
    std::array<std::uint32_t, kMostFields + 1> words{owner.shapes()[shape].kind()};
    const std::span<const std::uint32_t> bits = owner.field_bits(shape);
    for (std::size_t field = 0; field < bits.size(); ++field) {
      words[field + 1] = (plan.keyed & field_bit(field)) != 0 ? bits[field] : 0;
    }
    bool needs_confirming = plan.needs_confirming;
    for (const auto& [field, groups] : plan.floats) {
      const FloatGroups::Group group = groups.group_of(FieldValue{bits[field]}.as_float());
      words[field + 1] = group.id;
      needs_confirming = needs_confirming || !group.is_tight;
    }
    return {interner_.intern(std::span(words).first(bits.size() + 1)),
            needs_confirming ? kNeedsConfirming : 0, (plan.keyed & field_bit(kObjectField)) != 0,
            (plan.keyed & field_bit(kTickField)) != 0};
  }

  void number_objects() {
    if (!trace(0).has_objects() && !trace(0).has_ticks() && !trace(1).has_objects() && !trace(1).has_ticks())
      return;
    for (const Side* side : sides_) {
      for (const Trace::Entry& entry : side->trace->entries()) {
        object_number(entry.object);
        last_tick_ = std::max(last_tick_, entry.tick);
      }
    }
  }

  std::uint32_t object_number(std::uint32_t object) {
    if (!last_object_ || last_object_->first != object) {
      last_object_ = *objects_.try_emplace(object, static_cast<std::uint32_t>(objects_.size())).first;
    }
    return last_object_->second;
  }

  std::array<const Side*, 2> sides_;
  std::vector<SymbolPlan> plans_;
  std::array<std::vector<Class>, 2> classes_;
  Interner interner_;
  std::unordered_map<std::uint32_t, std::uint32_t> objects_;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> last_object_;
  std::uint32_t last_tick_ = 0;
};

}  // namespace

CallMatcher::CallMatcher(const Alignment& sides, const RuleMatcher& rules) : sides_(sides), rules_(rules) {
  FieldSet may_differ = rules.excusable();
  if (sides.in_landblocks)
    may_differ.add(Function::MoveToManager_MoveToPosition, field_bit(0) | field_bit(1));
  SymbolMaker maker(sides, may_differ);
  expected_ = maker.symbols(0);
  actual_ = maker.symbols(1);
  ticks_always_count_ = maker.ticks_always_count();
  strings_ = {expected_, actual_, [this](std::uint32_t expected, std::uint32_t actual) {
                return sides_.expected.kind(expected) == sides_.actual.kind(actual) &&
                       unexcused(expected, actual) == 0;
              }};
}

bool CallMatcher::splits_by_tick() const {
  const auto ticks_rise = [](const Side& side) {
    return std::ranges::is_sorted(side.trace->entries(), {}, &Trace::Entry::tick);
  };
  return ticks_always_count_ && ticks_rise(sides_.expected) && ticks_rise(sides_.actual);
}

FieldMask CallMatcher::differing(std::uint32_t expected, std::uint32_t actual) const {
  const Trace::Entry& wanted = sides_.expected.entry(expected);
  const Trace::Entry& got = sides_.actual.entry(actual);
  const Trace::Shape& shape = sides_.expected.trace->shapes()[wanted.shape];
  const std::span<const std::uint32_t> wanted_bits = sides_.expected.trace->field_bits(wanted.shape);
  const std::span<const std::uint32_t> got_bits = sides_.actual.trace->field_bits(got.shape);
  FieldMask fields = (wanted.object != got.object ? field_bit(kObjectField) : 0) |
                     (wanted.tick != got.tick ? field_bit(kTickField) : 0);
  for (std::size_t field = 0; field < wanted_bits.size(); ++field) {
    if (wanted_bits[field] != got_bits[field] &&
        !values_match(shape.function, shape.own, field, {wanted_bits[field]}, {got_bits[field]}) &&
        !(sides_.in_landblocks &&
          is_same_in_its_landblock(shape.function, field, {wanted_bits[field]}, {got_bits[field]}))) {
      fields |= field_bit(field);
    }
  }
  return fields & shape.fields & sides_.actual.trace->shapes()[got.shape].fields &
         ~sides_.left_out.of(shape.function);
}

FieldMask CallMatcher::unexcused(std::uint32_t expected, std::uint32_t actual) const {
  const FieldMask fields = differing(expected, actual);
  return fields == 0 ? 0
                     : rules_.unexcused(sides_.expected.calls[expected], sides_.actual.calls[actual], fields);
}

}  // namespace acreplay::inline diff
