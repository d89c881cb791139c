// The files that a port is pointed to: the motion data, and the land.
#pragma once

#include <map>
#include <string>

#include "decoders/io/temp_dir.h"
#include "decoders/scenario/scenario.h"
#include "harness/engine/game_data.h"

namespace acreplay::port {

class PortDataFiles {
 public:
  // The user's own file; or, for data that has none, a temporary motion JSON. What is at a path never
  // changes.
  std::string path_for(const Scenario& scenario, const GameData& data);
  // The same for the land's two dats.
  LandFiles files_of(const GameLand& land);

 private:
  const std::string& file_holding(const std::string& json);

  TempDir folder_;
  std::map<const MotionSet*, std::string> stand_in_paths_;
  std::map<std::string, std::string> paths_by_json_;
};

}  // namespace acreplay::port
