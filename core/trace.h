// How the core reports what it does: a typed Call on entry to each traced function.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "functions.h"
#include "ids.h"

namespace acreplay {

// The 32 bits of one field. The catalogue says whether they are an integer or a float.
struct FieldValue {
  std::uint32_t bits = 0;

  static constexpr FieldValue of(float value) { return {std::bit_cast<std::uint32_t>(value)}; }
  static constexpr FieldValue of(double value) { return of(static_cast<float>(value)); }
  template <class Integer>
    requires std::is_integral_v<Integer> || std::is_enum_v<Integer>
  static constexpr FieldValue of(Integer value) {
    return {static_cast<std::uint32_t>(value)};
  }

  constexpr float as_float() const { return std::bit_cast<float>(bits); }
  friend constexpr bool operator==(FieldValue, FieldValue) = default;
};

struct Call {
  Function function;
  ObjectId object;
  std::uint32_t tick;                  // Ticks completed.
  std::span<const FieldValue> fields;  // In the catalogue's order. Valid only during on_call().
};

// A place where retail would crash, hang or compute NaN, and the core does something defined; or where the
// land does not suit the inputs.
enum class Hazard : std::uint8_t {
  ModifierStackEmptied,
  ModifierWithoutEntry,
  ModifiersNestTooDeep,
  CycleWithoutAnimations,
  NoSequenceToTruncate,
  ZeroVelocityScaled,
  EndlessAnimation,
  NotANumber,
  EndlessTransition,
  OffTheLand,
  NoRoomOnTheLand,
  NowhereOnTheLand,
  UnknownShape,
};
inline constexpr std::size_t kHazardCount = raw(Hazard::UnknownShape) + 1;

// What retail would do there, and what the core does instead.
std::string_view describe(Hazard hazard);

class TraceSink {
 public:
  virtual ~TraceSink() = default;
  virtual void on_call(const Call& call) = 0;
};

// What all the objects of one world report to.
struct Journal {
  TraceSink* sink = nullptr;  // Borrowed. Null turns tracing off.
  std::uint32_t tick = 0;
  std::array<std::uint64_t, kHazardCount> hazards{};  // How often each was met, traced or not.
};

// One object's pen for the journal. Pass it by value.
class Tracer {
 public:
  Tracer(Journal& journal, ObjectId object) : journal_(&journal), object_(object) {}

  // The values are checked against the catalogue when this is compiled.
  template <Function kFunction, class... Values>
  void enter(Values... values) const {
    static_assert(fits_catalogue<Values...>(info(kFunction)));
    if (journal_->sink == nullptr) return;
    const std::array<FieldValue, sizeof...(Values)> fields{FieldValue::of(values)...};
    journal_->sink->on_call({kFunction, object_, journal_->tick, fields});
  }

  void hazard(Hazard met) const { ++journal_->hazards[raw(met)]; }

 private:
  template <class... Values>
  static constexpr bool fits_catalogue(const FunctionInfo& function) {
    [[maybe_unused]] std::size_t next = 0;
    return sizeof...(Values) == function.fields.size() &&
           ((std::is_floating_point_v<Values> == (function.fields[next++].type == FieldType::Float)) && ...);
  }

  Journal* journal_;
  ObjectId object_;
};

}  // namespace acreplay
