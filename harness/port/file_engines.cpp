#include "harness/port/file_engines.h"

#include <filesystem>

#include "decoders/io/hash.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/engine/game_land.h"

namespace acreplay::port {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kQuestionMark = ".q-";
constexpr std::size_t kDigitsInAName = 10;

std::string hash_of_inputs(const Scenario& scenario) {
  return hash_of(std::string(kStandInNames[raw(scenario.header.stand_in)]) +
                 scenario_text(scenario, ScenarioForm::Plain))
      .substr(0, kDigitsInAName);
}

void write_with_folders(const fs::path& path, std::string_view text) {
  std::error_code ignored;  // Writing will say what is wrong.
  fs::create_directories(path.parent_path(), ignored);
  write_file(path.string(), text);
}

Entry entry_declared_in(const std::string& trace) {
  PortDeclarations declarations;
  try {
    LineReader lines{InputFile(trace)};
    for (auto line = lines.next(); line && (trim(*line).empty() || trim(*line).starts_with('#'));
         line = lines.next())
      declarations.read_line(*line);
  } catch (const InputError&) {
    return Entry::World;  // Its own case will say what is wrong with it.
  }
  return declarations.entry();
}

}  // namespace

std::optional<std::string> exported_data_of(const InputFile& file) {
  const std::string head = file.head(4096);
  LineReader lines(file.name(), head);
  const std::string_view first = lines.next().value_or("");
  if (!first.starts_with(kExportedDataMark)) return std::nullopt;
  return (fs::path(file.name()).parent_path() / trim(first.substr(kExportedDataMark.size()))).string();
}

std::optional<Entry> entry_of_export(const std::string& folder) {
  std::optional<Entry> entry;
  std::error_code error;
  for (fs::recursive_directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    if (file->path().extension() != ".trace") continue;
    if (const Entry declared = entry_declared_in(file->path().string()); declared != Entry::World)
      entry = std::max(entry.value_or(declared), declared);
    if (!entry && file->path().stem().extension().string().starts_with(kQuestionMark)) entry = Entry::World;
  }
  return entry;
}

Replay read_port_trace(const InputFile& file, const LinePatterns& patterns, const Scenario& scenario,
                       const GameData& data) {
  PortDeclarations declarations;
  PrintedTrace printed = read_port_file(file, patterns, declarations);
  return PortTask(scenario, data, declarations.entry()).conclude(declarations, std::move(printed), {});
}

void FileEngine::set_own_scenario(const Scenario& scenario) { own_hash_ = hash_of_inputs(scenario); }

std::optional<std::string> FileEngine::path_of_question(const Scenario& scenario) const {
  const std::string hash = hash_of_inputs(scenario);
  return hash == own_hash_ ? std::nullopt : std::optional(stem_ + std::string(kQuestionMark) + hash);
}

// The path of the copy, from the folder of `file`.
std::string ExportFolder::copy_for(const std::string& file, const std::string& source,
                                   std::string_view ending) {
  std::string& copy = copied_data_[source];
  if (copy.empty()) {
    const InputFile original(source);
    const std::string bytes =
        ending == ".dat" ? original.head(original.size()) : read_text(original, UINT64_MAX);
    copy = (fs::path(path_) / "data" / (hash_of(bytes).substr(0, kDigitsInAName) + std::string(ending)))
               .string();
    write_with_folders(copy, bytes);
  }
  return fs::absolute(copy)
      .lexically_normal()
      .lexically_relative(fs::absolute(file).lexically_normal().parent_path())
      .generic_string();
}

// A user's dat is too large to copy, and is the game's.
void ExportFolder::write(const std::string& file, const PortTask& task, const Scenario& scenario,
                         const GameData& data) {
  if (!written_.insert(file).second) return;
  std::string data_path = data_files_.path_for(scenario, data);
  if (data.dat() == nullptr || data_path != fs::absolute(data.path()).string())
    data_path = copy_for(file, data_path, ".motion.json");
  std::string text = std::string(kExportedDataMark) + data_path + '\n';
  if (task.land() != nullptr) {
    LandFiles land = data_files_.files_of(*task.land());
    for (const auto dat : {&LandFiles::cell_dat, &LandFiles::portal_dat}) {
      if ((task.land()->files().*dat).empty()) land.*dat = copy_for(file, land.*dat, ".dat");
    }
    text += land_line(land);
  }
  write_with_folders(file, text + task.text());
}

Replay ExportingEngine::run(const Scenario& scenario, const GameData& data) {
  const PortTask task(scenario, data, folder_.entry());
  if (!folder_.takes(task)) return task.conclude({}, {}, {});
  folder_.write(path_of_question(scenario).value_or(stem()) + ".scn", task, scenario, data);
  Replay replay = run_on_core(scenario, data);
  // A port of a whole world cannot say which verb made which call, so it is asked for the beginnings too.
  if (folder_.entry() == Entry::World) replay.calls_before.clear();
  return replay;
}

RecordedEngine::RecordedEngine(const std::string& own_trace, LinePatterns patterns, Entry entry)
    : FileEngine(fs::path(own_trace).replace_extension().string()),
      own_trace_(own_trace),
      patterns_(std::move(patterns)),
      entry_(entry) {}

Replay RecordedEngine::run(const Scenario& scenario, const GameData& data) {
  const std::optional<std::string> question = path_of_question(scenario);
  const std::string path = question ? *question + ".trace" : own_trace_;
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    if (entry_ != Entry::World || data.land_for(scenario.header) != nullptr) {
      // What the entry does not reach was never exported, and the land only if that was asked for.
      if (const PortTask task(scenario, data, entry_); !task.suits({})) return task.conclude({}, {}, {});
    }
    return {.failure = PortFailure{PortFailure::Kind::NoTrace, "there is no " + path}};
  }
  const InputFile file(path);
  // The beginning of a scenario may well give no line.
  if (question && file.size() <= std::string_view("\xEF\xBB\xBF\r\n").size())
    return PortTask(scenario, data, Entry::World).conclude({}, {}, {});
  Replay replay = read_port_trace(file, patterns_, scenario, data);
  entry_ = replay.entry;
  return replay;
}

}  // namespace acreplay::port
