#include "harness/engine/game_land.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "decoders/io/byte_writer.h"

namespace acreplay::inline engine {
namespace {

std::string full_path_of(const std::optional<InputFile>& file) {
  return file ? std::filesystem::absolute(file->path()).string() : "";
}

}  // namespace

GameLand::GameLand(const std::optional<InputFile>& cell_dat, const std::optional<InputFile>& portal_dat)
    : files_{full_path_of(cell_dat), full_path_of(portal_dat)},
      cells_(cell_dat ? DatArchive(*cell_dat, DatKind::Cell)
                      : DatArchive(as_bytes(invented::cell_dat()), "the built-in land", DatKind::Cell)),
      portal_(portal_dat ? DatArchive(*portal_dat)
                         : DatArchive(as_bytes(invented::portal_dat()), "the built-in land")),
      is_invented_(!cell_dat || invented::is_in(cells_)) {
  if (const std::optional<InputError> cut = cells_.cut_short()) throw InputError(*cut);
}

std::shared_ptr<const GameLand> GameLand::of(const LandFiles& files) {
  static std::mutex mutex;
  static std::map<LandFiles, std::shared_ptr<const GameLand>> opened;
  const auto file = [](const std::string& path) {
    return path.empty() ? std::nullopt : std::optional(InputFile(path));
  };
  const std::scoped_lock lock(mutex);
  std::shared_ptr<const GameLand>& land = opened[files];
  if (!land) land = std::make_shared<GameLand>(file(files.cell_dat), file(files.portal_dat));
  return land;
}

std::string GameLand::caveat() const {
  return std::string(
             "the rules of collision are read from the decompilation: no transition has been compared with a "
             "running client") +
         (is_invented_ ? ". The land is an invented one"
                       : ", and the reader has never been tried on the real cell dat. Scattered trees and "
                         "rocks are left out");
}

InputError unknown_setup(const GameLand& land, SetupId setup, const std::string& where) {
  return {where, fmt::format("{} has no setup 0x{:08X}", land.shapes_name(), raw(setup)),
          "check the id, or give the --land and --data that it is from"};
}

}  // namespace acreplay::inline engine
