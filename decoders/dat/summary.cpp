#include "decoders/dat/summary.h"

#include <algorithm>
#include <set>

#include "decoders/dat/portal_dat.h"

namespace acreplay::inline dat {
namespace {

void parse_a_sample(const PortalDat& dat, const std::vector<DatEntry>& entries, DatSummary& summary) {
  constexpr std::uint64_t kBytesToParse = std::uint64_t{4} << 20;
  std::uint64_t bytes = 0;
  for (const DatType type :
       {DatType::MotionTable, DatType::CombatTable, DatType::Animation, DatType::Setup, DatType::Mesh}) {
    for (const DatEntry& entry : entries) {
      if (type_of(entry.id) != type) continue;
      ++summary.usable;
      if (bytes > kBytesToParse) continue;
      dat.verify(entry.id);
      ++summary.parsed;
      // A size that is refused costs nothing to read.
      if (entry.size <= std::min<std::uint64_t>(summary.size, kMostDatFileBytes)) bytes += entry.size;
    }
  }
}

}  // namespace

DatSummary summarise_dat(const InputFile& file) {
  DatSummary summary{.name = file.name(), .size = file.size()};
  std::set<std::string> told;
  const Warn note_damage = [&](const std::string& damage) {
    if (told.insert(damage).second) summary.damage.push_back(damage);
  };
  const PortalDat dat(file, note_damage);
  const DatListing listing = dat.archive().list(std::nullopt, note_damage);
  summary.header = dat.archive().header();
  summary.files = static_cast<std::uint32_t>(listing.entries.size());
  summary.nodes = listing.nodes;
  summary.levels = listing.levels;
  for (const DatEntry& entry : listing.entries) {
    ++summary.files_by_type[type_of(entry.id)];
    if (entry.compressed) summary.compressed.push_back(entry.id);
  }
  summary.iteration = dat.iteration();
  summary.numbering = dat.detected_numbering();
  summary.has_chat_poses = dat.chat_poses() != nullptr;
  parse_a_sample(dat, listing.entries, summary);
  return summary;
}

}  // namespace acreplay::inline dat
