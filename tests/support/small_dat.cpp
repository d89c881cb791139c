#include "tests/support/small_dat.h"

#include "decoders/io/byte_writer.h"
#include "decoders/io/cursor.h"

namespace acreplay::test {

std::string packed_words(const std::vector<std::uint32_t>& words) {
  ByteWriter writer;
  for (const std::uint32_t word : words) writer.u32(word);
  return writer.bytes;
}

std::string small_dat(const std::vector<std::string>& files) {
  constexpr std::uint32_t kBlock = 256;
  std::string dat(std::size_t{4} * kBlock, '\0');
  const auto chain = [&](const std::string& data) {
    const auto start = static_cast<std::uint32_t>(dat.size());
    for (std::size_t at = 0; at < data.size(); at += kBlock - 4) {
      const auto next = static_cast<std::uint32_t>(dat.size() + kBlock);
      dat += packed_words({at + kBlock - 4 < data.size() ? next : 0}) + data.substr(at, kBlock - 4);
      dat.resize(next);
    }
    return start;
  };
  std::string node = packed_words(std::vector<std::uint32_t>(62, 0xCDCDCDCD)) +
                     packed_words({static_cast<std::uint32_t>(files.size())});
  for (const std::string& file : files) {
    node += packed_words(
        {0, Cursor(as_bytes(file)).u32("id"), chain(file), static_cast<std::uint32_t>(file.size()), 0, 0});
  }
  node.resize(1716);
  const std::uint32_t root = chain(node);
  return dat.replace(
      0x140, 36, packed_words({0x5442, kBlock, static_cast<std::uint32_t>(dat.size()), 1, 0, 0, 0, 0, root}));
}

}  // namespace acreplay::test
