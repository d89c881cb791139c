// Motion commands: their values, classes and names, in both of the game's numberings.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "ids.h"

namespace acreplay {

// A full command: class bits on top, the wire index in the low 16 bits. Any value may occur.
// Only the commands on which both numberings agree are named here; find the rest with find_motion().
enum class Motion : std::uint32_t {
  None = 0,
#include "core/tables/motion_enumerators.inc"
};

// From index 0x10F on, the final client's commands are 3 higher than those of September 2013.
enum class Numbering : std::uint8_t { Of2013, Late };

enum class MotionClass : std::uint32_t {
  Style = 0x80000000,
  Substate = 0x40000000,
  Modifier = 0x20000000,
  Action = 0x10000000,
  Interface = 0x08000000,
  Toggle = 0x04000000,
  ChatEmote = 0x02000000,
};

constexpr bool has_class(Motion motion, MotionClass bit) { return (raw(motion) & raw(bit)) != 0; }
constexpr bool is_style(Motion motion) { return has_class(motion, MotionClass::Style); }
constexpr bool is_substate(Motion motion) { return has_class(motion, MotionClass::Substate); }
constexpr bool is_modifier(Motion motion) { return has_class(motion, MotionClass::Modifier); }
constexpr bool is_action(Motion motion) { return has_class(motion, MotionClass::Action); }
constexpr std::uint16_t wire_index(Motion motion) { return static_cast<std::uint16_t>(raw(motion)); }

// A row of tables/commands.tsv.
struct Command {
  std::string_view name;
  Motion of_2013;  // None for the four that came later.
  Motion late;

  constexpr Motion in(Numbering numbering) const { return numbering == Numbering::Late ? late : of_2013; }
};

std::span<const Command> all_commands();

// The command of that name, in any letter case.
std::optional<Motion> find_motion(std::string_view name, Numbering numbering);

// The command that a 16-bit wire index stands for; none if it is past the end of the client's table.
std::optional<Motion> motion_from_index(std::uint16_t index, Numbering numbering);

// Empty if `motion` is no command of that numbering.
std::string_view motion_name(Motion motion, Numbering numbering);

}  // namespace acreplay
