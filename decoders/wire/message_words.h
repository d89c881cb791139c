// A message for people: with names for its motions, stances and flags, and without what is at its default.
#pragma once

#include <array>
#include <string>

#include "core/motion.h"
#include "decoders/wire/message.h"

namespace acreplay::wire {

struct MovementKindName {
  MovementKind kind;
  std::string_view name;
};
inline constexpr auto kMovementKindNames = std::to_array<MovementKindName>({
    {MovementKind::Interpreted, "Interpreted"},
    {MovementKind::MoveToObject, "MoveToObject"},
    {MovementKind::MoveToPosition, "MoveToPosition"},
    {MovementKind::TurnToObject, "TurnToObject"},
    {MovementKind::TurnToHeading, "TurnToHeading"},
});

// "UpdateMotion 50000001: NonCombat, RunForward at 2, autonomous; stamps: instance 1, ...". It is printable.
std::string message_in_words(const Message& message, Body body, Numbering numbering);

// By its name in either numbering, `preferred` first; or else as a number.
std::string command_in_words(std::uint32_t command, Numbering preferred = Numbering::Late);
std::string index_in_words(std::uint16_t index, Numbering numbering);

std::string vector_in_words(const Vector& vector);  // "(0, 3.12, 4.2)".

}  // namespace acreplay::wire
