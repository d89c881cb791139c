// A port that is run by somebody else, as by its own test framework: scenarios go out as files, and traces
// come back.
//
// A case's own scenario is NAME.scn. Each other that its checks ask is NAME.q-HASH.scn, named after its text.
#pragma once

#include <set>

#include "decoders/client_log/client_log.h"
#include "harness/engine/engine.h"
#include "harness/port/port_data.h"
#include "harness/port/port_task.h"

namespace acreplay::port {

// The first line of an exported scenario, before the path of its data from the file's own folder.
inline constexpr std::string_view kExportedDataMark = "# motion-data: ";
// That path, from the working folder; or none for any other file.
std::optional<std::string> exported_data_of(const InputFile& file);

// The entry of the export that a folder's traces answer. None if they may answer only the cases' own
// scenarios.
std::optional<Entry> entry_of_export(const std::string& folder);

// What a port wrote for the scenario, at whichever entry the file declares.
Replay read_port_trace(const InputFile& file, const LinePatterns& patterns, const Scenario& scenario,
                       const GameData& data);

// Stands for a port in one case.
class FileEngine : public Engine {
 public:
  void set_own_scenario(const Scenario& scenario);
  bool answers_at_once() const override { return false; }

 protected:
  explicit FileEngine(std::string stem) : stem_(std::move(stem)) {}
  // Both are without their ending. The second is none for the case's own scenario.
  const std::string& stem() const { return stem_; }
  std::optional<std::string> path_of_question(const Scenario& scenario) const;

 private:
  std::string stem_, own_hash_;
};

// Where the cases of one export go.
class ExportFolder {
 public:
  // Unless `has_land`, it takes no scenario in which the port would need the land.
  ExportFolder(std::string path, Entry entry, bool has_land)
      : path_(std::move(path)), entry_(entry), has_land_(has_land) {}

  const std::string& path() const { return path_; }
  Entry entry() const { return entry_; }
  std::size_t files() const { return written_.size(); }
  bool takes(const PortTask& task) const {
    return task.is_within_entry() && (has_land_ || task.land() == nullptr);
  }
  void write(const std::string& file, const PortTask& task, const Scenario& scenario, const GameData& data);

 private:
  std::string copy_for(const std::string& file, const std::string& source, std::string_view ending);

  std::string path_;
  Entry entry_;
  bool has_land_;
  PortDataFiles data_files_;
  std::map<std::string, std::string> copied_data_;
  std::set<std::string> written_;
};

// Writes each scenario that it is asked, and answers it as a faultless port would.
class ExportingEngine final : public FileEngine {
 public:
  ExportingEngine(ExportFolder& folder, const std::string& case_name)
      : FileEngine(folder.path() + '/' + case_name), folder_(folder) {}

  Replay run(const Scenario& scenario, const GameData& data) override;
  std::string name() const override { return kCoreName; }

 private:
  ExportFolder& folder_;
};

// Answers each scenario with its recorded trace; or with the failure NoTrace.
class RecordedEngine final : public FileEngine {
 public:
  // `own_trace` is the path of NAME.trace. `entry` holds until a trace declares its own.
  RecordedEngine(const std::string& own_trace, LinePatterns patterns, Entry entry);

  Replay run(const Scenario& scenario, const GameData& data) override;
  std::string name() const override { return "the recorded traces"; }
  Entry entry() const override { return entry_; }

 private:
  std::string own_trace_;
  LinePatterns patterns_;
  Entry entry_;
};

}  // namespace acreplay::port
