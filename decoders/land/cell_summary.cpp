#include "decoders/land/cell_summary.h"

#include <fmt/format.h>

#include "decoders/dat/read_record.h"
#include "decoders/land/land_dats.h"

namespace acreplay::inline dat {
namespace {

constexpr std::uint32_t kLandblockEnding = 0xFFFF, kInfoEnding = 0xFFFE;

void parse_for_summary(const DatArchive& cells, DatId id, CellDatSummary& summary) {
  ++summary.parsed;
  if ((raw(id) & 0xFFFF) == kLandblockEnding) {
    read_record(cells, id, parse_landblock);
  } else if ((raw(id) & 0xFFFF) != kInfoEnding) {
    summary.objects += read_record(cells, id, parse_room).value_or(StoredRoom()).objects.size();
  } else if (const std::optional<LandblockInfo> info = read_record(cells, id, parse_landblock_info)) {
    summary.objects += info->objects.size();
    summary.buildings += info->buildings.size();
  }
}

}  // namespace

CellDatSummary summarise_cell_dat(const InputFile& file) {
  constexpr std::uint64_t kMostParsed = 5000;
  const DatArchive cells(file, DatKind::Cell);
  CellDatSummary summary{file.name(), file.size(), cells.header()};
  const Warn note_damage = [&](const std::string& damage) {
    if (summary.damage.empty() || summary.damage.back() != damage) summary.damage.push_back(damage);
  };
  const auto despite_damage = [&](auto work) {
    try {
      work();
    } catch (const InputError& damage) {
      note_damage(damage.what());
    }
  };
  if (const std::optional<InputError> cut = cells.cut_short()) note_damage(cut->what());
  despite_damage([&] { summary.iteration = cells.iteration(); });
  despite_damage([&] { summary.is_invented = invented::is_in(cells); });
  cells.for_each_entry(std::nullopt, note_damage, [&](const DatEntry& entry) {
    ++summary.files;
    const std::uint32_t ending = raw(entry.id) & 0xFFFF;
    if (ending < kFirstRoom) return;
    ++(ending == kLandblockEnding ? summary.landblocks
       : ending == kInfoEnding    ? summary.infos
                                  : summary.rooms);
    if (ending == kLandblockEnding)
      summary.landblock_range = {summary.landblock_range ? summary.landblock_range->first : entry.id,
                                 entry.id};
    if (summary.parsed < kMostParsed) despite_damage([&] { parse_for_summary(cells, entry.id, summary); });
  });
  return summary;
}

}  // namespace acreplay::inline dat
