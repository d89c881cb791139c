// Where things are in the retail client's memory. All of it was read from public sources, and none of it has
// been tried in a live client.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "decoders/trace/function_set.h"
#include "harness/catalogue/catalogue.h"

namespace acreplay::cdb {

// The client is not relocated, so an address is all that a breakpoint needs.
struct ClientBuild {
  std::string_view version;
  std::string_view md5;                        // Of acclient.exe.
  std::uint32_t earliest_stamp, latest_stamp;  // When it was linked, as its header says.
  std::uint32_t player_object;                 // A pointer to the player's CPhysicsObj.
  std::uint32_t catalogue::RetailFunction::Address::* column;

  struct Address {
    std::uint32_t value = 0;
    bool is_predicted = false;
  };
  // Several if the function is overloaded; none if it is not known.
  std::vector<Address> addresses_of(std::string_view function) const;
  // None for a function that the client does not have.
  std::optional<Address> address_of(Function function) const;
  // Empty if no known function begins there.
  std::string_view function_at(std::uint32_t address) const;
};

// Those of the catalogue that the client has, but for collision's, which run many times a frame.
FunctionSet client_functions();

// 11.4186, and then 11.6096.
std::span<const ClientBuild> client_builds();

// The way from a function's first instruction to its object's CPhysicsObj.
struct ObjectPath {
  std::uint32_t argument = 0;            // Where it begins: at that argument, or for 0 at `this`.
  std::optional<std::uint32_t> pointer;  // The offset there of the pointer; none if that is the object.
};

// None for a class of which that is not known.
std::optional<ObjectPath> object_path(std::string_view function);

namespace client_offset {
inline constexpr std::uint32_t kGuid = 0x8;   // In CPhysicsObj.
inline constexpr std::uint32_t kTable = 0x4;  // This and the next three: in MotionTableManager.
inline constexpr std::uint32_t kStyle = 0x8;
inline constexpr std::uint32_t kSubstate = 0xC;
inline constexpr std::uint32_t kSpeed = 0x10;
inline constexpr std::uint32_t kTableId = 0x28;  // In CMotionTable.
}  // namespace client_offset

inline constexpr std::uint32_t kImageStart = 0x400000, kCodeStart = 0x401000, kImageEnd = 0x96C000;

// Windows keeps the time here in every process, in 100 ns units since 1601 UTC.
inline constexpr std::uint32_t kSystemTimeAddress = 0x7FFE0014;

// The bits of MovementParameters' flags that have a meaning. The rest are left as the stack had them.
inline constexpr std::uint32_t kNamedMoveFlags = 0x3FFFF;

}  // namespace acreplay::cdb
