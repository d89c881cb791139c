// What `inspect` says of a dat.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/motion.h"
#include "decoders/dat/archive.h"

namespace acreplay::inline dat {

struct DatSummary {
  std::string name;
  std::uint64_t size = 0;
  DatHeader header;
  std::optional<std::uint32_t> iteration;
  std::optional<Numbering> numbering;
  std::uint32_t files = 0, nodes = 0;
  int levels = 0;
  std::map<DatType, std::uint32_t> files_by_type;
  std::vector<DatId> compressed;
  bool has_chat_poses = false;
  std::uint32_t usable = 0;  // Files of the kinds that are ever read.
  std::uint32_t parsed = 0;  // Those of them that were parsed for this summary.
  std::vector<std::string> damage;
};

// Walks the whole directory, and parses files up to a few megabytes, motion tables first, so that it is
// quick on the real dat too. Throws InputError if the file is no portal dat.
DatSummary summarise_dat(const InputFile& file);

}  // namespace acreplay::inline dat
