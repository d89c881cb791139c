#include "decoders/dat/read_record.h"

#include <fmt/format.h>

#include <filesystem>

#include "decoders/dat/records.h"
#include "decoders/io/text.h"

namespace acreplay::inline dat {
namespace {

// The id at the start and the size at the end are the only cheap signs that a parse went astray.
void parse_whole(Bytes bytes, DatId id, const std::function<void(Cursor&)>& parse) {
  if (const std::uint32_t stored = Cursor(bytes).u32("id"); stored != raw(id)) {
    throw BadDatRecord(fmt::format("it begins with another id, 0x{:08X}", stored), 0);
  }
  Cursor in(bytes);
  parse(in);
  if (!in.at_end()) throw BadDatRecord(counted(in.remaining(), "byte") + " left over", in.offset());
}

}  // namespace

bool parse_file(const DatArchive& archive, DatId id, const std::function<void(Cursor&)>& parse) {
  const std::optional<DatEntry> entry = archive.find(id);
  if (!entry) return false;
  if (entry->compressed) {
    throw InputError(archive.name() + ": " + archive.describe(id),
                     "it is compressed, as only modding tools do",
                     "write it uncompressed, or give the game's own dat");
  }
  const auto damage = [&](std::size_t offset, const std::string& problem) {
    return dat_damage(archive, fmt::format("{}, byte {} of {}", archive.describe(id), offset, entry->size),
                      problem);
  };
  try {
    parse_whole(archive.read(*entry), id, parse);
  } catch (const ShortRead& cut) {
    throw damage(cut.offset, fmt::format("it ends inside its {}", cut.field));
  } catch (const BadDatRecord& bad) {
    throw damage(bad.offset, bad.what());
  }
  return true;
}

std::string find_dat(const std::string& folder, const std::string& name) {
  std::error_code error;
  for (std::filesystem::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    if (equal_ignoring_case(file->path().filename().string(), name)) return file->path().string();
  }
  throw InputError(folder, error ? error.message() : "this folder holds no " + name,
                   "name the game's folder, or the file itself");
}

}  // namespace acreplay::inline dat
