// The motion data that a replay runs on: the user's, or else the built-in stand-in. And the land, if there is
// one.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/motion_data.h"
#include "decoders/dat/portal_dat.h"
#include "decoders/io/input_error.h"
#include "decoders/scenario/scenario.h"

namespace acreplay {
class TraceSink;
class World;
}  // namespace acreplay

namespace acreplay::inline engine {

class GameLand;

// Cheap to copy, and safe to share between threads.
class GameData {
 public:
  enum class Origin : std::uint8_t { BuiltIn, MotionJson, Dat, Made };

  GameData() = default;  // The built-in stand-in.
  // A dat, the folder that holds it, or a motion JSON. `warn` is kept, for damage that is met later.
  static GameData load(const std::string& path, const Warn& warn);
  // Data that the harness made for one purpose. `name` says which.
  static GameData made(std::string name, MotionSet set);

  bool is_built_in() const { return origin_ == Origin::BuiltIn; }
  const std::string& name() const { return name_; }
  const std::string& path() const { return path_; }  // Empty unless it is a file.
  std::optional<InputFile> file() const;
  const PortalDat* dat() const;  // Null unless it is one.

  const MotionLibrary& library() const;
  // Under `standin plausible`, a table that the user's data lacks is the plausible one; with built-in data,
  // all are. The measured stand-in is used only if the user has given no data.
  const MotionLibrary& library_for(const ScenarioHeader& header) const;

  // The same motion data, on that land; or with null, on level ground.
  GameData on(std::shared_ptr<const GameLand> land) const;
  const std::shared_ptr<const GameLand>& land() const { return land_; }
  // That, or else the one that the scenario names. It lives as long as this does.
  const GameLand* land_for(const ScenarioHeader& header) const;

  // An empty one, which borrows this data and the sink.
  World world_for(const ScenarioHeader& header, TraceSink* sink = nullptr) const;

 private:
  struct Loaded;

  Origin origin_ = Origin::BuiltIn;
  std::string name_ = "the built-in stand-in";
  std::string path_;
  std::shared_ptr<const Loaded> loaded_;
  std::shared_ptr<const GameLand> land_;
};

}  // namespace acreplay::inline engine
