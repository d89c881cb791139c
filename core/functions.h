// The catalogue of traced functions and their fields, made from tables/functions.tsv.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "ids.h"

namespace acreplay {

// Retail's `Class::function`, spelt `Class_function`.
enum class Function : std::uint8_t {
#include "core/tables/function_enumerators.inc"
};

enum class FieldType : std::uint8_t { Int, Float };

struct FieldInfo {
  std::string_view name;
  FieldType type;
  std::string_view place;  // Where a debugger finds it on entry: "arg1", "arg2+0x14", or "-".
};

struct FunctionInfo {
  Function function;
  std::string_view name;
  std::uint32_t address;  // In acclient.exe 11.4186; 0 for one that retail does not have.
  std::span<const FieldInfo> fields;

  constexpr bool is_pseudo() const { return address == 0; }

  constexpr std::optional<std::size_t> find_field(std::string_view field) const {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].name == field) return i;
    }
    return std::nullopt;
  }
};

namespace field_lists {
#include "core/tables/field_lists.inc"
}  // namespace field_lists

inline constexpr std::array kFunctions{
#include "core/tables/functions.inc"
};

constexpr const FunctionInfo& info(Function function) { return kFunctions[raw(function)]; }

inline constexpr std::size_t kMaxFields = std::ranges::max(kFunctions, {}, [](const FunctionInfo& each) {
                                            return each.fields.size();
                                          }).fields.size();

}  // namespace acreplay
