#include "decoders/dat/archive.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/ids.h"
#include "decoders/io/byte_writer.h"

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
constexpr std::size_t kDataSetAt = 0x14C;
constexpr std::uint32_t kPortalSet = 1, kCellSet = 2, kLanguageSet = 3;

std::string usual_name(DatKind kind) {
  return kind == DatKind::Cell ? "client_cell_1.dat" : "client_portal.dat";
}

void require_data_set(const std::string& name, DatKind kind, std::uint32_t data_set, std::uint32_t subset) {
  constexpr std::uint32_t kHighRes = 0x69466948;
  const std::string cure = "give " + usual_name(kind) + ", from the same folder";
  if (data_set == kCellSet) {
    if (kind == DatKind::Cell) return;
    throw InputError(name, "this is client_cell_1.dat, which holds the landscape",
                     cure + "; this one is for --land");
  }
  if (data_set == kLanguageSet)
    throw InputError(name, "this is client_local_English.dat or another language file", cure);
  if (data_set != kPortalSet)
    throw InputError(name, fmt::format("this dat holds the unknown data set {}", data_set), cure);
  if (subset == kHighRes)
    throw InputError(name, "this is client_highres.dat, which holds only textures", cure);
  if (kind == DatKind::Cell)
    throw InputError(name, "this is a portal dat, which holds models and motions",
                     cure + "; this one is for --data");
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

DatKind dat_kind_of(const InputFile& file) {
  const std::string head = file.head(kDataSetAt + 4);
  const bool is_cell =
      head.size() == kDataSetAt + 4 && Cursor(as_bytes(head).subspan(kDataSetAt)).u32("data set") == kCellSet;
  return is_cell ? DatKind::Cell : DatKind::Portal;
}

std::string DatArchive::describe(DatId id) const {
  const auto kind = [&] {
    if (const std::uint32_t low = raw(id) & 0xFFFF; kind_ == DatKind::Cell && id != kIterationFile)
      return low == 0xFFFF ? "landblock" : low == 0xFFFE ? "landblock info" : "room";
    switch (type_of(id)) {
      case DatType::Environment: return "environment";
      case DatType::Region: return "region";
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

DatArchive::DatArchive(InputFile file, DatKind kind)
    : name_(file.name()), kind_(kind), input_(std::move(file)), file_(input_->open()), size_(input_->size()) {
  read_header();
}

DatArchive::DatArchive(Bytes bytes, std::string name, DatKind kind)
    : name_(std::move(name)), kind_(kind), memory_(bytes), size_(bytes.size()) {
  read_header();
}

void DatArchive::read_header() {
  std::array<std::uint8_t, kHeaderBytes> bytes{};
  read_at(0, std::span(bytes).first(std::min<std::uint64_t>(kHeaderBytes, size_)));
  const auto word = [&](std::size_t at) { return Cursor(Bytes(bytes).subspan(at)).u32("header"); };
  if (word(kMagicAt) != kMagic && word(kOldMagicAt) == kMagic) {
    throw InputError(name_,
                     fmt::format("this is a {}.dat from before mid-2005, which has another format",
                                 kind_ == DatKind::Cell ? "cell" : "portal"),
                     "give " + usual_name(kind_) + " of a later client");
  }
  if (word(kMagicAt) != kMagic)
    throw InputError(name_, "this is not a dat file", "give " + usual_name(kind_));
  if (size_ < kHeaderBytes) throw dat_damage(*this, "header", fmt::format("the file ends at byte {}", size_));
  require_data_set(name_, kind_, word(kDataSetAt), word(0x150));
  header_ = {word(0x144), word(0x148), word(0x160), word(0x174), word(0x178), word(0x18C)};
  if (header_.block_size < 2 * kLinkBytes || header_.block_size > size_) {
    throw dat_damage(*this, "header", fmt::format("the block size at byte 0x144 is {}", header_.block_size));
  }
  kept_node(header_.root);  // Without the root nothing can be found.
}

std::optional<InputError> DatArchive::cut_short() const {
  if (size_ >= header_.size) return std::nullopt;
  return dat_damage(*this, fmt::format("byte {}", size_),
                    fmt::format("the dat is cut short, from {} bytes", header_.size));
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
  const std::function<void(const DatEntry&)>& take;
  DatListing listing;
  std::optional<DatId> latest;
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
      if (latest >= node->entries[i].id) continue;
      latest = node->entries[i].id;
      take(node->entries[i]);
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

DatListing DatArchive::for_each_entry(std::optional<DatType> type, const Warn& warn,
                                      const std::function<void(const DatEntry&)>& take) const {
  const std::uint32_t first = type ? std::uint32_t{raw(*type)} << 24 : 0;
  Lister lister{*this, warn, DatId{first}, DatId{type ? first | 0xFFFFFF : 0xFFFFFFFF}, take};
  lister.visit(header_.root, 1);
  return std::move(lister.listing);
}

DatListing DatArchive::list(std::optional<DatType> type, const Warn& warn) const {
  std::vector<DatEntry> entries;
  DatListing listing = for_each_entry(type, warn, [&](const DatEntry& entry) { entries.push_back(entry); });
  listing.entries = std::move(entries);
  return listing;
}

std::optional<std::uint32_t> DatArchive::iteration() const {
  const std::optional<DatEntry> entry = find(kIterationFile);
  if (!entry || entry->compressed || entry->size < sizeof(std::uint32_t)) return std::nullopt;
  const std::vector<std::uint8_t> bytes = read(*entry);
  return Cursor(bytes).u32("iteration");
}

}  // namespace acreplay::inline dat
