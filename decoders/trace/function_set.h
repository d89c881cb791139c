// Sets of the catalogue's functions and fields, and the names by which people ask for them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/functions.h"

namespace acreplay::inline trace {

class FunctionSet {
 public:
  constexpr FunctionSet() = default;
  constexpr FunctionSet(std::initializer_list<Function> functions) {
    for (const Function function : functions) add(function);
  }
  // Those from `first` to `last` in the catalogue.
  static constexpr FunctionSet from_to(Function first, Function last) {
    FunctionSet set;
    for (auto each = raw(first); each <= raw(last); ++each) set.add(Function{each});
    return set;
  }
  static constexpr FunctionSet all();  // But for Other.

  constexpr void add(Function function) {
    words_[raw(function) / 64U] |= std::uint64_t{1} << raw(function) % 64U;
  }
  constexpr bool has(Function function) const {
    return (words_[raw(function) / 64U] >> raw(function) % 64U & 1) != 0;
  }
  constexpr bool has_all(FunctionSet other) const { return (other - *this).empty(); }
  constexpr bool empty() const { return *this == FunctionSet(); }
  constexpr std::size_t size() const {
    const int members = std::popcount(words_[0]) + std::popcount(words_[1]);
    return static_cast<std::size_t>(members);
  }

  // In the catalogue's order.
  std::vector<Function> list() const;
  std::vector<std::string_view> names() const;

  friend constexpr FunctionSet operator|(FunctionSet a, FunctionSet b) {
    return of(a.words_[0] | b.words_[0], a.words_[1] | b.words_[1]);
  }
  friend constexpr FunctionSet operator&(FunctionSet a, FunctionSet b) {
    return of(a.words_[0] & b.words_[0], a.words_[1] & b.words_[1]);
  }
  friend constexpr FunctionSet operator-(FunctionSet a, FunctionSet b) {
    return a & of(~b.words_[0], ~b.words_[1]);
  }
  friend constexpr bool operator==(FunctionSet, FunctionSet) = default;

 private:
  static constexpr FunctionSet of(std::uint64_t low, std::uint64_t high) {
    FunctionSet set;
    set.words_ = {low, high};
    return set;
  }

  std::array<std::uint64_t, 2> words_{};
};
static_assert(kFunctions.size() <= 128);

// Only a run on the land has these. The first are retail's; the rest are what a probe and the verb
// `transition` answer.
inline constexpr FunctionSet kCollisionFunctions =
    FunctionSet::from_to(Function::CPhysicsObj_transition, Function::CObjCell_find_cell_list);
inline constexpr FunctionSet kLandFunctions =
    FunctionSet::from_to(Function::CPhysicsObj_transition, Function::Transition_Cell);

constexpr FunctionSet FunctionSet::all() {
  constexpr FunctionSet kAll = from_to(Function{}, Function::Transition_Cell);
  static_assert(kAll.size() + 1 == kFunctions.size());
  return kAll;
}

// Some fields of one function: bit N is the catalogue's field N, and `obj` and `tick` have a bit each.
using FieldMask = std::uint64_t;
inline constexpr std::size_t kObjectField = 62;
inline constexpr std::size_t kTickField = 63;
inline constexpr std::size_t kMostFields = kMaxFields + 16;  // With those of a user's own, which follow.
static_assert(kMostFields <= kObjectField);

constexpr FieldMask field_bit(std::size_t field) { return FieldMask{1} << field; }
constexpr FieldMask catalogue_fields(Function function) {
  return field_bit(info(function).fields.size()) - 1;
}

// With `obj` and `tick`.
constexpr FieldMask all_fields(Function function) {
  return catalogue_fields(function) | field_bit(kObjectField) | field_bit(kTickField);
}

// The fields of a mask in printed order: `obj`, `tick`, then the catalogue's.
std::vector<std::size_t> fields_in(FieldMask mask);
std::vector<std::string_view> field_names(Function function, FieldMask mask);
std::string_view field_name(Function function, std::size_t field);

// By name in any letter case, `obj` and `tick` included.
std::optional<std::size_t> find_field(Function function, std::string_view name);

// Some fields of each function.
class FieldSet {
 public:
  void add(Function function, FieldMask fields) { masks_[raw(function)] |= fields; }
  void add(const FieldSet& other);
  FieldMask of(Function function) const { return masks_[raw(function)]; }
  bool empty() const { return *this == FieldSet(); }
  std::vector<std::string_view> names() const;  // Each once, whichever functions have it.

  friend bool operator==(const FieldSet&, const FieldSet&) = default;

 private:
  std::array<FieldMask, kFunctions.size()> masks_{};
};

// `Class::function` or `Class__function`, in any letter case.
std::optional<Function> find_function(std::string_view name);

std::string_view without_class(std::string_view name);

// What to tell somebody who wrote a name that is no function.
std::string suggest_function(std::string_view name);

// Each name is a function; a function without its class, for all of that name; or `Class::*`.
// Throws InputError, at `where`, for any other.
FunctionSet parse_functions(std::span<const std::string> names, const std::string& where);

struct Selection {
  FunctionSet functions;
  FieldSet fields;
};

// As parse_functions(), but a name may also be a field: `FUNCTION.field`, or `field` for every function's.
Selection parse_selection(std::span<const std::string> names, const std::string& where);

}  // namespace acreplay::inline trace
