#include "harness/suite/run_info.h"

#include <chrono>
#include <filesystem>

#include "decoders/io/hash.h"
#include "decoders/io/temp_dir.h"
#include "decoders/platform/child_process.h"
#include "harness/suite/limits_of_run.h"

namespace acreplay::suite {
namespace {

std::string present_git_commit() {
  ChildProcess git("git rev-parse --verify --quiet HEAD");
  const Deadline deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  std::string text;
  while (git.wait(deadline, text) == ChildProcess::Event::Output) continue;
  return text.substr(0, text.find('\n'));
}

}  // namespace

UnixMillis now_in_millis() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

RunInfo start_run(std::string kind, std::string label, const std::optional<std::string>& commit,
                  Shard shard) {
  RunInfo info{.kind = std::move(kind),
               .label = std::move(label),
               .commit = commit ? *commit : present_git_commit(),
               .started = now_in_millis(),
               .version = ACREPLAY_VERSION,
               .shard_count = shard.count};
  info.shards[shard.index] = {hash_of(unique_suffix() + unique_suffix() + std::to_string(info.started)),
                              info.started};
  return info;
}

std::string hash_of_selection(std::span<const Case> cases, const checks::Settings& settings) {
  std::string names;
  for (const Case& each : cases) names += each.name + '\n';
  const std::string data = std::filesystem::path(settings.data.value_or("")).filename().string();
  return hash_of(names + limits_of(settings) + data);
}

void note_data(RunInfo& info, std::span<CasePlan> plans) {
  std::map<std::string, std::string> hashes;
  for (CasePlan& plan : plans) {
    const std::string& path = plan.check.data.path();
    if (path.empty()) continue;
    if (!hashes.contains(path)) hashes[path] = hash_of_file(InputFile(path));
    plan.data_hash = hashes[path];
  }
  for (const auto& [path, hash] : hashes) {
    info.data_hash = info.data.empty() ? hash : hash_of(info.data_hash + hash);
    info.data += (info.data.empty() ? "" : ", ") + path;
  }
}

}  // namespace acreplay::suite
