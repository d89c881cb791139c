#include "decoders/wire/opcodes.h"

#include <fmt/format.h>

#include <algorithm>

namespace acreplay::wire {
namespace {

constexpr OpcodeInfo kOpcodes[] = {
#include "decoders/wire/opcode_rows.inc"
};
static_assert(std::ranges::is_sorted(kOpcodes, {}, &OpcodeInfo::opcode), "keep opcodes.tsv in order");

}  // namespace

std::span<const OpcodeInfo> all_opcodes() { return kOpcodes; }

const OpcodeInfo* find_opcode(Opcode opcode) {
  const OpcodeInfo* found = std::ranges::lower_bound(kOpcodes, opcode, {}, &OpcodeInfo::opcode);
  return found != std::end(kOpcodes) && found->opcode == opcode ? found : nullptr;
}

std::string opcode_number_text(Opcode opcode) { return fmt::format("0x{:04X}", number_of(opcode)); }

std::string_view opcode_name(Opcode opcode) {
  const OpcodeInfo* info = find_opcode(opcode);
  return info != nullptr ? info->name : "unknown";
}

}  // namespace acreplay::wire
