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

// In any letter case. The shorter comes first, which is the quicker to tell.
constexpr bool name_comes_before(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::ranges::lexicographical_compare(a, b, {}, folded, folded);
}

constexpr bool same_name(std::string_view a, std::string_view b) {
  return a == b || std::ranges::equal(a, b, {}, folded, folded);
}

constexpr auto kCommandsByName = [] {
  auto commands = kCommands;
  std::ranges::sort(commands, name_comes_before, &Command::name);
  return commands;
}();

}  // namespace

std::span<const Command> all_commands() { return kCommands; }

std::optional<Motion> find_motion(std::string_view name, Numbering numbering) {
  const auto found = std::ranges::lower_bound(kCommandsByName, name, name_comes_before, &Command::name);
  if (found == kCommandsByName.end() || !same_name(found->name, name))
    return same_name(name, "WalkBackward") ? std::optional{Motion::WalkBackwards} : std::nullopt;
  const Motion motion = found->in(numbering);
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
