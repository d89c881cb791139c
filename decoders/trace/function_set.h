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
  static constexpr FunctionSet all() {
    return of_bits((std::uint64_t{1} << kFunctions.size()) - 1) - FunctionSet{Function::Other};
  }

  constexpr void add(Function function) { bits_ |= std::uint64_t{1} << raw(function); }
  constexpr bool has(Function function) const { return (bits_ >> raw(function) & 1) != 0; }
  constexpr bool has_all(FunctionSet other) const { return (other - *this).empty(); }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr std::size_t size() const { return static_cast<std::size_t>(std::popcount(bits_)); }

  // In the catalogue's order.
  std::vector<Function> list() const;
  std::vector<std::string_view> names() const;

  friend constexpr FunctionSet operator|(FunctionSet a, FunctionSet b) { return of_bits(a.bits_ | b.bits_); }
  friend constexpr FunctionSet operator&(FunctionSet a, FunctionSet b) { return of_bits(a.bits_ & b.bits_); }
  friend constexpr FunctionSet operator-(FunctionSet a, FunctionSet b) { return of_bits(a.bits_ & ~b.bits_); }
  friend constexpr bool operator==(FunctionSet, FunctionSet) = default;

 private:
  static constexpr FunctionSet of_bits(std::uint64_t bits) {
    FunctionSet set;
    set.bits_ = bits;
    return set;
  }

  std::uint64_t bits_ = 0;
};
static_assert(kFunctions.size() < 64);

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
