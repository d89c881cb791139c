#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "decoders/io/input_error.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/magic.h"
#include "decoders/io/text.h"
#include "decoders/platform/system.h"
#include "harness/suite/suite.h"

namespace acreplay::suite {
namespace {

namespace fs = std::filesystem;

enum class FileRole : std::uint8_t { Scenario, Capture, Log, Settings };

struct FileEnding {
  std::size_t length;
  FileRole role;
};

std::optional<FileEnding> ending_of(const std::string& name) {
  if (const std::string_view ending = capture_ending_of(name); !ending.empty())
    return FileEnding{ending.size(), FileRole::Capture};
  const std::string ending = lowered(fs::path(name).extension().string());
  if (ending == ".scn") return FileEnding{ending.size(), FileRole::Scenario};
  if (ending == ".case") return FileEnding{ending.size(), FileRole::Settings};
  if (ending == ".log" || ending == ".trace") return FileEnding{ending.size(), FileRole::Log};
  return std::nullopt;
}

std::string normal_path(const fs::path& path) { return path.lexically_normal().generic_string(); }

// The files that share one name.
class NamedFiles {
 public:
  std::optional<std::string>& operator[](FileRole role) { return paths_[static_cast<std::size_t>(role)]; }

 private:
  std::array<std::optional<std::string>, 4> paths_;
};

// Sorts the files under one folder by their names less the ending.
class FolderScan {
 public:
  explicit FolderScan(const fs::path& root) {
    std::error_code ignored;
    if (is_directory(root, ignored)) visit(root, "");
    // One beside a pcap or a scenario of its name is taken for its source.
    for (const auto& [name, path] : json_captures_) {
      NamedFiles& named = files[name];
      if (!named[FileRole::Capture] && !named[FileRole::Scenario]) named[FileRole::Capture] = path;
    }
  }

  std::map<std::string, NamedFiles> files;

 private:
  void visit(const fs::path& folder, const std::string& prefix) {
    std::error_code error;
    const fs::path real = canonical(folder, error);
    if (!open_folders_.insert(real).second) {
      throw InputError(normal_path(folder), "this link leads back to a folder that holds it", "remove it");
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) take(entry, prefix);
    if (error)
      throw InputError(normal_path(folder), "cannot read: " + error.message(), "check its permissions");
    open_folders_.erase(real);
  }

  void take(const fs::directory_entry& entry, const std::string& prefix) {
    if (++entries_ > kMostSuiteFiles) {
      throw InputError(normal_path(entry.path()), "the suite has over " + counted(kMostSuiteFiles, "file"),
                       "split it");
    }
    const std::string name = entry.path().filename().string();
    std::error_code ignored;
    if (name.starts_with('.')) return;
    if (entry.is_directory(ignored)) return visit(entry.path(), prefix + name + '/');
    if (lowered(name).ends_with(".jsonl"))
      return take_json_lines(entry.path(), prefix + entry.path().stem().string());
    const std::optional<FileEnding> ending =
        lowered(name).ends_with(".tsv") ? ending_of_table(entry.path()) : ending_of(name);
    if (!ending) return;
    auto& path = files[prefix + name.substr(0, name.size() - ending->length)][ending->role];
    if (path) throw InputError(normal_path(entry.path()), "it is the same case as " + *path, "rename one");
    path = normal_path(entry.path());
  }

  // Most such files are something else, as what `decode` writes.
  void take_json_lines(const fs::path& path, const std::string& name) {
    if (is_capture(magic_of(InputFile(path.string()).head(kMagicBytes))))
      json_captures_[name] = normal_path(path);
  }

  // Any other table, such as one of objects, is no case.
  static std::optional<FileEnding> ending_of_table(const fs::path& path) try {
    if (kind_of(InputFile(path.string())) != InputKind::Transitions) return std::nullopt;
    return FileEnding{path.extension().string().size(), FileRole::Log};
  } catch (const InputError&) {
    return std::nullopt;
  }

  std::map<std::string, std::string> json_captures_;
  std::set<fs::path> open_folders_;
  std::size_t entries_ = 0;
};

std::string settings_text(const std::string& path) {
  return read_text(InputFile(path), kLargestSettingsFile);
}

// What is replayed is a scenario, or else a capture, or else a log. The evidence is a log, or else a capture.
void choose_files(Case& found, NamedFiles& files) {
  const auto& [scenario, capture, log] =
      std::tie(files[FileRole::Scenario], files[FileRole::Capture], files[FileRole::Log]);
  if (scenario && capture) throw InputError(*capture, "it is the same case as " + *scenario, "rename one");
  found.evidence = found.settings.evidence ? found.settings.evidence : log ? log : capture;
  for (const auto& candidate : {found.settings.input, scenario, capture, found.evidence}) {
    if (candidate && found.input.empty()) found.input = *candidate;
  }
  if (found.input.empty()) {
    throw InputError(found.case_file, "this case has no scenario, capture or log of its name beside it",
                     "add one, or name one with 'input =' or 'evidence ='");
  }
}

Case make_case(const fs::path& root, const std::string& name, NamedFiles& files, FolderScan& expected) {
  Case found{.name = name};
  const std::optional<std::string>& case_file = files[FileRole::Settings];
  found.case_file = case_file ? *case_file : normal_path(root / "traces" / (name + ".case"));
  if (case_file) found.settings = parse_case_settings(*case_file, settings_text(*case_file));
  choose_files(found, files);
  const auto partner = expected.files.find(name);
  found.has_expected = partner != expected.files.end() && partner->second[FileRole::Log];
  found.expected = found.has_expected ? *partner->second[FileRole::Log]
                                      : normal_path(root / "expected" / (name + ".trace"));
  if (found.evidence == found.expected) found.evidence.reset();
  return found;
}

std::set<std::string> files_named_in_settings(const std::vector<Case>& cases) {
  std::set<std::string> named;
  for (const Case& each : cases) {
    if (each.settings.input) named.insert(*each.settings.input);
    if (each.settings.evidence) named.insert(*each.settings.evidence);
  }
  return named;
}

std::vector<std::string> find_orphans(FolderScan& expected, const std::vector<Case>& cases) {
  std::set<std::string> used = files_named_in_settings(cases);
  for (const Case& each : cases) used.insert(each.expected);
  std::vector<std::string> orphans;
  for (auto& [name, files] : expected.files) {
    for (const FileRole role : {FileRole::Scenario, FileRole::Capture, FileRole::Log, FileRole::Settings}) {
      if (files[role] && !used.contains(*files[role])) orphans.push_back(*files[role]);
    }
  }
  return orphans;
}

void require_suite(const fs::path& root) {
  std::error_code ignored;
  if (is_directory(root / "traces", ignored)) return;
  if (!exists(root, ignored)) {
    throw InputError(root.string(), "there is no such folder",
                     "check the name, or start a suite with 'acreplay init'");
  }
  throw InputError(root.string(), "this is not a suite, which is a folder that holds traces/",
                   "name that folder and choose cases with --filter, or start one with 'acreplay init'. A "
                   "--port command with spaces needs quotes");
}

}  // namespace

Suite load_suite(const std::optional<std::string>& folder) {
  Suite suite{.folder = folder ? *folder : built_in_suite_folder(), .built_in = !folder};
  const fs::path root(suite.folder);
  require_suite(root);
  if (const std::string ini = normal_path(root / "acreplay.ini"); fs::exists(ini)) {
    suite.settings = parse_suite_settings(ini, settings_text(ini));
  }
  FolderScan traces(root / "traces");
  FolderScan expected(root / "expected");
  for (auto& [name, files] : traces.files) suite.cases.push_back(make_case(root, name, files, expected));

  // A file that only serves another case is not a case itself.
  const std::set<std::string> named = files_named_in_settings(suite.cases);
  std::erase_if(suite.cases, [&](const Case& each) {
    return named.contains(each.input) && !each.has_expected && !traces.files[each.name][FileRole::Settings];
  });
  suite.orphans = find_orphans(expected, suite.cases);
  return suite;
}

std::string built_in_suite_folder() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path program = own_program();
  const fs::path installed =
      kOnWindows ? program.parent_path() : program.parent_path().parent_path() / "share" / "acreplay";
  if (!program.empty() && is_directory(installed / "traces", ignored)) return installed.string();
  if (is_directory(fs::path(ACREPLAY_CHECKOUT) / "traces", ignored)) return ACREPLAY_CHECKOUT;
  throw InputError(installed.string(), "the built-in suite is not here",
                   "install acreplay again, or name a suite's folder");
}

}  // namespace acreplay::suite
