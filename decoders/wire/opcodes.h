// What kinds of message there are. Everything here comes from opcodes.tsv.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/ids.h"

namespace acreplay::wire {

enum class Direction : std::uint8_t { ToServer, ToClient };

// Game actions and game events travel in envelopes, and each have numbers of their own.
enum class OpcodeSpace : std::uint8_t { Message, Action, Event };

// A space and a number as one value, so that a `switch` can take it.
enum class Opcode : std::uint64_t {};

constexpr Opcode opcode_in(OpcodeSpace space, std::uint32_t number) {
  return Opcode{std::uint64_t{raw(space)} << 32 | number};
}
constexpr OpcodeSpace space_of(Opcode opcode) { return static_cast<OpcodeSpace>(raw(opcode) >> 32); }
constexpr std::uint32_t number_of(Opcode opcode) { return static_cast<std::uint32_t>(raw(opcode)); }

// op::UpdateMotion, op::action::Jump, op::event::UseDone and so on.
namespace op {
#include "decoders/wire/opcode_names.inc"
}

struct OpcodeInfo {
  Opcode opcode;
  std::string_view name;
  std::optional<Direction> direction;  // None if it goes both ways, or nobody knows.
  bool may_hold_text;
};

std::span<const OpcodeInfo> all_opcodes();
const OpcodeInfo* find_opcode(Opcode opcode);  // Null if it is not in the table.

std::string opcode_number_text(Opcode opcode);  // "0xF74C".
std::string_view opcode_name(Opcode opcode);    // "unknown" if it is not in the table.

constexpr std::string_view direction_name(Direction direction) {
  return direction == Direction::ToServer ? "c2s" : "s2c";
}

}  // namespace acreplay::wire
