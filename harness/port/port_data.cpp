#include "harness/port/port_data.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "decoders/io/output_file.h"
#include "decoders/motion/motion_json.h"
#include "decoders/motion/plausible_table.h"
#include "decoders/motion/stand_in.h"
#include "decoders/scenario/verbs.h"
#include "harness/engine/game_land.h"

namespace acreplay::port {
namespace {

struct DataInUse {
  std::set<TableId> tables;
  std::set<std::uint16_t> commands;  // As wire indices.

  explicit DataInUse(const Scenario& scenario) {
    for (const Step& step : scenario.steps) {
      const auto* input = std::get_if<Input>(&step.statement);
      if (input == nullptr) continue;
      if (const auto* spawn = std::get_if<verb::Spawn>(&input->verb)) tables.insert(spawn->table);
      if (const auto* wire = std::get_if<verb::WireMotion>(&input->verb)) add(*wire);
      for (const Motion motion : motions_in(*input)) commands.insert(wire_index(motion));
    }
    tables.erase(TableId::None);
  }

  void add(const verb::WireMotion& wire) {
    commands.insert({wire.header_style, wire.style.value_or(0), wire.forward.value_or(0),
                     wire.sidestep.value_or(0), wire.turn.value_or(0)});
    for (const verb::WireAction& action : wire.actions) commands.insert(action.index);
  }
};

// The plausible table is large, and a capture names dozens of ids: a port gets only what the scenario can
// reach.
class ReachableData final : public MotionLibrary {
 public:
  ReachableData(const MotionLibrary& whole, const DataInUse& in_use)
      : whole_(whole),
        tables_(in_use.tables.begin(), in_use.tables.end()),
        plausible_(plausible_table_for(in_use.commands)) {}

  const MotionTable* table(TableId id) const override {
    const MotionTable* found = whole_.table(id);
    return found == &plausible_table() ? &plausible_ : found;
  }
  const Animation* animation(AnimId id) const override { return whole_.animation(id); }
  std::vector<TableId> table_ids() const override { return tables_; }

 private:
  const MotionLibrary& whole_;
  std::vector<TableId> tables_;
  MotionTable plausible_;
};

}  // namespace

std::string PortDataFiles::path_for(const Scenario& scenario, const GameData& data) {
  const Numbering numbering = scenario.header.numbering;
  if (scenario.header.stand_in == StandIn::Plausible) {
    const DataInUse in_use(scenario);
    const auto is_invented = [&](TableId id) {
      return data.is_built_in() || data.library().table(id) == nullptr;
    };
    if (std::ranges::any_of(in_use.tables, is_invented)) {
      return file_holding(
          motion_json_text(ReachableData(data.library_for(scenario.header), in_use), numbering));
    }
  }
  if (!data.path().empty()) return std::filesystem::absolute(data.path()).string();
  if (!data.is_built_in()) return file_holding(motion_json_text(data.library(), numbering));
  const MotionSet& built_in =
      scenario.header.stand_in == StandIn::Measured ? measured_stand_in() : fixed_stand_in();
  std::string& path = stand_in_paths_[&built_in];
  if (path.empty()) path = file_holding(motion_json_text(built_in, Numbering::Of2013));
  return path;
}

LandFiles PortDataFiles::files_of(const GameLand& land) {
  const auto written = [this](const std::string& name, std::string_view bytes) {
    const std::string path = folder_ / name;
    if (!std::filesystem::exists(path)) write_file(path, bytes);
    return path;
  };
  const auto& [cells, portal] = land.files();
  return {cells.empty() ? written("land_cell.dat", invented::cell_dat()) : cells,
          portal.empty() ? written("land_portal.dat", invented::portal_dat()) : portal};
}

const std::string& PortDataFiles::file_holding(const std::string& json) {
  const auto [entry, is_new] =
      paths_by_json_.try_emplace(json, folder_ / (std::to_string(paths_by_json_.size()) + ".motion.json"));
  if (is_new) write_file(entry->second, json);
  return entry->second;
}

}  // namespace acreplay::port
