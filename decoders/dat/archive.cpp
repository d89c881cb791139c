#include "decoders/dat/archive.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/ids.h"

namespace acreplay::inline dat {
namespace {

constexpr std::uint32_t kMagic = 0x5442;
constexpr std::size_t kMagicAt = 0x140;
constexpr std::size_t kOldMagicAt = 0x12C;
constexpr std::size_t kHeaderBytes = 0x190;
constexpr std::uint32_t kLinkBytes = 4;
constexpr std::uint32_t kFreeBlock = 0x80000000;
constexpr std::uint32_t kNodeBytes = 1716;
constexpr std::uint32_t kMostEntries = 61;
constexpr std::uint32_t kUninitialised = 0xCDCDCDCD;
constexpr const char* kGivePortal = "give client_portal.dat, from the same folder";

void require_portal(const std::string& name, std::uint32_t data_set, std::uint32_t subset) {
  constexpr std::uint32_t kPortal = 1, kCell = 2, kLanguage = 3, kHighRes = 0x69466948;
  if (data_set == kCell) {
    throw InputError(name, "this is client_cell_1.dat, which holds the landscape", kGivePortal);
  }
  if (data_set == kLanguage) {
    throw InputError(name, "this is client_local_English.dat or another language file", kGivePortal);
  }
  if (data_set != kPortal) {
    throw InputError(name, fmt::format("this dat holds the unknown data set {}", data_set), kGivePortal);
  }
  if (subset == kHighRes) {
    throw InputError(name, "this is client_highres.dat, which holds only textures", kGivePortal);
  }
}

DatEntry read_entry(Cursor& in) {
  DatEntry entry;
  entry.compressed = (in.u16("flags") & 1) != 0;
  in.u16("version");
  entry.id = DatId{in.u32("id")};
  entry.offset = in.u32("offset");
  entry.size = in.u32("size");
  in.take(8, "time and iteration");
  return entry;
}

std::string node_at(std::uint32_t offset) { return fmt::format("directory node at byte 0x{:X}", offset); }

}  // namespace

std::string describe(DatId id) {
  const auto kind = [&] {
    switch (type_of(id)) {
      case DatType::Mesh: return "mesh";
      case DatType::Setup: return "setup";
      case DatType::Animation: return "animation";
      case DatType::MotionTable: return "motion table";
      case DatType::CombatTable: return "combat table";
    }
    return "file";
  };
  return fmt::format("{} 0x{:08X}", kind(), raw(id));
}

InputError dat_damage(const DatArchive& archive, const std::string& what, const std::string& problem) {
  return {archive.name() + ": " + what, problem, "copy the dat again from the game's folder"};
}

DatArchive::DatArchive(InputFile file)
    : name_(file.name()), input_(std::move(file)), file_(input_->open()), size_(input_->size()) {
  read_header();
}

DatArchive::DatArchive(Bytes bytes, std::string name)
    : name_(std::move(name)), memory_(bytes), size_(bytes.size()) {
  read_header();
}

void DatArchive::read_header() {
  std::array<std::uint8_t, kHeaderBytes> bytes{};
  read_at(0, std::span(bytes).first(std::min<std::uint64_t>(kHeaderBytes, size_)));
  const auto word = [&](std::size_t at) { return Cursor(Bytes(bytes).subspan(at)).u32("header"); };
  if (word(kMagicAt) != kMagic && word(kOldMagicAt) == kMagic) {
    throw InputError(name_, "this is a portal.dat from before mid-2005, which has another format",
                     "give client_portal.dat of a later client");
  }
  if (word(kMagicAt) != kMagic) throw InputError(name_, "this is not a dat file", "give client_portal.dat");
  if (size_ < kHeaderBytes) throw dat_damage(*this, "header", fmt::format("the file ends at byte {}", size_));
  require_portal(name_, word(0x14C), word(0x150));
  header_ = {word(0x144), word(0x148), word(0x160), word(0x174), word(0x178), word(0x18C)};
  if (header_.block_size < 2 * kLinkBytes || header_.block_size > size_) {
    throw dat_damage(*this, "header", fmt::format("the block size at byte 0x144 is {}", header_.block_size));
  }
  kept_node(header_.root);  // Without the root nothing can be found.
}

void DatArchive::read_at(std::uint64_t offset, std::span<std::uint8_t> into) const {
  if (!file_) {
    std::ranges::copy(memory_.subspan(offset, into.size()), into.begin());
    return;
  }
  const std::scoped_lock lock(file_mutex_);
  if (std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) != 0 ||
      std::fread(into.data(), 1, into.size(), file_.get()) != into.size()) {
    throw InputError(name_, fmt::format("byte 0x{:X} cannot be read", offset),
                     "check the disk, and that nothing else is writing the file");
  }
}

// The size bounds the walk, so a loop of links cannot hang it.
std::vector<std::uint8_t> DatArchive::read_chain(std::uint32_t offset, std::uint32_t size,
                                                 const std::string& what) const {
  std::vector<std::uint8_t> bytes, block;
  const auto broken = [&](const char* why) {
    return dat_damage(
        *this, what,
        fmt::format("after {} of {} bytes, the link 0x{:X} {}", bytes.size(), size, offset, why));
  };
  while (bytes.size() < size) {
    block.resize(std::min<std::size_t>(header_.block_size, size - bytes.size() + kLinkBytes));
    if (offset == 0) throw broken("ends its chain of blocks");
    if ((offset & kFreeBlock) != 0) throw broken("marks a free block");
    if (offset + block.size() > size_) {
      throw broken(size_ < header_.size ? "lies past the place where the dat was cut short"
                                        : "points outside the dat");
    }
    read_at(offset, block);
    Cursor in(block);
    offset = in.u32("link");
    bytes.insert(bytes.end(), in.rest().begin(), in.rest().end());
  }
  return bytes;
}

std::vector<std::uint8_t> DatArchive::read(const DatEntry& entry) const {
  const std::string what = fmt::format("{} at byte 0x{:X}", describe(entry.id), entry.offset);
  if (entry.size > size_ || entry.size > kMostDatFileBytes) {
    throw dat_damage(*this, what,
                     fmt::format("its size, {} bytes, is more than {}", entry.size,
                                 entry.size > size_ ? "the whole dat's" : "the limit of 16 MiB"));
  }
  return read_chain(entry.offset, entry.size, what);
}

DatArchive::Node DatArchive::read_node(std::uint32_t offset) const {
  const std::vector<std::uint8_t> bytes = read_chain(offset, kNodeBytes, node_at(offset));
  Cursor in(bytes);
  Node node;
  for (std::uint32_t i = 0; i <= kMostEntries; ++i) node.children.push_back(in.u32("child"));
  const std::uint32_t count = in.u32("count");
  if (count > kMostEntries) {
    throw dat_damage(*this, node_at(offset), fmt::format("it counts {} entries, of at most 61", count));
  }
  const bool leaf = node.children[0] == 0 || node.children[0] == kUninitialised;
  node.children.resize(leaf ? 0 : count + 1);
  for (std::uint32_t i = 0; i < count; ++i) node.entries.push_back(read_entry(in));
  if (std::ranges::adjacent_find(node.entries, std::greater_equal{}, &DatEntry::id) != node.entries.end()) {
    throw dat_damage(*this, node_at(offset), "its ids are out of order");
  }
  return node;
}

const DatArchive::Node& DatArchive::kept_node(std::uint32_t offset) const {
  const std::scoped_lock lock(nodes_mutex_);
  auto kept = nodes_.find(offset);
  if (kept == nodes_.end()) kept = nodes_.emplace(offset, read_node(offset)).first;
  return kept->second;
}

std::optional<DatEntry> DatArchive::find(DatId id) const {
  std::uint32_t offset = header_.root;
  for (int level = 0; level < kMostDatLevels; ++level) {
    const Node& node = kept_node(offset);
    const auto entry = std::ranges::lower_bound(node.entries, id, {}, &DatEntry::id);
    if (entry != node.entries.end() && entry->id == id) return *entry;
    if (node.children.empty()) return std::nullopt;
    offset = node.children[static_cast<std::size_t>(entry - node.entries.begin())];
  }
  throw dat_damage(*this, node_at(offset), "the directory loops, or is more than 8 levels deep");
}

// Walks the branches that can hold ids from `first` to `last`, in order.
class DatArchive::Lister {
 public:
  const DatArchive& archive;
  const Warn& warn;
  DatId first, last;
  DatListing listing;
  std::set<std::uint32_t> met;

  void visit(std::uint32_t offset, int level) {
    const std::optional<Node> node = open(offset, level);
    if (!node) return;
    ++listing.nodes;
    listing.levels = std::max(listing.levels, level);
    for (std::size_t i = 0; i <= node->entries.size(); ++i) {
      const bool past_entries = i == node->entries.size();
      if (!past_entries && node->entries[i].id < first) continue;
      if (!node->children.empty()) visit(node->children[i], level + 1);
      if (past_entries || node->entries[i].id > last) break;
      // A misplaced branch could repeat ids or break their order.
      if (listing.entries.empty() || listing.entries.back().id < node->entries[i].id) {
        listing.entries.push_back(node->entries[i]);
      }
    }
  }

 private:
  std::optional<Node> open(std::uint32_t offset, int level) {
    try {
      if (!met.insert(offset).second) throw dat_damage(archive, node_at(offset), "the directory loops");
      if (level > kMostDatLevels) {
        throw dat_damage(archive, node_at(offset), "the directory is more than 8 levels deep");
      }
      return archive.read_node(offset);
    } catch (const InputError& damage) {
      warn(damage.what());
      return std::nullopt;
    }
  }
};

DatListing DatArchive::list(std::optional<DatType> type, const Warn& warn) const {
  const std::uint32_t first = type ? std::uint32_t{raw(*type)} << 24 : 0;
  Lister lister{*this, warn, DatId{first}, DatId{type ? first | 0xFFFFFF : 0xFFFFFFFF}};
  lister.visit(header_.root, 1);
  return std::move(lister.listing);
}

}  // namespace acreplay::inline dat
