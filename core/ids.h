// The identifiers of the game, each a type of its own. The value 0 means "none".
#pragma once

#include <cstdint>
#include <type_traits>

namespace acreplay {

enum class ObjectId : std::uint32_t { None = 0 };  // A guid.
enum class TableId : std::uint32_t { None = 0 };   // A motion table: 0x09......
enum class AnimId : std::uint32_t { None = 0 };    // An animation: 0x03......
enum class SetupId : std::uint32_t { None = 0 };   // A model: 0x02......
enum class CellId : std::uint32_t { None = 0 };    // A square of terrain, or a room: see cells.h.

// The number behind an enumerator, for printing and for arithmetic.
template <class Enum>
constexpr std::underlying_type_t<Enum> raw(Enum value) {
  return static_cast<std::underlying_type_t<Enum>>(value);
}

}  // namespace acreplay
