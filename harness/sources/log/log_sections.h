// A log as the passes read it: the selected lines, in sections between the counter's gaps.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/motion.h"
#include "decoders/trace/trace.h"
#include "harness/diff/compare.h"

namespace acreplay::from_log {

// One line. Fields are by their place in the catalogue.
struct Hit {
  static constexpr std::size_t kMostFields =
      info(Function::CMotionInterp_move_to_interpreted_state).fields.size();

  Function function{};
  std::uint8_t shown = 0;   // A bit for each known field.
  ObjectId object{};        // None if the line has no guid, or a null one.
  std::uint32_t index = 0;  // In the trace.
  std::array<FieldValue, kMostFields> values{};

  bool is(Function other) const { return function == other; }
  std::optional<FieldValue> field(std::size_t place) const {
    return (shown >> place & 1) != 0 ? std::optional(values[place]) : std::nullopt;
  }
  void set(std::size_t place, FieldValue value) {
    shown |= static_cast<std::uint8_t>(1U << place);
    values[place] = value;
  }

  // Each is nothing if the function has no such field, or the line does not show it.
  std::optional<std::uint32_t> integer(std::string_view name) const;
  std::optional<float> real(std::string_view name) const;
  std::optional<Motion> command(std::string_view name) const;
  std::optional<Motion> motion() const { return command("motion"); }
  std::optional<float> speed() const { return real("speed"); }
};

using Hits = std::span<const Hit>;

// It may begin and end inside a call, and is checked from no knowledge.
struct LogSection {
  std::vector<Hit> hits;
  FunctionSet traced;  // Those that would have been printed, less those left out.

  // The lines of those functions.
  std::vector<Hit> of(FunctionSet functions) const;
};

constexpr bool is_player_guid(ObjectId id) { return raw(id) >> 28 == 5; }
// The offset of a table's id is in doubt, so what a script prints there may be something else.
constexpr bool is_table_id(std::uint32_t value) { return value >> 24 == 0x09; }

// State, Hook and the other lines that report, and stand for no call.
FunctionSet observations();

// Leaves out observations and what the options do. A section with no line left is dropped.
std::vector<LogSection> sections_of(const Trace& log, const CompareOptions& options);

// The numbering that the log's motions prove; none if they prove neither, or both.
std::optional<Numbering> numbering_shown(std::span<const LogSection> sections);

}  // namespace acreplay::from_log
