#include "harness/engine/game_data.h"

#include <optional>
#include <utility>

#include "core/world.h"
#include "decoders/dat/portal_dat.h"
#include "decoders/dat/read_record.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/motion/motion_json.h"
#include "decoders/motion/plausible_table.h"
#include "decoders/motion/stand_in.h"
#include "harness/engine/game_land.h"

namespace acreplay::inline engine {

struct GameData::Loaded {
  std::optional<InputFile> file;  // Keeps the copy of a pipe alive.
  std::unique_ptr<const MotionLibrary> library;
  PlausibleLibrary filled_in{library.get()};
};

GameData GameData::load(const std::string& path, const Warn& warn) {
  // The real game's tables come to about 15 MB of JSON.
  constexpr std::uint64_t kLargestJson = std::uint64_t{128} << 20;
  InputFile file(path);
  if (file.is_folder()) file = InputFile(find_dat(path, "client_portal.dat"));

  GameData data;
  std::unique_ptr<const MotionLibrary> library;
  const InputKind kind = kind_of(file);
  if (kind == InputKind::Dat) {
    data.origin_ = Origin::Dat;
    library = std::make_unique<PortalDat>(file, warn);
  } else if (kind == InputKind::MotionJson) {
    data.origin_ = Origin::MotionJson;
    library = std::make_unique<MotionSet>(read_motion_json(file.name(), read_text(file, kLargestJson)));
  } else {
    throw InputError(file.name(), "this is " + std::string(describe(kind)) + ", not game data",
                     "name client_portal.dat, its folder, or a motion JSON");
  }
  data.name_ = file.name();
  data.path_ = file.path();
  data.loaded_ = std::make_shared<Loaded>(Loaded{file, std::move(library)});
  return data;
}

GameData GameData::made(std::string name, MotionSet set) {
  GameData data;
  data.origin_ = Origin::Made;
  data.name_ = std::move(name);
  data.loaded_ = std::make_shared<Loaded>(Loaded{std::nullopt, std::make_unique<MotionSet>(std::move(set))});
  return data;
}

std::optional<InputFile> GameData::file() const { return loaded_ ? loaded_->file : std::nullopt; }

const PortalDat* GameData::dat() const {
  return origin_ == Origin::Dat ? static_cast<const PortalDat*>(loaded_->library.get()) : nullptr;
}

const MotionLibrary& GameData::library() const { return loaded_ ? *loaded_->library : fixed_stand_in(); }

const MotionLibrary& GameData::library_for(const ScenarioHeader& header) const {
  static const PlausibleLibrary all_plausible(nullptr);
  if (header.stand_in == StandIn::Fixed) return library();
  if (header.stand_in == StandIn::Measured) return loaded_ ? library() : measured_stand_in();
  return loaded_ ? loaded_->filled_in : all_plausible;
}

GameData GameData::on(std::shared_ptr<const GameLand> land) const {
  GameData data = *this;
  data.land_ = std::move(land);
  return data;
}

const GameLand* GameData::land_for(const ScenarioHeader& header) const {
  return land_ || !header.land ? land_.get() : GameLand::of(*header.land).get();
}

World GameData::world_for(const ScenarioHeader& header, TraceSink* sink) const {
  World world(library_for(header), header.numbering, sink);
  if (const GameLand* land = land_for(header)) world.scene().ground = &land->ground();
  return world;
}

}  // namespace acreplay::inline engine
