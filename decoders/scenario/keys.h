// The arguments of a scenario line. A verb lists where each one goes, and both reading and writing follow
// that list.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/inputs.h"

namespace acreplay::inline scenario {

// Unlike other floats, it may be `nan` or `inf`, as a damaged message's can.
struct SpeedOf {
  float* value;
};
struct OptionalSpeedOf {
  std::optional<float>* value;
};

using KeyTarget =
    std::variant<float*, SpeedOf, OptionalSpeedOf, double*, bool*, std::uint32_t*, std::uint16_t*, Vec3*,
                 Motion*, ObjectId*, TableId*, SetupId*, ObjectKind*, Deck*, HoldKey*, MovementType*,
                 MoveFlags*, std::string*, std::optional<float>*, std::optional<double>*,
                 std::optional<bool>*, std::optional<Motion>*, std::optional<std::uint16_t>*,
                 std::vector<Action>*, std::vector<verb::WireAction>*, CellId*, PhysicsState*,
                 TransientState*, std::optional<PhysicsState>*, TransitionKind*, PlayerStatus*>;

enum class KeyRole : std::uint8_t {
  Optional,
  Required,
  Rare,  // Optional, and left out even of the plain form while it has its default.
  Positional,
  OptionalPositional,
};

struct Key {
  std::string_view name;
  KeyTarget target;
  KeyRole role = KeyRole::Optional;

  bool is_positional() const { return role == KeyRole::Positional || role == KeyRole::OptionalPositional; }
};

// A line that cannot be read. Whoever knows the line's place turns this into an InputError.
struct BadLine : std::runtime_error {
  std::string cure;

  BadLine(const std::string& problem, std::string how_to_mend)
      : std::runtime_error(problem), cure(std::move(how_to_mend)) {}
};

// Reads the words after a verb into its keys. Throws BadLine, as do the next two.
void read_keys(std::string_view verb, std::string_view words, std::span<const Key> keys, Numbering numbering);
// A name or a full hex value.
Motion read_motion(std::string_view text, Numbering numbering);
ObjectId read_guid(std::string_view text);

// The value as read_keys() takes it back, exactly; empty for an absent one. Motions are given by
// name where `names` has one, and otherwise in hex.
std::string key_text(const KeyTarget& target, std::optional<Numbering> names);

}  // namespace acreplay::inline scenario
