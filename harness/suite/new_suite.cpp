#include "harness/suite/new_suite.h"

#include <filesystem>

#include "decoders/io/input_error.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "harness/suite/suite.h"

namespace acreplay::suite {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStarterSettings =
#include "acreplay.ini.embedded"
    ;
constexpr std::string_view kStarterJob =
#include "ci-job.yml.embedded"
    ;

PlacedFile place_file(const fs::path& path, std::string_view bytes) {
  PlacedFile placed{path.lexically_normal().generic_string()};
  std::error_code error;
  placed.was_there = exists(symlink_status(path, error));
  if (placed.was_there) return placed;
  create_directories(path.parent_path(), error);
  if (error)
    throw InputError(path.parent_path().string(), "cannot make this folder: " + error.message(),
                     "choose another");
  write_file(placed.path, bytes);
  return placed;
}

// The job names the suite as it is seen from the current folder, which is taken for the repository's top.
std::string starter_job(const std::string& folder) {
  constexpr std::string_view kMark = "@SUITE@";
  std::string job(kStarterJob);
  const std::string seen = fs::proximate(folder).generic_string();
  return job.replace(job.find(kMark), kMark.size(),
                     shell_word(printable(seen.starts_with("..") ? "." : seen), Shell::Sh));
}

}  // namespace

std::vector<PlacedFile> start_suite(const std::string& folder) {
  const fs::path root(folder);
  std::vector<PlacedFile> placed;
  const std::vector<Case> samples = fs::exists(root / "traces")
                                        ? std::vector<Case>()
                                        : select_cases(load_suite({}), {.patterns = {"*/walk-to-run"}});
  placed.push_back(place_file(root / "acreplay.ini", kStarterSettings));
  for (const Case& sample : samples) {
    const auto text_of = [](const std::string& path) {
      return read_text(InputFile(path), kLargestSettingsFile);
    };
    placed.push_back(place_file(root / "traces" / (sample.name + ".scn"), text_of(sample.input)));
    placed.push_back(place_file(root / "expected" / (sample.name + ".trace"), text_of(sample.expected)));
  }
  placed.push_back(place_file(root / ".github/workflows/acreplay.yml", starter_job(folder)));
  return placed;
}

std::vector<PlacedFile> write_kept_case(const std::string& folder, const CaseResult& result) {
  if (!result.files.contains(kept::kScenario) && !result.files.contains(kept::kEvidence) &&
      !result.files.contains(kept::kExpected) && !result.files.contains(kept::kTransitions)) {
    throw InputError(result.name, "none of its files were kept", "only a case that diverged has them");
  }
  std::error_code ignored;
  if (fs::exists(folder, ignored) && !fs::is_empty(folder, ignored)) {
    throw InputError(folder, "this already holds something", "name a new folder");
  }
  const std::string name = kKeptCaseName;
  const std::array<std::pair<const char*, std::string>, 9> places{
      {{kept::kScenario, "traces/" + name + ".scn"},
       {kept::kEvidence, "traces/" + name + ".log"},
       {kept::kTransitions, "traces/" + name + ".tsv"},
       {kept::kObjects, std::string("traces/") + kKeptObjectsName},
       {kept::kSettings, "traces/" + name + ".case"},
       {kept::kRules, std::string("traces/") + kKeptRulesName},
       {kept::kPatterns, std::string("traces/") + kKeptPatternsName},
       {kept::kExpected, "expected/" + name + ".trace"},
       {kept::kActual, "recorded/" + name + ".trace"}}};
  std::vector<PlacedFile> placed;
  for (const auto& [role, path] : places) {
    if (result.files.contains(role))
      placed.push_back(place_file(fs::path(folder) / path, result.files.at(role)));
  }
  return placed;
}

}  // namespace acreplay::suite
