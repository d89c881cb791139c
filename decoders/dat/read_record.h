// Finds one file in a dat, and parses it.
#pragma once

#include "decoders/dat/archive.h"

namespace acreplay::inline dat {

// False if there is no such file. `parse` starts at the file's own id and must stop at its end, and may throw
// ShortRead or BadDatRecord. Damage is an InputError.
bool parse_file(const DatArchive& archive, DatId id, const std::function<void(Cursor&)>& parse);

template <class Record>
using Parser = Record (*)(Cursor&);

template <class Record>
std::optional<Record> read_record(const DatArchive& archive, DatId id, Parser<Record> parse) {
  std::optional<Record> record;
  parse_file(archive, id, [&](Cursor& in) { record = parse(in); });
  return record;
}

// The path of the dat of that name, in any letter case, in `folder`. Throws InputError if it is not there.
std::string find_dat(const std::string& folder, const std::string& name);

}  // namespace acreplay::inline dat
