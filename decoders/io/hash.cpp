#include "decoders/io/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>
#include <filesystem>
#include <memory>
#include <set>

namespace acreplay::inline io {
namespace {

std::string hash_digits(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

std::string hash_of_folder(const std::filesystem::path& folder) {
  std::set<std::string> entries;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    entries.insert(entry.path().lexically_relative(folder).generic_string() + ' ' +
                   hash_of_file(InputFile(entry.path().string())));
  }
  std::string listing;
  for (const std::string& entry : entries) listing += entry + '\n';
  return hash_of(listing);
}

}  // namespace

std::string hash_of(std::string_view bytes) { return hash_digits(XXH3_128bits(bytes.data(), bytes.size())); }

std::uint64_t short_hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string hash_of_file(const InputFile& file) {
  if (file.is_folder()) return hash_of_folder(file.path());
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  const FileHandle stream = file.open();
  std::array<char, 64 * 1024> block;
  for (std::size_t count = block.size(); count == block.size();) {
    count = std::fread(block.data(), 1, block.size(), stream.get());
    XXH3_128bits_update(state.get(), block.data(), count);
  }
  return hash_digits(XXH3_128bits_digest(state.get()));
}

}  // namespace acreplay::inline io
