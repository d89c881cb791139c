// The land that a replay or a transition runs on: the user's, or else the built-in, invented one.
#pragma once

#include <memory>

#include "core/collision/land_ground.h"
#include "decoders/land/land_dats.h"
#include "decoders/scenario/scenario.h"

namespace acreplay::inline engine {

// Safe to share between threads. Damage is an InputError, whenever it is met.
class GameLand {
 public:
  // None stands for the invented world's own.
  GameLand(const std::optional<InputFile>& cell_dat, const std::optional<InputFile>& portal_dat);

  // Those files are opened only once.
  static std::shared_ptr<const GameLand> of(const LandFiles& files = {});

  const std::string& name() const { return cells_.name(); }
  const std::string& shapes_name() const { return portal_.name(); }
  const LandFiles& files() const { return files_; }  // A path is empty for what is built in.
  bool is_built_in() const { return files_.cell_dat.empty(); }
  bool is_invented() const { return is_invented_; }

  const land::Land& land() const { return land_; }
  const collision::LandGround& ground() const { return ground_; }
  bool has_landblock(CellId id) const { return cells_.find(DatId{raw(id)}).has_value(); }  // Reads none.

  // What every result on it must say.
  std::string caveat() const;

 private:
  LandFiles files_;
  DatArchive cells_, portal_;
  bool is_invented_;
  LandDats source_{cells_, portal_};
  land::Land land_{source_};
  collision::LandGround ground_{land_};
};

InputError unknown_setup(const GameLand& land, SetupId setup, const std::string& where);

}  // namespace acreplay::inline engine
