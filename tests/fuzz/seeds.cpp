#include "tests/fuzz/seeds.h"

#include "decoders/io/input_file.h"
#include "tests/support/paths.h"

namespace acreplay::test {

Texts seed_paths(const std::string& folder, std::string_view ending) {
  constexpr std::string_view kShared = "shared/";
  if (!folder.starts_with(kShared)) return files_under(source_path(folder), ending);
  return have_shared() ? files_under(shared_path(folder.substr(kShared.size())), ending) : Texts();
}

std::string beginning_of(std::string bytes, std::size_t longest) {
  if (bytes.size() <= longest) return bytes;
  const std::size_t line_end = bytes.rfind('\n', longest);
  bytes.resize(line_end != std::string::npos && line_end > longest / 2 ? line_end + 1 : longest);
  return bytes;
}

Texts beginnings_of(const std::string& folder, std::string_view ending) {
  Texts seeds;
  for (const std::string& path : seed_paths(folder, ending))
    seeds.push_back(beginning_of(InputFile(path).head(kLongestSeed + 1)));
  return seeds;
}

Texts joined(std::initializer_list<Texts> parts) {
  Texts all;
  for (const Texts& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Texts some_of(const Texts& all, std::size_t count) {
  if (all.size() <= count) return all;
  Texts some;
  for (std::size_t i = 0; i < count; ++i) some.push_back(all[i * all.size() / count]);
  return some;
}

}  // namespace acreplay::test
