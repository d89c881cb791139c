#include "core/motion.h"

#include <algorithm>
#include <array>

namespace acreplay {
namespace {

constexpr std::array kCommands{
#include "core/tables/commands.inc"
};

using RowList = std::array<std::uint16_t, kCommands.size()>;
constexpr std::uint16_t kNoRow = 0xFFFF;

constexpr RowList rows_by_index(Numbering numbering) {
  RowList rows{};
  rows.fill(kNoRow);
  for (std::uint16_t row = 0; row < kCommands.size(); ++row) {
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

constexpr char folded(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Any total order serves the search, and lengths settle most comparisons at once.
constexpr bool name_before(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return a.size() < b.size();
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (folded(a[i]) != folded(b[i])) return folded(a[i]) < folded(b[i]);
  }
  return false;
}

constexpr bool same_name(std::string_view a, std::string_view b) {
  return !name_before(a, b) && !name_before(b, a);
}

constexpr auto name_of_row = [](std::uint16_t row) { return kCommands[row].name; };

constexpr RowList kRowsByName = [] {
  RowList rows{};
  for (std::uint16_t row = 0; row < rows.size(); ++row) rows[row] = row;
  std::ranges::sort(rows, name_before, name_of_row);
  return rows;
}();

}  // namespace

std::span<const Command> all_commands() { return kCommands; }

std::optional<Motion> find_motion(std::string_view name, Numbering numbering) {
  if (same_name(name, "WalkBackward")) return Motion::WalkBackwards;
  const auto found = std::ranges::lower_bound(kRowsByName, name, name_before, name_of_row);
  if (found == kRowsByName.end() || !same_name(name_of_row(*found), name)) return std::nullopt;
  const Motion motion = kCommands[*found].in(numbering);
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
