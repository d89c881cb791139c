#include "decoders/dat/portal_dat.h"

#include <fmt/format.h>

#include <cstdlib>
#include <mutex>
#include <set>
#include <utility>

#include "core/land/shelf.h"
#include "decoders/dat/read_record.h"

namespace acreplay::inline dat {
namespace {

constexpr DatId kChatPoseFile{0x0E000007};

// Above 0 if more of the table's full commands are of the late numbering than of that of 2013.
int lead_of_late(const MotionTable& table) {
  const auto vote = [](Motion motion) {
    return int{motion_name(motion, Numbering::Of2013).empty()} -
           int{motion_name(motion, Numbering::Late).empty()};
  };
  int lead = vote(table.default_style);
  for (const auto& [style, substate] : table.style_defaults) lead += vote(style) + vote(substate);
  for (const auto& [origin, links] : table.links) {
    for (const auto& [destination, link] : links) lead += vote(destination);
  }
  return lead;
}

}  // namespace

struct PortalDat::State {
  template <class Record>
  using Shelf = land::Shelf<DatId, Record>;

  DatArchive archive;
  Warn warn;

  Shelf<MotionTable> tables;
  Shelf<Animation> animations;
  Shelf<DatAnimation> posed_animations;
  Shelf<Setup> setups;
  Shelf<Mesh> meshes;
  Shelf<CombatTable> combat_tables;
  Shelf<ChatPoseTable> chat_poses;

  std::once_flag numbering_known;
  std::optional<Numbering> numbering;

  std::mutex damages_mutex;
  std::set<std::string> damages;

  template <class... Source>
  explicit State(Warn warn_to, Source... source) : archive(std::move(source)...), warn(std::move(warn_to)) {
    if (const std::optional<InputError> cut = archive.cut_short()) report(cut->what());
  }

  void report(const std::string& damage) {
    const std::scoped_lock lock(damages_mutex);
    if (damages.insert(damage).second) warn(damage);
  }

  template <class Record>
  std::optional<Record> load(DatId id, Parser<Record> parse) {
    try {
      return read_record(archive, id, parse);
    } catch (const InputError& damage) {
      report(InputError(damage.where(), damage.problem() + ", so it is left out", damage.cure()).what());
    }
    return std::nullopt;
  }

  // An id of another type is absent: the file that it names is not damaged, only of no use here.
  template <class Record, class Id>
  const Record* keep(Shelf<Record>& shelf, Id wanted, DatType type, Parser<Record> parse) {
    const DatId id{raw(wanted)};
    return type_of(id) == type ? shelf.get(id, [&] { return load(id, parse); }) : nullptr;
  }

  template <class Id>
  std::vector<Id> ids(DatType type) {
    const DatListing listing = archive.list(type, [this](const std::string& damage) { report(damage); });
    std::vector<Id> found;
    found.reserve(listing.entries.size());
    for (const DatEntry& entry : listing.entries) found.push_back(Id{raw(entry.id)});
    return found;
  }
};

PortalDat::PortalDat(const InputFile& file, Warn warn)
    : state_(std::make_unique<State>(std::move(warn), file)) {}

PortalDat::PortalDat(Bytes bytes, std::string name, Warn warn)
    : state_(std::make_unique<State>(std::move(warn), bytes, std::move(name))) {}

PortalDat::~PortalDat() = default;

const DatArchive& PortalDat::archive() const { return state_->archive; }

std::vector<TableId> PortalDat::table_ids() const { return state_->ids<TableId>(DatType::MotionTable); }
std::vector<AnimId> PortalDat::animation_ids() const { return state_->ids<AnimId>(DatType::Animation); }

const MotionTable* PortalDat::table(TableId id) const {
  return state_->keep(state_->tables, id, DatType::MotionTable, parse_motion_table);
}

const Animation* PortalDat::animation(AnimId id) const {
  return state_->keep(state_->animations, id, DatType::Animation, parse_core_animation);
}

const DatAnimation* PortalDat::posed_animation(AnimId id) const {
  return state_->keep(state_->posed_animations, id, DatType::Animation, parse_dat_animation);
}

const Setup* PortalDat::setup(SetupId id) const {
  return state_->keep(state_->setups, id, DatType::Setup, parse_setup);
}

const Mesh* PortalDat::mesh(MeshId id) const {
  return state_->keep(state_->meshes, id, DatType::Mesh, parse_mesh);
}

const CombatTable* PortalDat::combat_table(CombatTableId id) const {
  return state_->keep(state_->combat_tables, id, DatType::CombatTable, parse_combat_table);
}

const ChatPoseTable* PortalDat::chat_poses() const {
  return state_->keep(state_->chat_poses, kChatPoseFile, type_of(kChatPoseFile), parse_chat_pose_table);
}

std::optional<Numbering> PortalDat::detected_numbering() const {
  std::call_once(state_->numbering_known, [this] {
    // In a real dat the first table, the human's, has such a lead, which spares reading 435 more.
    constexpr int kDecisiveLead = 16;
    int lead = 0;
    for (const TableId id : table_ids()) {
      if (const auto read = state_->load(DatId{raw(id)}, parse_motion_table)) lead += lead_of_late(*read);
      if (std::abs(lead) >= kDecisiveLead) break;
    }
    if (lead != 0) state_->numbering = lead > 0 ? Numbering::Late : Numbering::Of2013;
  });
  return state_->numbering;
}

std::optional<std::uint32_t> PortalDat::iteration() const {
  try {
    return archive().iteration();
  } catch (const InputError& damage) {
    state_->report(damage.what());
    return std::nullopt;
  }
}

void PortalDat::verify(DatId id) const {
  if (id == kChatPoseFile) state_->load(id, parse_chat_pose_table);
  switch (type_of(id)) {
    case DatType::Mesh: state_->load(id, parse_mesh); break;
    case DatType::Setup: state_->load(id, parse_setup); break;
    case DatType::Animation: state_->load(id, parse_core_animation); break;
    case DatType::MotionTable: state_->load(id, parse_motion_table); break;
    case DatType::CombatTable: state_->load(id, parse_combat_table); break;
    case DatType::Environment:
    case DatType::Region: break;  // Only the land reads these.
  }
}

std::size_t PortalDat::damage_count() const {
  const std::scoped_lock lock(state_->damages_mutex);
  return state_->damages.size();
}

}  // namespace acreplay::inline dat
