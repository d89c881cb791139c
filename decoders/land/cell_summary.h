// What `inspect` says of a cell dat.
#pragma once

#include "decoders/dat/archive.h"

namespace acreplay::inline dat {

struct CellDatSummary {
  std::string name;
  std::uint64_t size = 0;
  DatHeader header;
  std::optional<std::uint32_t> iteration;
  bool is_invented = false;
  std::uint64_t files = 0, landblocks = 0, infos = 0, rooms = 0;
  std::optional<std::pair<DatId, DatId>> landblock_range;  // The first and the last.
  std::uint64_t parsed = 0;                                // Files, for this summary.
  std::uint64_t objects = 0, buildings = 0;                // In those.
  std::vector<std::string> damage;
};

// Walks the whole directory, and parses the first few thousand files. Throws InputError if the file is no
// cell dat.
CellDatSummary summarise_cell_dat(const InputFile& file);

}  // namespace acreplay::inline dat
