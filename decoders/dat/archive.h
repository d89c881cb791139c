// The container of a dat file: chains of blocks, found by id through a B-tree. It is read on demand.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "decoders/io/cursor.h"
#include "decoders/io/input_error.h"
#include "decoders/io/input_file.h"

namespace acreplay::inline dat {

// The top byte of a file's id. Only the types that are read are named.
enum class DatType : std::uint8_t {
  Mesh = 0x01,
  Setup = 0x02,
  Animation = 0x03,
  MotionTable = 0x09,
  Environment = 0x0D,
  Region = 0x13,
  CombatTable = 0x30,
};

enum class DatId : std::uint32_t {};
constexpr DatType type_of(DatId id) { return static_cast<DatType>(static_cast<std::uint32_t>(id) >> 24); }

inline constexpr DatId kIterationFile{0xFFFF0001};
inline constexpr std::uint32_t kMostDatFileBytes = 16U << 20;
inline constexpr int kMostDatLevels = 8;

enum class DatKind : std::uint8_t { Portal, Cell };

// What a dat's header says that it is. Whatever is no cell dat is taken for a portal dat, whose reader will
// say more.
DatKind dat_kind_of(const InputFile& file);

struct DatHeader {
  std::uint32_t block_size = 0;
  std::uint32_t size = 0;  // As the header states it.
  std::uint32_t root = 0;
  std::uint32_t engine_version = 0, game_version = 0, minor_version = 0;
};

struct DatEntry {
  DatId id{};
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  bool compressed = false;
};

struct DatListing {
  std::vector<DatEntry> entries;  // By rising id.
  std::uint32_t nodes = 0;
  int levels = 0;
};

// Safe to use from several threads. Damage is an InputError that names the byte.
class DatArchive {
 public:
  // Each throws InputError unless this is a dat of that kind, and says which of the game's other files it is.
  explicit DatArchive(InputFile file, DatKind kind = DatKind::Portal);
  DatArchive(Bytes bytes, std::string name, DatKind kind = DatKind::Portal);  // Borrows the bytes.

  const std::string& name() const { return name_; }
  const DatHeader& header() const { return header_; }
  std::uint64_t size() const { return size_; }  // Less than the header's if the file was cut short.
  std::optional<InputError> cut_short() const;

  // "animation 0x03000001" or "room 0xA9B40170", for messages.
  std::string describe(DatId id) const;

  std::optional<DatEntry> find(DatId id) const;
  // Of one type, or of all. A damaged branch of the directory is reported and left out.
  DatListing list(std::optional<DatType> type, const Warn& warn) const;
  // The same, but it keeps no entry, for a cell dat has 800,000.
  DatListing for_each_entry(std::optional<DatType> type, const Warn& warn,
                            const std::function<void(const DatEntry&)>& take) const;
  // The number of patches applied, which names the edition.
  std::optional<std::uint32_t> iteration() const;
  // The bytes as stored, even if compressed.
  std::vector<std::uint8_t> read(const DatEntry& entry) const;

 private:
  struct Node {
    std::vector<std::uint32_t> children;  // Empty in a leaf.
    std::vector<DatEntry> entries;
  };
  class Lister;

  void read_header();
  void read_at(std::uint64_t offset, std::span<std::uint8_t> into) const;
  std::vector<std::uint8_t> read_chain(std::uint32_t offset, std::uint32_t size,
                                       const std::string& what) const;
  Node read_node(std::uint32_t offset) const;
  const Node& kept_node(std::uint32_t offset) const;

  std::string name_;
  DatKind kind_;
  std::optional<InputFile> input_;  // Keeps a piped file's copy alive.
  FileHandle file_;
  Bytes memory_;
  std::uint64_t size_ = 0;
  DatHeader header_;
  mutable std::mutex file_mutex_;
  mutable std::mutex nodes_mutex_;
  mutable std::map<std::uint32_t, Node> nodes_;
};

// The error for any damage. `what` is the part of the archive, and `problem` what is wrong with it.
InputError dat_damage(const DatArchive& archive, const std::string& what, const std::string& problem);

}  // namespace acreplay::inline dat
