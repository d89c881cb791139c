#include "core/motion.h"

#include <algorithm>
#include <array>

namespace acreplay {
namespace {

constexpr auto kCommands = std::to_array<Command>({
#include "core/tables/commands.inc"
});

constexpr std::uint16_t kRowCount = kCommands.size();
using RowList = std::array<std::uint16_t, kRowCount>;
constexpr std::uint16_t kNoRow = 0xFFFF;

constexpr RowList rows_by_index(Numbering numbering) {
  RowList rows{};
  rows.fill(kNoRow);
  for (std::uint16_t row = 0; row < kRowCount; ++row) {
    const Motion motion = kCommands[row].in(numbering);
    if (motion != Motion::None) rows[wire_index(motion)] = row;
  }
  return rows;
}

constexpr std::array kRowsByIndex{rows_by_index(Numbering::Of2013), rows_by_index(Numbering::Late)};

const Command* command_at(std::uint16_t index, Numbering numbering) {
  const RowList& rows = kRowsByIndex[raw(numbering)];
  return index < rows.size() && rows[index] != kNoRow ? &kCommands[rows[index]] : nullptr;
}

constexpr char folded(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c; }

constexpr bool same_name(std::string_view a, std::string_view b) {
  return a == b || std::ranges::equal(a, b, {}, folded, folded);
}

// An open hash table of the names, less than half full.
using NameSlots = std::array<std::uint16_t, 1024>;
static_assert(kCommands.size() < NameSlots{}.size() / 2);

constexpr std::size_t slot_of(const NameSlots& slots, std::string_view name) {
  std::size_t hash = 0;
  for (const char c : name) hash = hash * 31 + static_cast<std::size_t>(c | 0x20);
  while (slots[hash % slots.size()] != kNoRow && !same_name(kCommands[slots[hash % slots.size()]].name, name))
    ++hash;
  return hash % slots.size();
}

constexpr NameSlots kRowsByName = [] {
  NameSlots slots{};
  slots.fill(kNoRow);
  for (std::uint16_t row = 0; row < kRowCount; ++row) slots[slot_of(slots, kCommands[row].name)] = row;
  return slots;
}();

}  // namespace

std::span<const Command> all_commands() { return kCommands; }

std::optional<Motion> find_motion(std::string_view name, Numbering numbering) {
  const std::uint16_t row = kRowsByName[slot_of(kRowsByName, name)];
  if (row == kNoRow)
    return same_name(name, "WalkBackward") ? std::optional{Motion::WalkBackwards} : std::nullopt;
  const Motion motion = kCommands[row].in(numbering);
  return motion == Motion::None ? std::nullopt : std::optional{motion};
}

std::optional<Motion> motion_from_index(std::uint16_t index, Numbering numbering) {
  const Command* command = command_at(index, numbering);
  return command ? std::optional{command->in(numbering)} : std::nullopt;
}

std::string_view motion_name(Motion motion, Numbering numbering) {
  const Command* command = command_at(wire_index(motion), numbering);
  return command && command->in(numbering) == motion ? command->name : std::string_view{};
}

}  // namespace acreplay
