#include "tests/support/small_dat.h"

#include <span>

#include "core/ids.h"
#include "decoders/io/byte_writer.h"

namespace acreplay::test {
namespace {

constexpr std::uint32_t kDatBlock = 256;

std::uint32_t add_chain(std::string& dat, const std::string& data) {
  const auto start = static_cast<std::uint32_t>(dat.size());
  for (std::size_t at = 0; at < data.size(); at += kDatBlock - 4) {
    const auto next = static_cast<std::uint32_t>(dat.size() + kDatBlock);
    dat += packed_words({at + kDatBlock - 4 < data.size() ? next : 0}) + data.substr(at, kDatBlock - 4);
    dat.resize(next);
  }
  return start;
}

std::uint32_t add_directory(std::string& dat, std::span<const DatEntry> entries) {
  constexpr std::size_t kMostChildren = 62;
  std::size_t share = 1;  // The most entries below one child, and the one that follows it.
  while (share * kMostChildren <= entries.size()) share *= kMostChildren;
  std::vector<std::uint32_t> children;
  std::string own;
  for (std::size_t first = 0; first <= entries.size(); first += share) {
    const std::size_t below = std::min(share - 1, entries.size() - first);
    if (share > 1) children.push_back(add_directory(dat, entries.subspan(first, below)));
    if (first + below == entries.size()) break;
    const DatEntry& entry = entries[first + below];
    own += packed_words({0, raw(entry.id), entry.offset, entry.size, 0, 0});
  }
  children.resize(kMostChildren, 0xCDCDCDCD);
  children.push_back(static_cast<std::uint32_t>(own.size() / 24));
  std::string node = packed_words(children) + own;
  node.resize(1716);
  return add_chain(dat, node);
}

}  // namespace

std::string packed_words(const std::vector<std::uint32_t>& words) {
  ByteWriter writer;
  for (const std::uint32_t word : words) writer.u32(word);
  return writer.bytes;
}

DatFiles files_of(const DatArchive& archive) {
  DatFiles files;
  for (const DatEntry& entry : archive.list(std::nullopt, [](const std::string&) {}).entries) {
    const std::vector<std::uint8_t> bytes = archive.read(entry);
    files[raw(entry.id)].assign(bytes.begin(), bytes.end());
  }
  return files;
}

std::string dat_of(const DatFiles& files, DatKind kind) {
  std::string dat(std::size_t{4} * kDatBlock, '\0');
  std::vector<DatEntry> entries;
  for (const auto& [id, file] : files)
    entries.push_back({DatId{id}, add_chain(dat, file), static_cast<std::uint32_t>(file.size())});
  const std::uint32_t root = add_directory(dat, entries), data_set = kind == DatKind::Cell ? 2 : 1;
  return dat.replace(
      0x140, 36,
      packed_words({0x5442, kDatBlock, static_cast<std::uint32_t>(dat.size()), data_set, 0, 0, 0, 0, root}));
}

std::string small_dat(const std::vector<std::string>& files) {
  DatFiles by_id;
  for (const std::string& file : files) by_id[Cursor(as_bytes(file)).u32("id")] = file;
  return dat_of(by_id, DatKind::Portal);
}

}  // namespace acreplay::test
