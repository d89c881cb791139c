#include "harness/tools/cdb/client_layout.h"

#include <algorithm>
#include <array>

namespace acreplay::cdb {
namespace {

constexpr std::array<ClientBuild::Address, 7> kFinalAddresses{{
    {Function::CPhysicsObj_DoInterpretedMotion, 0x0050F540},
    {Function::CPartArray_DoInterpretedMotion, 0x00519280},
    {Function::MotionTableManager_PerformMovement, 0x0051CBE0},
    {Function::MotionTableManager_add_to_queue, 0x0051CB10},
    {Function::MotionTableManager_truncate_animation_list, 0x0051C7D0},
    {Function::CMotionTable_DoObjectMotion, 0x00524A90},
    {Function::CMotionTable_StopObjectMotion, 0x00524AC0},
}};

constexpr std::array kClientBuilds{
    ClientBuild{"11.4186", "2e30cd620b26f9787b4e6a6257a9e581", 0x00843D58, {}},
    ClientBuild{"11.6096", "116d9a66a70b6af449dc3a28d82f2f6d", 0x00844D68, kFinalAddresses},
};

struct OwnerPointer {
  std::string_view prefix;
  std::uint32_t offset;
};

constexpr std::uint32_t kSequenceOwner = 0x28;
constexpr std::array kOwnerPointers{
    OwnerPointer{"CPartArray::", 0x4},           OwnerPointer{"MotionTableManager::", 0x0},
    OwnerPointer{"CMotionInterp::", 0x8},        OwnerPointer{"MoveToManager::", 0x154},
    OwnerPointer{"CSequence::", kSequenceOwner},
};

}  // namespace

std::optional<std::uint32_t> ClientBuild::address_of(Function function) const {
  if (addresses.empty())
    return info(function).is_pseudo() ? std::nullopt : std::optional(info(function).address);
  const auto known = std::ranges::find(addresses, function, &Address::function);
  return known == addresses.end() ? std::nullopt : std::optional(known->address);
}

FunctionSet ClientBuild::known_functions() const {
  FunctionSet known;
  for (const FunctionInfo& function : kFunctions) {
    if (address_of(function.function)) known.add(function.function);
  }
  return known;
}

std::span<const ClientBuild> client_builds() { return kClientBuilds; }

ObjectPath object_path(Function function) {
  // One table serves many objects, so its way leads through the sequence that it is handed.
  switch (function) {
    case Function::CMotionTable_StopObjectCompletely: return {2, kSequenceOwner};
    case Function::CMotionTable_DoObjectMotion:
    case Function::CMotionTable_GetObjectSequence: return {3, kSequenceOwner};
    case Function::CMotionTable_StopObjectMotion:
    case Function::CMotionTable_StopSequenceMotion: return {4, kSequenceOwner};
    default: break;
  }
  for (const auto& [prefix, offset] : kOwnerPointers) {
    if (info(function).name.starts_with(prefix)) return {0, offset};
  }
  return {};
}

}  // namespace acreplay::cdb
