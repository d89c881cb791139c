// The user's client_portal.dat, as the core's library and as a source of models and tables.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/motion_data.h"
#include "decoders/dat/records.h"
#include "decoders/io/input_error.h"
#include "decoders/io/input_file.h"

namespace acreplay::inline dat {

class DatArchive;
enum class DatId : std::uint32_t;

// A file is read when it is first asked for, and then kept. Null means that it is absent or damaged;
// each damage is told to `warn` once, and the rest of the dat stays usable. Safe for several threads.
class PortalDat final : public MotionLibrary {
 public:
  // Each throws InputError for any other kind of file, and for a damaged header or root of the directory.
  PortalDat(const InputFile& file, Warn warn);
  PortalDat(Bytes bytes, std::string name, Warn warn);  // Borrows the bytes.
  ~PortalDat() override;

  const MotionTable* table(TableId id) const override;
  const Animation* animation(AnimId id) const override;
  std::vector<TableId> table_ids() const override;
  std::vector<AnimId> animation_ids() const;

  const DatAnimation* posed_animation(AnimId id) const;
  const Setup* setup(SetupId id) const;
  const Mesh* mesh(MeshId id) const;
  const CombatTable* combat_table(CombatTableId id) const;
  const ChatPoseTable* chat_poses() const;

  // The numbering that holds more of the tables' commands; none on a tie.
  std::optional<Numbering> detected_numbering() const;
  Numbering numbering() const { return detected_numbering().value_or(Numbering::Late); }

  // The number of patches applied, which names the edition.
  std::optional<std::uint32_t> iteration() const;

  // Parses a file of any of the kinds above for the sake of its warning, and keeps nothing.
  void verify(DatId id) const;
  // How many different damages have been met so far.
  std::size_t damage_count() const;

  const DatArchive& archive() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace acreplay::inline dat
