#include "harness/tools/cdb/client_layout.h"

#include <algorithm>
#include <array>

namespace acreplay::cdb {
namespace {

using KnownAddress = catalogue::RetailFunction::Address;

// Of the first, only the minute in which it was linked has been published.
constexpr std::array kClientBuilds{
    ClientBuild{"11.4186", "2e30cd620b26f9787b4e6a6257a9e581", 0x52291EFC, 0x52291F37, 0x00843D58,
                &KnownAddress::of_2013},
    ClientBuild{"11.6096", "116d9a66a70b6af449dc3a28d82f2f6d", 0x557A956C, 0x557A956C, 0x00844D68,
                &KnownAddress::of_last},
};

struct OwnerPointer {
  std::string_view prefix;
  std::uint32_t offset;
};

constexpr std::uint32_t kSequenceOwner = 0x28;
constexpr std::array kOwnerPointers{
    OwnerPointer{"CPartArray::", 0x4},           OwnerPointer{"MotionTableManager::", 0x0},
    OwnerPointer{"CMotionInterp::", 0x8},        OwnerPointer{"MoveToManager::", 0x154},
    OwnerPointer{"CSequence::", kSequenceOwner}, OwnerPointer{"MovementManager::", 0x8},
    OwnerPointer{"CTransition::", 0x0},          OwnerPointer{"OBJECTINFO::", 0x0},
};

}  // namespace

std::vector<ClientBuild::Address> ClientBuild::addresses_of(std::string_view function) const {
  std::vector<Address> found;
  for (const catalogue::RetailFunction& known : catalogue::all_functions()) {
    if (known.name != function) continue;
    for (const KnownAddress& each : known.addresses)
      found.push_back({each.*column, each.is_predicted && column == &KnownAddress::of_last});
  }
  return found;
}

// The catalogue's own address tells which of several overloads it means.
std::optional<ClientBuild::Address> ClientBuild::address_of(Function function) const {
  const std::vector<Address> of_2013 = kClientBuilds.front().addresses_of(info(function).name);
  const auto same = std::ranges::find(of_2013, info(function).address, &Address::value);
  if (same == of_2013.end()) return std::nullopt;
  return addresses_of(info(function).name)[static_cast<std::size_t>(same - of_2013.begin())];
}

std::string_view ClientBuild::function_at(std::uint32_t address) const {
  for (const catalogue::RetailFunction& known : catalogue::all_functions()) {
    if (std::ranges::count(known.addresses, address, column) > 0) return known.name;
  }
  return {};
}

FunctionSet client_functions() {
  FunctionSet known;
  for (const FunctionInfo& function : kFunctions) {
    if (!function.is_pseudo()) known.add(function.function);
  }
  return known - kCollisionFunctions;
}

std::span<const ClientBuild> client_builds() { return kClientBuilds; }

std::optional<ObjectPath> object_path(std::string_view function) {
  // One table serves many objects, so its way leads through the sequence that it is handed.
  switch (find_function(function).value_or(Function::Other)) {
    case Function::CMotionTable_StopObjectCompletely: return ObjectPath{2, kSequenceOwner};
    case Function::CMotionTable_DoObjectMotion:
    case Function::CMotionTable_GetObjectSequence: return ObjectPath{3, kSequenceOwner};
    case Function::CMotionTable_StopObjectMotion:
    case Function::CMotionTable_StopSequenceMotion: return ObjectPath{4, kSequenceOwner};
    // These are handed the transition, which begins with the object that moves.
    case Function::CPhysicsObj_FindObjCollisions:
    case Function::BSPTREE_find_collisions: return ObjectPath{1, 0};
    default: break;
  }
  for (const auto& [prefix, offset] : kOwnerPointers) {
    if (function.starts_with(prefix)) return ObjectPath{0, offset};
  }
  return function.starts_with("CPhysicsObj::") ? std::optional(ObjectPath()) : std::nullopt;
}

}  // namespace acreplay::cdb
